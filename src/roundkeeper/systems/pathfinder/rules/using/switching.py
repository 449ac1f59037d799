"""A weapon's quality that works on command. It is on until told otherwise. (Core, Magic Items: Weapons, Activation)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.model.effects import SWITCHED_OFF, Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.sheet_sources import SWITCH


def is_switched_on(actor: Creature, holding: Holding) -> bool:
    use = holding.ability.use
    return use is not None and use.procedure == SWITCH and holding.key not in actor.sheet.switched_off


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    """One button, however many of its weapons have the quality."""
    if holding == actor.sheet.holding(holding.key):
        verb, way = ("stop", "off") if is_switched_on(actor, holding) else ("use", "on")
        yield structs.replace(usual, label=f"Switch {holding.name} {way}", command=f"{verb} {quoted(holding.name)}")


@procedure(SWITCH, _offers)
def switch_quality_on(using: Using) -> None:
    actor, holding = using.actor, using.holding
    if is_switched_on(actor, holding):
        raise Refused(
            f"{holding.name.capitalize()} is on already.", hint=f"To end it: {actor.id} stop {quoted(holding.name)}"
        )
    with using.paid_for():
        off = [each for each in actor.effects_of(SWITCHED_OFF) if each.cause and each.cause.name == holding.key]
        lift(using.table, actor, off)


def switch_quality_off(table: Table, actor: Creature, holding: Holding) -> None:
    """One that an effect has lent is off no longer than that lasts."""
    use = holding.ability.use
    lending = (each for each in actor.effects if any(held.key == holding.key for held in each.abilities))
    ends = None if holding.item else next((each.ends for each in lending), None)
    with acting(table, actor, (use and use.cost.action) or "standard"):
        table.say("{} stops {}.", actor, holding.name, topic=holding.name, heard=ITS_PARTY)
        lay_on(
            table,
            actor,
            Effect(name=f"{holding.name} off", kind=SWITCHED_OFF, cause=Cause(name=holding.key), ends=ends),
        )
