"""The game clock: time passing, and rests that are taken side by side."""

from roundkeeper.engine.clock import ROUNDS_IN, ClockSet, Span, tell_passing, word_span
from roundkeeper.engine.commands import Commands
from roundkeeper.systems.cypher.announcing import withdraw
from roundkeeper.systems.cypher.effects import run_down
from roundkeeper.systems.cypher.events import BudgetSet, RestedSet, TurnSet
from roundkeeper.systems.cypher.harm import close_rests
from roundkeeper.systems.cypher.resolution import close_rolls, end_break, lapse_gains
from roundkeeper.systems.cypher.scene import Character, Table

command = Commands("Time")


def let_time_pass(table: Table, rounds: int) -> None:
    table.emit(ClockSet(table.state.clock + rounds))
    for creature in table.state.order:
        run_down(table, creature, rounds)


def spend_resting(table: Table, actor: Character, rounds: int) -> None:
    """The party rests together, so the clock moves only as far as its longest rest."""
    rested = table.state.rested
    own = rested.get(actor.id, 0) + rounds
    table.emit(RestedSet({**rested, actor.id: own}))
    if (longer := own - max(rested.values(), default=0)) > 0:
        if longer > 1:
            tell_passing(table, word_span(longer))
        let_time_pass(table, longer)


@command("pass <span>")
def pass_time(table: Table, span: Span) -> None:
    """Let time go by: effects run out. Only rests restore the pools."""
    scene = table.state
    tell_passing(table, word_span(span))
    close_rests(table)
    close_rolls(table)
    withdraw(table)
    if span >= ROUNDS_IN["day"]:
        lapse_gains(table)
    end_break(table)
    let_time_pass(table, span)
    if scene.running:
        table.emit(TurnSet(scene.round + span, scene.turn))
        for character in scene.characters:
            table.emit(BudgetSet(character.id))
    if span >= ROUNDS_IN["day"] and any(character.rests_used for character in scene.characters):
        table.remind("Rests come back only when the GM says: new-day", topic="Rests")
