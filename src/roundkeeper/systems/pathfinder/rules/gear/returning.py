"""Thrown weapons that fly back. (Core, Magic Items: Returning)"""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import FLYING_BACK, change_item
from roundkeeper.systems.pathfinder.rules.moments import EncounterEnded, Moment, Order, TurnBegan, listens
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.training import name_behind


def catch_what_returns(table: Table, moment: Moment) -> None:
    actor = moment.actor
    for flight in actor.effects_of(FLYING_BACK):
        lift(table, actor, [flight])
        index = next((at for at, item in enumerate(actor.gear) if item.name == flight.limb and item.thrown), None)
        if index is None:
            continue
        item, square = actor.gear[index], flight.aim.square if flight.aim else None
        topic = name_behind(actor.sheet, "returns")
        if actor.at == square and actor.can_act and not actor.has("no-hands"):
            change_item(table, actor, index, count=(item.count or 0) + 1, thrown=item.thrown - 1)
            table.say("{} catches its {}.", actor, item.name, topic=topic, heard=ITS_PARTY)
        else:
            change_item(table, actor, index, at=square)
            table.say("The {} of {} drops where it was thrown from.", item.name, actor, topic=topic)


listens(TurnBegan, Order.POWER)(catch_what_returns)
listens(EncounterEnded, Order.POWER)(catch_what_returns)
