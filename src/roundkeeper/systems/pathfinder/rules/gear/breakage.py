"""Damage to gear. (Core, Additional Rules: Smashing an Object; Glossary: Broken)"""

from roundkeeper.engine.audience import Audience
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.rules.effects.vitals import settle
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item, split_off
from roundkeeper.systems.pathfinder.rules.harm.reduction import Words, cuts_hardness
from roundkeeper.systems.pathfinder.rules.moments import ItemDestroyed, announce
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import wielded_at_once


def past_hardness(amount: Total, words: Words, hardness: int, ranged: bool = False) -> Total:
    """Objects ignore nonlethal damage, and halve that of energy and of ranged weapons."""
    if "nonlethal" in words:
        return amount.plus("nonlethal", -amount.value)
    if ranged or not words.isdisjoint(ENERGIES):
        amount = amount.plus("halved against an object", amount.value // 2 - amount.value)
    if cuts_hardness(words, hardness):
        return amount
    return amount.plus("hardness", -min(hardness, amount.value))


def damage_item(table: Table, owner: Creature, index: int, amount: Total) -> int:
    """Return the damage left over once the item is destroyed."""
    item = owner.gear[index]
    if amount.value > 0 and (others := (item.count or 1) - 1) > 0:  # one of several like things is struck
        rest = split_off(table, owner, index, others)
        if item.kind == "weapon" and item.place == "held" and wielded_at_once(owner.profile, item.base) == 1:
            change_item(table, owner, rest, place="at hand")
    damage = min(item.hp, item.damage + amount.value)
    change_item(table, owner, index, damage=damage, place="destroyed" if damage == item.hp else item.place)
    now = owner.gear[index]
    state = " It is destroyed." if damage == item.hp else " It is broken." if now.broken and not item.broken else ""
    table.say(
        "The {} of {} takes {} damage ({} of {} hp left).{}",
        item.name,
        owner,
        amount,
        item.hp - damage,
        item.hp,
        state,
        topic="broken",
        heard=Audience("The {0} of {1} is struck.{5}", "Something that {1} carries is struck.{5}"),
    )
    if now.place == "destroyed":
        announce(table, ItemDestroyed(owner))
    settle(table, owner)
    return item.damage + amount.value - damage
