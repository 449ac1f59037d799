"""Melee lines of claws, bites and hooves. (Bestiary, Natural Attacks)"""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper import dice
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.content.build_options import NaturalAttack
from roundkeeper.systems.pathfinder.content.equipment import identify, naturals
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, printed_sheet
from roundkeeper.systems.pathfinder.stats.table_attacks import has_for, melee_ability
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus, damage_bonus, secondary_penalty

Routine = tuple[Attack, ...]


def _attack(sheet: Sheet, attack: NaturalAttack, together: Sequence[NaturalAttack], is_sole: bool) -> Attack:
    base = identify("natural", attack.name)
    secondary = len(together) > 1 and (not base or naturals()[base].secondary)
    damage = resized(attack.dice, int(has_for(sheet, "larger-dice", base or attack.name)))
    weapon = Weapon(
        name=attack.name,
        base=base,
        natural=True,
        ability=melee_ability(sheet, True),
        pools=dice.parse(damage).pools,
        strength=1 if secondary else 3 if is_sole or attack.mighty else 2,
        words=frozenset(naturals()[base].types if base else ()),
    )
    bonus = attack_bonus(sheet, weapon).value
    flat = damage_bonus(sheet, weapon).value
    return Attack(
        name=attack.name,
        count=attack.count,
        bonuses=(bonus + (secondary_penalty(sheet) if secondary else 0),),
        damage=damage + (f"{flat:+d}" if flat else ""),
        riders=attack.riders,
    )


def natural_routines(profile: Profile, attacks: Sequence[NaturalAttack]) -> tuple[Routine, ...]:
    """An attack that is made by itself adds half the Strength modifier again."""
    sheet = printed_sheet(profile)
    groups = [[each for each in attacks if not each.alone], *([each] for each in attacks if each.alone)]
    return tuple(
        tuple(_attack(sheet, attack, group, sum(each.count for each in group) == 1) for attack in group)
        for group in groups
        if group
    )


def with_grown_attacks(progress: Progress, profile: Profile) -> Profile:
    """Those of its boons, at its own size. Of two with one name, that of the higher level counts."""
    growth = printed_sheet(profile).size - MEDIUM
    attacks = {
        attack.name: structs.replace(attack, dice=resized(attack.dice, growth))
        for boon, _ in sorted(progress.gifts(), key=lambda gift: gift.boon.level)
        for attack in boon.attacks
    }
    if not attacks:
        return profile
    return structs.replace(profile, melee=profile.melee + natural_routines(profile, list(attacks.values())))
