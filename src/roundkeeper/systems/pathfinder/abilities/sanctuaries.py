"""A sanctuary that a cleric spreads over its allies. (Core, Classes: Glory Domain)"""

from roundkeeper.systems.pathfinder.model.effects import KEPT_UP
from roundkeeper.systems.pathfinder.rules.effects.barring import is_upheld
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Attacking, Moment, Order, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.rules.using.keeping_up import stop_keeping_up
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures


def end_broken_sanctuaries(table: Table, moment: Moment) -> None:
    """It ends for whoever leaves its area, and for all when its holder attacks."""
    fight = table.state
    for holder in [each for each in fight.creatures.values() if each.effects]:
        for kept in holder.effects_of(KEPT_UP):
            holding = holder.sheet.holding(kept.cause.key) if kept.cause else None
            use = holding.ability.use if holding else None
            if not (holding and use and use.area and any("sanctuary" in step.grants for step in use.does)):
                continue
            if not is_upheld(fight, kept) or (isinstance(moment, Attacking) and moment.actor is holder):
                stop_keeping_up(table, holder, kept)
                continue
            feet = Figures(holder.sheet, holding).number(use.area.feet)
            for far in (each for each in fight.order if not within(fight, holder, each, feet)):
                lift(table, far, [e for e in far.effects if e.cause == kept.cause and "sanctuary" in e.grants])


for _moment in (Arrived, Attacking, TurnBegan):
    listens(_moment, Order.POWER)(end_broken_sanctuaries)
