"""What the campaign and the library each keep of a stored creature."""

from typing import NamedTuple, Protocol

import msgspec
from msgspec import Raw, Struct

from roundkeeper.systems.pathfinder.model.profile import Profile

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Version(Struct, frozen=True, omit_defaults=True):
    name: str
    profile: Raw
    origin: str = ""


class Record(Struct, frozen=True, omit_defaults=True):
    """What lets a change be taken back. A removed creature keeps its row, so its id is never another's."""

    origin: str = ""  # the name of the file that it came from
    removed: bool = False
    version: int = 1  # the one in use, counting from the oldest
    others: tuple[Version, ...] = ()


class Row(NamedTuple):
    key: str  # given once, and kept through every correction and renaming
    name: str
    cr: str
    kind: str
    environment: str
    record: Record


class Rows(Protocol):
    def listed(self, name_like: str = "%", key_like: str = "%") -> list[Row]:
        """Those that fit two patterns of SQL's LIKE, without their profiles."""

    def profile(self, key: str) -> bytes: ...

    def put(self, key: str, profile: Profile, record: Record) -> None: ...


def decoded(stored: bytes | Raw) -> Profile | None:
    """None if it is damaged."""
    try:
        return msgspec.json.decode(stored, type=Profile)
    except UNREADABLE:
        return None
