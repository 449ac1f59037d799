"""The table in a campaign's file that holds its own creatures. The caller holds the transaction."""

from roundkeeper.campaign.journal import Journal


class ShelfTable:
    def __init__(self, journal: Journal) -> None:
        self._execute = journal.execute

    def exported(self) -> dict[str, bytes]:
        """All that the table holds, as JSON values under unique names. `take_in` puts each pair back."""
        rows = self._execute("SELECT CAST(name AS BLOB), CAST(creature AS BLOB) FROM shelf ORDER BY key")
        return {name.decode(errors="replace"): creature for name, creature in rows}

    def take_in(self, name: str, creature: bytes) -> None:
        self._execute("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?)", (name.casefold(), name, creature))

    def remove(self, name: str) -> bool:
        return self._execute("DELETE FROM shelf WHERE key = ?", (name.casefold(),)).rowcount > 0

    def stored(self, name: str) -> bytes | None:
        row = self._execute("SELECT CAST(creature AS BLOB) FROM shelf WHERE key = ?", (name.casefold(),)).fetchone()
        return row[0] if row else None
