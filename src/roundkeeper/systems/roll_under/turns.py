"""The encounter: initiative, turns and the refresh."""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.clock import ClockSet
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.roll_under.creature import Creature, Effect
from roundkeeper.systems.roll_under.effects import end_everywhere, stop_sustaining
from roundkeeper.systems.roll_under.encounter import Encounter, Table
from roundkeeper.systems.roll_under.events import (
    ActionsSpent,
    EndedAway,
    EngagementsSet,
    InitiativeSet,
    SustainingSet,
    TurnSet,
    UsesSet,
)
from roundkeeper.systems.roll_under.obstacles import close_openings
from roundkeeper.systems.roll_under.slots import One

command = Commands("Turns")


def refresh(table: Table, creature: Creature) -> None:
    """Uses are read from the score now, and stay fixed until the next refresh."""
    carried = {key for key, skill in table.state.skills.items() if skill.no_refresh}
    cooldowns = {key: left for key, left in creature.cooldowns.items() if key in carried}
    used_once = tuple(key for key in creature.used_once if key in carried)
    table.emit(UsesSet(creature.id, creature.allotment, creature.allotment, cooldowns, used_once))
    table.emit(ActionsSpent(creature.id, ()))


def roll_initiative(table: Table, creatures: Sequence[Creature]) -> None:
    rolls = table.each(creatures, lambda creature: table.roll(creature, phrase("initiative"), "1d20"))
    for creature, rolled in zip(creatures, rolls, strict=True):
        table.emit(InitiativeSet(creature.id, rolled.value))
        table.say("{} rolls {} for initiative.", creature, rolled.total, heard=ITS_PARTY)


@command("initiative <who> <count>")
def set_initiative(table: Table, who: One, count: int) -> None:
    """Give a creature its place in the order."""
    table.emit(InitiativeSet(who.id, count))
    table.say("{} has initiative {}.", who, count)


@command("start")
def start(table: Table) -> None:
    """Start an encounter. Those without a count roll a bare d20, in the order added."""
    state = table.state
    if state.running:
        raise Refused("An encounter is running.", hint="To begin another, first say: end")
    if all(creature.out for creature in state.creatures.values()):
        raise Refused("Nobody is here to fight.", hint="Try: add bram fighter str 15")
    roll_initiative(table, [creature for creature in state.creatures.values() if creature.initiative is None])
    for creature in state.order:
        refresh(table, creature)
    _begin_turn(table, 0, len(state.order))


@command("next")
def next_turn(table: Table) -> None:
    """Pass the turn. A sustained skill that was not paid for ends."""
    _require_encounter(table)
    state = table.state
    leaving = state.creatures[state.turn]
    for sustained in leaving.sustaining:
        if not sustained.paid:
            stop_sustaining(table, leaving, sustained.name)
    if all(creature.out for creature in state.order):
        raise Refused("Everybody is out of the fight.", hint="Heal somebody, or say: end")
    _begin_turn(table, state.round, state.order.index(leaving) + 1)


def _begin_turn(table: Table, round_: int, place: int) -> None:
    """The turn of one who is out still comes and goes, so that its 1-round effects end on time."""
    order = table.state.order
    while True:
        if place == len(order):
            if round_:
                table.emit(ClockSet(table.state.clock + 1))
            round_, place = round_ + 1, 0
            table.say("Round {}", round_, tone="heading", heard=EVERYBODY)
        creature = order[place]
        if not creature.out:
            break
        _renew(table, creature)
        place += 1
    close_openings(table)
    table.emit(TurnSet(round_, creature.id))
    table.say("{}'s turn", creature, tone="heading", heard=EVERYBODY)
    _renew(table, creature)


def _renew(table: Table, creature: Creature) -> None:
    table.emit(ActionsSpent(creature.id, ()))
    end_everywhere(table, lambda effect: _ends_before(table.state, creature, effect))
    if creature.sustaining:
        table.emit(SustainingSet(creature.id, tuple(structs.replace(each, paid=False) for each in creature.sustaining)))
    for sustained in creature.sustaining:
        table.remind("{} ends with this turn unless {} spends the Bonus.", sustained.name, creature, topic="Sustain")


def _ends_before(state: Encounter, creature: Creature, effect: Effect) -> bool:
    """Whether it ends as that creature's turn starts. A span is counted from the turn in which it began."""
    if effect.has_run_out(state.clock):
        return (
            effect.source == creature.id or effect.source not in state.creatures or effect.has_run_out(state.clock - 1)
        )
    return effect.duration == "round" and effect.source == creature.id


@command("end")
def end(table: Table) -> None:
    """End the encounter. Uses, cooldowns and once-only limits refresh and effects end. Nobody is healed."""
    _require_encounter(table)
    table.say("The encounter ends, and skills refresh.", tone="heading", topic="Refresh", heard=EVERYBODY)
    table.emit(ClockSet(table.state.clock + 1))
    end_everywhere(table, lambda effect: effect.duration != "lasting" or effect.has_run_out(table.state.clock))
    for creature in table.state.order:
        table.emit(SustainingSet(creature.id, ()))
        table.emit(InitiativeSet(creature.id, None))
        refresh(table, creature)
    if any(each.initiative is not None for each in table.state.away.values()):
        table.emit(EndedAway())
    close_openings(table)
    table.emit(EngagementsSet(()))
    table.emit(TurnSet(0, ""))


def _require_encounter(table: Table) -> None:
    if not table.state.running:
        raise Refused("No encounter is running.", hint="Say: start")
