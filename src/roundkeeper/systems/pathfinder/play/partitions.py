"""The GM's thin walls and doors, along grid lines."""

from itertools import pairwise
from typing import Literal

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.edges import Edge, ends_of, inner_edges, run_between
from roundkeeper.systems.pathfinder.model.walls import DOOR, OPEN_DOOR, THIN_WALL
from roundkeeper.systems.pathfinder.rules.slots import At
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Square
from roundkeeper.systems.pathfinder.state.events import PartitionsSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

MOST_EDGES = 20_000
TOPIC = "doors"
Swing = Literal["open", "shut"]
SWINGS: dict[Swing, tuple[str, str]] = {"open": (DOOR, OPEN_DOOR), "shut": (OPEN_DOOR, DOOR)}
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


def door_along(fight: Fight, swing: Swing, corner: Square, far: Square) -> tuple[Edge, ...]:
    edges = fight.partitions.get(SWINGS[swing][0], frozenset())
    if (edge := next((each for each in _along((corner, far)) if each in edges), None)) is None:
        raise Refused(f"There is no door there to {swing}.", TOPIC)
    return leaves_of(edges, edge)


def swing_door(table: Table, swing: Swing, leaves: tuple[Edge, ...]) -> None:
    fight = table.state
    in_the_way = (each for each in fight.order if (box := box_of(fight, each)) and inner_edges(box) & set(leaves))
    for each in in_the_way if swing == "shut" else ():
        table.breach(f"{each.name} is in the doorway.", TOPIC)
    table.emit(PartitionsSet(SWINGS[swing][1], leaves))


@command("swing-door <swing> from <corner> to <far>")
def swing_by_ruling(table: Table, swing: Swing, corner: At, far: At) -> None:
    """Open or shut a door, by the GM's word."""
    swing_door(table, swing, door_along(table.state, swing, corner, far))
    table.say("A door {}s.", swing)
