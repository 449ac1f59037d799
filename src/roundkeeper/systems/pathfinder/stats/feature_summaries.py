"""Telling the builder's summaries of class features from a book's paragraphs, which alone are read as rules."""

from functools import cache

from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.model.profile import Profile


@cache
def _bundled_summaries() -> frozenset[str]:
    catalog = bundled()
    options = [option for listed in catalog.options.values() for option in listed.values()]
    boons = (boon for giver in (*catalog.classes.values(), *catalog.races.values(), *options) for boon in giver.boons)
    return frozenset((*(boon.summary for boon in boons), *(option.summary for option in options)))


def is_a_summary(profile: Profile, name: str) -> bool:
    """A built character with no monster's Hit Dice has only summaries. An exported one is known by their words."""
    named = [each for each in profile.specials if each.name.lower().strip() == name]
    if not profile.classes or any(each.kind for each in named):
        return False
    is_built = profile.origin is not None and sum(level for _, level in profile.classes) == profile.level
    return is_built or all(each.text in _bundled_summaries() for each in named)
