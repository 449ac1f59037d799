"""The creatures that all campaigns share: one SQLite file in the data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path

import msgspec

from roundkeeper.campaign.journal import CampaignError
from roundkeeper.campaign.leftovers import set_aside_stale
from roundkeeper.engine.errors import from_newer_release
from roundkeeper.folders import data_folder
from roundkeeper.games.cards import row_of
from roundkeeper.games.creature_rows import UNREADABLE, Record, Row, Rows
from roundkeeper.systems.pathfinder.model.profile import Profile

LIBRARY_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Rkli")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS creatures (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, cr TEXT NOT NULL, kind TEXT NOT NULL, environment TEXT NOT NULL,
    profile BLOB NOT NULL
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {LIBRARY_VERSION};
COMMIT;
"""
_RESCUE = "To see its backups: roundkeeper backups list library.sqlite"
_RECORDS = "TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, record BLOB NOT NULL) WITHOUT ROWID"


class _LibraryRows:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.text_factory = partial(str, errors="replace")  # one bad row must not hide the others

    def listed(self, name_like: str = "%", key_like: str = "%") -> list[Row]:
        columns = ", ".join(f"CAST({column} AS TEXT)" for column in ("key", "name", "cr", "kind", "environment"))
        rows = self._db.execute(
            f"SELECT {columns}, CAST(record AS BLOB) FROM creatures LEFT JOIN records USING (key) "
            "WHERE name LIKE ? AND key LIKE ? ORDER BY creatures.name, creatures.key",
            (name_like, key_like),
        )
        records = cache(_record)  # those of one file are mostly alike
        return [Row(key, name, cr, kind, where, records(record)) for key, name, cr, kind, where, record in rows]

    def profile(self, key: str) -> bytes:
        row = self._db.execute("SELECT CAST(profile AS BLOB) FROM creatures WHERE key = ?", (key,)).fetchone()
        return row[0] if row else b""

    def put(self, key: str, profile: Profile, record: Record) -> None:
        values = (*row_of(key, profile, record)[:5], msgspec.json.encode(profile))
        self._db.execute("INSERT OR REPLACE INTO creatures VALUES (?, ?, ?, ?, ?, ?)", values)
        self._db.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (key, msgspec.json.encode(record)))


def _record(stored: bytes | None) -> Record:
    try:
        return msgspec.json.decode(stored, type=Record) if stored else Record()
    except UNREADABLE:
        return Record()


class CreatureLibrary:
    """The file is made when the first creature is stored, and is open only while it is used."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file or data_folder() / "library.sqlite"

    @contextmanager
    def reading(self) -> Iterator[Rows]:
        with self._opened(self.file if self.file.exists() else ":memory:") as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'records'").fetchone():
                db.execute(f"CREATE TEMP {_RECORDS}")
            yield _LibraryRows(db)

    @contextmanager
    def writing(self) -> Iterator[Rows]:
        """All or nothing, with no other writer between what is read and what is written."""
        with self._opened(self.file) as db, db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(f"CREATE {_RECORDS}")
            db.execute("CREATE INDEX IF NOT EXISTS keyed_cards ON creatures (name, key, cr, kind, environment)")
            yield _LibraryRows(db)

    @contextmanager
    def _opened(self, where: Path | str) -> Iterator[sqlite3.Connection]:
        try:
            if isinstance(where, Path):
                where.parent.mkdir(parents=True, exist_ok=True)
                set_aside_stale(where)
            with closing(sqlite3.connect(where)) as db:
                marks = [db.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version")]
                if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    db.executescript(_SCHEMA)
                elif marks[0] == _APPLICATION_ID and marks[1] > LIBRARY_VERSION:
                    raise CampaignError(from_newer_release(self.file, marks[1], LIBRARY_VERSION))
                elif marks != [_APPLICATION_ID, LIBRARY_VERSION]:
                    raise CampaignError(f"{self.file} is no library of this Roundkeeper. It was left as it is.")
                yield db
        except (sqlite3.Error, OSError) as error:
            raise CampaignError(f"The library {self.file} cannot be used: {error}. {_RESCUE}") from None
