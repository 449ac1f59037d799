"""A folder of numbered copies of one file, and which of them are kept."""

import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

BACKUPS_KEPT = 10
DAYS_KEPT = 7  # of so many days of play, the last copy stays
BEFORE_RESTORE, IMPORTED = "-before-a-restore", "-from-an-import"  # how the name ends of a copy that stays for good
_ABANDONED_AFTER = 3600  # seconds, for a copy that a killed process left unfinished
_NAME = re.compile(r"(\d{6})-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)")


def copies_in(folder: Path) -> list[Path]:
    """The newest first. They are numbered, because a clock may be set back."""
    copies = folder.glob("[0-9]" * 6 + "-*")
    return sorted((each for each in copies if each.suffix in (".roundkeeper", ".sqlite", ".toml")), reverse=True)


def number_of(copy: Path) -> int:
    return int(copy.name[:6])


def made_at(copy: Path) -> str:
    """In local time, as "2026-03-14 21:05"."""
    return "{1} {2}:{3}".format(*found.groups()) if (found := _NAME.match(copy.name)) else ""


def kept_as(copy: Path) -> str:
    """Why it stays for good, if it does."""
    return next((end.replace("-", " ").strip() for end in (BEFORE_RESTORE, IMPORTED) if copy.stem.endswith(end)), "")


def is_newest(folder: Path, ending: str) -> bool:
    return any(copy.name.endswith(ending) for copy in copies_in(folder)[:1])


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A place to write. What is still there at the end is removed."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"unfinished-{secrets.token_hex(4)}"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def finish(draft: Path, target: Path) -> None:
    """Only what is on the disk gets its name."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def next_copy(folder: Path, ending: str) -> Path:
    number = max(map(number_of, copies_in(folder)), default=0) + 1
    return folder / f"{number:06}-{time.strftime('%Y-%m-%d-%H%M')}{ending}"


def surplus_in(folder: Path) -> list[Path]:
    copies = [copy for copy in copies_in(folder) if not kept_as(copy)]
    last_of_day: dict[str, Path] = {}
    for copy in copies:
        last_of_day.setdefault(made_at(copy)[:10], copy)
    old = [copy for copy in copies[BACKUPS_KEPT:] if copy not in list(last_of_day.values())[:DAYS_KEPT]]
    for left in folder.glob("unfinished-*"):
        with suppress(OSError):  # another process may just have finished it
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                old.append(left)
    return old
