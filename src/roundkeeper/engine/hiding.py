"""Keeping creatures from the players. The seats do the withholding; this only marks whom."""

from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import State
from roundkeeper.engine.gathering import SEVERAL, HiddenSet, Participant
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
    hide(table, who, False)
