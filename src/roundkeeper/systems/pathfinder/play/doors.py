"""A creature opens or shuts a door."""

from collections.abc import Iterator

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.edges import Edge, edges_of
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.play.partitions import (
    SWINGS,
    TOPIC,
    Swing,
    door_along,
    leaves_of,
    spelled_door,
    swing_door,
)
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

command = Commands("Moving")


def doors_beside(fight: Fight, actor: Creature, swing: Swing) -> list[tuple[Edge, ...]]:
    """Those that make a side of its space."""
    edges, box = fight.partitions.get(SWINGS[swing][0]), box_of(fight, actor)
    if not (edges and box):
        return []
    sides = sorted(edges.intersection(edge for square in box.squares for edge in edges_of(square)))
    return list(dict.fromkeys(leaves_of(edges, edge) for edge in sides))


def _work_door(table: Table, actor: Creature, swing: Swing, corner: Square | None, far: Square | None) -> None:
    on_map(table.state, actor)
    near = doors_beside(table.state, actor, swing)
    if corner and far:
        leaves = door_along(table.state, swing, corner, far)
        if leaves not in near:
            table.breach(f"{actor.name} is not beside that door.", TOPIC)
    elif len(near) == 1:
        leaves = near[0]
    else:
        which = f"Say which door: {' or '.join(map(spelled_door, near))}."
        raise Refused(which if near else f"{actor.name} is beside no door to {swing}.", TOPIC)
    forbid(table, actor, "no-hands", f"{swing} a door")
    with acting(table, actor, "move"):
        swing_door(table, swing, leaves)
        table.say("{} {}s a door.", actor, swing, heard=EVERYBODY)


@command("<actor> open-door [from <corner> to <far>]")
def open_door(table: Table, actor: One, corner: At | None = None, far: At | None = None) -> None:
    """Open a door beside it: a move action."""
    _work_door(table, actor, "open", corner, far)


@command("<actor> shut-door [from <corner> to <far>]")
def shut_door(table: Table, actor: One, corner: At | None = None, far: At | None = None) -> None:
    """Shut a door beside it: a move action."""
    _work_door(table, actor, "shut", corner, far)


def door_offers(fight: Fight, actor: Creature) -> Iterator[Offer]:
    for swing in SWINGS if fight.partitions else ():
        near = doors_beside(fight, actor, swing)
        for leaves in near:
            (x, y), box = leaves[0], on_map(fight, actor)
            way = ("north", "south")[y > 2 * box.y] if x % 2 else ("west", "east")[x > 2 * box.x]
            label = f"{swing.capitalize()} the {way} door" if len(near) > 1 else f"{swing.capitalize()} the door"
            yield Offer("Now", label, f"{swing}-door {spelled_door(leaves)}", action="move")
