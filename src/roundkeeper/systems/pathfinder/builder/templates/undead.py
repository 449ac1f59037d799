"""Skeletons and zombies: the body keeps its size, weapons and racial Hit Dice, and little else."""

from bisect import bisect_left

from msgspec.structs import replace

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.builder.audit.hit_dice import racial_levels
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.profile import Attack, Feat, Profile, Reduction, Skill, Trait
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES, SIZES
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.stats.arsenal import Routine, arsenal_of
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from roundkeeper.systems.pathfinder.stats.training import sheet_of_feats
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, secondary_penalty, strength_damage

Lines = tuple[tuple[Attack, ...], ...]


class _Raising(Facts, frozen=True, kw_only=True):
    strength: int
    dexterity: int
    bypass: str
    feat: str
    natural: tuple[int, ...]
    extra_dice: tuple[int, ...]
    ratings: tuple[tuple[int, str], ...]


_CLAW_OR_SLAM = ("1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6", "2d8", "4d6")
_NO_CORPSE = ("undead", "construct", "incorporeal", "swarm", "elemental")
_NO_BONES = ("ooze", "plant")
_KEPT_SUBTYPES = ("air", "aquatic", "cold", "earth", "extraplanar", "fire", "water")


def skeleton(profile: Profile) -> Profile:
    risen = _raised(profile, "skeleton", _NO_CORPSE + _NO_BONES)
    has_hands = "humanoid" in profile.type or any(not each.natural for line in _weapons(profile)[0] for each in line)
    if has_hands and not any(attack.name == "claw" for line in risen.melee for attack in line):
        claws = _natural(risen, "claw", _CLAW_OR_SLAM[SIZE_NAMES.index(risen.size)], halves=2)
        risen = replace(risen, melee=(*risen.melee, (replace(claws, count=2),)))
    grounded = tuple(each for each in risen.other_speeds if each[0] != "fly")
    return replace(risen, immune=("cold", *risen.immune), other_speeds=grounded, maneuverability="")


def zombie(profile: Profile) -> Profile:
    risen = _raised(profile, "zombie", _NO_CORPSE)
    if not any(attack.name == "slam" for line in risen.melee for attack in line):
        is_sole = not any(each.natural for line in _weapons(profile)[0] for each in line)
        slam = _natural(risen, "slam", _CLAW_OR_SLAM[SIZE_NAMES.index(risen.size) + 1], halves=3 if is_sole else 2)
        risen = replace(risen, melee=(*risen.melee, (slam,)))
    return replace(
        risen,
        maneuverability=risen.maneuverability and "clumsy",
        traits=(*risen.traits, Trait(name="staggered")),
        grants=("single-action",),
    )


def _raised(profile: Profile, name: str, unfit: tuple[str, ...]) -> Profile:
    from roundkeeper.systems.pathfinder.builder.audit.audit import (
        audit,
    )  # it brings the builder, which most fights never need

    raising = load("raisings", _Raising)[name]
    ratings = dict(raising.ratings)
    strength, dexterity = profile.scores[:2]
    if {profile.type, *profile.subtypes} & set(unfit) or strength is None or dexterity is None:
        raise Refused(f"{profile.name} leaves no body that could become a {name}.")
    size = SIZE_NAMES.index(profile.size)
    level = max(1, racial_levels(profile)) + raising.extra_dice[size]
    if level > max(ratings):
        raise Refused(f"A {name} has {max(ratings)} Hit Dice at most, and this would have {level}.")
    feats = (Feat(name=raising.feat),)
    more_hp = sheet_of_feats(feats, level).sum("hp")
    body = Profile(
        name=profile.name,
        cr=list(ratings.values())[bisect_left(list(ratings), level)],
        alignment="NE",
        size=profile.size,
        type="undead",
        subtypes=tuple(each for each in profile.subtypes if each in _KEPT_SUBTYPES),
        ac_parts=(
            *(part for part in profile.ac_parts if part[0] in ("armor", "shield") and profile.gear),
            ("natural", raising.natural[size]),
        ),
        hit_dice=f"{level}d8" + (f"+{more_hp}" if more_hp else ""),
        level=level,
        dr=(Reduction(amount=5, bypass=raising.bypass),),
        immune=("undead traits",),
        speed=profile.speed,
        other_speeds=profile.other_speeds,
        maneuverability=profile.maneuverability,
        space=profile.space,
        reach=profile.reach,
        special_reach=profile.special_reach,
        scores=(strength + raising.strength, max(1, dexterity + raising.dexterity), None, None, 10, 10),
        feats=feats,
        skills=(Skill(name="Perception", total=0),),
        gear=profile.gear,
        traits=(Trait(name="darkvision", detail="60 ft.", section="sense"),),
    )
    body = audit(body).computed
    melee, ranged = _weapons(profile)
    footing = (each for each in profile.cmd_situational if "trip" in each.when)
    change = (body.cmd or 0) - (profile.cmd or 0)
    return replace(
        body,
        melee=_lines(body, profile.melee, melee),
        ranged=_lines(body, profile.ranged, ranged),
        cmd_situational=tuple(replace(each, value=each.value and each.value + change) for each in footing),
    )


def _weapons(profile: Profile) -> tuple[tuple[Routine, ...], tuple[Routine, ...]]:
    arsenal = arsenal_of(profile, printed_sheet(profile).gear)
    return arsenal.melee, arsenal.ranged


def _lines(body: Profile, lines: Lines, routines: tuple[Routine, ...]) -> Lines:
    """Touches, spit and the like are special attacks, and are lost."""
    kept = (
        tuple(
            _attack(body, attack, weapon)
            for attack, weapon in zip(line, routine, strict=True)
            if weapon.pools and attack.bonuses and not attack.touch and not (weapon.natural and weapon.ranged)
        )
        for line, routine in zip(lines, routines, strict=True)
    )
    return tuple(filter(None, kept))


def _attack(body: Profile, attack: Attack, weapon: Weapon) -> Attack:
    sheet = printed_sheet(body)
    bonus = body.bab + sheet.modifier("dex" if weapon.ranged else "str") + SIZES[sheet.size].modifier + weapon.paired
    bonus += (weapon.enhancement or weapon.masterwork) + secondary_penalty(sheet) * weapon.secondary
    swings = 1 if weapon.natural or weapon.off_hand else min(len(attack.bonuses), max(1, (body.bab + 4) // 5))
    flat = strength_damage(sheet.modifier("str"), weapon.strength, weapon.most_strength) + weapon.enhancement
    dice = "+".join(f"{count}d{sides}" for count, sides in weapon.pools) or attack.damage
    bonuses = tuple(bonus - 5 * swing for swing in range(swings))
    return replace(attack, bonuses=bonuses, damage=f"{dice}{flat:+d}" if flat else dice, riders=())


def _natural(body: Profile, name: str, dice: str, halves: int) -> Attack:
    return _attack(body, Attack(name=name, bonuses=(0,), damage=dice), Weapon(name=name, natural=True, strength=halves))
