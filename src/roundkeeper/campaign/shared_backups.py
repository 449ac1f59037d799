"""Backups of what all campaigns share: the library, character files and homebrew. Each file has its own."""

import hashlib
import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from roundkeeper.campaign import rotation
from roundkeeper.campaign.backups import is_whole
from roundkeeper.campaign.leftovers import set_aside_stale
from roundkeeper.files.saving import save_whole
from roundkeeper.folders import characters_folder, data_folder, homebrew_files

LIBRARY = "library.sqlite"

logger = logging.getLogger(__name__)


def _root() -> Path:
    return data_folder() / "backups"


def folder_for(file: Path) -> Path:
    return _root() / file.relative_to(data_folder())


def _present_files() -> list[Path]:
    """A character's own homebrew may lie in a folder below it."""
    characters = sorted(characters_folder().rglob("[!.]*.toml"))
    return [file for file in (data_folder() / LIBRARY, *characters, *homebrew_files()) if file.is_file()]


def backed_up_files() -> list[Path]:
    """Those that are gone too."""
    folders = [_root() / LIBRARY, *sorted(_root().rglob("*.toml"))]
    return [data_folder() / folder.relative_to(_root()) for folder in folders if rotation.copies_in(folder)]


def back_up_shared_files() -> None:
    """Each that has changed. A copy that fails stops nothing."""
    for file in _present_files():
        try:
            _back_up(file)
        except (OSError, sqlite3.Error) as error:
            logger.warning("No backup of %s could be written: %s", file, error)


@contextmanager
def shared_files_backed_up() -> Iterator[None]:
    """For work on them without an open campaign, which would see to it."""
    back_up_shared_files()
    try:
        yield
    finally:
        back_up_shared_files()


def keep_imported(file: Path, other: bytes) -> int:
    """Another version of a file becomes a backup of it that stays for good. Gives its number."""
    folder = folder_for(file)
    for copy in rotation.copies_in(folder):
        if rotation.kept_as(copy) and copy.read_bytes() == other:
            return rotation.number_of(copy)
    with rotation.draft_in(folder) as draft:
        draft.write_bytes(other)
        rotation.finish(draft, copy := rotation.next_copy(folder, rotation.IMPORTED + file.suffix))
    return rotation.number_of(copy)


def put_back(file: Path, backup: Path) -> None:
    """What the file held until now becomes a backup that stays for good."""
    folder = folder_for(file)
    set_aside_stale(file)
    if file.exists():
        with rotation.draft_in(folder) as draft:
            try:
                _copy(file, draft)
            except sqlite3.DatabaseError as error:
                if isinstance(error, sqlite3.OperationalError):  # in use, and not damaged
                    raise OSError(f"{file} cannot be read: {error}") from None
                shutil.copyfile(file, draft)
            rotation.finish(draft, rotation.next_copy(folder, rotation.BEFORE_RESTORE + file.suffix))
    save_whole(file, backup.read_bytes())


def _back_up(file: Path) -> None:
    folder, status = folder_for(file), file.stat()
    mark = f"{status.st_size} {status.st_mtime_ns}".encode() if file.name == LIBRARY else file.read_bytes()
    ending = f"-{hashlib.sha256(mark).hexdigest()[:8]}{file.suffix}"
    if status.st_size and not rotation.is_newest(folder, ending):
        with rotation.draft_in(folder) as draft:
            _copy(file, draft)
            rotation.finish(draft, rotation.next_copy(folder, ending))
        for old in rotation.surplus_in(folder):
            old.unlink(missing_ok=True)


def _copy(file: Path, draft: Path) -> None:
    if file.name != LIBRARY:
        shutil.copyfile(file, draft)
        return
    set_aside_stale(file)
    with closing(sqlite3.connect(file, isolation_level=None)) as library, closing(sqlite3.connect(draft)) as copy:
        library.execute("BEGIN")
        if not is_whole(library):
            raise sqlite3.DatabaseError("it is damaged")
        copy.execute("PRAGMA journal_mode = OFF")
        library.backup(copy)
