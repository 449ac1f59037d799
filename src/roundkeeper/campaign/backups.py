"""Rotating copies of a campaign, in a folder beside it."""

import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import msgspec

BACKUPS_KEPT = 10
BACKUP_EVERY = 200  # changes
_ABANDONED_AFTER = 3600  # seconds, for a copy that a killed process left unfinished

logger = logging.getLogger(__name__)


def backups_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def backups_of(campaign: Path) -> list[Path]:
    """The newest first. They are numbered, because a clock may be set back."""
    return sorted(backups_folder(campaign).glob("[0-9]" * 6 + "-*.roundkeeper"), reverse=True)


def newest_good_backup(campaign: Path, newest_format: int) -> Path | None:
    return next((backup for backup in backups_of(campaign) if _is_sound(backup, newest_format)), None)


def back_up(db: sqlite3.Connection, campaign: Path, revision: int, is_checked: bool) -> None:
    """Copy a revision once. A copy that fails stops no game, and costs no older copy; nor does a damaged one."""
    folder, ending = backups_folder(campaign), f"-r{revision}.roundkeeper"
    unfinished = folder / f"unfinished-{os.getpid()}"
    try:
        earlier = backups_of(campaign)
        if earlier and earlier[0].name.endswith(ending):
            return
        folder.mkdir(exist_ok=True)
        with closing(sqlite3.connect(unfinished)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            if not (is_checked or is_whole(copy)):
                raise sqlite3.DatabaseError(f"{campaign} is damaged")
        number = int(earlier[0].name[:6]) + 1 if earlier else 1
        unfinished.replace(folder / f"{number:06}-{time.strftime('%Y-%m-%d-%H%M')}{ending}")
        for old in earlier[BACKUPS_KEPT - 1 :]:
            old.unlink(missing_ok=True)
        for left in folder.glob("unfinished-*"):
            with suppress(OSError):  # another process may just have finished it
                if time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                    left.unlink()
    except (OSError, sqlite3.Error) as error:
        logger.warning("No backup could be written in %s: %s", folder, error)
        with suppress(OSError):
            unfinished.unlink()


def is_whole(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


def _is_sound(backup: Path, newest_format: int) -> bool:
    """Its pages are whole, and each command up to its head is there and is JSON."""
    try:
        with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?immutable=1", uri=True)) as db:
            if not (is_whole(db) and 0 < db.execute("PRAGMA user_version").fetchone()[0] <= newest_format):
                return False
            (head,) = db.execute("SELECT head FROM position").fetchone()
            rows = db.execute("SELECT events FROM entries WHERE live AND depth BETWEEN 1 AND ?", (head,))
            return bool(sum(isinstance(msgspec.json.decode(events), list) for (events,) in rows) == head)
    except (sqlite3.Error, msgspec.DecodeError, UnicodeError, TypeError, RecursionError):
        return False
