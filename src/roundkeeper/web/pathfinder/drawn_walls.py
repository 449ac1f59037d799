"""Thin walls, doors and the walls of spells, as the map draws them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from roundkeeper.systems.pathfinder.model.edges import Line, ends_of
from roundkeeper.systems.pathfinder.model.house import SHOWN_TERRAIN
from roundkeeper.systems.pathfinder.model.walls import DOOR, OPEN_DOOR, THIN_WALL
from roundkeeper.systems.pathfinder.play.partitions import doors_of, spelled_door
from roundkeeper.systems.pathfinder.rules.space.screens import is_shown_to_players, is_the_partys, walls_on
from roundkeeper.systems.pathfinder.state.creature import Square
from roundkeeper.systems.pathfinder.state.fight import Fight


class DrawnWall(Struct):
    look: str
    lines: Sequence[Line]
    name: str = ""
    heat: Sequence[Square] = ()
    command: str = ""  # that a click on it gives


def _built(fight: Fight, is_gm: bool) -> Iterator[DrawnWall]:
    if edges := fight.partitions.get(THIN_WALL):
        yield DrawnWall("solid", [ends_of(edge) for edge in sorted(edges)])
    for kind, look, swing in ((DOOR, "door", "open"), (OPEN_DOOR, "ajar", "shut")):
        for leaves in doors_of(fight, kind):
            command = f"swing-door {swing} {spelled_door(leaves)}" if is_gm else ""
            yield DrawnWall(look, [(ends_of(leaves[0])[0], ends_of(leaves[-1])[1])], command=command)


def drawn_walls(fight: Fight, *, is_gm: bool) -> list[DrawnWall]:
    """Players are not told a foe's spell by name, so an illusion passes for stone."""
    drawn = list(_built(fight, is_gm)) if is_gm or SHOWN_TERRAIN.on(fight) else []
    for zone, wall in walls_on(fight):
        lines = [ends_of(edge) for edge in wall.standing]
        if is_gm or is_the_partys(fight, zone):
            heat = sorted({square for band in wall.bands for square in band})
            drawn.append(DrawnWall(wall.facts.look, lines, zone.cause.name, heat))
            if wall.facts.breach and wall.breached:
                drawn.append(DrawnWall("breach", [ends_of(edge) for edge in wall.breached]))
        elif is_shown_to_players(fight, zone):
            drawn.append(DrawnWall(wall.facts.look, lines))
    return drawn
