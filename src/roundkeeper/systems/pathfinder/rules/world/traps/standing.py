"""How a trap stands: what the players know of it, and whether it has been overcome."""

from itertools import count
from typing import Annotated, Any

from msgspec import structs

from roundkeeper.engine.slots import Context, Slot
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.ledger_events import TallySet
from roundkeeper.systems.pathfinder.state.trap_events import TrapSet
from roundkeeper.systems.pathfinder.state.traps import Trap
from roundkeeper.systems.pathfinder.stats.challenge import challenge

TOPIC = "traps"
HANDLE = "found-trap-"


def _read_trap(text: str, context: Context) -> str | None:
    traps: dict[str, Trap] = context.state.traps
    return next((which for which, trap in traps.items() if text and text.lower() in (which, trap.handle)), None)


TrapId = Annotated[str, Slot("a trap here", _read_trap, lambda context: context.state.traps)]


def change(table: Table, which: str, **changes: Any) -> Trap:
    table.emit(TrapSet(which, structs.replace(table.state.traps[which], **changes)))
    return table.state.traps[which]


def make_known(table: Table, which: str, *, understood: bool = False) -> Trap:
    traps = table.state.traps
    taken = {each.handle for each in traps.values()}
    handle = traps[which].handle or next(free for number in count(1) if (free := f"{HANDLE}{number}") not in taken)
    return change(table, which, handle=handle, is_understood=understood or traps[which].is_understood)


def xp_of(trap: Trap) -> int:
    return challenge([trap.as_foe], []).xp


def overcome(table: Table, which: str) -> None:
    """Its XP is due once, however often it is reset."""
    if not table.state.traps[which].is_counted:
        trap, ledger = change(table, which, is_counted=True), table.state.ledger
        table.emit(TallySet((*ledger.owed, (trap.name.capitalize(), xp_of(trap))), ledger.counted))
        table.say("{} XP are due for the {}.", f"{xp_of(trap):,}", trap.name, hint="To give them: xp")
