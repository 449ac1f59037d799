"""One thing from the shop, and reading the name that it is asked for by."""

import re

from msgspec import Struct

from roundkeeper.systems.pathfinder.content.build_options import Boon, Needs
from roundkeeper.systems.pathfinder.stats.holdings import Holding


class Ware(Struct, frozen=True, kw_only=True):
    name: str  # as a stat block's gear would print it
    detail: str = ""  # its brackets there: "+2 Str"
    category: str  # "weapon", "armor", "shield", "ammunition", "potion", "scroll", "wand", or an item's own
    cost: float = 0  # of one
    weight: float = 0
    slot: str = ""
    magic: bool = False
    summary: str = ""
    riders: tuple[str, ...] = ()
    boons: tuple[Boon, ...] = ()
    abilities: tuple[Holding, ...] = ()  # of a ring, a rod or a wondrous item
    needs: Needs = Needs()  # of its owner, for its boons to count
    faults: tuple[str, ...] = ()  # why no such thing can be made


def tidied(name: str) -> str:
    return re.sub(r"\bmwk\b\.?", "masterwork", " ".join(name.lower().replace("’", "'").split()))


def without_brackets(name: str) -> tuple[str, str]:
    """A name, and what the brackets at its end say."""
    head, bracket, detail = name.rpartition("(")
    return (head.strip(), detail[:-1].strip()) if bracket and name.endswith(")") else (name, "")


def without_count(name: str) -> tuple[str, int]:
    """Either "20 arrows" or "arrows (20)", as a name and how many."""
    name = name.strip()
    found = re.match(r"([1-9][0-9]{0,3}) (?=\D)", name) or re.search(r"\(([1-9][0-9]{0,3})\)$", name)
    return (name[: found.start()] + name[found.end() :], int(found[1])) if found else (name, 1)
