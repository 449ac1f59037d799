"""Whom an area reaches, in the air as on the ground. (Core, Magic: Area)"""

import math
from collections.abc import Iterator

from roundkeeper.systems.pathfinder.model.geometry import Box, Square, feet_across
from roundkeeper.systems.pathfinder.model.house import DIAGONALS
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.rules.space.screens import is_clear
from roundkeeper.systems.pathfinder.rules.space.space import feet_between
from roundkeeper.systems.pathfinder.state.fight import Fight

_HALF_A_DIAGONAL = 0.7  # a slanting line catches the cubes whose middles are no further from it


def span_of(area: Area, feet: int, base: int, caster: Box | None = None) -> tuple[int, int]:
    """The feet above the ground at which it begins and ends. `caster` is the space that it surrounds."""
    if area.high or area.shape == "cube":
        return base, base + (area.high or feet)
    return (5 * caster.z - feet, 5 * (caster.z + caster.side) + feet) if caster else (base - feet, base + feet)


def is_between(box: Box, span: tuple[int, int]) -> bool:
    return span[0] < 5 * (box.z + box.side) and 5 * box.z < span[1]


def _cubes(box: Box) -> Iterator[Box]:
    return (Box(*square, 1, z) for square in box.squares for z in range(box.z, box.z + box.side))


def in_sphere(fight: Fight, center: Box, feet: int, squares: set[Square], box: Box) -> bool:
    """The center is the first corner of that box."""

    def steps(at: int, middle: int) -> int:
        return at - middle + 1 if at >= middle else middle - at

    return any(
        feet_across((steps(x, center.x), steps(y, center.y), steps(z, center.z)), DIAGONALS.value(fight)) <= feet
        for x, y, _, z in _cubes(box)
        if (x, y) in squares
    )


def in_level_beam(fight: Fight, shape: str, feet: int, caster: Box, squares: set[Square], box: Box) -> bool:
    """A line keeps to its caster's height, and a cone rises and falls as fast as it widens."""
    for cube in (each for each in _cubes(box) if each[:2] in squares):
        across, down, up = caster.gaps(cube)
        if not up or (shape == "cone" and up <= max(across, down) and feet_between(fight, caster, cube) <= feet):
            return True
    return False


def in_slanting_beam(fight: Fight, shape: str, feet: int, caster: Box, aim: Box, box: Box) -> bool:
    """A line or a cone that is pointed up or down, at the middle of the cube `aim`."""

    def toward(cube: Box) -> list[float]:
        return [cube[axis] + 0.5 - caster[axis] - caster.side / 2 for axis in (0, 1, 3)]

    heading = toward(aim)
    length = math.hypot(*heading) or 1
    for cube in (each for each in _cubes(box) if feet_between(fight, caster, each) <= feet):
        way = toward(cube)
        along = sum(one * other for one, other in zip(way, heading, strict=True)) / length
        aside = math.sqrt(max(0, math.hypot(*way) ** 2 - along**2))
        is_inside = along > 0 and aside <= (along + 1e-9 if shape == "cone" else _HALF_A_DIAGONAL)
        if is_inside and is_clear(fight, caster, cube, "effects"):
            return True
    return False
