"""What wild shape gives at each size, and the forms that need no stat block."""

from functools import cache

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
