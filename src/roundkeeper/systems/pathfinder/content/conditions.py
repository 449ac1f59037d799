"""The conditions."""

from functools import cache

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.vocabulary import check_grants
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Modifier


class Condition(Facts, frozen=True, kw_only=True):
    summary: str
    modifiers: tuple[Modifier, ...] = ()
    grants: tuple[str, ...] = ()
    implies: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    immunity: str = ""  # the word under which stat blocks list immunity to it
    reminder: str = ""  # what is left to the GM


@cache
def conditions() -> dict[str, Condition]:
    return load("conditions", Condition, lambda condition: check_grants(condition.grants))


def as_adjective(condition: str) -> str:
    """What a creature with it is said to be."""
    return "bleeding" if condition == "bleed" else condition
