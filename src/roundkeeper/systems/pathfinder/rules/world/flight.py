"""Staying in the air. (Core, Skills: Fly)"""

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.house import FLY_CHECKS
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM
from roundkeeper.systems.pathfinder.rules.actions import mark, marked, spend
from roundkeeper.systems.pathfinder.rules.effects.positions import part_holds, put
from roundkeeper.systems.pathfinder.rules.effects.rolls import Check
from roundkeeper.systems.pathfinder.rules.moments import Collided, Flying, Order, Stalled, TurnEnding, Wounded, listens
from roundkeeper.systems.pathfinder.rules.movement.wings import fly_check, has_wings, is_aloft
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.headings import (
    FREE_TURN,
    HEADING,
    has_free_turn,
    heading_between,
    heading_of,
    sharpness,
)
from roundkeeper.systems.pathfinder.rules.world.hazards import drop
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.burden import speed

command = Commands("Moving")
TOPIC = "fly"
STAYED_UP = "stayed up"  # marks the turn
_CLIMBING = "climbing steeply"
_TURN_DCS = (0, 15, 20)
_HEIGHT_LOST = 10


def _is_checked(fight: Fight, flier: Creature) -> bool:
    return FLY_CHECKS.on(fight) and is_aloft(flier) and not fight.underwater


def _sink(table: Table, flier: Creature) -> None:
    if box := flier.box:
        put(table, flier, box._replace(z=max(0, box.z - _HEIGHT_LOST // 5)))
        where = f"is now {flier.height} feet up" if flier.height else "comes down to the ground"
        table.say("{} loses height, and {}.", flier, where, topic=TOPIC, heard=EVERYBODY)
        part_holds(table, flier)


def _plummets(table: Table, flier: Creature, outcome: Check) -> bool:
    """With wings, a failure by 5 or more is a fall."""
    if falls := outcome.margin <= -5 and has_wings(flier) and flier.height > 0:
        drop(table, flier, flier.height)
    return falls


@listens(Flying, Order.POWER)
def maneuver(table: Table, moment: Flying) -> None:
    """A failed turn or climb ends the move there."""
    fight, flier = table.state, moment.actor
    if not (fight.running and FLY_CHECKS.on(fight)) or flier.has("whirling") or fight.underwater:
        return
    before, after = heading_of(flier), heading_between(moment.here, moment.there)
    dc, why = _TURN_DCS[sharpness(before, after)], "to turn sharply"
    if dc and has_free_turn(flier):
        mark(table, flier, FREE_TURN)
        dc = 0
    if after is None and moment.there.z > moment.here.z and not marked(flier, _CLIMBING):
        dc, why = 20, "to climb steeply"
    if dc and not (outcome := fly_check(table, flier, dc, why)).success:
        moment.stopped = True
        _plummets(table, flier, outcome)
    elif after is None and dc:
        mark(table, flier, _CLIMBING)
    elif after not in (None, before):
        mark(table, flier, f"{HEADING}{after}")


def _stay_up(table: Table, flier: Creature, dc: int, why: str) -> None:
    mark(table, flier, STAYED_UP)
    outcome = Check(True, 0, 0) if flier.has("hovers") else fly_check(table, flier, dc, why)
    if not (outcome.success or _plummets(table, flier, outcome)):
        _sink(table, flier)


@command("<actor> hover")
def hover(table: Table, actor: One) -> None:
    """Stay in place in the air, with a DC 15 Fly check. A flier that ends its turn without moving rolls it anyway."""
    if not is_aloft(actor):
        raise Refused(f"{actor.name} is not flying.", TOPIC)
    if table.state.running and marked(actor, STAYED_UP):
        raise Refused(f"{actor.name} has already tried to hover this turn.", TOPIC)
    spend(table, actor, "free")
    table.say("{} hovers.", actor, topic=TOPIC, heard=EVERYBODY)
    if _is_checked(table.state, actor):
        _stay_up(table, actor, 15, "to hover")
    if actor.has("hovers") and actor.sheet.size > MEDIUM and 0 < actor.height <= 20:
        cloud = "Over loose ground, {} raises a 60-foot cloud: concealment from 15 feet, and total from 25."
        table.remind(cloud, actor, topic=TOPIC)


@listens(TurnEnding, Order.CONSEQUENCE)
def keep_flying(table: Table, moment: TurnEnding) -> None:
    flier, moved = moment.actor, moment.actor.budget.moved
    if not (flier.height and _is_checked(table.state, flier)) or marked(flier, STAYED_UP) or flier.has("whirling"):
        return
    if not (moved or marked(flier, "step")):
        _stay_up(table, flier, 15, "to hover")
    elif 2 * moved < speed(flier.sheet, "fly").value:
        _stay_up(table, flier, 10, "to fly at less than half speed")


@listens(Wounded, Order.CONSEQUENCE)
def reel(table: Table, moment: Wounded) -> None:
    flier = moment.actor
    is_at_risk = flier.height and _is_checked(table.state, flier) and has_wings(flier)
    if is_at_risk and not fly_check(table, flier, 10, "to keep its height").success:
        _sink(table, flier)


@listens(Collided, Order.CONSEQUENCE)
def collide(table: Table, moment: Collided) -> None:
    flier = moment.actor
    is_at_risk = _is_checked(table.state, flier) and has_wings(flier)
    if is_at_risk and not fly_check(table, flier, 25, "after a collision").success:
        drop(table, flier, flier.height)


@listens(Stalled, Order.CONSEQUENCE)
def stall(table: Table, moment: Stalled) -> None:
    flier = moment.actor
    if FLY_CHECKS.on(table.state) and has_wings(flier) and not table.state.underwater:
        drop(table, flier, flier.height)
    else:
        template = "{} is {} feet up, and falls unless magic holds it."
        table.remind(template, flier, flier.height, topic="falling", hint=f": fall {flier.id} {flier.height}")
