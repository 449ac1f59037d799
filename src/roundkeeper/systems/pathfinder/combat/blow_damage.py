"""The damage of a blow that has landed. (Core, Combat: Damage)"""

import re
from collections.abc import Callable

from roundkeeper.engine.totals import NOTHING, Part, Total
from roundkeeper.systems.pathfinder.combat.circumstances import is_dragged_by_water
from roundkeeper.systems.pathfinder.combat.harm import harm_ability, hurt
from roundkeeper.systems.pathfinder.combat.reduction import Words, enhanced, is_weapon_damage
from roundkeeper.systems.pathfinder.combat.to_hit import Blow, Hit, is_broken, is_nonlethal
from roundkeeper.systems.pathfinder.content.steps import ABILITIES
from roundkeeper.systems.pathfinder.creatures.arsenal import has_feat_for
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.defenses import armor_class
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon, damage_bonus, damage_dice
from roundkeeper.systems.pathfinder.fight import Table


def words_of(attacker: Creature, blow: Blow, bonus: Total) -> Words:
    """What the blow counts as against damage reduction."""
    weapon = blow.weapon
    words = {*weapon.words, *blow.style.damage_words} - {"nonlethal"}
    if is_weapon_damage(frozenset(words)):
        words |= enhanced(max((part.value for part in bonus.parts if part.type == "enhancement"), default=0))
        words |= {
            feature.removeprefix("strikes-as:")
            for feature in attacker.sheet.features
            if feature.startswith("strikes-as:")
        }
        if weapon.natural:
            own = " ".join(attacker.sheet.ratings("dr"))
            words |= {word for word in ("magic", "epic") if word in own} | ({"magic"} if "epic" in own else set())
        if weapon.base == "unarmed strike":
            ki = attacker.trait("ki pool") or ""
            words |= {word for word in ("magic", "lawful", "adamantine", "cold iron", "silver") if word in ki}
    words |= {"ghost touch"} if attacker.has("incorporeal") else set()
    return frozenset(words | {"nonlethal"} if is_nonlethal(blow) or "nonlethal" in blow.style.damage_words else words)


def sneak_attack(table: Table, attacker: Creature, target: Creature, hit: Hit) -> Total:
    dice = re.search(r"[1-9][0-9]?d[1-9][0-9]?", attacker.trait("sneak attack") or "")
    if not (dice and hit.exposed) or target.has("immune:precision"):
        return NOTHING
    return _labelled("sneak attack", table.roll(attacker, "sneak attack", dice[0]).total)


def _labelled(label: str, rolled: Total) -> Total:
    return Total.of(Part(f"{label}, {part.label}", part.value) for part in rolled.parts)


def roll_damage(
    table: Table, attacker: Creature, target: Creature, blow: Blow, hit: Hit, thing: str = ""
) -> tuple[Total, Words]:
    """Multipliers add up rather than multiply, and extra dice are never multiplied."""
    weapon, sheet = blow.weapon, attacker.sheet
    broken = is_broken(attacker, weapon)
    bonus = damage_bonus(sheet, weapon, hit.tags, (Bonus("broken weapon", -2 * broken),))
    words = words_of(attacker, blow, bonus)
    if blow.style.damage is not None:
        return Total.flat("called out", blow.style.damage), words
    why = f"damage to {thing or target.name}"
    if weapon.on_paper:
        return table.ask_total(attacker, why).total, words
    label, times = blow.multiplier
    labels = [label] * (times > 1) + ["critical hit"] * hit.critical
    times += ((2 if broken else weapon.multiplier) - 1) * hit.critical
    bonus = bonus.plus(f"the same again, for ×{times} ({', '.join(labels)})", bonus.value * (times - 1))
    rolls: list[Callable[[], Total]] = [
        lambda: table.roll(attacker, why, damage_dice(sheet, weapon, times + blow.extra_dice), bonus).total,
        lambda: NOTHING if weapon.has("splash") else sneak_attack(table, attacker, target, hit),
    ]
    own, precision = table.each(rolls, lambda roll: roll())
    amount = Total.of(part for part in (own + precision).parts if part.value or part.ignored)
    if is_dragged_by_water(table.state, attacker, weapon):
        amount = amount.plus("halved under water", amount.value // 2 - amount.value)
    if amount.value < 1:
        return amount.plus("a hit deals at least 1", 1 - amount.value), words | {"nonlethal"}
    return amount, words


def deal_damage(table: Table, attacker: Creature, target: Creature, blow: Blow, hit: Hit) -> int:
    weapon = blow.weapon
    if not weapon.harms and blow.style.damage is None:
        return 0
    if weapon.has("lash") and _is_proof_against_whips(target):
        table.say("{} is too well armored for a whip to hurt.", target)
        return 0
    amount, words = roll_damage(table, attacker, target, blow, hit)
    if ability := next((each for each in ABILITIES if each in words), None):
        harm_ability(table, target, "drain" if "drain" in words else "damage", ability, amount)
        return amount.value
    if weapon.on_paper and words <= {"weapon", "nonlethal"}:
        words -= {"weapon"}
        if reductions := target.sheet.ratings("dr"):
            listed = ", ".join(f"{value}/{bypass}" for bypass, value in reductions.items())
            table.remind("{} has DR {}, which was not applied: the kind of damage is unknown.", target, listed)
    return hurt(table, target, amount, words, _penetration(attacker, weapon))


def _is_proof_against_whips(target: Creature) -> bool:
    parts = armor_class(target.sheet).parts
    return any(part.value >= {"armor": 1, "natural": 3}.get(part.type, 99) for part in parts)


def _penetration(attacker: Creature, weapon: Weapon) -> tuple[int, int]:
    if not attacker.has("penetrating strike") or not has_feat_for(attacker.sheet, "weapon focus", weapon.base):
        return 0, 0
    return (10, 5) if attacker.has("greater penetrating strike") else (5, 0)
