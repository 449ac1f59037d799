"""What the battlefield adds to one attack. (Core, Combat: Combat Modifiers)"""

from typing import NamedTuple

from roundkeeper.systems.pathfinder.combat.actions import marked
from roundkeeper.systems.pathfinder.combat.rolls import against_tags
from roundkeeper.systems.pathfinder.combat.style import Style
from roundkeeper.systems.pathfinder.combat.targeting import natures
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus, Tags
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon
from roundkeeper.systems.pathfinder.fight import Fight
from roundkeeper.systems.pathfinder.grid.cover import AC_BONUS, Cover, cover_from
from roundkeeper.systems.pathfinder.grid.sight import Concealment, concealment
from roundkeeper.systems.pathfinder.grid.space import box_of, distance, flanks, threatening_weapons, threatens_with


class Circumstances(NamedTuple):
    attack_tags: Tags
    attack: tuple[Bonus, ...]
    defense_tags: Tags
    defense: tuple[Bonus, ...]
    concealment: Concealment
    exposed: bool  # to a sneak attack


def cover_of(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> Cover:
    """What the GM declares outranks the map."""
    declared: dict[Cover, bool] = {
        "": style.no_cover,
        "improved cover": style.improved_cover,
        "cover": style.cover,
        "partial cover": style.partial_cover,
    }
    for cover, is_declared in declared.items():
        if is_declared:
            return cover
    return cover_from(fight, attacker, target, not weapon.ranged)


def feet_to(fight: Fight, attacker: Creature, target: Creature, style: Style) -> int:
    return (distance(fight, attacker, target) or 0) if style.feet is None else style.feet


def is_flanked(fight: Fight, attacker: Creature, target: Creature, style: Style) -> bool:
    outranked = attacker.has("sneak attack") and attacker.profile.level >= target.profile.level + 4
    if target.has("immune:flanking") or (target.has("improved uncanny dodge") and not outranked):
        return False
    return style.flanking or flanks(fight, attacker, target)


def range_penalty(attacker: Creature, weapon: Weapon, feet: int) -> Bonus:
    increments = max(0, feet - 1) // weapon.increment if weapon.increment else 0
    return Bonus(f"range, {feet} feet", -increments * (1 if attacker.has("far shot") else 2))


def _into_melee(fight: Fight, attacker: Creature, target: Creature, style: Style) -> int:
    if attacker.has("precise shot"):
        return 0
    if style.into_melee:
        return -4
    there = box_of(fight, target)
    friends = [
        ally
        for ally in fight.creatures.values()
        if ally is not attacker and ally.opposes(target) and not ally.opposes(attacker) and not ally.is_down
        if there and (box := box_of(fight, ally)) and max(box.gaps(there)) <= 1
        if threatens_with(fight, ally, target) or threatens_with(fight, target, ally)
    ]
    larger_by = min((target.sheet.size - friend.sheet.size for friend in friends), default=3)
    return 0 if larger_by >= 3 else -2 if larger_by == 2 else -4


def _shooting(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> list[Bonus]:
    feet = feet_to(fight, attacker, target, style)
    bonuses = [range_penalty(attacker, weapon, feet), Bonus("into melee", _into_melee(fight, attacker, target, style))]
    if attacker.mount:
        mount = fight.creatures[attacker.mount]
        jolt = (
            -8
            if marked(mount, "ran")
            else -4 * (mount.budget.move and mount.budget.standard and mount.budget.moved > 0)
        )
        bonuses.append(Bonus("moving mount", jolt // (1 + attacker.has("mounted archery"))))
    if fight.underwater and weapon.base != "spell":
        bonuses.append(Bonus("under water", -2 * max(1, feet // 5)))
    return bonuses


def is_dragged_by_water(fight: Fight, attacker: Creature, weapon: Weapon) -> bool:
    """Under water, a weapon that does not pierce is at -2 and deals half damage."""
    at_home = attacker.has("freedom of movement") or (weapon.natural and attacker.sheet.rating("speed:swim") > 0)
    swung = not weapon.ranged and not weapon.words.isdisjoint(("slashing", "bludgeoning"))
    return fight.underwater and swung and "piercing" not in weapon.words and not at_home


def _has_higher_ground(fight: Fight, attacker: Creature, target: Creature) -> bool:
    if attacker.mount and not target.mount and fight.creatures[attacker.mount].sheet.size > target.sheet.size:
        return True
    return attacker.height > target.height


def _concealment(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> Concealment:
    declared = (
        Concealment(50, "total concealment", True)
        if style.total_concealment
        else Concealment(20 * style.concealment, "concealment")
    )
    best = max(concealment(fight, attacker, target, weapon.tags), declared, key=lambda each: each.chance)
    pierced = weapon.ranged and attacker.has("improved precise shot") and best.chance < 50
    return Concealment() if pierced or attacker.has("true strike") else best


def circumstances(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> Circumstances:
    melee = not weapon.ranged
    near = feet_to(fight, attacker, target, style) <= 30
    flanked = melee and is_flanked(fight, attacker, target, style)
    attack = [Bonus("the GM's ruling", style.bonus)]
    if melee:
        attack.append(Bonus("flanking", 2 * flanked))
        attack.append(Bonus("higher ground", int(style.higher_ground or _has_higher_ground(fight, attacker, target))))
        attack.append(Bonus("under water", -2 * is_dragged_by_water(fight, attacker, weapon)))
    else:
        attack += _shooting(fight, attacker, target, weapon, style)

    hidden = concealment(fight, target, attacker)
    unseen = hidden.unseen and hidden.why != "blindness" and not (melee and target.has("blind-fight"))
    attack.append(Bonus("unseen", 2 * unseen))
    denied = (
        (unseen and not target.has("uncanny dodge"))
        or bool(melee and target.effects_of("feinted", attacker.id))
        or bool(target.effects_of("shattered", attacker.id))
        or (
            melee
            and weapon.base == "improvised"
            and attacker.has("catch off-guard")
            and not threatening_weapons(fight, target)
        )
    )
    ghostly = attacker.has("incorporeal")
    flags = {"denied-dex": denied, "touch": weapon.touch or style.touch or (ghostly and melee), "incorporeal": ghostly}
    defense_tags = {
        "melee" if melee else "ranged",
        f"attacker:{attacker.id}",
        *(tag for tag, holds in flags.items() if holds),
    }

    cover = cover_of(fight, attacker, target, weapon, style)
    shielded = AC_BONUS.get(cover, 0) * (melee or not attacker.has("improved precise shot"))
    veil = _concealment(fight, attacker, target, weapon, style)
    return Circumstances(
        frozenset({f"target:{target.id}", *("within-30",) * near}) | against_tags(natures(target)),
        tuple(bonus for bonus in attack if bonus.value),
        against_tags(natures(attacker)) | defense_tags,
        (Bonus(cover, shielded),) if shielded else (),
        veil,
        (flanked or denied or target.has("denied-dex")) and (melee or near) and not veil.chance,
    )
