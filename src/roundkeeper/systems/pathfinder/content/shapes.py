"""What wild shape gives at each size, and the forms that need no stat block."""

from functools import cache
from typing import Literal

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Score


class Shape(Facts, frozen=True, kw_only=True):
    level: int  # of a druid that can take it
    natural: int
    scores: dict[Score, int]


@cache
def shapes() -> dict[str, Shape]:
    """By size and kind: "large animal", "small fire elemental"."""
    return load("shapes", Shape)


@cache
def forms() -> dict[str, Profile]:
    return load("forms", Profile)


class DragonKind(Facts, frozen=True, kw_only=True):
    energy: str
    breath: Literal["line", "cone"]
    resist: int
    speeds: dict[str, int] = {}
    vulnerable: str = ""


class DragonForm(Facts, frozen=True, kw_only=True):
    body: Profile
    breath: str  # its dice
    breaths: int  # for each casting
    feet: dict[str, int]  # by the breath's shape


@cache
def dragon_kinds() -> dict[str, DragonKind]:
    return load("dragon_kinds", DragonKind)


@cache
def dragon_forms() -> dict[str, DragonForm]:
    """By spell."""
    return load("dragon_forms", DragonForm)
