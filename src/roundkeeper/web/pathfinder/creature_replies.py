"""What the routes for creatures answer."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from roundkeeper.games.cards import Card
from roundkeeper.games.intake import TakenCard
from roundkeeper.games.stored_creatures import Version
from roundkeeper.systems.pathfinder.builder.audit.audit import Difference
from roundkeeper.systems.pathfinder.formats.creature_json import Creature
from roundkeeper.systems.pathfinder.model.cues import When
from roundkeeper.systems.pathfinder.play.coverage import Ability
from roundkeeper.systems.pathfinder.play.cue_forms import CueReading
from roundkeeper.systems.pathfinder.play.precast_listing import CastBefore
from roundkeeper.web.replies import Done


class Opponent(Struct):
    """For Cypher. `command` adds it to the table."""

    name: str
    level: int
    health: int
    damage: int
    armor: int
    command: str


class Imported(Done):
    """`stored` has an entry for each of `creatures`. If nothing was to be stored, it says what storing would do."""

    creatures: list[Creature]
    stored: list[TakenCard]
    opponents: list[Opponent]
    failures: Sequence[str]


class Audit(Struct):
    name: str
    differences: Sequence[Difference]
    notes: Sequence[str]


class Audited(Done):
    audits: list[Audit]
    failures: Sequence[str]


class CueWords(Struct):
    """What the form that corrects a cue offers."""

    moments: dict[When, str]
    kinds: Sequence[str]
    conditions: Sequence[str]


class Review(Done):
    creature: Creature
    text: str
    statblock: str
    toml: str
    abilities: Sequence[Ability]
    precast: Sequence[CastBefore]
    cues: Sequence[CueReading]
    cue_words: CueWords
    audit: Audit


class TextReview(Review):
    """`count` is how many creatures the text holds."""

    count: int


class StoredReview(Review):
    """A template's creature is stored nowhere, and has no card or versions."""

    card: Card | UnsetType = UNSET
    version: int | UnsetType = UNSET
    versions: list[Version] | UnsetType = UNSET


class Removal(Done):
    card: Card


class Found(Struct):
    """`count` includes those that are left off a long list."""

    count: int
    creatures: list[Card]
