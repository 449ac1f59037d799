"""Copies of a campaign, in a folder beside it. They name their pictures, which that folder holds once."""

import hashlib
import logging
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import msgspec

from roundkeeper.campaign import rotation

BORROWED = "borrowed_pictures"  # a backup's table of the pictures that lie beside it
_PICTURES = "pictures"
_FOLLOW_POSITION = ("entries", "snapshots", "requests")  # these tables change only when `position` does

logger = logging.getLogger(__name__)


def backups_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def backups_of(campaign: Path) -> list[Path]:
    """The newest first."""
    return rotation.copies_in(backups_folder(campaign))


def newest_good_backup(campaign: Path, newest_format: int) -> Path | None:
    return next((backup for backup in backups_of(campaign) if is_sound(backup, newest_format)), None)


def make_way(campaign: Path) -> None:
    """For a new campaign at this place. The backups of one that was deleted get another name, and stay restorable."""
    folder = backups_folder(campaign)
    with suppress(FileNotFoundError):  # another process is making the same campaign
        if backups_of(campaign):
            names = (f"{campaign.stem[:45]} earlier{f' {number}' * (number > 1)}" for number in count(1))
            places = (each for each in map(campaign.with_stem, names) if not each.exists())
            folder.rename(next(each for each in map(backups_folder, places) if not each.exists()))


def picture_file(folder: Path, name: str, size: int) -> Path:
    """An import may have given a picture any name."""
    return folder / _PICTURES / hashlib.sha256(f"{name} {size}".encode()).hexdigest()[:32]


def back_up(db: sqlite3.Connection, campaign: Path, newest_format: int) -> None:
    """Unless the newest backup holds the same. A copy that fails stops no game, and costs no older copy."""
    folder = backups_folder(campaign)
    try:
        if (ending := _ending(db)) is None or rotation.is_newest(folder, ending):
            return
        with rotation.draft_in(folder) as draft:
            ending = _copy_without_pictures(db, draft) or ending
            _copy_pictures(db, folder)
            rotation.finish(draft, rotation.next_copy(folder, ending))
        if surplus := rotation.surplus_in(folder):
            for old in set(surplus) - {newest_good_backup(campaign, newest_format)}:
                old.unlink(missing_ok=True)
            _drop_pictures(db, folder)
    except (OSError, sqlite3.Error) as error:
        logger.warning("No backup could be written in %s: %s", folder, error)


def _tables(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name"
    return [name.replace('"', '""') for (name,) in db.execute(query)]


def _pictures_in(db: sqlite3.Connection) -> list[tuple[str, int]]:
    return db.execute("SELECT name, length(picture) FROM main.pictures ORDER BY name").fetchall()


def _ending(db: sqlite3.Connection) -> str | None:
    """The end of a backup's name, which differs after anything was stored. None while nothing is."""
    db.text_factory = bytes  # a damaged row is copied like any other
    try:
        last = db.execute("SELECT * FROM main.entries ORDER BY id DESC LIMIT 1").fetchall()
    finally:
        db.text_factory = str
    digest, held = hashlib.sha256(repr((last, pictures := _pictures_in(db))).encode()), len(last) + len(pictures)
    for table in _tables(db):
        if table not in (*_FOLLOW_POSITION, _PICTURES):
            columns = [column for _, column, *_ in db.execute(f'PRAGMA main.table_info("{table}")')]
            as_bytes = ", ".join(f'CAST("{column}" AS BLOB)' for column in columns)
            for row in db.execute(f'SELECT {as_bytes} FROM main."{table}"'):
                digest.update(b"\0".join(value or b"" for value in row))
                held += table != "position"
    (revision,) = db.execute("SELECT revision FROM main.position").fetchone() or (0,)
    return f"-r{revision}-{digest.hexdigest()[:8]}.roundkeeper" if held or revision else None


def _copy_without_pictures(db: sqlite3.Connection, draft: Path) -> str | None:
    """Gives the ending of what was copied, since another process may have written just before."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        for mark in ("application_id", "user_version"):
            copy.execute(f"PRAGMA {mark} = {db.execute(f'PRAGMA {mark}').fetchone()[0]}")
        for (statement,) in db.execute("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall():
            copy.execute(statement)
        copy.execute(f"CREATE TABLE IF NOT EXISTS {BORROWED} (name TEXT PRIMARY KEY, size INTEGER NOT NULL)")
    db.execute("ATTACH ? AS copy", (str(draft),))
    try:
        for statement in ("PRAGMA copy.journal_mode = MEMORY", "PRAGMA copy.synchronous = OFF", "BEGIN"):
            db.execute(statement).fetchall()
        for table in _tables(db):
            if table != _PICTURES:
                db.execute(f'INSERT INTO copy."{table}" SELECT * FROM main."{table}"')
        db.execute(f"INSERT OR REPLACE INTO copy.{BORROWED} SELECT name, length(picture) FROM main.pictures")
        ending = _ending(db)
        db.execute("COMMIT")
        return ending
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")
        db.execute("DETACH copy")


def _copy_pictures(db: sqlite3.Connection, folder: Path) -> None:
    for name, size in _pictures_in(db):
        if not is_there(file := picture_file(folder, name, size), size):
            for (picture,) in db.execute(
                "SELECT CAST(picture AS BLOB) FROM pictures WHERE name = ?", (name,)
            ).fetchall():
                file.parent.mkdir(exist_ok=True)
                with rotation.draft_in(folder) as draft:
                    draft.write_bytes(picture)
                    rotation.finish(draft, file)


def is_there(picture: Path, size: int) -> bool:
    return picture.is_file() and picture.stat().st_size == size


def _drop_pictures(db: sqlite3.Connection, folder: Path) -> None:
    """Those that no backup names. The campaign's own stay, for a backup that another process is writing."""
    if not (kept := set((folder / _PICTURES).glob("*"))):
        return
    named = _pictures_in(db)
    for backup in rotation.copies_in(folder):
        with suppress(sqlite3.DatabaseError), closing(opened(backup)) as copy:
            named += borrowed_by(copy)
    for file in kept - {picture_file(folder, *each) for each in named}:
        file.unlink(missing_ok=True)


def borrowed_by(db: sqlite3.Connection) -> list[tuple[str, int]]:
    """The name and the size of each picture that the file lacks."""
    return db.execute(f"SELECT name, size FROM {BORROWED}").fetchall() if BORROWED in _tables(db) else []


def opened(backup: Path) -> sqlite3.Connection:
    """For reading alone."""
    return sqlite3.connect(f"{backup.resolve().as_uri()}?immutable=1", uri=True)


def is_whole(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


def is_sound(backup: Path, newest_format: int) -> bool:
    """Its pages are whole, and each command up to its head is there and is JSON."""
    events_in = msgspec.json.Decoder(list[msgspec.Raw]).decode
    try:
        with closing(opened(backup)) as db:
            if not (is_whole(db) and 0 < db.execute("PRAGMA user_version").fetchone()[0] <= newest_format):
                return False
            (head,) = db.execute("SELECT head FROM position").fetchone()
            rows = db.execute("SELECT events FROM entries WHERE live AND depth BETWEEN 1 AND ?", (head,))
            return bool(sum(isinstance(events_in(events), list) for (events,) in rows) == head)
    except (sqlite3.Error, msgspec.DecodeError, UnicodeError, TypeError, RecursionError):
        return False
