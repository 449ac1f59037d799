"""Time passing, and a night's rest. The skill rules have neither, so both belong to the base game."""

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.clock import NIGHT, ClockSet, Span, tell_passing, word_span
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.totals import Total
from roundkeeper.systems.roll_under.effects import end_everywhere, stop_sustaining
from roundkeeper.systems.roll_under.encounter import Table
from roundkeeper.systems.roll_under.events import ActionsSpent, TurnSet
from roundkeeper.systems.roll_under.harm import heal
from roundkeeper.systems.roll_under.house import REST_HEALS
from roundkeeper.systems.roll_under.slots import One, Several

command = Commands("Time")


def _let_time_pass(table: Table, rounds: int) -> None:
    state = table.state
    table.emit(ClockSet(state.clock + rounds))
    for creature in state.order:
        for sustained in creature.sustaining:
            stop_sustaining(table, creature, sustained.name)
        if creature.spent:
            table.emit(ActionsSpent(creature.id, ()))
    end_everywhere(table, lambda effect: effect.duration == "round" or effect.has_run_out(state.clock))
    if state.running:
        table.emit(TurnSet(state.round + rounds, state.turn))


@command("pass <span>")
def pass_time(table: Table, span: Span) -> None:
    """Let time go by: timed effects run out, and so does whatever was sustained."""
    tell_passing(table, word_span(span))
    _let_time_pass(table, span)


@command("rest [<who>]")
def rest(table: Table, who: Several = ()) -> None:
    """A night's rest of eight hours, for the party or those named. It heals only with `house rest-heals on`."""
    state = table.state
    if state.running:
        table.breach("Nobody rests in the middle of an encounter.", "Time and rest", hint="Say: end")
    table.say("A night's rest.", tone="heading", topic="Time and rest", heard=EVERYBODY)
    _let_time_pass(table, NIGHT)
    sleepers = who or [each for each in state.order if each.side == "party"]
    wounded = [each for each in sleepers if each.hp < each.scores.hp]
    if REST_HEALS.on(state):
        for creature in wounded:
            heal(table, creature, Total.flat("a night's rest", creature.scores.hp - creature.hp))
    elif wounded:
        sentence = "The skill rules give no healing for rest. Heal {} by hand, or turn on the house rule rest-heals."
        table.remind(sentence, ", ".join(each.name for each in wounded), topic="Time and rest")


@command("<actor> camp")
def camp(table: Table, actor: One) -> None:
    """A night's rest for the creature's whole side. From a seat, this asks the GM."""
    rest(table, tuple(each for each in table.state.order if each.side == actor.side))
