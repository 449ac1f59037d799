"""The weapon and armor tables, and finding a printed name in them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Action


class Equipment(Facts, frozen=True, kw_only=True):
    hardness: int = 1
    hp: int = 1
    cost: float = 0
    weight: float = 0
    also: tuple[str, ...] = ()  # other spellings
    made_of: tuple[Literal["metal", "wood", "hide"], ...] = ("metal",)  # which special materials can stand in


class WeaponFacts(Equipment, frozen=True, kw_only=True):
    proficiency: Literal["none", "simple", "martial", "exotic"]
    grip: Literal["light", "one-handed", "two-handed", "ranged"]
    damage: str = ""
    other_end: str = ""
    threat: int = 20
    multiplier: int = 2
    other_multiplier: int = 0
    increment: int = 0
    types: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    ammunition: str = ""
    loading: Action | None = None
    shots: int = 1
    hands: int = 1
    one_hand_penalty: int = 0  # a crossbow can be shot with one hand, at this cost
    groups: tuple[str, ...] = ()  # of a fighter's weapon training

    @property
    def doubled_threat(self) -> int:
        return 2 * self.threat - 21


class ArmorFacts(Equipment, frozen=True, kw_only=True):
    category: Literal["light", "medium", "heavy", "shield"]
    bonus: int
    max_dex: int | None = None
    check_penalty: int
    spell_failure: int


class NaturalFacts(Equipment, frozen=True, kw_only=True):
    types: tuple[str, ...]
    secondary: bool = False


@cache
def weapons() -> dict[str, WeaponFacts]:
    return load("weapons", WeaponFacts)


@cache
def armors() -> dict[str, ArmorFacts]:
    return load("armor", ArmorFacts)


@cache
def naturals() -> dict[str, NaturalFacts]:
    return load("natural_attacks", NaturalFacts)


_QUALITIES = {
    "cold iron": "cold iron",
    "silver": "silver",
    "mithral": "silver",
    "adamantine": "adamantine",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
    "ghost touch": "ghost touch",
    "merciful": "nonlethal",
}
_TABLES = {"weapon": weapons, "armor": armors, "natural": naturals}


@cache
def _spellings(table: str) -> list[tuple[str, str]]:
    entries: Mapping[str, Equipment] = _TABLES[table]()  # type: ignore[assignment]
    spellings = [(word, name) for name, facts in entries.items() for word in (name, *facts.also)]
    return sorted(spellings, key=lambda spelling: -len(spelling[0]))


@lru_cache(maxsize=4096)
def identify(table: Literal["weapon", "armor", "natural"], printed: str) -> str:
    """The table's entry within a printed name, the longest first: "+1 keen short sword" is a short sword."""
    # What follows "of" names a magic, not a thing: a potion of shield of faith is no shield.
    head = printed if printed.startswith(("flurry", "flask", "vial")) else printed.partition(" of ")[0]
    for spelling, name in _spellings(table):
        if spelling in head and re.search(rf"(?<![a-z]){re.escape(spelling)}(e?s)?(?![a-z])", head):
            is_flask = table == "weapon" and "splash" in weapons()[name].features
            if not is_flask or head.removesuffix("s") == spelling:  # an acid spit is no flask
                return name
    return ""


@lru_cache(maxsize=1024)
def enhancement_of(printed: str) -> int:
    found = re.search(r"(?:^|\s)\+([1-9])\b", printed)
    return int(found[1]) if found else 0


@lru_cache(maxsize=1024)
def qualities_of(printed: str) -> frozenset[str]:
    """What a weapon's material and magic make its damage count as."""
    if printed == "holy water":
        return frozenset()
    return frozenset(word for quality, word in _QUALITIES.items() if re.search(rf"\b{quality}", printed))


@lru_cache(maxsize=1024)
def is_masterwork(printed: str) -> bool:
    return bool(enhancement_of(printed) or re.search(r"\b(mwk|masterwork|adamantine|mithral|darkwood)\b", printed))


COPPER_IN = {"cp": 1, "sp": 10, "gp": 100, "pp": 1000}
