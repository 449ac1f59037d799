"""Making room for the next fight."""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.rules.slots import Several
from roundkeeper.systems.pathfinder.rules.turns.rounds import end
from roundkeeper.systems.pathfinder.rules.turns.upkeep import remove
from roundkeeper.systems.pathfinder.state.events import (
    BackdropSet,
    LightSet,
    PartitionsSet,
    Placed,
    TerrainSet,
    ThingSet,
    WaterSet,
    ZoneEnded,
)
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.tally import set_aside
from roundkeeper.systems.pathfinder.state.trap_events import TrapSet

command = Commands("Set-up")


@command("clear-table [keeping <kept>]")
def clear_table(table: Table, kept: Several = ()) -> None:
    """End the encounter, wipe the map, and remove everybody but those kept."""
    fight, waiting = table.state, set_aside(table.state)
    if fight.running:
        end(table)
    staying = {creature.id for creature in kept}
    for creature in sorted(fight.order, key=lambda each: each.side == PARTY):  # foes first: their XP is this party's
        if creature.id in staying:
            table.emit(Placed(creature.id, None))
        elif creature.id in fight.creatures:
            remove(table, creature)
    wipes = [
        *(TerrainSet(kind, tuple(sorted(squares)), False) for kind, squares in fight.terrain.items()),
        *(PartitionsSet("", tuple(sorted(edges))) for edges in fight.partitions.values()),
        *(ZoneEnded(zone.id) for zone in fight.zones),
        *(ThingSet(name, None) for name in fight.things),
        *(TrapSet(which, None) for which in fight.traps),
    ]
    for event in (*wipes, BackdropSet(None), LightSet("normal"), WaterSet(False)):
        table.emit(event)
    table.say("The table is cleared.", tone="heading")
    for each in set_aside(fight):
        if each not in waiting:
            table.say("{} XP were not given, and wait for {}. Nobody else gets them.", f"{each.xp:,}", each.earners)
