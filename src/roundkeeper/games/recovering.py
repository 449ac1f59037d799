"""0.1.0 kept no file that a command read. Such a command runs again on what its events hold of that file."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from roundkeeper.campaign.plugging import Recovery
from roundkeeper.engine.commands import Usage
from roundkeeper.engine.events import Event, HouseRuleSet
from roundkeeper.engine.language import Given
from roundkeeper.engine.table import Table
from roundkeeper.systems.cypher import events as cypher_events
from roundkeeper.systems.cypher import outfitting
from roundkeeper.systems.cypher import setup as cypher
from roundkeeper.systems.pathfinder.play.rewards import levelling
from roundkeeper.systems.pathfinder.play.updating import Updated, renew
from roundkeeper.systems.pathfinder.rules.slots import each_once
from roundkeeper.systems.roll_under import events as roll_under_events
from roundkeeper.systems.roll_under import setup as roll_under
from roundkeeper.systems.roll_under.defining import define, read_skills


def _as_they_stand(table: Table[Any], given: Given, events: Sequence[Event]) -> None:
    """House rules and traits: the events are the file's entries, whatever is on the table."""
    for event in events:
        table.emit(event)


def _cypher_character(table: Table[Any], given: Given, events: Sequence[Event]) -> None:
    cypher.bring_in(table, next(each.creature for each in events if isinstance(each, cypher_events.Joined)))


def _roll_under_file(table: Table[Any], given: Given, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, roll_under_events.SkillDefined):
            define(table, event.skill)
    if first := next((each for each in events if isinstance(each, roll_under_events.Joined)), None):
        arrival = roll_under.Arrival(
            **{name: given[name] for name in roll_under.Arrival.__struct_fields__ if name in given}
        )
        name = first.name.rpartition(" ")[0] if first.group else first.name
        roll_under.bring_in(
            table, first.group or first.who, first.class_, first.scores, structs.replace(arrival, name=name)
        )


def _levels(table: Table[Any], given: Given, events: Sequence[Event]) -> None:
    """Whoever now takes another level than then takes it from its file."""
    named = given.get("who", ())
    here = table.state.creatures
    left = [named] if "file" in given else each_once(named) or levelling.due_a_level(table.state)
    if not left:
        levelling.level_up(table)  # which says why not
    has_levelled = False
    for event in (each for each in events if isinstance(each, Updated) and each.who in here):
        creature = here[event.who]
        if event.profile.classes:  # a companion has none, and follows its master
            has_levelled = creature in left and event.profile.level == creature.profile.level + 1
            if has_levelled:
                left = [each for each in left if each is not creature]
                levelling.check_earned(table, creature)
        if has_levelled:
            renew(table, creature, event.profile)
    if left:
        levelling.level_up(table, (tuple(left),), given.get("choose", False))


_RECOVERIES: dict[Callable[..., object], Recovery] = {
    outfitting.load_traits: _as_they_stand,
    cypher.add_from_file: _cypher_character,
    roll_under.add_from_file: _roll_under_file,
    read_skills: _roll_under_file,
    levelling.level_up: _levels,
    levelling.level_up_from: _levels,
}


def recovery_for(usage: Usage, given: Given, events: Sequence[Event]) -> Recovery | None:
    """None if the command's own rule serves."""
    if "file" in given and all(isinstance(event, HouseRuleSet) for event in events):
        return _as_they_stand
    return _RECOVERIES.get(usage.rule)
