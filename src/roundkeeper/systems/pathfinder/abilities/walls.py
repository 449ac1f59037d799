"""A spell's wall that is kept up, in an energy of its maker's choice. (Core, Classes: Evocation School)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of
from roundkeeper.systems.pathfinder.rules.magic.walls import check_wall, raise_wall, wall_of
from roundkeeper.systems.pathfinder.rules.moments import Order, Stopped, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import use_as_recorded
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    if actor.keeping_up(holding.key):
        yield usual
        return
    for energy in holding.ability.use.choices if holding.ability.use else ():
        command = f"use {quoted(holding.name)}{' {}' if actor.at else ''} choosing {energy}"
        label = f"{usual.label}: {energy}"
        yield structs.replace(usual, label=label, command=command, needs="area" if actor.at else "")


@procedure("raise a wall", _offers)
def raise_a_wall(using: Using) -> None:
    table, actor, holding, aim = using.table, using.actor, using.holding, using.aiming.aim()
    area, automation = area_of(table.state, using.use.spell), automation_of(table.state, using.use.spell)
    if not (area and (wall := wall_of(automation))):
        raise Refused(f"The `spell` of {holding.name} makes no wall.", holding.name)
    name, reach = f"wall of {using.choice}", using.figures.number(using.use.feet)
    check_wall(table, actor, wall, area, Cause(name=name, caster_level=using.figures["cl"]), aim, reach)
    use_as_recorded(using._replace(aiming=Aiming()))
    if (kept := actor.keeping_up(holding.key)) and kept.cause:
        cause = structs.replace(kept.cause, name=name, energy=using.choice, harmless=False)
        raise_wall(Working(table, cause), actor, wall, area, aim, reach)
        if not aim.square:
            table.remind("Wall of {}: {}", using.choice, using.figures.worded(using.use.hint), topic=holding.name)


@listens(Stopped, Order.CONSEQUENCE)
def end_its_areas(table: Table, moment: Stopped) -> None:
    for zone in table.state.zones:
        if (zone.cause.source, zone.cause.key) == (moment.actor.id, moment.key):
            table.emit(ZoneEnded(zone.id))
