"""Jetting, capsizing, freezing, flinging and blood rage. (Bestiary, Universal Monster Rules; Monster Feats)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import mark
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import shove
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, report
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.grappling.grapple import victim_of
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.moments import EncounterEnded, Order, listens
from roundkeeper.systems.pathfinder.rules.movement.moves import check_distance, journey_of
from roundkeeper.systems.pathfinder.rules.movement.travel import Gait, travel
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.world.hazards import drop
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_bonus
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS


def _to_a_square(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield structs.replace(usual, command=f"{usual.command} {{}}", needs="square") if actor.at else usual


@procedure("jet away", _to_a_square)
def jet_away(using: Using) -> None:
    table, actor, square = using.table, using.actor, using.aiming.square
    journey = journey_of(table, actor, (square,) if square else (), Gait(mode="swim"), "jets")
    check_distance(table, journey, using.figures["feet"], using.holding.name)
    with using.paid_for():
        mark(table, actor, *(f"passed {foe.id}" for foe in table.state.foes_of(actor)))
        travel(table, journey)


@procedure("ram a boat")
def ram_a_boat(using: Using) -> None:
    table, actor = using.table, using.actor
    if (bonus := maneuver_bonus(actor.sheet, NO_TAGS)) is None:
        raise Refused(f"{actor.name} can make no combat maneuver.")
    with using.paid_for():
        report(table, check(table, actor, phrase("CMB to capsize"), bonus.plus("charging", 2), using.figures["dc"]))


@special("hold still")
def hold_still(table: Table, cause: Cause, actor: Creature) -> None:
    dc = 20 + skill_bonus(actor.sheet, "stealth").value
    table.say("{} passes for a thing. Perception DC {} shows that it is none.", actor, dc, topic=cause.name)


def _at_its_prey(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    if actor.effects_of("holding"):
        yield Offer(usual.group, "Fling", f"use {quoted(holding.name)} {{}}", "target", "one that it holds")


@procedure("fling", _at_its_prey)
def fling(using: Using) -> None:
    """From the air, the fall counts instead if it is the greater."""
    table, actor = using.table, using.actor
    victim = victim_of(table.state, actor, using.target if using.aiming.creatures else None)
    with using.paid_for():
        table.say("{} flings {} aside.", actor, victim, topic=using.holding.name, heard=EVERYBODY)
        lift(table, actor, actor.effects_of("holding", victim.id))
        feet = 10 * table.roll(actor, phrase("tens of feet flung"), "1d6").value
        feet = shove(table, actor, victim, feet)
        if victim.height > feet and not victim.sheet.rating("speed:fly"):
            drop(table, victim, victim.height)
            return
        if victim.box and victim.height and not victim.sheet.rating("speed:fly"):
            put(table, victim, victim.box._replace(z=0))
        hurt(table, victim, table.roll(actor, phrase("the fling"), f"{max(1, feet // 10)}d6").total)


@special("feel the wound")
def feel_the_wound(table: Table, cause: Cause, actor: Creature) -> None:
    lay_on(
        table, actor, Effect(name="bloodied", kind="stance", grants=("bloodied",), turn_of=actor.id, edge="next-end")
    )


@listens(EncounterEnded, Order.CONSEQUENCE)
def cool_off(table: Table, moment: EncounterEnded) -> None:
    lift(table, moment.actor, [each for each in moment.actor.effects if "ends-with-the-fight" in each.grants])
