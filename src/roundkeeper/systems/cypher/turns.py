"""Initiative, and the passing of turns and rounds."""

from typing import Literal

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.clock import ClockSet
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.systems.cypher.announcing import withdraw
from roundkeeper.systems.cypher.effects import run_down
from roundkeeper.systems.cypher.events import BudgetSet, InitiativeSet, TurnLossSet, TurnSet
from roundkeeper.systems.cypher.harm import close_rests
from roundkeeper.systems.cypher.odds import tell_odds
from roundkeeper.systems.cypher.planning import OPTIONS, Approach, Task, level_of, plan_for
from roundkeeper.systems.cypher.resolution import close_rolls, end_break, perform, set_initiative
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene, Table
from roundkeeper.systems.cypher.slots import Player

command = Commands("Turns")


def initiative_task(scene: Scene) -> Task:
    """It is asked, paid for and told as if only the opponents in sight were there. The hidden count for the order."""
    standing = sorted((foe for foe in scene.opponents if not foe.out), key=lambda foe: -foe.level)
    seen = next((level_of(foe) for foe in standing if not foe.hidden), Total.flat("no opponent", 0))
    unseen = (
        Total(0).plus(f"{standing[0].name}, who is hidden", standing[0].level - seen.value) if standing else NOTHING
    )
    return Task(purpose="initiative", stat="speed", difficulty=seen, skill="initiative", unseen=unseen)


@command(f"<actor> initiative {OPTIONS}")
def roll_initiative(table: Table, actor: Player, approach: Approach) -> None:
    """Roll one character's initiative ahead of `start`, so as to put Effort or assets into it."""
    if actor.early is not None:
        table.breach(f"{actor.name}'s initiative is already settled.", "Initiative")
    perform(table, actor, initiative_task(table.state), approach)


@command(f"<actor> odds initiative {OPTIONS}", reads_only=True)
def initiative_odds(table: Table, actor: Player, approach: Approach) -> None:
    """For each level of Effort on initiative: the cost after Edge and the exact chance."""
    tell_odds(table, actor, initiative_task(table.state), approach)


@command("initiative <who> <place>")
def place_in_order(table: Table, who: Player, place: Literal["before", "after"]) -> None:
    """Say that a character acts before or after the opponents."""
    set_initiative(table, who, place == "before", ITS_PARTY)


@command("initiative <who> <total>")
def call_initiative(table: Table, who: Player, total: int) -> None:
    """Give a character's initiative roll as it was called out."""
    plan = plan_for(table.state, who, initiative_task(table.state), Approach()).in_truth
    set_initiative(table, who, plan.certain or total >= plan.target)


@command("start")
def start(table: Table) -> None:
    """Start an encounter. Initiative is a Speed task against the highest level among the opponents."""
    scene = table.state
    if scene.running:
        raise Refused("An encounter is already under way.", hint="Say: end")
    if all(creature.out for creature in scene.order):
        raise Refused("Nobody is here to take a turn. Add a character first.")
    close_rests(table)
    waiting = [character for character in scene.characters if character.early is None and not character.out]
    table.each(waiting, lambda character: roll_initiative(table, character, Approach()))
    table.result.clear()
    end_break(table)
    withdraw(table)
    _begin_round(table, 1)
    _hand_on(table, scene.order)


@command("next")
def next_turn(table: Table) -> None:
    """Pass the turn. The dead and the defeated are skipped."""
    scene = table.state
    _require_encounter(scene)
    close_rolls(table)
    withdraw(table, only_attacks=True)
    ids = [creature.id for creature in scene.order]
    run_down(table, scene.creatures[scene.turn])
    _hand_on(table, scene.order[ids.index(scene.turn) + 1 :])


@command("end")
def end(table: Table) -> None:
    """End the encounter."""
    _require_encounter(table.state)
    close_rolls(table)
    withdraw(table)
    for character in table.state.characters:
        table.emit(InitiativeSet(character.id, None))
        table.emit(BudgetSet(character.id))
    for foe in table.state.opponents:
        if foe.loses_turn:
            table.emit(TurnLossSet(foe.id, False))
    table.emit(ClockSet(table.state.clock + 1))
    table.emit(TurnSet(0, ""))
    table.say("The encounter ends.", tone="heading", heard=EVERYBODY)


def begin_turn(table: Table, creature: Character | Opponent) -> None:
    table.emit(TurnSet(table.state.round, creature.id))
    table.say("{}'s turn.", creature, tone="heading", heard=EVERYBODY)


def _require_encounter(scene: Scene) -> None:
    if not scene.running:
        raise Refused("No encounter is under way.", hint="Say: start")


def _begin_round(table: Table, number: int) -> None:
    table.emit(TurnSet(number, table.state.turn))
    table.say("Round {}.", number, tone="heading", heard=EVERYBODY)
    for character in table.state.characters:
        table.emit(BudgetSet(character.id))


def _hand_on(table: Table, still_to_act: list[Character | Opponent]) -> None:
    scene = table.state
    for creature in still_to_act:
        if creature.loses_turn:
            table.emit(TurnLossSet(creature.id, False))
            table.say("{} loses its turn.", creature, topic="Effects", heard=EVERYBODY)
            run_down(table, creature)
        elif not creature.out:
            begin_turn(table, creature)
            return
    if all(creature.out for creature in scene.order):
        end(table)
    else:
        table.emit(ClockSet(scene.clock + 1))
        _begin_round(table, scene.round + 1)
        _hand_on(table, scene.order)
