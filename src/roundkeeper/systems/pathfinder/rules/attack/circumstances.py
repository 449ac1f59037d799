"""What the battlefield adds to one attack. (Core, Combat: Combat Modifiers)"""

from typing import NamedTuple

from roundkeeper.systems.pathfinder.rules.actions import marked
from roundkeeper.systems.pathfinder.rules.attack.proficiency import is_unfamiliar
from roundkeeper.systems.pathfinder.rules.attack.shields import cover_by_shield, is_missile
from roundkeeper.systems.pathfinder.rules.attack.stomachs import stomach_of
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.attack.toggles import toggle_of
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.space.cover import AC_BONUS, Cover, cover_from
from roundkeeper.systems.pathfinder.rules.space.sight import Concealment, concealment
from roundkeeper.systems.pathfinder.rules.space.space import (
    box_of,
    distance,
    flanks,
    threatening_weapons,
    threatens_with,
)
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.defenses import armor_class
from roundkeeper.systems.pathfinder.stats.stacking import Bonus, Tags
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_FOOTINGS = dict.fromkeys(("deep-water", "fast-river", "rapids"), "waterborne") | dict.fromkeys(
    ("shallow-water", "shallow-bog", "deep-bog"), "wading"
)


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
    by_shield = cover_by_shield(fight, attacker, target, weapon)
    return (
        by_shield if by_shield == "total cover" else cover_from(fight, attacker, target, not weapon.ranged) or by_shield
    )


def feet_to(fight: Fight, attacker: Creature, target: Creature, style: Style) -> int:
    return (distance(fight, attacker, target) or 0) if style.feet is None else style.feet


def is_flanked(fight: Fight, attacker: Creature, target: Creature, style: Style) -> bool:
    outranked = (
        attacker.sheet.rating("flanker-level") >= (target.sheet.rating("flank-guard") or target.profile.level) + 4
    )
    if target.has("immune:flanking") or (target.has("hard-to-flank") and not outranked):
        return False
    return style.flanking or flanks(fight, attacker, target)


def range_penalty(attacker: Creature, weapon: Weapon, feet: int) -> Bonus:
    increments = max(0, feet - 1) // weapon.increment if weapon.increment else 0
    return Bonus(f"range, {feet} feet", increments * min(0, attacker.sheet.sum("range-increments") - 2))


def _into_melee(fight: Fight, attacker: Creature, target: Creature, style: Style) -> int:
    if attacker.has("shoots-into-melee"):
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


def _jolt(mount: Creature) -> int:
    if marked(mount, "ran"):
        return -8
    return -4 if mount.budget.move and mount.budget.standard and mount.budget.moved else 0


def _shooting(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> list[Bonus]:
    feet = feet_to(fight, attacker, target, style)
    bonuses = [range_penalty(attacker, weapon, feet), Bonus("into melee", _into_melee(fight, attacker, target, style))]
    if attacker.mount:
        jolt = _jolt(fight.creatures[attacker.mount])
        bonuses.append(Bonus("moving mount", jolt // 2 if attacker.has("steady-in-saddle") else jolt))
    if fight.underwater and weapon.base != "spell" and not attacker.has("at-home-in-water"):
        bonuses.append(Bonus("under water", -2 * max(1, feet // 5)))
    return bonuses


def is_dragged_by_water(fight: Fight, attacker: Creature, weapon: Weapon) -> bool:
    """Under water, a weapon that does not pierce is at -2 and deals half damage."""
    at_home = attacker.has("freedom of movement") or attacker.has("at-home-in-water")
    at_home = at_home or (weapon.natural and attacker.sheet.rating("speed:swim") > 0)
    swung = not weapon.ranged and not weapon.words.isdisjoint(("slashing", "bludgeoning"))
    return fight.underwater and swung and "piercing" not in weapon.words and not at_home


def _has_higher_ground(fight: Fight, attacker: Creature, target: Creature) -> bool:
    if attacker.mount and not target.mount and fight.creatures[attacker.mount].sheet.size > target.sheet.size:
        return True
    return attacker.height > target.height


def _concealment(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> Concealment:
    declared = Concealment(20, "concealment") if style.concealment else Concealment()
    if style.total_concealment:
        declared = Concealment(50, "total concealment", True)
    best = max(concealment(fight, attacker, target, weapon.tags), declared, key=lambda each: each.chance)
    pierced = weapon.ranged and attacker.has("shoots-past-cover") and best.chance < 50
    seeks = weapon.has("ignores-concealment") or (is_missile(weapon) and target.has("draws-missiles"))
    return Concealment() if pierced or seeks or attacker.has("true strike") else best


def _is_unseen(fight: Fight, attacker: Creature, target: Creature, melee: bool) -> bool:
    """The blinded have their own penalties, and Blind-Fight takes the advantage away in melee."""
    hidden = concealment(fight, target, attacker)
    return hidden.unseen and hidden.why != "blindness" and not (melee and target.has("guards-against-unseen"))


def is_shattered_for(target: Creature, attacker: Creature) -> bool:
    """Release 0.1.0 stored this as the effect's kind."""
    return any(each.source == attacker.id and "shattered" in (each.kind, *each.grants) for each in target.effects)


def _is_off_guard(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon) -> bool:
    """Whether something between these two denies the target its Dexterity."""
    if is_shattered_for(target, attacker):
        return True
    if fight.surprise and attacker.has("keeps-surprise") and not target.has("never-off-guard"):
        return True
    surprising = weapon.base == "improvised" and attacker.has("surprises-unarmed")
    tricked = target.effects_of("feinted", attacker.id) or (surprising and not threatening_weapons(fight, target))
    return bool(tricked) and not weapon.ranged


def _shelter(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style, tags: Tags) -> Bonus:
    if attacker.effects_of("swallowed", target.id):
        return Bonus("from within", min(0, stomach_of(target).ac - armor_class(target.sheet, tags).value))
    cover = cover_of(fight, attacker, target, weapon, style)
    return Bonus(cover, 0 if weapon.ranged and attacker.has("shoots-past-cover") else AC_BONUS.get(cover, 0))


def footing_of(fight: Fight, creature: Creature) -> str:
    if fight.underwater or creature.height:
        return "waterborne" if fight.underwater else "airborne"
    kinds = fight.terrain_at(creature.at) if creature.at and fight.terrain else ()
    return next((_FOOTINGS[kind] for kind in kinds if kind in _FOOTINGS), "grounded")


def is_made_of_force(weapon: Weapon) -> bool:
    """It fights far from its caster, who is in no melee for that."""
    return weapon.unaided and weapon.base == "spell"


def finds_vitals(attacker: Creature) -> bool:
    return any("precision" in dice.kind for each in attacker.sheet.with_dice for dice in each.ability.dice)


def circumstances(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> Circumstances:
    melee = not weapon.ranged
    near = feet_to(fight, attacker, target, style) <= 30
    flanked = melee and not is_made_of_force(weapon) and is_flanked(fight, attacker, target, style)
    unseen = _is_unseen(fight, attacker, target, melee)
    denied = (unseen and not target.has("never-off-guard")) or _is_off_guard(fight, attacker, target, weapon)
    denied = denied or (near and any("catches-off-guard" in toggle_of(attacker, key).grants for key in style.toggles))

    attack = [Bonus("the GM's ruling", style.bonus)]
    if flanked:
        attack.append(Bonus("flanking", 2))
    if melee and (style.higher_ground or _has_higher_ground(fight, attacker, target)):
        attack.append(Bonus("higher ground", 1))
    if is_dragged_by_water(fight, attacker, weapon):
        attack.append(Bonus("under water", -2))
    if weapon.ranged:
        attack += _shooting(fight, attacker, target, weapon, style)
    if unseen:
        attack.append(Bonus("unseen", 2))
    elif attacker.has("blinking") and not target.has("see invisibility"):
        attack.append(Bonus("blinking", 2))
    attack_tags = against_tags(natures(target)) | {f"target:{target.id}"} | ({"within-30"} if near else set())

    attack_tags |= {footing_of(fight, attacker), f"against:{footing_of(fight, target)}"}
    if attacker.has("handles-bows") and is_unfamiliar(attacker.profile, weapon):
        attack_tags |= {"unfamiliar"}
    attack += target.sheet.bonuses("attacks-on-it", tags=attack_tags)

    ghostly = attacker.has("incorporeal")
    flags = {
        "melee": melee,
        "ranged": weapon.ranged,
        "denied-dex": denied,
        "unseen": unseen,
        "touch": weapon.touch or style.touch or (ghostly and melee),
        "incorporeal": ghostly,
        "ignores-armor": weapon.has("ignores-armor"),
    }
    defense_tags = against_tags(natures(attacker)) | {f"attacker:{attacker.id}"} | {tag for tag in flags if flags[tag]}
    defense_tags |= {footing_of(fight, target)}
    shelter = _shelter(fight, attacker, target, weapon, style, defense_tags)
    veil = _concealment(fight, attacker, target, weapon, style)
    exposed = (flanked or denied or target.has("denied-dex")) and (melee or near) and not veil.chance
    return Circumstances(
        attack_tags
        | ({"off-guard"} if exposed and finds_vitals(attacker) and not target.has("immune:precision") else set()),
        tuple(bonus for bonus in attack if bonus.value),
        defense_tags,
        (shelter,) if shelter.value else (),
        veil,
        exposed,
    )
