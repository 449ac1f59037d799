"""Whose spell list is meant, where nothing says."""

from functools import cache

import msgspec

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts


class UsualLists(Facts, frozen=True, kw_only=True):
    order: tuple[str, ...]
    makers: tuple[str, ...]
    slower_makers: tuple[str, ...]
    spontaneous: str
    divine: str
    arcane: str


@cache
def usual_lists() -> UsualLists:
    return msgspec.convert(load("spell_lists", object), UsualLists)
