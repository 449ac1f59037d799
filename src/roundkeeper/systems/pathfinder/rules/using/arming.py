"""Saying beforehand that an optional trigger is wanted, as a script must for one that spends a use."""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.systems.pathfinder.model.abilities import Ability
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.rules.costs import obstacles_to
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding

_ARMED = "armed"  # the kind of its effect


def can_be_armed(ability: Ability) -> bool:
    return not ability.use and any(each.optional and (ability.pool or each.cost.pool) for each in ability.triggers)


def disarm(table: Table, actor: Creature, holding: Holding) -> bool:
    """Return whether it was armed."""
    armed = [each for each in actor.effects_of(_ARMED) if each.cause and each.cause.key == holding.key]
    lift(table, actor, armed)
    return bool(armed)


def arm(table: Table, actor: Creature, holding: Holding) -> None:
    for obstacle in obstacles_to(actor, holding, holding.ability.triggers[0].cost, []):
        table.breach(obstacle, holding.name)
    disarm(table, actor, holding)
    table.say("{} will use {} at the next chance.", actor, holding.name, topic=holding.name, heard=ITS_PARTY)
    cause = Cause(name=holding.name, source=actor.id, key=holding.key)
    lay_on(table, actor, Effect(name=f"ready for {holding.name}", kind=_ARMED, source=actor.id, cause=cause))
