"""The weapon and armor tables, and finding a printed name in them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct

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
    burst: int = 0  # feet: it is aimed at a square, and reaches all so near it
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


_MATERIALS = {"cold iron": "cold iron", "silver": "silver", "mithral": "silver", "adamantine": "adamantine"}
_TABLES = {"weapon": weapons, "armor": armors, "natural": naturals}


class NamedArm(Struct, frozen=True):
    """What a fight needs of an entry of characters/items-arms.toml."""

    made_as: str = ""
    also: tuple[str, ...] = ()
    wears_as: dict[str, int | str] = {}
    made_for: str = ""  # the one size that it comes in


@cache
def _named_arms() -> list[tuple[re.Pattern[str], NamedArm]]:
    entries = load("characters/items-arms", dict[str, NamedArm])["item"]
    names = [(name, arm) for key, arm in entries.items() for name in (key, *arm.also) if arm.made_as]
    # "javelins of..", and "arrow of dragon slaying"
    patterns = ((name.replace(" of ", r"s? of (?:[\w-]+ ){0,2}?").replace("'", "['’]?"), arm) for name, arm in names)
    return [(re.compile(rf"\b{each}(?=s?\b)"), arm) for each, arm in sorted(patterns, key=lambda one: -len(one[0]))]


@lru_cache(maxsize=4096)
def named_arm(printed: str) -> NamedArm | None:
    return next((arm for pattern, arm in _named_arms() if pattern.search(printed)), None)


@lru_cache(maxsize=4096)
def spelled_out(printed: str) -> str:
    """A named weapon or armor, as what it is made as.

    >>> spelled_out("holy avenger"), spelled_out("+1 elven chain")
    ('+2 cold iron longsword', '+1 mithral chainmail')
    """
    for pattern, arm in _named_arms():
        if pattern.search(printed):
            return pattern.sub(arm.made_as.partition(" (")[0], printed, count=1)
    return printed


@cache
def _spellings(table: str) -> list[tuple[str, str]]:
    entries: Mapping[str, Equipment] = _TABLES[table]()  # type: ignore[assignment]
    spellings = [(word, name) for name, facts in entries.items() for word in (name, *facts.also)]
    return sorted(spellings, key=lambda spelling: -len(spelling[0]))


@lru_cache(maxsize=4096)
def identify(table: Literal["weapon", "armor", "natural"], printed: str) -> str:
    """The table's entry within a printed name, the longest first: "+1 keen short sword" is a short sword."""
    printed = spelled_out(printed)
    # What follows "of" names a magic, not a thing: a potion of shield of faith is no shield.
    head = printed if printed.startswith(("flurry", "flask", "vial")) else printed.partition(" of ")[0]
    for spelling, name in _spellings(table):
        if spelling in head and re.search(rf"(?<![a-z]){re.escape(spelling)}(e?s)?(?![a-z])", head):
            is_flask = table == "weapon" and "alchemical" in weapons()[name].features
            if not is_flask or head.removesuffix("s") == spelling:  # an acid spit is no flask
                return name
    return ""


@lru_cache(maxsize=1024)
def enhancement_of(printed: str) -> int:
    found = re.search(r"(?:^|\s)\+([1-9])\b", spelled_out(printed))
    return int(found[1]) if found else 0


@lru_cache(maxsize=1024)
def materials_of(printed: str) -> frozenset[str]:
    """What a weapon's material makes its damage count as."""
    return frozenset(word for name, word in _MATERIALS.items() if re.search(rf"\b{name}", spelled_out(printed)))


@lru_cache(maxsize=1024)
def is_masterwork(printed: str) -> bool:
    printed = spelled_out(printed)
    return bool(enhancement_of(printed) or re.search(r"\b(mwk|masterwork|adamantine|mithral|darkwood)\b", printed))


COPPER_IN = {"cp": 1, "sp": 10, "gp": 100, "pp": 1000}
