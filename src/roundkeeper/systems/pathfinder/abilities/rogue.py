"""The talents that need code. (Core, Classes: Rogue, Slippery Mind; Trap Spotter)"""

from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import Befalling, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.world.traps.finding import SPOTTING_FEET, look_around
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table


@listens(Befalling, Order.POWER)
def await_a_second_save(table: Table, moment: Befalling) -> None:
    target, cause = moment.actor, moment.cause
    has_failed = cause.save and not (moment.saved or cause.harmless)
    if has_failed and "enchantment" in cause.against and target.has("shakes-off-enchantments"):
        waiting = Effect(
            name="a second save is due",
            kind="unready",
            cause=Cause(name=cause.name, source=cause.source),
            afterwards=(Step(special="save again"),),
            ends=table.state.after(1),
        )
        lay_on(table, target, waiting)


@special("save again")
def save_again(table: Table, cause: Cause, target: Creature) -> None:
    laid = [each for each in target.effects if each.cause and each.cause.save]
    laid = [each for each in laid if each.cause and (each.cause.name, each.cause.source) == (cause.name, cause.source)]
    if laid and laid[0].cause and saves_against(table, laid[0].cause, target):
        table.say("{} shakes off {}.", target, cause.name, tone="good")
        lift(table, target, laid)


@special("spot a trap")
def spot_a_trap(table: Table, cause: Cause, spotter: Creature) -> None:
    total = look_around(table, spotter, within=SPOTTING_FEET)
    table.remind("{} notices any trap within 10 feet whose DC is {} or less.", spotter, total, topic=cause.name)
