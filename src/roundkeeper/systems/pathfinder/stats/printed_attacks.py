"""A block's attack lines, explained by their parts. What the parts leave over is kept "as printed"."""

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.content.equipment import (
    enhancement_of,
    identify,
    is_masterwork,
    materials_of,
    naturals,
)
from roundkeeper.systems.pathfinder.model.abilities import title_of
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.stats.calm_figures import CALM, calm_damage
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.holdings import OF_THE_BODY, Holding
from roundkeeper.systems.pathfinder.stats.innate import first_number
from roundkeeper.systems.pathfinder.stats.printed_powers.riders import unprinted_riders
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, as_printed
from roundkeeper.systems.pathfinder.stats.table_attacks import from_table, has_for, melee_ability, rated_strength
from roundkeeper.systems.pathfinder.stats.training import numbers_of, toggles_with
from roundkeeper.systems.pathfinder.stats.weapon_magic import with_magic, without_magic
from roundkeeper.systems.pathfinder.stats.weapons import (
    NOT_PHYSICAL,
    PHYSICAL,
    Weapon,
    attack_bonus,
    damage_bonus,
    secondary_penalty,
    two_weapon_penalties,
)


def read_lines(sheet: Sheet, ranged: bool) -> tuple[tuple[Weapon, ...], ...]:
    """Every alternative of its Melee or its Ranged line."""
    lines = sheet.profile.ranged if ranged else sheet.profile.melee
    calm = iter(calm_damage(sheet.profile, (attack.name for line in lines for attack in line), ranged))
    return tuple(
        tuple(_with_calm_damage(sheet, weapon, next(calm)) for weapon in read_routine(sheet, line, ranged))
        for line in lines
    )


def _with_calm_damage(sheet: Sheet, weapon: Weapon, printed: int | None) -> Weapon:
    if printed is None:
        return weapon
    derived = damage_bonus(Sheet(sheet.profile, sheet.gear), weapon)
    return structs.replace(weapon, calm_damage=tuple(as_printed(printed, derived.parts, CALM)))


def read_routine(sheet: Sheet, attacks: tuple[Attack, ...], ranged: bool) -> tuple[Weapon, ...]:
    """The attacks of one line, which are made together."""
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
            strength = 1 if off_hand and not sheet.has("strong-off-hand") else 2
            weapon = structs.replace(weapon, strength=strength, off_hand=off_hand)
        elif toggle := _toggle_behind_extra_shot(sheet, weapon):
            weapon, paired = structs.replace(weapon, rapid=title_of(toggle.key)), numbers_of(sheet, toggle)["attack"]
        routine.append(_with_damage(sheet, _with_bonus(sheet, weapon, attack, paired), attack))
    return tuple(routine)


def _toggle_behind_extra_shot(sheet: Sheet, weapon: Weapon) -> Holding | None:
    """Two shots at the best bonus, with no other reason for them in the name."""
    explained = "flurry" in weapon.name.split() or (weapon.hastened and weapon.iteratives.count(0) < 3)
    if explained or not weapon.ranged or weapon.iteratives[:2] != (0, 0):
        return None
    fitting = toggles_with(sheet, "full-attack", weapon.tags)
    return next((each for each in fitting if numbers_of(sheet, each)["attacks"]), None)


def _as_natural(sheet: Sheet, weapon: Weapon, attack: Attack, secondary: bool, sole: bool) -> Weapon:
    """The printed bonus decides whether it is secondary, since some creatures depart from the table."""
    penalty = secondary_penalty(sheet)
    if attack.bonuses and (gap := attack.bonuses[0] - attack_bonus(sheet, weapon).value) in (0, penalty):
        secondary = gap == penalty
    if secondary:
        fixed = (*weapon.fixed, Part("secondary attack", penalty))
        return structs.replace(weapon, secondary=True, fixed=fixed, strength=min(weapon.strength, 1))
    return structs.replace(weapon, strength=3) if sole and weapon.strength else weapon


def _with_bonus(sheet: Sheet, weapon: Weapon, attack: Attack, paired: int) -> Weapon:
    """`paired` is a full attack's penalty, which the line is taken to hold if that brings it nearer."""
    if not attack.bonuses:
        return weapon
    derived = attack_bonus(sheet, weapon)
    gap = attack.bonuses[0] - derived.value
    if abs(gap - paired) >= abs(gap):
        paired = 0
    rest = as_printed(attack.bonuses[0] - paired, derived.parts)
    return structs.replace(weapon, fixed=(*weapon.fixed, *rest), paired=paired)


def _with_damage(sheet: Sheet, weapon: Weapon, attack: Attack) -> Weapon:
    if attack.damage is None:
        return weapon
    flat = dice.parse(attack.damage).constant or 0
    fitting = (each for each in (weapon, *_other_grips(sheet, weapon)) if damage_bonus(sheet, each).value == flat)
    weapon = next(fitting, weapon)
    rest = as_printed(flat, damage_bonus(sheet, weapon).parts)
    return structs.replace(weapon, fixed_damage=(*weapon.fixed_damage, *rest))


def _other_grips(sheet: Sheet, weapon: Weapon) -> list[Weapon]:
    """The other shares of Strength that such a weapon could be adding, the likeliest first."""
    if weapon.has("composite") and rated_strength(sheet, weapon.base) is None:
        return [structs.replace(weapon, most_strength=rating) for rating in range(weapon.most_strength)]
    if not weapon.strength or weapon.has("bow"):
        return []
    shares: tuple[int, ...]
    if weapon.facts is None:
        shares = (2, 3, 1, 4, 0) if weapon.ranged else (2, 3, 1, 4)
    elif weapon.is_light or weapon.off_hand or weapon.ranged or weapon.has("one-hand-only"):
        shares = (2, 1)
    else:
        shares = (2, 3, 1)
    return [structs.replace(weapon, strength=halves) for halves in shares]


def _outline(sheet: Sheet, attack: Attack, ranged: bool) -> Weapon:
    """A printed attack, before its totals are compared with its parts."""
    on_paper = sheet.profile.on_paper
    body_part = identify("natural", attack.name)
    base = "" if body_part and not ranged else identify("weapon", attack.name)
    weapon = from_table(sheet, attack.name, base, ranged) if base else _unlisted(sheet, attack, body_part, ranged)
    stated = {word.replace("_", " ") for word in attack.damage_kind.replace("cold iron", "cold_iron").split()}
    automatic = not attack.bonuses and not on_paper
    if stated & NOT_PHYSICAL and not stated & PHYSICAL:
        weapon = structs.replace(weapon, strength=0, words=frozenset(stated))
    elif attack.touch and not base:  # damage reduction does nothing against a bare touch
        weapon = structs.replace(weapon, strength=0, words=frozenset({*stated, "supernatural"}))
    else:
        weapon = structs.replace(weapon, strength=0 if automatic else weapon.strength, words=weapon.words | stated)
    best = attack.bonuses.count(attack.bonuses[0]) if attack.bonuses else 0
    weapon = structs.replace(
        weapon,
        printed=True,
        hastened=weapon.has("extra-attack") and best > 1 + ("flurry" in attack.name),
        touch=attack.touch or weapon.touch,
        automatic=automatic,
        on_paper=on_paper and not attack.bonuses,
        count=attack.count,
        iteratives=tuple(bonus - attack.bonuses[0] for bonus in attack.bonuses) or (0,),
        pools=dice.parse(attack.damage).pools if attack.damage else (),
        harms=attack.damage is not None or on_paper,
        threat=min(attack.threat, weapon.threat) if weapon.has("doubles-threat") else attack.threat,
        multiplier=attack.multiplier,
        riders=attack.riders + unprinted_riders(sheet.profile, attack),
        reach=_special_reach(sheet.profile, attack.name, weapon.base),
    )
    weapon = _without_spells(sheet, weapon)
    return _without_what_is_worn(sheet, weapon) if weapon.natural or weapon.has("unarmed") else weapon


def _without_spells(sheet: Sheet, weapon: Weapon) -> Weapon:
    """The bonus in its name and its one attack more are left to a spell that gives them, and end with it."""
    spells = [effect for effect in sheet.effects if effect.kind == "spell"]
    if any("extra-attack" in each.grants for each in spells) and not weapon.hastened:
        is_doubled = weapon.iteratives.count(0) > 1 + ("flurry" in weapon.name)
        weapon = structs.replace(weapon, iteratives=weapon.iteratives[is_doubled:])
    given = [each for spell in spells for each in spell.modifiers if (each.to, each.type) == ("attack", "enhancement")]
    if any(each.value == weapon.enhancement and weapon.tags.issuperset(each.when) for each in given):
        names = [item.name for item in sheet.gear if item.kind == "weapon" and item.base == weapon.base]
        plus = max(map(enhancement_of, names), default=weapon.enhancement)
        weapon = structs.replace(weapon, enhancement=plus, masterwork=any(map(is_masterwork, names)))
    return weapon


def _without_what_is_worn(sheet: Sheet, weapon: Weapon) -> Weapon:
    """The magic of a "+1 flaming unarmed strike" is left to the item that gives it, so that it goes with the item."""
    if _is_lent(sheet, weapon.enhancement, weapon.tags):
        weapon = structs.replace(weapon, enhancement=0, masterwork=False)
    lent = tuple(each for each in sheet.lent_to_weapons if each.weapon == OF_THE_BODY and not weapon.ranged)
    worn = structs.replace(weapon, holdings=lent)
    if worn.has("doubles-threat") and not has_for(sheet, "doubles-threat", weapon.base):
        weapon = structs.replace(weapon, threat=21 - max(1, (21 - weapon.threat) // 2))
    if worn.has("extra-attack") and weapon.iteratives.count(0) > 1 + ("flurry" in weapon.name):
        weapon = structs.replace(weapon, hastened=False, iteratives=weapon.iteratives[1:])
    return without_magic(sheet, weapon, lent)


def _is_lent(sheet: Sheet, plus: int, tags: frozenset[str]) -> bool:
    return any((each.value, each.type) == (plus, "enhancement") for each in sheet.bonuses("enhancement", tags=tags))


def _special_reach(profile: Profile, name: str, base: str) -> int | None:
    stems = [word.removesuffix("s") for word in f"{name} {base}".split() if len(word) > 2]
    return next((note.value for note in profile.special_reach if any(stem in note.when for stem in stems)), None)


def _is_made(sheet: Sheet, attack: Attack) -> bool:
    """Whether something that no table lists is a weapon rather than a part of the body."""
    if sheet.profile.on_paper or attack.name == "rock" or is_masterwork(attack.name):
        return True
    return len(attack.bonuses) > 1 or any(item.name == attack.name for item in sheet.gear)


def _unlisted(sheet: Sheet, attack: Attack, body_part: str, ranged: bool) -> Weapon:
    name, natural = attack.name, not _is_made(sheet, attack)
    natural |= bool(body_part) and _is_lent(sheet, enhancement_of(name), frozenset({"natural"}))  # a "+1 bite"
    words = {"weapon", *materials_of(name)}
    if body_part:
        words.update(naturals()[body_part].types)
    elif name == "rock":
        words.add("bludgeoning")
    elif not sheet.profile.on_paper:
        words.update(PHYSICAL)  # as the Bestiary has it for "other" attacks
    throwing = next((trait.detail for trait in sheet.profile.traits if trait.name == "rock throwing"), "")
    weapon = Weapon(
        name=name,
        base=body_part,
        ranged=ranged,
        natural=natural,
        ability="dex" if ranged else melee_ability(sheet, natural),
        enhancement=enhancement_of(name),
        masterwork=is_masterwork(name),
        words=frozenset(words),
        increment=first_number(throwing) if "rock" in name and sheet.has("rock throwing") else 0,
    )
    is_magic = enhancement_of(name) > 0  # a monster's "vicious bite" is only a bite
    return with_magic(sheet, weapon, sheet.holdings_of(Item(name=name, kind="weapon"))) if is_magic else weapon
