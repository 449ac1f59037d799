"""What the routes for characters answer, to the GM and to a seat."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from roundkeeper.systems.pathfinder.builder.characters.faults import Kind
from roundkeeper.systems.pathfinder.formats.creature_json import Creature
from roundkeeper.web.replies import Done


class Listed(Struct):
    """A file that cannot be read has an `error`."""

    id: str
    name: str
    summary: str | UnsetType = UNSET
    identity: str | UnsetType = UNSET  # the `id` in its file, which stays when the file takes another name
    error: str | UnsetType = UNSET


class PageListed(Listed, kw_only=True):
    illegal: int  # how many of its faults are
    open: int


class Characters(Struct):
    characters: list[Listed]
    folder: str
    classes: list[str]
    homebrew_faults: list[str]


class PageCharacters(Characters):
    ready_made: object


class Fault(Struct):
    key: str
    kind: Kind
    level: int
    message: str
    waived: bool
    removable: bool


class PageFault(Fault):
    step: str
    subject: str
    unknown: bool


class Character(Done):
    """`build` has the keys of a character's file."""

    id: str
    revision: str
    build: Annotated[object, Meta(extra_json_schema={"type": "object"})]
    creature: Creature
    faults: list[Fault]


class PageCharacter(Character):
    builder: dict[str, Any]


class Removed(Done):
    moved_to: str


class Joined(Done):
    commands: list[str]
