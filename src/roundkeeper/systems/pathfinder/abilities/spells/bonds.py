"""Spells that end by what their subjects do. (Core, Spells: Halt Undead; Invisibility, Mass; Shield Other)"""

from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.attack.to_hit import AttackRolled
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.magic.aiming import range_of
from roundkeeper.systems.pathfinder.rules.magic.effects import facts_of
from roundkeeper.systems.pathfinder.rules.magic.procedures import TookEffect
from roundkeeper.systems.pathfinder.rules.magic.targets import is_an_attack
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Moment, Order, Rearranged, listens
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table


def _end(table: Table, creature: Creature, effects: list[Effect]) -> None:
    for effect in effects:
        table.say("{}: {} ends.", creature, effect.name)
    lift(table, creature, effects)


def _sharing(fight: Fight, effect: Effect) -> list[tuple[Creature, Effect]]:
    return [(each, its) for each in fight.order for its in each.effects if its.cause == effect.cause]


def _has_strayed(fight: Fight, creature: Creature, effect: Effect) -> bool:
    if effect.cause is None or {"stays-in-range", "breaks-together"}.isdisjoint(effect.grants):
        return False
    facts, caster = facts_of(effect.cause.name, fight), fight.creatures.get(effect.source)
    if "breaks-together" in effect.grants:
        others = [each for each, _ in _sharing(fight, effect) if each is not creature]
        return bool(others) and not any(within(fight, creature, each, facts.spread) for each in others)
    feet = range_of(facts, effect.cause)
    return bool(caster and feet and not within(fight, caster, creature, feet))


def end_out_of_range(table: Table, moment: Moment) -> None:
    fight = table.state
    bound = [each for each in fight.creatures.values() if each.effects]
    strayed = [(each, [its for its in each.effects if _has_strayed(fight, each, its)]) for each in bound]
    for creature, effects in strayed:
        if effects:
            _end(table, creature, effects)


def _break_together(table: Table, moment: Moment) -> None:
    for effect in [each for each in moment.actor.effects if "breaks-together" in each.grants]:
        for creature, its in _sharing(table.state, effect):
            _end(table, creature, [its])


@listens(AttackRolled, Order.CONSEQUENCE)
def end_by_an_attack(table: Table, moment: AttackRolled) -> None:
    _break_together(table, moment)
    if broken := [each for each in moment.target.effects if "breaks-when-attacked" in each.grants]:
        _end(table, moment.target, broken)


@listens(TookEffect, Order.CONSEQUENCE)
def end_by_a_spell(table: Table, moment: TookEffect) -> None:
    if moment.actor.has("breaks-together") and is_an_attack(table, moment.actor, moment.working.cause, moment.aim):
        _break_together(table, moment)


for _moment in (Arrived, Rearranged):
    listens(_moment, Order.CONSEQUENCE)(end_out_of_range)
