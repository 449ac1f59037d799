"""All the attacks of a creature: its printed lines explained, and what else its gear and body allow."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.content.equipment import (
    WeaponFacts,
    enhancement_of,
    identify,
    is_masterwork,
    naturals,
    weapons,
)
from roundkeeper.systems.pathfinder.content.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.content.steps import ABILITIES, ENERGIES, Ability, Power
from roundkeeper.systems.pathfinder.creatures.gear import Item
from roundkeeper.systems.pathfinder.creatures.innate import first_number
from roundkeeper.systems.pathfinder.creatures.powers import powers_of
from roundkeeper.systems.pathfinder.creatures.profile import Attack, Profile
from roundkeeper.systems.pathfinder.creatures.sheet import Sheet, as_printed, kept_with, printed_sheet
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon, attack_bonus, damage_bonus, strength_damage

Routine = tuple[Weapon, ...]
PHYSICAL = frozenset({"bludgeoning", "piercing", "slashing"})
NOT_PHYSICAL = frozenset({*ENERGIES, "force", "negative", "positive", "holy", "energy", *ABILITIES})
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


class Arsenal(NamedTuple):
    melee: tuple[Routine, ...]
    ranged: tuple[Routine, ...]
    rakes: Routine
    weapons: Routine  # every one of them, printed ones first

    def routine_of(self, weapon: Weapon) -> Routine:
        routines = (*self.melee, *self.ranged)
        return next((routine for routine in routines if any(each is weapon for each in routine)), (weapon,))

    def named(self, name: str) -> list[Weapon]:
        """By its whole name, else by words of it. "thrown dagger" picks the ranged one."""
        name = name.lower().replace("_", " ")
        pool = self.weapons
        if name.startswith(("thrown ", "ranged ")) and not any(weapon.name == name for weapon in pool):
            name, pool = name[7:], tuple(weapon for weapon in pool if weapon.ranged)
        forms = {
            name,
            name.removesuffix("s"),
            name.removesuffix("es"),
            name.replace("-", " "),
            name.replace("ves", "f"),
        }
        exact = [weapon for weapon in pool if weapon.name in forms]
        return exact or [
            weapon
            for weapon in pool
            if weapon.base in forms or any(f" {form} " in f" {weapon.name} " for form in forms)
        ]


def arsenal_of(profile: Profile, gear: tuple[Item, ...]) -> Arsenal:
    """Weapons gained since it was printed come last, so that every index stays as it was."""
    sheet = printed_sheet(profile)
    printed = kept_with(profile, "arsenal", lambda: _arsenal(sheet))
    if not (gained := gear[len(sheet.gear) :]):
        return printed
    return kept_with(
        profile,
        f"arsenal with {[item.name for item in gained]}",
        lambda: printed._replace(weapons=(*printed.weapons, *(use for item in gained for use in uses_of(sheet, item)))),
    )


def powers_in(profile: Profile) -> dict[str, Power]:
    return kept_with(profile, "powers", lambda: powers_of(profile))


def two_weapon_penalties(sheet: Sheet, light_off_hand: bool) -> tuple[int, int]:
    """For the main hand and the off hand. (Core, Combat: Two-Weapon Fighting)"""
    main, off = (-4, -4) if sheet.has("two-weapon fighting") else (-6, -10)
    return main + 2 * light_off_hand, off + 2 * light_off_hand


def touch_attack(sheet: Sheet, name: str, ranged: bool) -> Weapon:
    """The attack of a ray or a touch spell."""
    ability = "dex" if ranged else _melee_ability(sheet, True)
    feats = tuple(_focus(sheet, "ray" if ranged else "touch"))
    return Weapon(name=name, base="spell", ranged=ranged, touch=True, ability=ability, fixed=feats, harms=False)


def _arsenal(sheet: Sheet) -> Arsenal:
    profile = sheet.profile
    melee = tuple(_routine(sheet, routine, False) for routine in profile.melee)
    ranged = tuple(_routine(sheet, routine, True) for routine in profile.ranged)
    rakes = _routine(sheet, tuple(_rakes(profile)), False)
    printed = [weapon for routine in (*melee, *ranged) for weapon in routine]
    listed = {(weapon.base, weapon.ranged) for weapon in printed}
    spares = [
        weapon
        for weapon in _spares(sheet)
        if (weapon.base, weapon.ranged) not in listed or weapon.name.endswith(" end")
    ]
    return Arsenal(melee, ranged, rakes, (*printed, *spares, *rakes))


def _rakes(profile: Profile) -> Iterator[Attack]:
    for trait in profile.traits:
        figures = re.search(r"([+-]\d+)\W+(?:melee\W+)?(\d+d\d+(?:[+-]\d+)?)", trait.detail.replace("–", "-"))
        if trait.name == "rake" and figures:
            count = first_number(trait.detail[: figures.start()], 2)
            yield Attack(name="rake", count=count, bonuses=(int(figures[1]),), damage=figures[2])


def _routine(sheet: Sheet, attacks: tuple[Attack, ...], ranged: bool) -> Routine:
    outlines = [_outline(sheet, attack, ranged) for attack in attacks]
    wielded = [weapon for weapon in outlines if not weapon.natural]
    kinds_of_natural = {weapon.name for weapon in outlines if weapon.natural}
    routine = []
    for attack, weapon in zip(attacks, outlines, strict=True):
        paired = 0
        if weapon.natural and not ranged:
            table_says = naturals()[weapon.base].secondary if weapon.base else True
            secondary = bool(wielded) or (table_says and len(kinds_of_natural) > 1)
            sole = len(outlines) == 1 and weapon.count == 1 and len(sheet.profile.melee) == 1
            weapon = _as_natural(sheet, weapon, attack, secondary, sole)
        elif len(wielded) > 1 and not ranged:
            off_hand = weapon is not wielded[0]
            paired = two_weapon_penalties(sheet, wielded[1].is_light or wielded[1].has("double"))[off_hand]
            strength = 1 if off_hand and not sheet.has("double slice") else 2
            weapon = structs.replace(weapon, strength=strength, off_hand=off_hand)
        routine.append(_explained(sheet, weapon, attack, paired))
    return tuple(routine)


def _as_natural(sheet: Sheet, weapon: Weapon, attack: Attack, secondary: bool, sole: bool) -> Weapon:
    """The printed bonus decides whether it is secondary, since some creatures depart from the table."""
    penalty = -2 if sheet.has("multiattack") else -5
    if attack.bonuses and (gap := attack.bonuses[0] - attack_bonus(sheet, weapon).value) in (0, penalty):
        secondary = gap == penalty
    fixed = (*weapon.fixed, Part("secondary attack", penalty)) if secondary else weapon.fixed
    strength = (1 if secondary else 3 if sole else 2) if weapon.strength else 0
    return structs.replace(weapon, secondary=secondary, fixed=fixed, strength=strength)


def _explained(sheet: Sheet, weapon: Weapon, attack: Attack, paired: int) -> Weapon:
    """Keep what the parts do not explain, so that the printed line holds exactly."""
    fixed = weapon.fixed
    if attack.bonuses:
        derived = attack_bonus(sheet, weapon)
        gap = attack.bonuses[0] - derived.value
        paired = paired if abs(gap - paired) < abs(gap) else 0
        fixed += tuple(as_printed(attack.bonuses[0] - paired, derived.parts))
    flat = (dice.parse(attack.damage).constant or 0) if attack.damage else 0
    gap = flat - damage_bonus(sheet, weapon).value
    modifier = sheet.modifier("str")
    for halves in (2, 3, 1) if gap and weapon.strength and weapon.most_strength == 99 else ():
        if strength_damage(modifier, halves) - strength_damage(modifier, weapon.strength) == gap:
            weapon = structs.replace(weapon, strength=halves)
            break
    rest = as_printed(flat, damage_bonus(sheet, weapon).parts)
    return structs.replace(weapon, fixed=fixed, paired=paired, fixed_damage=(*weapon.fixed_damage, *rest))


def _outline(sheet: Sheet, attack: Attack, ranged: bool) -> Weapon:
    """A printed attack, before its totals are compared with its parts."""
    name = attack.name
    body_part = identify("natural", name)
    base = "" if body_part and not ranged else identify("weapon", name)
    made = bool(base or is_masterwork(name) or len(attack.bonuses) > 1 or sheet.profile.on_paper or name == "rock")
    weapon = _from_table(sheet, name, base, ranged) if base else _unlisted(sheet, name, body_part, ranged, made)
    stated = set(attack.damage_kind.replace("cold iron", "cold_iron").split())
    words = {word.replace("_", " ") for word in stated}
    is_energy = bool(words & NOT_PHYSICAL) and not words & PHYSICAL
    automatic = not attack.bonuses and not sheet.profile.on_paper
    return structs.replace(
        weapon,
        printed=True,
        touch=attack.touch or weapon.touch,
        automatic=automatic,
        on_paper=not attack.bonuses and sheet.profile.on_paper,
        count=attack.count,
        iteratives=tuple(bonus - attack.bonuses[0] for bonus in attack.bonuses) or (0,),
        pools=dice.parse(attack.damage).pools if attack.damage else (),
        harms=attack.damage is not None or sheet.profile.on_paper,
        strength=0 if is_energy or automatic or (attack.touch and not base) else weapon.strength,
        words=frozenset(words) if is_energy else weapon.words | words,
        threat=attack.threat,
        multiplier=attack.multiplier,
        riders=attack.riders,
        reach=_special_reach(sheet.profile, name, weapon.base),
    )


def _special_reach(profile: Profile, name: str, base: str) -> int | None:
    stems = [word.removesuffix("s") for word in f"{name} {base}".split() if len(word) > 2]
    return next((note.value for note in profile.special_reach if any(stem in note.when for stem in stems)), None)


def _qualities(name: str) -> set[str]:
    return {word for quality, word in _QUALITIES.items() if re.search(rf"\b{quality}", name) and name != "holy water"}


def _unlisted(sheet: Sheet, name: str, body_part: str, ranged: bool, made: bool) -> Weapon:
    types = naturals()[body_part].types if body_part else ("bludgeoning",) if name == "rock" else PHYSICAL
    throwing = next((trait.detail for trait in sheet.profile.traits if trait.name == "rock throwing"), "")
    return Weapon(
        name=name,
        base=body_part,
        ranged=ranged,
        natural=not made,
        ability="dex" if ranged else _melee_ability(sheet, not made),
        enhancement=enhancement_of(name),
        masterwork=is_masterwork(name),
        fixed=tuple(_focus(sheet, body_part or name)),
        words=frozenset({*(() if sheet.profile.on_paper else types), "weapon", *_qualities(name)}),
        increment=first_number(throwing) if "rock" in name else 0,
    )


def _melee_ability(sheet: Sheet, can_finesse: bool) -> Ability:
    finesse = can_finesse and sheet.has("weapon finesse") and sheet.modifier("dex") > sheet.modifier("str")
    return "dex" if finesse or sheet.score("str") is None else "str"


def has_feat_for(sheet: Sheet, feat: str, base: str) -> bool:
    plain = base.removeprefix("composite ")
    return any(
        each.name == feat
        and plain in (each.choice.removesuffix("s"), identify("weapon", each.choice).removeprefix("composite "))
        for each in sheet.profile.feats
        if each.choice and plain
    )


def _focus(sheet: Sheet, base: str) -> Iterator[Part]:
    feats = ("weapon focus", "greater weapon focus")
    return (Part(feat.title(), 1) for feat in feats if has_feat_for(sheet, feat, base))


def _from_table(sheet: Sheet, name: str, base: str, ranged: bool) -> Weapon:
    facts = weapons()[base]
    trained_fists = base == "unarmed strike" and sheet.has("improved unarmed strike")
    nonlethal = {"nonlethal"} if "nonlethal" in facts.features and not trained_fists else set()
    feats = ("weapon specialization", "greater weapon specialization")
    fixed_damage = [Part(feat.title(), 2) for feat in feats if has_feat_for(sheet, feat, base)]
    if "silver" in name and "bludgeoning" not in facts.types:
        fixed_damage.append(Part("silvered edge", -1))
    strength, most = _strength_of(sheet, base, facts, ranged)
    damage = dice.parse(resized(facts.damage, (sheet.size - MEDIUM) * ("splash" not in facts.features)) or "0")
    return Weapon(
        name=name,
        base=base,
        facts=facts,
        ranged=ranged,
        touch=bool({"splash", "net"} & set(facts.features)),
        iteratives=tuple(range(0, -min(max(sheet.profile.bab, 1), 20), -5)),
        ability="dex" if ranged else _melee_ability(sheet, facts.grip == "light" or "finesse" in facts.features),
        enhancement=enhancement_of(name),
        masterwork=is_masterwork(name),
        fixed=tuple(_focus(sheet, base)),
        pools=damage.pools,
        harms=bool(facts.damage),
        strength=strength,
        most_strength=most,
        fixed_damage=tuple(fixed_damage),
        words=frozenset({*facts.types, *nonlethal, *_qualities(name)}),
        threat=2 * facts.threat - 21
        if has_feat_for(sheet, "improved critical", base) or "keen" in name
        else facts.threat,
        multiplier=facts.multiplier,
        increment=facts.increment or 10 * ranged,
    )


def _strength_of(sheet: Sheet, base: str, facts: WeaponFacts, ranged: bool) -> tuple[int, int]:
    """How many halves of the Strength modifier go into damage, and the most that they can add."""
    if "composite" in facts.features:
        ratings = [item.detail for item in sheet.gear if item.base == base and "str" in item.detail.lower()]
        return 2, first_number(ratings[0]) if ratings else max(0, sheet.modifier("str"))
    if "bow" in facts.features:
        return 2, 0
    if "splash" in facts.features or (facts.ammunition and "sling" not in facts.features):
        return 0, 99
    return 3 if facts.grip == "two-handed" and not ranged else 2, 99


def _spares(sheet: Sheet) -> Iterator[Weapon]:
    """Attacks worked out from the tables, for what the block carries but prints no line for."""
    if sheet.profile.on_paper:
        if not sheet.profile.melee:
            yield Weapon(name="attack", on_paper=True, words=frozenset({"weapon"}))
        return
    for item in sheet.gear:
        yield from uses_of(sheet, item)
    if sheet.score("str") is not None:
        yield _spare(sheet, "unarmed strike", "unarmed strike", False)
        yield from _improvised(sheet)


def uses_of(sheet: Sheet, item: Item) -> Iterator[Weapon]:
    if item.kind == "shield" and item.base.startswith(("light", "heavy")):
        base = f"{item.base.split()[0]} {'spiked ' * ('spike' in item.name)}shield"
        bash = _spare(sheet, "shield bash", base, False)
        yield structs.replace(bash, enhancement=enhancement_of(item.name) * sheet.has("shield master"))
    if item.kind != "weapon":
        return
    facts = weapons()[item.base]
    if facts.grip != "ranged":
        weapon = _spare(sheet, item.name, item.base, False)
        yield weapon
        if facts.other_end:
            pools = dice.parse(resized(facts.other_end, sheet.size - MEDIUM)).pools
            multiplier = facts.other_multiplier or facts.multiplier
            yield structs.replace(weapon, name=f"{item.base} other end", pools=pools, multiplier=multiplier)
    if facts.increment:
        yield _spare(sheet, item.name, item.base, True)


def _spare(sheet: Sheet, name: str, base: str, ranged: bool) -> Weapon:
    weapon = _from_table(sheet, name, base, ranged)
    if weapon.pools or not weapon.harms:
        return weapon
    return structs.replace(weapon, fixed_damage=(Part("base", 1), *weapon.fixed_damage))


def _improvised(sheet: Sheet) -> Iterator[Weapon]:
    """Whatever comes to hand counts as a club, at -4 without the feat for it."""
    mastery = sheet.has("improvised weapon mastery")
    for ranged, feat in ((False, "catch off-guard"), (True, "throw anything")):
        club = _spare(sheet, "improvised weapon", "club", ranged)
        pools = dice.parse(resized("1d6", sheet.size - MEDIUM + mastery)).pools
        fixed = () if mastery or sheet.has(feat) else (Part("improvised", -4),)
        yield structs.replace(club, base="improvised", facts=None, fixed=fixed, pools=pools, threat=20 - mastery)
