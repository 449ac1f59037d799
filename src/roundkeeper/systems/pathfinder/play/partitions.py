"""The GM's thin walls and doors, along grid lines."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.edges import Edge, edges_of, ends_of, inner_edges, run_between
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.walls import DOOR, OPEN_DOOR, THIN_WALL
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import PartitionsSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

MOST_EDGES = 20_000
TOPIC = "doors"
Swing = Literal["open", "shut"]
_SWINGS: dict[Swing, tuple[str, str]] = {"open": (DOOR, OPEN_DOOR), "shut": (OPEN_DOOR, DOOR)}
command = Commands("Map")


def _along(corners: tuple[Square, ...]) -> tuple[Edge, ...]:
    edges = tuple(dict.fromkeys(edge for start, end in pairwise(corners) for edge in run_between(start, end)))
    if not edges:
        raise Refused("Give two different corners at least. A corner has the number of the square to its lower right.")
    return edges


def _draw(table: Table, kind: str, corners: tuple[Square, ...]) -> None:
    table.emit(PartitionsSet(kind, edges := _along(corners)))
    if sum(map(len, table.state.partitions.values())) > MOST_EDGES:
        raise Refused(f"A map holds {5 * MOST_EDGES:,} feet of thin walls at most. Erase some first.")
    table.say("Drew {} feet of {}.", 5 * len(edges), kind)


@command("thin-wall <corners>...")
def thin_wall(table: Table, corners: tuple[At, ...]) -> None:
    """Draw a wall along grid lines, from corner to corner."""
    _draw(table, THIN_WALL, corners)


@command("door <corners>...")
def door(table: Table, corners: tuple[At, ...]) -> None:
    """Draw a shut door along grid lines, in place of any thin wall there."""
    _draw(table, DOOR, corners)


@command("erase-line <corners>...")
def erase_line(table: Table, corners: tuple[At, ...]) -> None:
    """Clear grid lines of thin walls and doors."""
    drawn = tuple(edge for edge in _along(corners) if any(edge in each for each in table.state.partitions.values()))
    table.emit(PartitionsSet("", drawn))
    table.say("Erased {} feet.", 5 * len(drawn))


def leaves_of(edges: frozenset[Edge], edge: Edge) -> tuple[Edge, ...]:
    """Those in a straight row are one door."""
    dx, dy = (2 * (each % 2) for each in edge)
    leaves = [edge]
    for x, y in leaves:
        leaves += [each for each in ((x - dx, y - dy), (x + dx, y + dy)) if each in edges and each not in leaves]
    return tuple(sorted(leaves))


def doors_of(fight: Fight, kind: str) -> list[tuple[Edge, ...]]:
    edges = fight.partitions.get(kind, frozenset())
    left, doors = set(edges), []
    for edge in sorted(edges):
        if edge in left:
            doors.append(leaves_of(edges, edge))
            left.difference_update(doors[-1])
    return doors


def spelled_door(leaves: tuple[Edge, ...]) -> str:
    return "from {},{} to {},{}".format(*ends_of(leaves[0])[0], *ends_of(leaves[-1])[1])


def _door_along(fight: Fight, swing: Swing, corner: Square, far: Square) -> tuple[Edge, ...]:
    edges = fight.partitions.get(_SWINGS[swing][0], frozenset())
    if (edge := next((each for each in _along((corner, far)) if each in edges), None)) is None:
        raise Refused(f"There is no door there to {swing}.", TOPIC)
    return leaves_of(edges, edge)


def _swing(table: Table, swing: Swing, leaves: tuple[Edge, ...]) -> None:
    fight = table.state
    in_the_way = (each for each in fight.order if (box := box_of(fight, each)) and inner_edges(box) & set(leaves))
    for each in in_the_way if swing == "shut" else ():
        table.breach(f"{each.name} is in the doorway.", TOPIC)
    table.emit(PartitionsSet(_SWINGS[swing][1], leaves))


@command("swing-door <swing> from <corner> to <far>")
def swing_by_ruling(table: Table, swing: Swing, corner: At, far: At) -> None:
    """Open or shut a door, by the GM's word."""
    _swing(table, swing, _door_along(table.state, swing, corner, far))
    table.say("A door {}s.", swing)


def doors_beside(fight: Fight, actor: Creature, swing: Swing) -> list[tuple[Edge, ...]]:
    """Those that make a side of its space."""
    edges, box = fight.partitions.get(_SWINGS[swing][0]), box_of(fight, actor)
    if not (edges and box):
        return []
    sides = sorted(edges.intersection(edge for square in box.squares for edge in edges_of(square)))
    return list(dict.fromkeys(leaves_of(edges, edge) for edge in sides))


def _work_door(table: Table, actor: Creature, swing: Swing, corner: Square | None, far: Square | None) -> None:
    on_map(table.state, actor)
    near = doors_beside(table.state, actor, swing)
    if corner and far:
        leaves = _door_along(table.state, swing, corner, far)
        if leaves not in near:
            table.breach(f"{actor.name} is not beside that door.", TOPIC)
    elif len(near) == 1:
        leaves = near[0]
    else:
        which = f"Say which door: {' or '.join(map(spelled_door, near))}."
        raise Refused(which if near else f"{actor.name} is beside no door to {swing}.", TOPIC)
    forbid(table, actor, "no-hands", f"{swing} a door")
    with acting(table, actor, "move"):
        _swing(table, swing, leaves)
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
    for swing in _SWINGS if fight.partitions else ():
        near = doors_beside(fight, actor, swing)
        for leaves in near:
            (x, y), box = leaves[0], on_map(fight, actor)
            way = ("north", "south")[y > 2 * box.y] if x % 2 else ("west", "east")[x > 2 * box.x]
            label = f"{swing.capitalize()} the {way} door" if len(near) > 1 else f"{swing.capitalize()} the door"
            yield Offer("Now", label, f"{swing}-door {spelled_door(leaves)}", action="move")
