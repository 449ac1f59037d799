"""The table in a campaign's file that holds its own creatures. The caller holds the transaction."""

import msgspec
from msgspec import Struct

from roundkeeper.campaign.journal import Journal
from roundkeeper.games.cards import Heading, row_of, stored_name
from roundkeeper.games.creature_rows import UNREADABLE, Record, Row
from roundkeeper.systems.pathfinder.model.profile import Profile


class _Identity(Struct):
    key: str
    record: Record


class _Shelved(Heading):
    """A row's JSON is a profile with one more key, so that the JSON alone is enough to put the row back."""

    shelved: _Identity | None = None


def _read(stored: bytes) -> _Shelved | None:
    try:
        return msgspec.json.decode(stored, type=_Shelved)
    except UNREADABLE:
        return None


class ShelfTable:
    def __init__(self, journal: Journal) -> None:
        self._execute = journal.execute

    def listed(self, name_like: str = "%", key_like: str = "%") -> list[Row]:
        rows = []
        for key, name, stored in self._select(name_like, key_like):
            if read := _read(stored):
                rows.append(row_of(key, read, read.shelved.record if read.shelved else Record()))
            else:
                rows.append(Row(key, name, "", "damaged; import it again", "", Record()))
        return rows

    def profile(self, key: str) -> bytes:
        row = self._execute("SELECT CAST(creature AS BLOB) FROM shelf WHERE key = ?", (key,)).fetchone()
        return row[0] if row else b""

    def put(self, key: str, profile: Profile, record: Record) -> None:
        whole = msgspec.to_builtins(profile) | {"shelved": _Identity(key, record)}
        self._write(key, stored_name(profile), msgspec.json.encode(whole))

    def exported(self) -> dict[str, bytes]:
        """All that the table holds, as JSON values under unique names. `take_in` puts each pair back."""
        rows = self._select("%", "%")
        return {name if key == name.casefold() else f"{name} ({key})": stored for key, name, stored in rows}

    def take_in(self, name: str, creature: bytes) -> None:
        if (read := _read(creature)) and read.shelved:
            self._write(read.shelved.key, stored_name(read), creature)
        else:
            self._write(name.casefold(), name, creature)

    def _write(self, key: str, name: str, creature: bytes) -> None:
        self._execute("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?)", (key, name, creature))

    def _select(self, name_like: str, key_like: str) -> list[tuple[str, str, bytes]]:
        rows = self._execute(
            "SELECT CAST(key AS BLOB), CAST(name AS BLOB), CAST(creature AS BLOB) FROM shelf "
            "WHERE name LIKE ? AND key LIKE ? ORDER BY key",
            (name_like, key_like),
        )
        return [(key.decode(errors="replace"), name.decode(errors="replace"), stored) for key, name, stored in rows]
