"""A creature looks for traps of its own accord, as a player may have it do."""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.world.traps.finding import look_around
from roundkeeper.systems.pathfinder.state.fight import Table

command = Commands("Checks")


@command("<actor> search")
def search_alone(table: Table, actor: One) -> None:
    """Look for traps: a move action, and a secret Perception check."""
    with acting(table, actor, "move"):
        table.say("{} searches for traps.", actor, heard=ITS_PARTY)
        look_around(table, actor)
