"""Cover, by lines from corner to corner. (Core, Combat: Cover)"""

from collections.abc import Iterator
from typing import Literal

from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.fight import WALL, Fight
from roundkeeper.systems.pathfinder.grid.geometry import Box, Square, blocked, corners
from roundkeeper.systems.pathfinder.grid.space import box_of, feet_between

Cover = Literal["", "partial cover", "soft cover", "cover", "improved cover", "total cover"]
AC_BONUS: dict[Cover, int] = {"": 0, "partial cover": 2, "soft cover": 4, "cover": 4, "improved cover": 8}
REFLEX_BONUS: dict[Cover, int] = {"partial cover": 1, "cover": 2, "improved cover": 4}
Solid = frozenset[Square] | set[Square]


def _aims(here: Box, there: Box) -> Iterator[tuple[Square, Square]]:
    """Each corner that the attacker may choose, with each of the target's squares."""
    for corner in dict.fromkeys(corner for square in here.squares for corner in corners(square)):
        for square in there.squares:
            yield corner, square


def line_of_effect(fight: Fight, here: Box, there: Box) -> bool:
    walls = fight.squares_of(WALL)
    if not walls:
        return True
    return any(
        not blocked(start, end, walls) and not _pinched(start, walls) and not _pinched(end, walls)
        for start, square in _aims(here, there)
        for end in corners(square)
    )


def _pinched(corner: Square, walls: Solid) -> bool:
    """Two walls meet diagonally at this corner, so that nothing passes through it."""
    x, y = corner
    return {(x, y), (x - 1, y - 1)} <= walls or {(x - 1, y), (x, y - 1)} <= walls


def clear_shot(here: Box, there: Box, obstacles: list[Solid]) -> bool:
    """From some corner, no line to the corners of one of the target's squares passes through an obstacle."""
    return not any(obstacles) or any(
        not any(blocked(start, end, solid) for solid in obstacles for end in corners(square))
        for start, square in _aims(here, there)
    )


def _low_obstacles(fight: Fight, here: Box, there: Box) -> set[Square]:
    """They shield only those within 30 feet of them, and not from an attacker who is nearer to them."""
    return {
        square
        for kind in fight.terrain
        if kind != WALL and terrains()[kind].cover
        for square in fight.terrain[kind]
        if feet_between(fight, there, Box(*square)) <= min(30, feet_between(fight, here, Box(*square)))
    }


def _bodies_between(fight: Fight, here: Box, there: Box) -> list[Solid]:
    left, right = min(here.x, there.x), max(here.x + here.side, there.x + there.side)
    top, bottom = min(here.y, there.y), max(here.y + here.side, there.y + there.side)
    return [
        set(box.squares)
        for other in fight.creatures.values()
        if (box := box_of(fight, other)) and left - box.side < box.x < right and top - box.side < box.y < bottom
        if box.z <= max(here.z, there.z) and min(here.z, there.z) < box.z + box.side
        if not (box.overlaps(here) or box.overlaps(there) or other.is_down or other.has("type:swarm"))
    ]


def cover_between(fight: Fight, here: Box, there: Box, melee: bool = False) -> Cover:
    if not line_of_effect(fight, here, there):
        return "total cover"
    hard: list[Solid] = [fight.squares_of(WALL), _low_obstacles(fight, here, there)]
    if melee and max(here.gaps(there)) <= 1:
        unhindered = not any(hard) or any(
            not any(blocked(start, end, solid) for solid in hard for start in corners(mine) for end in corners(theirs))
            for mine in here.squares
            for theirs in there.squares
        )
        return "" if unhindered else "cover"
    if not clear_shot(here, there, hard):
        return "cover"
    return "" if clear_shot(here, there, hard + _bodies_between(fight, here, there)) else "soft cover"


def cover_from(fight: Fight, attacker: Creature, target: Creature, melee: bool) -> Cover:
    here, there = box_of(fight, attacker), box_of(fight, target)
    return cover_between(fight, here, there, melee) if here and there else ""
