"""Attacks worked out from the weapon table, for what a block carries but prints no line for."""

import re
from collections.abc import Iterator

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.content.equipment import (
    WeaponFacts,
    enhancement_of,
    is_masterwork,
    qualities_of,
    weapons,
)
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.model.steps import Score
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.innate import first_number
from roundkeeper.systems.pathfinder.stats.printed_abilities import item_holdings, records_with
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.weapons import ANY_STRENGTH, Weapon


def melee_ability(sheet: Sheet, can_finesse: bool) -> Score:
    finesse = can_finesse and sheet.has("dexterous-attacks") and sheet.modifier("dex") > sheet.modifier("str")
    return "dex" if finesse or sheet.score("str") is None else "str"


def has_for(sheet: Sheet, capability: str, base: str) -> bool:
    """Whether it has this with one kind of weapon. What serves a bow serves its composite kind too."""
    return sheet.has(f"{capability}:{base.removeprefix('composite ')}")


def _weapon_training(sheet: Sheet, facts: WeaponFacts) -> list[Part]:
    """A fighter's best bonus among the groups that hold the weapon."""
    trained = " ".join(trait.detail.lower() for trait in sheet.profile.traits if trait.name == "weapon training")
    bonuses = [int(found[1]) for group in facts.groups if (found := re.search(rf"\b{group} \+(\d)", trained))]
    return [Part("weapon training", max(bonuses))] if bonuses else []


def rated_strength(sheet: Sheet, base: str) -> int | None:
    """The Strength bonus that the gear says a composite bow is built for."""
    ratings = (item.detail for item in sheet.gear if item.base == base and "str" in item.detail.lower())
    return next(map(first_number, ratings), None)


def _strength_of(sheet: Sheet, base: str, facts: WeaponFacts, ranged: bool) -> tuple[int, int]:
    """How many halves of the Strength modifier go into damage, and the most that they can add."""
    if "composite" in facts.features:
        rating = rated_strength(sheet, base)
        return 2, max(0, sheet.modifier("str")) if rating is None else rating
    if "bow" in facts.features:
        return 2, 0
    if "splash" in facts.features or (facts.ammunition and "sling" not in facts.features):
        return 0, ANY_STRENGTH
    return 3 if facts.grip == "two-handed" and not ranged else 2, ANY_STRENGTH


def _iteratives(sheet: Sheet, base: str, facts: WeaponFacts, ranged: bool) -> tuple[int, ...]:
    """Weapons are thrown one a round, unless they come to hand as fast as arrows do."""
    slow_to_draw = ranged and not facts.ammunition and base != "shuriken" and not sheet.has("draws-freely")
    return (0,) if slow_to_draw else tuple(range(0, -min(max(sheet.profile.bab, 1), 20), -5))


def from_table(sheet: Sheet, name: str, base: str, ranged: bool) -> Weapon:
    facts = weapons()[base]
    words = {*facts.types, *qualities_of(name)}
    if "nonlethal" in facts.features and not (base == "unarmed strike" and sheet.has("armed-when-unarmed")):
        words.add("nonlethal")
    training = _weapon_training(sheet, facts)
    fixed = [*training]
    if "stabs" in facts.features and not ranged:
        fixed.append(Part("not made for melee", -4))
    fixed_damage = [*training]
    if "silver" in name and "bludgeoning" not in facts.types:
        fixed_damage.append(Part("silvered edge", -1))
    strength, most = _strength_of(sheet, base, facts, ranged)
    damage = facts.damage if "splash" in facts.features else resized(facts.damage, sheet.size - MEDIUM)
    keen = has_for(sheet, "doubles-threat", base) or "keen" in name
    return Weapon(
        name=name,
        base=base,
        facts=facts,
        ranged=ranged,
        touch=bool({"splash", "net"} & set(facts.features)),
        iteratives=_iteratives(sheet, base, facts, ranged),
        ability="dex" if ranged else melee_ability(sheet, facts.grip == "light" or "finesse" in facts.features),
        enhancement=enhancement_of(name),
        masterwork=is_masterwork(name),
        fixed=tuple(fixed),
        pools=dice.parse(damage or "0").pools,
        harms=bool(facts.damage),
        strength=strength,
        most_strength=most,
        fixed_damage=tuple(fixed_damage),
        words=frozenset(words),
        threat=facts.doubled_threat if keen else facts.threat,
        multiplier=facts.multiplier,
        increment=facts.increment or (10 if ranged else 0),
        holdings=() if "splash" in facts.features else _magic_of(sheet, name, base),
    )


def _magic_of(sheet: Sheet, name: str, base: str) -> tuple[Holding, ...]:
    """From its name on the attack line; or, if that gives none, from the like weapon in its gear."""
    records = records_with(sheet.profile.homebrew)
    like = (item for item in sheet.gear if item.kind == "weapon" and item.base == base)
    named = [
        (name, ""),
        *((item.name, item.detail) for item in like if enhancement_of(item.name) == enhancement_of(name)),
    ]
    return next(filter(None, (item_holdings(records, "weapon", base, *each) for each in named)), ())


def spares(sheet: Sheet) -> Iterator[Weapon]:
    """With its gear, its fists, and whatever comes to hand. A character on paper has a blow and a shot."""
    if sheet.profile.on_paper:
        if not sheet.profile.melee:
            yield Weapon(name="attack", on_paper=True, words=frozenset({"weapon"}))
        yield Weapon(name="ranged attack", ranged=True, ability="dex", on_paper=True, words=frozenset({"weapon"}))
        return
    for item in sheet.gear:
        yield from uses_of(sheet, item)
    if sheet.score("str") is not None:
        yield _spare(sheet, "unarmed strike", "unarmed strike", False)
        yield from _improvised(sheet)


def uses_of(sheet: Sheet, item: Item) -> Iterator[Weapon]:
    if item.kind == "shield" and item.base.startswith(("light", "heavy")):
        weight = item.base.split()[0]
        base = f"{weight} spiked shield" if "spike" in item.name else f"{weight} shield"
        bash = _spare(sheet, "shield bash", base, False)
        yield structs.replace(bash, enhancement=enhancement_of(item.name)) if sheet.has("shield-as-weapon") else bash
    if item.kind != "weapon":
        return
    facts = weapons()[item.base]
    if facts.grip != "ranged" or "stabs" in facts.features:
        weapon = _spare(sheet, item.name, item.base, False)
        yield weapon
        if facts.other_end:
            pools = dice.parse(resized(facts.other_end, sheet.size - MEDIUM)).pools
            multiplier = facts.other_multiplier or facts.multiplier
            yield structs.replace(weapon, name=f"{item.base} other end", pools=pools, multiplier=multiplier)
    if facts.increment:
        yield _spare(sheet, item.name, item.base, True)


def _spare(sheet: Sheet, name: str, base: str, ranged: bool) -> Weapon:
    """A weapon too small for a die deals 1."""
    weapon = from_table(sheet, name, base, ranged)
    if weapon.pools or not weapon.harms:
        return weapon
    return structs.replace(weapon, fixed_damage=(Part("base", 1), *weapon.fixed_damage))


def _improvised(sheet: Sheet) -> Iterator[Weapon]:
    """Whatever comes to hand counts as a club, at -4 without the feat for it."""
    mastery = sheet.has("improvises-better")
    pools = dice.parse(resized("1d8" if mastery else "1d6", sheet.size - MEDIUM)).pools
    for ranged, training in ((False, "improvises-melee"), (True, "improvises-ranged")):
        yield structs.replace(
            _spare(sheet, "improvised weapon", "club", ranged),
            base="improvised",
            facts=None,
            fixed=() if sheet.has(training) else (Part("improvised", -4),),
            fixed_damage=(),
            pools=pools,
            threat=19 if mastery else 20,
        )
