"""A creature with other ability scores, size and natural armor, and every total that follows from them.

The changes are laid on its sheet as an effect, so the rules that work out a fight work out the new block too.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.builder.audit.hit_dice import (
    dice_text,
    flat_bonus,
    hit_points_for_size,
    printed_dice,
)
from roundkeeper.systems.pathfinder.builder.templates.abilities import with_grown_abilities
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile, Situational
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES, SIZES, resized
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES, Modifier, Score
from roundkeeper.systems.pathfinder.stats.arsenal import Routine, arsenal_of
from roundkeeper.systems.pathfinder.stats.checks import initiative_bonus, skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, printed_sheet
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus, damage_bonus


def grown(profile: Profile, scores: Mapping[Score, int], natural: int, sizes: int = 0) -> Profile:
    """`scores`, `natural` and `sizes` are changes. A dash stays a dash, and no score falls below 1."""
    printed = {ability: score for ability, score in zip(ABILITIES, profile.scores, strict=True) if score is not None}
    changes = {ability: max(scores.get(ability, 0), 1 - score) for ability, score in printed.items()}
    # A penalty counts by whole pairs of points, so a fall from 2 to 1 is laid on as a pair.
    steps = {ability: change - change % 2 for ability, change in changes.items()}
    modifiers = [Modifier(to=stat, value=value) for stat, value in (*steps.items(), ("size", sizes)) if value]
    before = printed_sheet(profile)
    after = Sheet(profile, before.gear, (*before.effects, Effect(name="template", modifiers=tuple(modifiers))))
    arsenal = arsenal_of(profile, before.gear)
    changed = replace(
        profile,
        scores=tuple(printed[ability] + changes[ability] if ability in printed else None for ability in ABILITIES),
        size=SIZE_NAMES[after.size],
        space=SIZES[after.size].space if sizes else profile.space,
        reach=after.reach if sizes else profile.reach,
        special_reach=_shifted(profile.special_reach, after.reach - before.reach),
        init=profile.init + initiative_bonus(after).value - initiative_bonus(before).value,
        melee=_routines(before, after, profile.melee, arsenal.melee),
        ranged=_routines(before, after, profile.ranged, arsenal.ranged),
        **{save: saving_bonus(after, save).value for save in SAVES},
    )
    changed = _with_defenses(before, after, changed, natural)
    return with_grown_abilities(before, after, _with_skills(before, after, _with_hit_points(before, after, changed)))


def _shifted(totals: tuple[Situational, ...], change: int) -> tuple[Situational, ...]:
    return tuple(each if each.value is None else replace(each, value=each.value + change) for each in totals)


def _with_defenses(before: Sheet, after: Sheet, profile: Profile, natural: int) -> Profile:
    parts = dict(profile.ac_parts)
    natural = max(natural, -parts.get("natural", 0))
    deflection = after.modifier("cha") - before.modifier("cha") if "incorporeal" in profile.subtypes else 0
    size = SIZES[after.size].modifier - SIZES[before.size].modifier
    wisdom = after.modifier("wis") - before.modifier("wis") if "wis" in parts else 0
    dexterity = armor_class(after).value - profile.ac - size - wisdom
    changes = {"dex": dexterity, "wis": wisdom, "deflection": deflection, "natural": natural, "size": size}
    parts |= {label: parts.get(label, 0) + change for label, change in changes.items()}
    bonus, defense = maneuver_bonus(after), maneuver_defense(after)
    cmb, cmd = bonus.value if bonus else None, defense.value + deflection if defense else None
    return replace(
        profile,
        ac=armor_class(after).value + natural + deflection,
        touch=armor_class(after, TOUCH).value + deflection,
        flat_footed=armor_class(after, DENIED).value + natural + deflection,
        ac_parts=tuple(part for part in parts.items() if part[1]),
        cmb=cmb,
        cmd=cmd,
        cmb_situational=_shifted(profile.cmb_situational, (cmb or 0) - (profile.cmb or 0)),
        cmd_situational=_shifted(profile.cmd_situational, (cmd or 0) - (profile.cmd or 0)),
    )


def _with_hit_points(before: Sheet, after: Sheet, profile: Profile) -> Profile:
    ability: Score = "cha" if profile.type == "undead" else "con"
    change = (after.modifier(ability) - before.modifier(ability)) * profile.level
    change += hit_points_for_size(profile) - hit_points_for_size(before.profile)
    flat = flat_bonus(profile) + change
    hit_dice = profile.hit_dice and dice_text(printed_dice(profile)) + (f"{flat:+d}" if flat else "")
    return replace(profile, hp=max(profile.hp + change, profile.level, 1), hit_dice=hit_dice)


def _with_skills(before: Sheet, after: Sheet, profile: Profile) -> Profile:
    skills = []
    for skill in profile.skills:
        change = skill_bonus(after, skill.name.lower()).value - skill_bonus(before, skill.name.lower()).value
        skills.append(replace(skill, total=skill.total + change, situational=_shifted(skill.situational, change)))
    return replace(profile, skills=tuple(skills))


def _routines(
    before: Sheet, after: Sheet, lines: tuple[tuple[Attack, ...], ...], routines: tuple[Routine, ...]
) -> tuple[tuple[Attack, ...], ...]:
    return tuple(
        tuple(_attack(before, after, *pair) for pair in zip(line, routine, strict=True))
        for line, routine in zip(lines, routines, strict=True)
    )


def _attack(before: Sheet, after: Sheet, attack: Attack, weapon: Weapon) -> Attack:
    change = attack_bonus(after, weapon).value - attack_bonus(before, weapon).value
    attack = replace(attack, bonuses=tuple(bonus + change for bonus in attack.bonuses))
    if not weapon.pools:
        return attack
    dice = "+".join(resized(f"{count}d{sides}", after.size - before.size) for count, sides in weapon.pools)
    flat = damage_bonus(after, weapon).value
    return replace(attack, damage=dice + (f"{flat:+d}" if flat else ""))
