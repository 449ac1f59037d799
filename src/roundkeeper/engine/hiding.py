"""Keeping creatures from the players. The seats do the withholding; this only marks whom."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import State
from roundkeeper.engine.gathering import SEVERAL, Gathering, HiddenSet, Participant, Renamed
from roundkeeper.engine.muster import kind_of, shown_name
from roundkeeper.engine.table import Table

command = Commands("Secrets")
Several = Annotated[tuple[Participant, ...], SEVERAL]


@command("hide <who>")
def hide(table: Table[State], who: Several, hidden: bool = True) -> None:
    """Keep creatures off the players' phones. It changes no rule: a hidden creature is not invisible."""
    for creature in who:
        table.emit(HiddenSet(creature.id, hidden))
        table.say("{} is {}.", creature, "hidden" if hidden else "revealed")


@command("reveal <who>")
def reveal(table: Table[State], who: Several) -> None:
    """Mark creatures as known to the players."""
    unseen = [creature for creature in who if creature.hidden]
    hide(table, who, False)
    introduce(table, unseen)


def introduce(table: Table[Any], newcomers: Iterable[Participant]) -> None:
    """Number those who come into sight as the players would count them.

    "Ghoul 3" would tell of two that are hidden, and "Baker 2" that it is of one kind with the butcher.
    """
    state: Gathering[Participant] = table.state
    bands: dict[tuple[str, str], list[str]] = {}
    for each in newcomers:
        if each.group and not each.hidden and (kind := kind_of(state, each.id)) != shown_name(state, each.id):
            bands.setdefault((each.group, kind), []).append(each.id)
    for (group, kind), band in bands.items():
        others = [each for each in state.creatures.values() if each.id not in band]
        alike = {each.id: each.name for each in others if not each.hidden and kind_of(state, each.id) == kind}
        fellows = (each.id for each in others if group in (each.group, each.id))
        if all(alike.get(who) == shown_name(state, who) for who in fellows):
            continue  # their own numbers tell nothing
        taken = {shown_name(state, who) for who in alike}
        free = (name for number in count(1 + (kind in taken)) if (name := f"{kind} {number}") not in taken)
        for who in band:
            name = next(free) if taken or len(band) > 1 else kind
            if name != shown_name(state, who):
                table.emit(Renamed(who, f"{name} ({who})"))
                table.say("The players know {} as {}.", who, name)
