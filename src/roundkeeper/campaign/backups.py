"""Rotating copies of a campaign, in a folder beside it."""

import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

BACKUPS_KEPT = 10
BACKUP_EVERY = 200  # changes

logger = logging.getLogger(__name__)


def backups_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def backups_of(campaign: Path) -> list[Path]:
    """The newest first. They are numbered, because a clock may be set back."""
    return sorted(backups_folder(campaign).glob("[0-9]" * 6 + "-*.roundkeeper"), reverse=True)


def newest_good_backup(campaign: Path) -> Path | None:
    return next(filter(_is_sound, backups_of(campaign)), None)


def back_up(db: sqlite3.Connection, campaign: Path, revision: int) -> None:
    """Copy a revision once. A copy that fails stops no game, and costs no older copy."""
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
        number = int(earlier[0].name[:6]) + 1 if earlier else 1
        unfinished.replace(folder / f"{number:06}-{time.strftime('%Y-%m-%d-%H%M')}{ending}")
        for old in earlier[BACKUPS_KEPT - 1 :]:
            old.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        logger.warning("No backup could be written in %s: %s", folder, error)
        with suppress(OSError):
            unfinished.unlink()


def _is_sound(backup: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?immutable=1", uri=True)) as db:
            is_whole = db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
            return bool(is_whole and db.execute("SELECT head FROM position").fetchone())
    except (sqlite3.Error, UnicodeError):
        return False
