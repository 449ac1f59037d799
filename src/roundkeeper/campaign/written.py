"""An entry of the journal as JSON, for exports and for corrections that can be taken back."""

from msgspec import Raw, Struct

from roundkeeper.campaign.journal import Entry


class Written(Struct):
    """An entry, with its JSON in the open."""

    system: str
    command: str
    events: Raw
    tape: Raw

    @classmethod
    def of(cls, entry: Entry) -> "Written":
        return cls(entry.system, entry.command, Raw(entry.events), Raw(entry.tape))

    def at(self, depth: int) -> Entry:
        return Entry(depth, self.system, self.command, bytes(self.events), bytes(self.tape))
