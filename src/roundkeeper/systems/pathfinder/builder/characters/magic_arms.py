"""Weapons, ammunition and armor to order: masterwork, special materials and magic. (Core, Equipment; Magic Items)"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import structs

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware, without_brackets
from roundkeeper.systems.pathfinder.content.build_options import Boon, Quality
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.content.equipment import ArmorFacts, Equipment, WeaponFacts, armors, weapons
from roundkeeper.systems.pathfinder.model.profile import Size
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import bundled_records, item_holdings

_MOST_ENHANCEMENT = 5
_MOST_IN_ALL = 10
_BATCH = 50  # missiles are enchanted so many at a time
_MASTERWORK = {"weapon": 300, "ammunition": 6, "armor": 150, "shield": 150}
_MAGIC = {"weapon": 2000, "ammunition": 2000, "armor": 1000, "shield": 1000}  # times the square of the bonus
_SPIKES = {"armor": (50, 10), "shield": (10, 5)}  # cost and weight
_ADAMANTINE = {"light": 5000, "medium": 10000, "heavy": 15000, "shield": 3000, "weapon": 3000, "ammunition": 60}
_ADAMANTINE_DR = {"light": 1, "medium": 2, "heavy": 3}
_MITHRAL = {"light": 1000, "medium": 4000, "heavy": 9000, "shield": 1000}
_SILVER = {"light": 20, "one-handed": 90, "two-handed": 180, "ranged": 20}
# What multiplies an armor's cost and weight, by the mount's size. (Core, Equipment: Armor for Unusual Creatures)
_BARDING = {
    "small": (2, 0.5),
    "medium": (2, 1),
    "large": (4, 2),
    "huge": (8, 5),
    "gargantuan": (16, 8),
    "colossal": (32, 12),
}
_COLD_IRON_MAGIC = 2000
_STANDS_IN_FOR = {
    "adamantine": "metal",
    "mithral": "metal",
    "cold iron": "metal",
    "silver": "metal",
    "darkwood": "wood",
    "dragonhide": "hide",
}
_PLUS = re.compile(r"\+([0-9]{1,3})\b")
_BANE = re.compile(r"(?:(?:\w+ (?=outsider)|magical |monstrous )?\w+[- ])?bane\b")


class _Base(NamedTuple):
    """The plain thing that an order starts from."""

    kind: str  # "weapon", "ammunition", "armor" or "shield"
    facts: Equipment

    @property
    def weapon(self) -> WeaponFacts | None:
        return self.facts if isinstance(self.facts, WeaponFacts) else None

    @property
    def grade(self) -> str:
        """An armor's category, or else its kind."""
        return self.facts.category if isinstance(self.facts, ArmorFacts) else self.kind

    @property
    def heads(self) -> int:
        return 2 if self.weapon and "double" in self.weapon.features else 1

    def takes(self, quality: Quality) -> bool:
        weapon = self.weapon
        if self.kind in ("armor", "shield"):
            return self.kind in quality.of.split()
        if weapon is None:
            return quality.of in ("weapon", "ranged")
        fits = {"weapon": True, "melee": weapon.grip != "ranged", "ranged": weapon.increment > 0}
        return fits.get(quality.of, False) and (not quality.types or not set(quality.types).isdisjoint(weapon.types))


def plain_arms() -> list[str]:
    bardings = (
        f"{name.removesuffix(' armor')} barding" for name, each in armors().items() if each.category != "shield"
    )
    return [*(name for name, facts in weapons().items() if _is_sold(facts)), *armors(), *bardings]


def _is_sold(facts: WeaponFacts) -> bool:
    """Not a fist, nor a shield in its part as a weapon."""
    return bool(facts.cost) or {"unarmed", "shield"}.isdisjoint(facts.features)


@cache
def _table_bases() -> dict[str, _Base]:
    bases = {
        name: _Base("ammunition" if name == "shuriken" else "weapon", facts)
        for name, facts in weapons().items()
        if _is_sold(facts)
    }
    bases |= {name: _Base("shield" if each.category == "shield" else "armor", each) for name, each in armors().items()}
    return {spelling: base for name, base in bases.items() for spelling in (name, *base.facts.also)}


def _base_named(catalog: Catalog, spelling: str) -> _Base | None:
    item = catalog.items.get(spelling)
    if item and item.category == "ammunition":
        return _Base("ammunition", Equipment(cost=item.cost, weight=item.weight, made_of=("metal", "wood")))
    return _table_bases().get(spelling)


def arms_ware(catalog: Catalog, name: str, size: Size) -> Ware | None:
    """The name ends in a weapon, a missile or an armor, or in one and "of" a quality. "Barding" may follow an armor."""
    head, detail = without_brackets(name)
    thing, of, quality = (head, "", "") if head in _table_bases() else head.partition(" of ")
    is_barding = thing.endswith(" barding")
    words = re.sub(r"\b(light|heavy) spiked\b", r"spiked \1", thing.removesuffix(" barding")).split()
    for start in range(len(words)):
        ending = " ".join(words[start:])
        for spelling in (ending, ending.removesuffix("s"), ending.removesuffix("es")):
            if base := _base_named(catalog, spelling):
                order = _Order(catalog, base, " ".join([*words[:start], quality]), detail)
                printed = " ".join([*words[:start], "armor spikes" if spelling == "armor spike" else spelling])
                if of and not order.qualities:  # a staff of office is no quarterstaff
                    return None
                if is_barding:
                    return order.barding(f"{printed} barding{of}{quality}")
                return order.made(printed + of + quality, size)
    return None


class _Order:
    """What the words before a base ask for."""

    def __init__(self, catalog: Catalog, base: _Base, words: str, detail: str) -> None:
        self.base, self.detail = base, detail
        self.bonuses = [int(each) for each in _PLUS.findall(words)]
        words = _BANE.sub("bane", _PLUS.sub("", words))
        words = re.sub(r"alchemical silver|silvered", "silver", re.sub("[(),/]", " ", words))
        self._unread = f" {' '.join(words.split())} "
        self.masterwork = self._take("masterwork") or bool(self.bonuses)
        self.spiked = base.kind in _SPIKES and self._take("spiked")
        self.materials = [material for material in _STANDS_IN_FOR if self._take(material)]
        self.material = next(iter(self.materials), "")
        self.qualities: dict[str, Quality] = {}
        self._known = [*_STANDS_IN_FOR, "masterwork", *catalog.qualities]
        if self._unread.strip():
            self._take_qualities(catalog)

    def _take(self, words: str) -> bool:
        before = self._unread
        self._unread = before.replace(f" {words} ", " ", 1)
        return self._unread != before

    def _take_qualities(self, catalog: Catalog) -> None:
        """The longest name first, and of namesakes the one that fits."""
        named = [(without_brackets(name)[0], quality) for name, quality in catalog.qualities.items()]
        for name, quality in sorted(named, key=lambda each: (-len(each[0]), not self.base.takes(each[1]))):
            if self._take(name):
                self.qualities[name] = quality

    @property
    def _quality_bonus(self) -> int:
        return sum(quality.bonus for quality in self.qualities.values())

    @property
    def _strength_rating(self) -> int | None:
        if not (self.base.weapon and "composite" in self.base.weapon.features):
            return None
        found = re.search(r"\+([0-9]{1,3})", self.detail)
        return int(found[1]) if found else 0

    def made(self, name: str, size: Size) -> Ware:
        scale = 2.0 ** (SIZE_NAMES.index(size) - MEDIUM)
        return self._scaled(name, max(1, scale), scale)

    def barding(self, name: str) -> Ware:
        """For a Large mount, unless the brackets name another size. Its buyer neither wears nor carries it."""
        size = next((word for word in re.findall(r"\w+", self.detail) if word in _BARDING), "large")
        ware = self._scaled(name, *_BARDING[size])
        faults = ware.faults if self.base.kind == "armor" else ("only armor is made as barding.",)
        return structs.replace(ware, category="mount", slot="", faults=faults)

    def _scaled(self, name: str, dearer: float, heavier: float) -> Ware:
        base, rating, qualities = self.base, self._strength_rating, self.qualities.values()
        spikes_cost, spikes_weight = _SPIKES[base.kind] if self.spiked else (0, 0)
        # Each point of a bow's Strength costs as much as the bow.
        cost = (base.facts.cost * (1 + (rating or 0)) + spikes_cost) * dearer
        weight = (base.facts.weight + spikes_weight) * heavier
        return Ware(
            name=name,
            detail=self.detail if rating is None else f"+{rating} Str",
            category="weapon" if base.weapon else base.kind,
            cost=round(self._crafted(cost, weight) + self._enchantment(), 2),
            weight=weight / 2 if self.material in ("mithral", "darkwood") else weight,
            slot=base.kind if base.kind in ("armor", "shield") else "",
            magic=bool(self.bonuses or self.qualities),
            summary=" ".join(quality.summary for quality in qualities),
            riders=tuple(rider for quality in qualities for rider in quality.riders),
            boons=(*self._material_boons(), *(boon for quality in qualities for boon in quality.boons)),
            abilities=self._defenses(name),
            faults=tuple(self._faults()),
        )

    def _defenses(self, name: str) -> tuple[Holding, ...]:
        """Of armor's qualities, those whose figures the sheet prints."""
        if self.base.kind not in ("armor", "shield"):
            return ()
        holdings = item_holdings(bundled_records(), self.base.kind, "", name, self.detail)
        return tuple(each for each in holdings if each.key.startswith("armor:") and not each.ability.grants)

    def _crafted(self, cost: float, weight: float) -> float:
        base = self.base
        masterwork = _MASTERWORK[base.kind] * base.heads
        match self.material:
            case "adamantine":
                return cost + _ADAMANTINE[base.grade]
            case "mithral":
                return cost + _MITHRAL.get(base.grade, 500 * weight)
            case "darkwood":
                return cost + masterwork + 10 * weight
            case "dragonhide":
                return 2 * (cost + masterwork)
            case "cold iron":
                cost *= 2
            case "silver":
                cost += _SILVER[base.weapon.grip] if base.weapon and base.kind == "weapon" else 2
        return cost + masterwork * self.masterwork

    def _enchantment(self) -> float:
        """Each head of a double weapon is paid for alone, and the qualities are the first one's."""
        if not self.bonuses:
            return 0
        first, *others = self.bonuses
        cost = _MAGIC[self.base.kind] * sum(bonus**2 for bonus in (first + self._quality_bonus, *others))
        extras = sum(each.cost for each in self.qualities.values()) + _COLD_IRON_MAGIC * (self.material == "cold iron")
        return (cost + extras) / (_BATCH if self.base.kind == "ammunition" else 1)

    def _material_boons(self) -> Iterator[Boon]:
        if self.material == "adamantine" and (amount := _ADAMANTINE_DR.get(self.base.grade)):
            yield Boon(name="adamantine armor", section="unlisted", modifiers=(Modifier(to="dr:-", value=amount),))

    def _faults(self) -> Iterator[str]:
        base, unread = self.base, self._unread.strip()
        if "with" in unread.split():
            yield "list each thing by itself."
        elif unread:
            yield f'"{unread}" is no material or magic quality.{did_you_mean(unread, self._known)}'
        if len(self.materials) > 1:
            yield f"it can be of one special material, not {' and '.join(self.materials)}."
        is_for_weapons = self.material in ("cold iron", "silver") and base.kind in ("armor", "shield")
        if self.material and (is_for_weapons or _STANDS_IN_FOR[self.material] not in base.facts.made_of):
            yield f"it cannot be made of {self.material}."
        yield from (f"it cannot be {name}." for name, quality in self.qualities.items() if not base.takes(quality))
        if len(self.bonuses) > base.heads:
            yield "only a double weapon has two bonuses."
        if self.qualities and not self.bonuses:
            yield "a magic quality needs an enhancement bonus of at least +1."
        elif not all(1 <= bonus <= _MOST_ENHANCEMENT for bonus in self.bonuses):
            yield f"an enhancement bonus is from +1 to +{_MOST_ENHANCEMENT}."
        elif self.bonuses and (total := self.bonuses[0] + self._quality_bonus) > _MOST_IN_ALL:
            yield f"its bonus and qualities come to +{total}, and the limit is +{_MOST_IN_ALL}."
