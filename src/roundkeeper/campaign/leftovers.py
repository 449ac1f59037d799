"""The `-journal` or `-wal` that a crash leaves beside an SQLite file.

SQLite applies it to whatever file has that name by then. So it is first tried on a copy, to see that it belongs.
"""

import logging
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

logger = logging.getLogger(__name__)


class _Contents(NamedTuple):
    commits: int  # SQLite's count in the header, which stands still while a write-ahead log is used
    commands: list[int]  # a hash of each, in the order stored


def set_aside_stale(file: Path, patience: float = 5.0) -> None:
    """Call it before opening the file. What does not belong is renamed, and never deleted."""
    for leftover in (Path(f"{file}-journal"), Path(f"{file}-wal")):
        try:
            if not leftover.exists() or not leftover.stat().st_size:
                continue
            before = _marks(file, leftover)
            is_stale = _is_stale(file, leftover, patience) and _marks(file, leftover) == before
        except OSError:  # another process has dealt with it meanwhile, or there is no room for the trial
            continue
        if is_stale:
            aside = next(each for number in count(1) if not (each := Path(f"{leftover}.stale-{number}")).exists())
            with suppress(FileNotFoundError):
                leftover.rename(aside)
                logger.warning("%s belongs to another copy of %s, and was renamed %s.", leftover, file.name, aside.name)


def _marks(*files: Path) -> list[tuple[int, int]]:
    return [(file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()]


def _is_stale(file: Path, leftover: Path, patience: float) -> bool:
    is_log = leftover.name.endswith("-wal")
    if not file.exists() or not file.stat().st_size:
        return is_log  # SQLite would delete either, and only a log holds commands
    if not is_log and not _awaits_rollback(file, patience):
        return False
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(file, Path(folder) / "trial"))
        if is_log and _header(copy)[18:20] == b"\1\1":  # this file never used a log
            return True
        if (alone := _contents(copy, "immutable=1")) is None:
            return False  # half written, which is what a leftover is for
        shutil.copyfile(leftover, f"{copy}-wal" if is_log else f"{copy}-journal")
        if (applied := _contents(copy, "mode=rw")) is None:
            return True
    if is_log:
        return not _leads_to(alone, applied)
    return not (_leads_to(applied, alone) and alone.commits - applied.commits in (0, 1))


def _awaits_rollback(file: Path, patience: float) -> bool:
    """A reader waits for a living writer's journal, and refuses to go past a dead one's."""
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, timeout=patience)) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_ROLLBACK"
    return False


def _leads_to(earlier: _Contents, later: _Contents) -> bool:
    return later.commands[: len(earlier.commands)] == earlier.commands


def _header(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(100)


def _contents(file: Path, how: str) -> _Contents | None:
    """None unless it is whole."""
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?{how}", uri=True)) as db:
            db.text_factory = bytes
            if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != b"ok":
                return None
            has_commands = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'entries'").fetchone()
            commands = (
                list(map(hash, db.execute("SELECT id, command FROM entries ORDER BY id"))) if has_commands else []
            )
    except (sqlite3.Error, UnicodeError):
        return None
    return _Contents(int.from_bytes(_header(file)[24:28]), commands)
