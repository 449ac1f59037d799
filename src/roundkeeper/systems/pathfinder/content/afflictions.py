"""The book's sample poisons, diseases and curses."""

from functools import cache

from msgspec import structs

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.vocabulary import check_steps
from roundkeeper.systems.pathfinder.model.steps import Affliction


@cache
def afflictions() -> dict[str, Affliction]:
    entries = load("afflictions", Affliction, lambda entry: check_steps(entry.does + entry.later))
    return {name: structs.replace(entry, name=name) for name, entry in entries.items()}
