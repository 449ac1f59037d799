"""A character as its file holds it: choices only. Every number is derived."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from roundkeeper.systems.pathfinder.model.steps import Score

FILE_VERSION = 1
Method = Literal["purchase", "standard", "classic", "classic-in-order", "heroic", "pool", "given"]
Track = Literal["slow", "medium", "fast"]
Small = Annotated[int, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=0, le=10**8)]
Picks = dict[str, list[str]]


class Chosen(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """People keep these files, so a key is never renamed and a new one has a default."""


class Scores(Chosen, kw_only=True):
    """Before race."""

    method: Method = "purchase"
    points: Small = 15  # to buy with
    pool: Small = 24
    rolls: list[list[Small]] = []  # the faces of each of the six rolls
    assigned: dict[Score, Small] = {}


class Level(Chosen, kw_only=True):
    class_name: str = field(name="class")
    hp: Small | None = None  # what the die showed; without it, the average
    favored: Literal["hp", "rank"] = "hp"  # counts only in a favored class
    increase: Score | None = None
    ranks: dict[str, Small] = {}
    picks: Picks = {}


class Possession(Chosen, kw_only=True):
    name: str
    count: Annotated[int, Meta(ge=1, le=10_000)] = 1
    stowed: bool = False  # carried, but neither worn nor wielded
    found: bool = False  # not paid for
    two_handed: bool = False  # a one-handed weapon, gripped in both


class Spells(Chosen, kw_only=True):
    known: list[str] = []  # or in the book
    prepared: list[str] = []  # one entry a copy: "empowered fireball"
    extra: list[str] = []  # in the domain or school slots


class Details(Chosen, kw_only=True):
    player: str = ""
    gender: str = ""
    age: Count | None = None
    height: str = ""
    weight: str = ""
    deity: str = ""
    appearance: str = ""
    personality: str = ""


class Build(Chosen, kw_only=True):
    name: str = ""
    race: str = ""
    alignment: str = ""
    favored: list[str] = []
    languages: list[str] = []  # beyond its race's own
    track: Track = "medium"
    xp: Count | None = None  # without it, levels are the GM's to give
    gold: Count | None = None  # all that it has had to spend; without it, the usual for its level
    magic_allowed: bool = False  # the GM's consent to magic items from starting gold
    npc: bool = False  # an NPC's Hit Dice average to halves, and its gold is not counted
    waived: list[str] = []  # faults that the GM lets stand, by their keys
    homebrew: list[str] = []  # files, beside this one
    picks: Picks = {}  # its race's
    scores: Scores = field(default_factory=Scores)
    details: Details = field(default_factory=Details)
    spells: dict[str, Spells] = {}  # by class
    levels: Annotated[list[Level], Meta(max_length=20)] = []
    gear: Annotated[list[Possession], Meta(max_length=500)] = []
    # Roundkeeper's own marks, which are no choices.
    id: str = ""  # the same under any name
    filed_as: str = ""  # the name of the file that was given the id, which tells it from a copy
    formerly: str = ""  # its name when it got its id, by which campaigns from before then know it
    played: Small = 0  # the highest level that a campaign has given it

    @property
    def called(self) -> str:
        return self.name.strip() or "Unnamed"

    def with_marks_of(self, other: "Build") -> "Build":
        played = min(other.played, len(self.levels))
        return structs.replace(self, id=other.id, filed_as=other.filed_as, formerly=other.formerly, played=played)
