"""The players' seats. They are kept in the campaign's file but outside its journal, so no undo brings one back."""

import secrets
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from roundkeeper.campaign.journal import Journal
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY, State

MOST_SEATS = 24
KEY_BYTES = 24
LONGEST_NAME = 80
SEAT_PATH = "/seat/"


class Seat(Struct, frozen=True):
    id: str
    name: str
    key: str
    creatures: tuple[str, ...]  # none for a seat that only watches

    @property
    def path(self) -> str:
        return f"{SEAT_PATH}{self.key}/"


class Seating:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def all(self) -> list[Seat]:
        try:
            return msgspec.json.decode(self._journal.seats() or b"[]", type=list[Seat])
        except (msgspec.DecodeError, TypeError, UnicodeError):
            return []  # a damaged list admits nobody, and the GM can deal new seats

    def holder_of(self, key: str) -> Seat | None:
        """Every key is compared, each in constant time."""
        given = key.encode(errors="replace")
        matches = [seat for seat in self.all() if secrets.compare_digest(given, seat.key.encode())]
        return matches[0] if key and matches else None

    def deal(self, state: State, creatures: Iterable[str], name: str = "") -> Seat:
        owned, sides = tuple(dict.fromkeys(who.lower() for who in creatures)), state.sides()
        for who in owned:
            if sides.get(who) != PARTY:
                raise Refused(f'"{who[:40]}" is not in the party, and a seat holds only creatures that are.')
        return self.add(name.strip()[:LONGEST_NAME] or " and ".join(map(state.name_of, owned)) or "TV", owned)

    def add(self, name: str, creatures: tuple[str, ...]) -> Seat:
        seat = Seat(secrets.token_hex(4), name, secrets.token_urlsafe(KEY_BYTES), creatures)
        with self._journal.transaction():
            seats = self.all()
            if len(seats) >= MOST_SEATS:
                raise Refused(f"A campaign has {MOST_SEATS} seats at most. Revoke one first.")
            self._journal.keep_seats(msgspec.json.encode([*seats, seat]))
        return seat

    def revoke(self, seat_id: str) -> bool:
        with self._journal.transaction():
            seats = self.all()
            kept = [seat for seat in seats if seat.id != seat_id]
            self._journal.keep_seats(msgspec.json.encode(kept))
        return len(kept) < len(seats)
