"""The creatures that all campaigns share: one SQLite file in the data folder."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from roundkeeper.campaign.cards import Card, card_of
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.engine.errors import from_newer_release
from roundkeeper.folders import data_folder
from roundkeeper.systems.pathfinder.creatures.profile import Profile

LIBRARY_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Rkli")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS creatures (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, cr TEXT NOT NULL, kind TEXT NOT NULL, environment TEXT NOT NULL,
    profile BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS cards ON creatures (name, cr, kind, environment);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {LIBRARY_VERSION};
COMMIT;
"""


class CreatureLibrary:
    """The file is made when the first creature is stored, and is open only while it is used."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file or data_folder() / "library.sqlite"

    def store(self, profiles: Iterable[Profile]) -> None:
        """A creature imported again replaces its namesake."""
        carded = ((each, card_of(each)) for each in profiles)
        rows = [(card.name.casefold(), *card[:4], msgspec.json.encode(each)) for each, card in carded]
        with self._opened() as db, db:
            db.executemany("INSERT OR REPLACE INTO creatures VALUES (?, ?, ?, ?, ?, ?)", rows)

    def remove(self, name: str) -> bool:
        if not self.file.exists():
            return False
        with self._opened() as db, db:
            return db.execute("DELETE FROM creatures WHERE key = ?", (name.casefold(),)).rowcount > 0

    def cards(self) -> list[Card]:
        if not self.file.exists():
            return []
        with self._opened() as db:
            db.text_factory = lambda text: text.decode(errors="replace")  # one bad row must not hide the others
            columns = ", ".join(f"CAST({column} AS TEXT)" for column in ("name", "cr", "kind", "environment"))
            return [Card(*row) for row in db.execute(f"SELECT {columns}, 'library' FROM creatures")]

    def stored(self, name: str) -> bytes | None:
        if not self.file.exists():
            return None
        with self._opened() as db:
            query = "SELECT CAST(profile AS BLOB) FROM creatures WHERE key = ?"
            row = db.execute(query, (name.casefold(),)).fetchone()
        return row[0] if row else None

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.file)) as db:
                marks = [db.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version")]
                if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    db.executescript(_SCHEMA)
                elif marks[0] == _APPLICATION_ID and marks[1] > LIBRARY_VERSION:
                    raise CampaignError(from_newer_release(self.file, marks[1], LIBRARY_VERSION))
                elif marks != [_APPLICATION_ID, LIBRARY_VERSION]:
                    raise CampaignError(f"{self.file} is no library of this Roundkeeper. It was left as it is.")
                yield db
        except (sqlite3.Error, OSError) as error:
            raise CampaignError(f"The library {self.file} cannot be used: {error}.") from None
