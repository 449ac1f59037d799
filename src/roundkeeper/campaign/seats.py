"""The players' seats. They are kept in the campaign's file but outside its journal, so no undo brings one back.

Revoked keys are also listed outside the file, so no restored or older copy of it brings one back either.
"""

import hashlib
import logging
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec import Struct, structs

from roundkeeper.campaign.backups import backups_folder
from roundkeeper.campaign.journal import Journal
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY, State
from roundkeeper.engine.gathering import Gathering
from roundkeeper.folders import data_folder

MOST_SEATS = 24
KEY_BYTES = 24
LONGEST_NAME = 80
SEAT_PATH = "/seat/"
_NEW_PLAYER = "New player"
_REVOKED = "revoked-seats"

logger = logging.getLogger(__name__)


class Seat(Struct, frozen=True):
    id: str
    name: str
    key: str
    creatures: tuple[str, ...]  # none for a seat that only watches
    identities: tuple[str, ...] = ()  # of those creatures; release 0.1.0 kept none
    builds: str = ""  # for a new player: the id that the file of their character gets
    game: str = ""  # in which it was dealt; none for a TV, and release 0.1.0 kept none

    def is_foreign_to(self, game: str) -> bool:
        return self.game not in ("", game)

    def within(self, game: str) -> "Seat":
        """In another game than its own it holds nobody, though a creature there may have the same id."""
        return structs.replace(self, creatures=(), identities=(), builds="") if self.is_foreign_to(game) else self

    def holds(self, state: Gathering[Any]) -> list[str]:
        """The ids of its creatures now. One that comes back is its own again, and a newcomer with its id is not."""
        if self.builds:
            return state.built_from(self.builds)
        own = self.identities or tuple(map(Gathering().identity_of, self.creatures))
        here = {state.identity_of(who): who for who in state.creatures}
        return [here[identity] for identity in own if identity in here]

    def called(self, state: Gathering[Any]) -> str:
        """A new player's seat that was given no name takes its character's."""
        held = self.holds(state) if self.builds and self.name.startswith(_NEW_PLAYER) else []
        return state.name_of(held[0]) if held else self.name

    @property
    def path(self) -> str:
        return f"{SEAT_PATH}{self.key}/"


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest().encode()


def _lists_of_revoked(campaign: Path | None) -> list[Path]:
    """One travels with the campaign's backups, and one serves every copy on this machine."""
    return [backups_folder(campaign) / _REVOKED, data_folder() / _REVOKED] if campaign else []


def _revoked(campaign: Path | None) -> bytes:
    digests = b""
    for file in _lists_of_revoked(campaign):
        with suppress(OSError):
            digests += file.read_bytes()
    return digests


def unrevoked(seats: list[Seat], campaign: Path | None) -> list[Seat]:
    revoked = _revoked(campaign) if seats else b""
    return [seat for seat in seats if _digest(seat.key) not in revoked]


def _note_revoked(seat: Seat, campaign: Path | None) -> None:
    for file in _lists_of_revoked(campaign):
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("ab") as stream:
                stream.write(_digest(seat.key) + b"\n")
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:  # the seat must end even so
            logger.warning("%s cannot be written: %s", file, error)


class Seating:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def all(self) -> list[Seat]:
        try:
            seats = msgspec.json.decode(self._journal.seats() or b"[]", type=list[Seat])
        except (msgspec.DecodeError, TypeError, UnicodeError):
            return []  # a damaged list admits nobody, and the GM can deal new seats
        return unrevoked(seats, self._journal.path)

    def holder_of(self, key: str) -> Seat | None:
        """Every key is compared, each in constant time."""
        given = key.encode(errors="replace")
        matches = [seat for seat in self.all() if secrets.compare_digest(given, seat.key.encode())]
        return matches[0] if key and matches else None

    def was_revoked(self, key: str) -> bool:
        """In any campaign on this machine."""
        return _digest(key) in _revoked(self._journal.path)

    def deal(self, state: State, creatures: Iterable[str], name: str = "", game: str = "") -> Seat:
        owned, sides = tuple(dict.fromkeys(who.lower() for who in creatures)), state.sides()
        for who in owned:
            if sides.get(who) != PARTY:
                raise Refused(f'"{who[:40]}" is not in the party, and a seat holds only creatures that are.')
        name = name.strip()[:LONGEST_NAME] or " and ".join(map(state.name_of, owned)) or "TV"
        identities = tuple(map(cast(Gathering[Any], state).identity_of, owned))
        return self.add(name, owned, identities, game=game if owned else "")

    def deal_to_newcomer(self, name: str = "", game: str = "") -> Seat:
        taken = {seat.name for seat in self.all()}
        usual = (_NEW_PLAYER, *(f"{_NEW_PLAYER} {number}" for number in range(2, MOST_SEATS + 2)))
        name = name.strip()[:LONGEST_NAME] or next(each for each in usual if each not in taken)
        return self.add(name, (), builds=secrets.token_hex(6), game=game)

    def add(
        self, name: str, creatures: tuple[str, ...], identities: tuple[str, ...] = (), builds: str = "", game: str = ""
    ) -> Seat:
        seat = Seat(secrets.token_hex(4), name, secrets.token_urlsafe(KEY_BYTES), creatures, identities, builds, game)
        with self._journal.transaction():
            seats = self.all()
            if len(seats) >= MOST_SEATS:
                raise Refused(f"A campaign has {MOST_SEATS} seats at most. Revoke one first.")
            self._journal.keep_seats(msgspec.json.encode([*seats, seat]))
        return seat

    def tie_to(self, game: str, state: State) -> None:
        """As a game is left, a seat that names none becomes that game's, if its creatures have been at the table.

        The caller holds the transaction.
        """
        table, seats = cast(Gathering[Any], state), self.all()
        met = {*table.creatures, *table.departed}
        tied = [
            structs.replace(seat, game=game) if not seat.game and met.intersection(seat.creatures) else seat
            for seat in seats
        ]
        if tied != seats:
            self._journal.keep_seats(msgspec.json.encode(tied))

    def live_keys(self) -> set[str]:
        return {seat.key for seat in self.all()}

    def revoke(self, seat_id: str) -> bool:
        with self._journal.transaction():
            seats = self.all()
            for seat in seats:
                if seat.id == seat_id:
                    _note_revoked(seat, self._journal.path)
                    self._journal.keep_seats(msgspec.json.encode([each for each in seats if each != seat]))
                    return True
        return False
