"""What wild shape gives at each size, and the forms that need no stat block."""

from functools import cache

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.spell_facts import Facts
from roundkeeper.systems.pathfinder.content.steps import Ability
from roundkeeper.systems.pathfinder.creatures.profile import Profile


class Shape(Facts, frozen=True, kw_only=True):
    level: int  # of a druid that can take it
    natural: int
    scores: dict[Ability, int]


@cache
def shapes() -> dict[str, Shape]:
    """By size and kind: "large animal", "small fire elemental"."""
    return load("shapes", Shape)


@cache
def forms() -> dict[str, Profile]:
    return load("forms", Profile)
