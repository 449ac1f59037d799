"""Whether any program has a campaign open. An idle one holds no lock on the campaign, so it holds one on this file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from roundkeeper.campaign.backups import backups_folder


def _file(campaign: Path) -> Path:
    return backups_folder(campaign) / "in-use"


def announce(campaign: Path) -> sqlite3.Connection | None:
    """Until what is returned is closed, or the process dies. SQLite's locks are the same on every system."""
    with suppress(OSError, sqlite3.Error):  # a folder that cannot be written stops no game
        _file(campaign).parent.mkdir(exist_ok=True)
        lock = sqlite3.connect(_file(campaign), isolation_level=None, check_same_thread=False)
        lock.executescript("BEGIN; SELECT * FROM sqlite_master")
        return lock
    return None


def is_open(campaign: Path) -> bool:
    try:
        with closing(sqlite3.connect(_file(campaign), timeout=0, isolation_level=None)) as lock:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
