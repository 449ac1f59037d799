"""What a creature carries, and where each thing is."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import structs

from roundkeeper.systems.pathfinder.content.equipment import (
    ArmorFacts,
    Equipment,
    armors,
    enhancement_of,
    identify,
    named_arm,
    spelled_out,
    weapons,
)
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.effects import Stored
from roundkeeper.systems.pathfinder.model.profile import Belonging, Profile
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, SIZE_NAMES
from roundkeeper.systems.pathfinder.stats.wording import ordinal

# "at hand" is a printed weapon that needs no drawing; "sheathed" is one that was put away.
# What is "loosed" fights or guards by itself.
Place = Literal["held", "at hand", "sheathed", "worn", "loosed", "stowed", "dropped", "destroyed"]
STOWED = "stowed"  # in the brackets of what is carried but not worn
_AMMUNITION = re.compile(r"\b(arrow|bolt|bullet|blowgun dart)s?(?:$| of )")
_HOLDS_A_SPELL = re.compile(r"(?:potion|oil|scroll|wand)s? ")
_SPELL_RESISTANCES = (13, 15, 17, 19)
_STURDY = re.compile(r"\b(ring|rod)s?\b")
_MATERIAL_HARDNESS = {"adamantine": 20, "mithral": 15, "silver": 8}


class Item(Stored, frozen=True, kw_only=True):
    name: str
    kind: Literal["weapon", "armor", "shield", "ammunition", "other"] = "other"
    base: str = ""  # its entry in the weapon or armor table, or the kind of ammunition
    place: Place = "stowed"
    count: int | None = 1  # None where the block does not say, so that it never runs out
    detail: str = ""
    ac: int = 0
    hardness: int = 5
    hp: int = 5
    damage: int = 0
    spent: int = 0  # shots since loading, or charges used
    thrown: int = 0  # how many lie where they were thrown
    at: tuple[int, int] | None = None  # where it lies
    find: int = 0  # its number in the party's ledger
    unknown: bool = False  # a find that is not identified: its name is only what it looks like
    abilities: tuple[Held, ...] = ()  # what it does, where its name cannot say
    used: tuple[str, ...] = ()  # its parts that are gone for good, such as the beads of a necklace
    holds: str | None = None  # what was put into it, in place of what its brackets say
    form: str = ""  # the weapon that it has turned into: "+4 battleaxe"

    @property
    def serves_as(self) -> str:
        """Its entry in the weapon table today."""
        return identify("weapon", self.form) if self.form else self.base

    @property
    def identity(self) -> tuple[str, str, int]:
        """Things that share it are alike, and share their uses."""
        return self.name, self.detail, self.find

    @property
    def broken(self) -> bool:
        return self.damage * 2 >= self.hp

    @property
    def lost(self) -> bool:
        return self.place in ("dropped", "destroyed") or self.count == 0

    @property
    def armor(self) -> ArmorFacts | None:
        facts = armors().get(self.base) if self.kind in ("armor", "shield") else None
        return structs.replace(facts, **named.wears_as) if facts and (named := named_arm(self.name)) else facts

    @property
    def guards(self) -> bool:
        return self.place in ("worn", "loosed")

    def is_of(self, material: str) -> bool:
        return material in spelled_out(self.name)

    @property
    def hands(self) -> int:
        """How many hands it fills now."""
        if self.kind == "shield":
            return int(self.place == "worn" and self.base != "buckler")
        if self.place != "held":
            return 0
        return weapons()[self.serves_as].hands if self.kind == "weapon" else 1


def packed(item: Item) -> Item:
    """As it is when nobody carries it."""
    if item.place == "destroyed":
        return structs.replace(item, count=0)
    return structs.replace(item, place="at hand" if item.kind == "weapon" else "stowed", at=None)


def labels_of(gear: Sequence[Item]) -> list[str]:
    """A name for each item that no other has: of two like wands, "1st wand of light" and "2nd wand of light"."""
    counts, seen = Counter(item.name for item in gear if item.place != "destroyed"), Counter[str]()
    labels = []
    for item in gear:
        is_one_of_several = counts[item.name] > 1 and item.place != "destroyed"
        seen[item.name] += is_one_of_several
        labels.append(f"{ordinal(seen[item.name])} {item.name}" if is_one_of_several else item.name)
    return labels


def names_for(gear: Sequence[Item], fits: Callable[[Item], object]) -> list[str]:
    """What a command may call those that fit. A plain name leaves the choice among like things to the rule."""
    fitting = [(item.name, label) for item, label in zip(gear, labels_of(gear), strict=True) if fits(item)]
    return list(dict.fromkeys([*(name for name, _ in fitting), *(label for _, label in fitting)]))


def indexes_of(gear: Sequence[Item], name: str) -> list[int]:
    """Those that a name or a label stands for."""
    named = [index for index, item in enumerate(gear) if item.name == name]
    return named or [index for index, label in enumerate(labels_of(gear)) if label == name]


def is_in_use(item: Item) -> bool:
    """Of a weapon, ammunition or armor. What a block lists is at hand, unless it is stowed."""
    if item.lost or (STOWED in item.detail and item.place != "worn"):
        return False
    if item.kind in ("armor", "shield"):
        return item.guards
    return item.kind != "weapon" or item.place in ("held", "at hand", "worn", "loosed")


def is_two_armed(gear: Sequence[Item]) -> bool:
    """Whether it has a double weapon or two others ready, and no shield or two-handed weapon fills its hands."""
    arms = [(item, weapons()[item.serves_as]) for item in gear if item.kind == "weapon" and is_in_use(item)]
    ready = [(item, facts) for item, facts in arms if not (facts.ammunition or "alchemical" in facts.features)]
    if any(item.hands and item.kind == "shield" for item in gear):
        return False
    if held := [facts for item, facts in arms if item.hands == 2]:
        return "double" in held[0].features
    one_handed = sum(item.count or 1 for item, facts in ready if facts.hands == 1)
    return one_handed > 1 or any("double" in facts.features for _, facts in ready)


def wielded_at_once(profile: Profile, base: str) -> int:
    """The most weapons of a kind that one of its melee lines strikes with. Both ends of a double weapon are one."""
    counts = (sum(each.count for each in line if identify("weapon", each.name) == base) for line in profile.melee)
    return 1 if "double" in weapons()[base].features else max([1, *counts])


def starting_gear(profile: Profile) -> tuple[Item, ...]:
    items = [item_of(profile, belonging) for belonging in profile.gear]
    for ranged, routines in ((False, profile.melee), (True, profile.ranged)):
        for attack in (attack for routine in routines for attack in routine):
            base = identify("weapon", attack.name)
            is_object = base and not {"unarmed", "shield"} & set(weapons()[base].features)
            if is_object and not any(item.kind == "weapon" and item.base == base for item in items):
                count = None if ranged else wielded_at_once(profile, base)
                items.append(structs.replace(item_of(profile, Belonging(name=attack.name)), count=count))
    _wear(items, profile, "armor")
    _wear(items, profile, "shield")
    _take_up(items, profile)
    return tuple(items)


def item_of(profile: Profile, belonging: Belonging) -> Item:
    name = belonging.name
    item = Item(name=name, count=belonging.count, detail=belonging.detail)
    if (ammunition := _AMMUNITION.search(name)) and not _HOLDS_A_SPELL.search(name):
        # "With arrows" gives no number.
        count = belonging.count if belonging.count > 1 or enhancement_of(name) else None
        return structs.replace(item, kind="ammunition", base=ammunition[1].split()[-1], count=count)
    facts: Equipment
    if (base := identify("armor", name)) and not name.partition(" with ")[0].endswith("spikes"):
        facts = armor = armors()[base]
        kind = "shield" if armor.category == "shield" else "armor"
        if item.count in _SPELL_RESISTANCES and "resistance" in name:  # "(15)" was read as how many
            item = structs.replace(item, count=1, detail=", ".join(filter(None, (str(item.count), item.detail))))
        item = structs.replace(item, kind=kind, base=base, ac=armor.bonus + enhancement_of(name))
    elif base := identify("weapon", name):
        facts = weapons()[base]
        item = structs.replace(item, kind="weapon", base=base, place="at hand")
    elif sturdy := _STURDY.search(name):
        return structs.replace(item, hardness=10, hp=2 if sturdy[1] == "ring" else 10)
    else:
        return item
    steps = SIZE_NAMES.index(profile.size) - MEDIUM
    hp = max(1, int(facts.hp * 2.0**steps * (4 / 3 if item.is_of("adamantine") else 1)))
    hardness = next((value for word, value in _MATERIAL_HARDNESS.items() if item.is_of(word)), facts.hardness)
    return structs.replace(item, hardness=hardness + 2 * enhancement_of(name), hp=hp + 10 * enhancement_of(name))


def is_its_mounts(profile: Profile, item: str) -> bool:
    """Barding among a rider's gear."""
    return "barding" in item and (bool(profile.classes) or profile.type == "humanoid")


def _wear(items: list[Item], profile: Profile, kind: str) -> None:
    """The AC line says whether armor or a shield is in use, and what it gives."""
    printed = dict(profile.ac_parts).get(kind)
    owned = [
        index
        for index, item in enumerate(items)
        if item.kind == kind and STOWED not in item.detail and not is_its_mounts(profile, item.name)
    ]
    if printed and owned:
        index = min(owned, key=lambda index: abs(items[index].ac - printed))
        items[index] = structs.replace(items[index], place="worn", ac=_own_share(items[index], profile, printed))


def _own_share(item: Item, profile: Profile, printed: int) -> int:
    """A spell cast before the fight may outdo the armor or the shield, or raise its enhancement."""
    cast = [each for spell in profile.precast for each in spell.modifiers if each.to == "ac" and not each.when]
    if any(each.type == item.kind and int(each.value) >= printed for each in cast):
        return min(item.ac, printed)
    raised = max((int(each.value) for each in cast if each.type == f"{item.kind}-enhancement"), default=0)
    return printed - max(0, raised - enhancement_of(item.name))


def _take_up(items: list[Item], profile: Profile) -> None:
    """What its first line needs is in hand. Something to throw is taken only as it is thrown."""
    for attack in next(iter(profile.melee or profile.ranged), ()):
        base = identify("weapon", attack.name)
        if base and not profile.melee and not weapons()[base].ammunition:
            continue
        for index, item in enumerate(items):
            if item.kind == "weapon" and item.base == base and item.place == "at hand":
                attached = "attached" in weapons()[base].features
                items[index] = structs.replace(item, place="worn" if attached else "held")
                break
