"""Attacks worked out from the weapon table, for what a block carries but prints no line for."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.content.equipment import (
    WeaponFacts,
    enhancement_of,
    is_masterwork,
    materials_of,
    named_arm,
    spelled_out,
    weapons,
)
from roundkeeper.systems.pathfinder.model.abilities import OwnAttack
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, SIZE_NAMES, resized
from roundkeeper.systems.pathfinder.model.steps import Score
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.innate import first_number
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.weapon_magic import item_behind, with_magic
from roundkeeper.systems.pathfinder.stats.weapons import ANY_STRENGTH, Weapon, damage_dice


def melee_ability(sheet: Sheet, can_finesse: bool) -> Score:
    finesse = can_finesse and sheet.has("dexterous-attacks") and sheet.modifier("dex") > sheet.modifier("str")
    return "dex" if finesse or sheet.score("str") is None else "str"


def has_for(sheet: Sheet, capability: str, base: str) -> bool:
    """Whether it has this with one kind of weapon. What serves a bow serves its composite kind too."""
    return sheet.has(f"{capability}:{base.removeprefix('composite ')}")


def rated_strength(sheet: Sheet, base: str) -> int | None:
    """The Strength bonus that the gear says a composite bow is built for."""
    bows = ((item.detail, named_arm(item.name)) for item in sheet.gear if item.base == base)
    ratings = (text for detail, named in bows for text in (detail, named.made_as.partition("(")[2] if named else ""))
    return next((first_number(text) for text in ratings if "str" in text.lower()), None)


def _strength_of(sheet: Sheet, base: str, facts: WeaponFacts, ranged: bool) -> tuple[int, int]:
    """How many halves of the Strength modifier go into damage, and the most that they can add."""
    if "composite" in facts.features:
        rating = rated_strength(sheet, base)
        return 2, max(0, sheet.modifier("str")) if rating is None else rating
    if "bow" in facts.features:
        return 2, 0
    if "alchemical" in facts.features or (facts.ammunition and "sling" not in facts.features):
        return 0, ANY_STRENGTH
    return 3 if facts.grip == "two-handed" and not ranged else 2, ANY_STRENGTH


def _iteratives(sheet: Sheet, base: str, facts: WeaponFacts, ranged: bool) -> tuple[int, ...]:
    """Weapons are thrown one a round, unless they come to hand as fast as arrows do."""
    slow_to_draw = ranged and not facts.ammunition and base != "shuriken" and not sheet.has("draws-freely")
    return (0,) if slow_to_draw else iteratives_of(sheet)


def iteratives_of(sheet: Sheet) -> tuple[int, ...]:
    return tuple(range(0, -min(max(sheet.profile.bab, 1), 20), -5))


def from_table(sheet: Sheet, name: str, base: str, ranged: bool) -> Weapon:
    facts = weapons()[base]
    item = item_behind(sheet, name, base)
    words = {*facts.types, *materials_of(name), *materials_of(item.name)}
    if "nonlethal" in facts.features and not (base == "unarmed strike" and sheet.has("armed-when-unarmed")):
        words.add("nonlethal")
    fixed = []
    if "stabs" in facts.features and not ranged:
        fixed.append(Part("not made for melee", -4))
    fixed_damage = []
    if "silver" in spelled_out(name) and "bludgeoning" not in facts.types:
        fixed_damage.append(Part("silvered edge", -1))
    strength, most = _strength_of(sheet, base, facts, ranged)
    named = named_arm(name)
    size = SIZE_NAMES.index(named.made_for) if named and named.made_for else sheet.size
    if size != sheet.size:
        fixed.append(Part("made for another size", -2 * abs(size - sheet.size)))
        strength = 3 if size > sheet.size else strength
    damage = facts.damage if "splash" in facts.features else resized(facts.damage, size - MEDIUM)
    keen = has_for(sheet, "doubles-threat", base)
    weapon = Weapon(
        name=name,
        base=base,
        facts=facts,
        ranged=ranged,
        touch=bool({"alchemical", "net"} & set(facts.features)),
        iteratives=_iteratives(sheet, base, facts, ranged),
        ability="dex" if ranged else melee_ability(sheet, facts.grip == "light" or "finesse" in facts.features),
        enhancement=enhancement_of(item.name),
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
        increment=facts.increment,
    )
    weapon = with_magic(sheet, weapon, sheet.holdings_of(item))
    if weapon.handles_as and not ranged:
        weapon = structs.replace(weapon, ability=melee_ability(sheet, weapon.is_light))
    return structs.replace(weapon, increment=10) if ranged and not weapon.increment else weapon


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


def brought_by(sheet: Sheet, attack: OwnAttack) -> Weapon:
    ranged = attack.increment > 0
    return Weapon(
        name=attack.name,
        base=attack.name,
        ranged=ranged,
        natural=True,
        count=attack.count,
        ability="dex" if ranged else melee_ability(sheet, True),
        enhancement=attack.enhancement,
        pools=dice.parse(attack.damage).pools,
        strength=0 if ranged and not attack.thrown else 2,
        words=frozenset(attack.kind),
        threat=attack.threat,
        increment=attack.increment,
    )


def uses_of(sheet: Sheet, item: Item) -> Iterator[Weapon]:
    for each in sheet.holdings_of(item) if item.kind == "armor" else ():
        if each.ability.attack and not each.ability.use:
            yield structs.replace(brought_by(sheet, each.ability.attack), needs="attacks-with-item")
    if item.kind == "shield" and item.base.startswith(("light", "heavy")):
        weight = item.base.split()[0]
        base = f"{weight} spiked shield" if "spike" in item.name else f"{weight} shield"
        bash = _spare(sheet, "shield bash", base, False)
        if sheet.gives_to(item, "bashes-harder"):
            pools = dice.parse(resized(damage_dice(sheet.as_printed, bash), 2)).pools
            bash = structs.replace(bash, pools=pools, enhancement=1)
        yield structs.replace(bash, enhancement=enhancement_of(item.name)) if sheet.has("shield-as-weapon") else bash
    if item.kind != "weapon" or sheet.gives_to(item, "only-used"):
        return
    facts = weapons()[item.base]
    if facts.grip != "ranged" or "stabs" in facts.features:
        weapon = _spare(sheet, item.name, item.base, False)
        yield weapon
        if facts.other_end:
            pools = dice.parse(resized(facts.other_end, sheet.size - MEDIUM)).pools
            multiplier = facts.other_multiplier or facts.multiplier
            yield structs.replace(weapon, name=f"{item.base} other end", pools=pools, multiplier=multiplier)
    if facts.increment or from_table(sheet, item.name, item.base, False).increment:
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
