"""The squares of a burst, spread, cone, line or cube. (Core, Magic: Area)"""

import math
from collections.abc import Iterable

from roundkeeper.systems.pathfinder.model.edges import just_inside, middle_of
from roundkeeper.systems.pathfinder.model.geometry import Box, Square, blocked, corners, feet_across, gates
from roundkeeper.systems.pathfinder.model.house import DIAGONALS
from roundkeeper.systems.pathfinder.rules.space.screens import is_screened, screen_of
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight

LARGEST_RADIUS = 400  # feet; a larger area is cut to this on the map


def _steps_from(corner: Square, square: Square) -> tuple[int, int]:
    """Squares from a corner to the far edge of a square, along each axis."""
    dx, dy = square[0] - corner[0], square[1] - corner[1]
    return dx + 1 if dx >= 0 else -dx, dy + 1 if dy >= 0 else -dy


def _disc(fight: Fight, corner: Square, feet: int) -> list[Square]:
    reach = min(feet, LARGEST_RADIUS) // 5
    span = range(-reach, reach)
    squares = ((corner[0] + dx, corner[1] + dy) for dx in span for dy in span)
    return [each for each in squares if feet_across(_steps_from(corner, each), DIAGONALS.value(fight)) <= feet]


def _in_sight(fight: Fight, corner: Square, squares: list[Square]) -> set[Square]:
    walls = fight.squares_of(WALL)
    return {
        square
        for square in squares
        if square not in walls and (not walls or sum(not blocked(corner, end, walls) for end in corners(square)) > 1)
    }


def _open_to(fight: Fight, corner: Square, squares: Iterable[Square], caster: Box | None, z: int) -> set[Square]:
    """Past the thin walls. A corner on one belongs to the side that is nearer to the caster."""
    if (screen := screen_of(fight, "effects")) is None:
        return set(squares)
    starts = [just_inside(each, corner, z) for each in _nearest_squares(corner, caster)]
    return {each for each in squares if not all(screen.stops(start, middle_of(each, z)) for start in starts)}


def _nearest_squares(corner: Square, caster: Box | None) -> list[Square]:
    four = Box(corner[0] - 1, corner[1] - 1, 2).squares
    if caster is None:
        return four
    x, y = 2 * caster.x + caster.side - 1, 2 * caster.y + caster.side - 1
    away = {square: abs(2 * square[0] - x) + abs(2 * square[1] - y) for square in four}
    return [square for square in four if away[square] == min(away.values())]


def burst(fight: Fight, corner: Square, feet: int, caster: Box | None = None, z: int = 0) -> set[Square]:
    return _open_to(fight, corner, _in_sight(fight, corner, _disc(fight, corner, feet)), caster, z)


def spread(fight: Fight, corner: Square, feet: int, caster: Box | None = None, z: int = 0) -> set[Square]:
    """It turns corners, and the way round counts against its radius."""
    walls = fight.squares_of(WALL)
    disc = set(_disc(fight, corner, feet)) - walls
    screen = screen_of(fight, "effects")
    if not (walls or screen):
        return disc
    # Costs are in half squares, so that a diagonal is three; the first square is entered diagonally.
    cost = dict.fromkeys(
        sorted(_open_to(fight, corner, disc.intersection(_nearest_squares(corner, None)), caster, z)), 3
    )
    frontier = list(cost)
    for here in frontier:
        for there in ((here[0] + dx, here[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            diagonal = here[0] != there[0] and here[1] != there[1]
            cuts = diagonal and not walls.isdisjoint(((here[0], there[1]), (there[0], here[1])))
            cuts = cuts or bool(screen and screen.bars(Box(*here, 1, z), Box(*there, 1, z)))
            if there in disc and not cuts and cost[here] + 2 + diagonal < cost.get(there, 2 * (feet // 5) + 2):
                cost[there] = cost[here] + 2 + diagonal
                frontier.append(there)
    return set(cost) | burst(fight, corner, feet, caster, z)


def _heading(caster: Box, aim: Square) -> Square:
    """Along each axis, whether the square lies before the caster's space, level with it, or past it."""
    return (
        (aim[0] >= caster.x + caster.side) - (aim[0] < caster.x),
        (aim[1] >= caster.y + caster.side) - (aim[1] < caster.y),
    )


def _nearest_corner(caster: Box, aim: Square) -> Square:
    """Of the two corners beside a row or column that is the caster's own, the one further from its middle."""

    def along(start: int, to: int) -> int:
        return min(max(to + (2 * to + 1 > 2 * start + caster.side), start), start + caster.side)

    return along(caster.x, aim[0]), along(caster.y, aim[1])


def cone(fight: Fight, caster: Box, aim: Square, feet: int, half_circle: bool = False) -> set[Square]:
    """A quarter circle from a corner of the caster's space, in the nearest of eight directions."""
    angle = math.atan2(aim[1] + 0.5 - caster.y - caster.side / 2, aim[0] + 0.5 - caster.x - caster.side / 2)
    facing = round(angle / (math.pi / 4)) * math.pi / 4
    heading = _heading(caster, aim)
    is_level = sum(map(abs, heading)) == 1  # a slanting cone would pass a big creature's neighbour by
    dx, dy = heading if is_level else (round(math.cos(facing)), round(math.sin(facing)))
    near = _nearest_corner(caster, aim)
    corner = (
        near[0] if not dx else caster.x + caster.side * (dx > 0),
        near[1] if not dy else caster.y + caster.side * (dy > 0),
    )

    def inside(square: Square) -> bool:
        x, y = 2 * (square[0] - corner[0]) + 1, 2 * (square[1] - corner[1]) + 1
        return x * dx + y * dy >= (0 if half_circle else abs(x * dy - y * dx))

    squares = _in_sight(fight, corner, [square for square in _disc(fight, corner, feet) if inside(square)])
    return _open_to(fight, corner, squares, caster, caster.z)


def ray(fight: Fight, caster: Box, aim: Square, feet: int) -> set[Square]:
    """Every square that a line from the caster through the middle of the square aimed at passes, up to a wall."""
    heading, corner = _heading(caster, aim), _nearest_corner(caster, aim)
    if not any(heading):
        return set()
    dx, dy = (2 * (aim[axis] - corner[axis]) + 1 if heading[axis] else 0 for axis in (0, 1))
    scale = min(feet, LARGEST_RADIUS) // 5 // max(abs(dx), abs(dy)) + 1
    walls = fight.squares_of(WALL)
    squares: set[Square] = set()
    for gate in gates(corner, (corner[0] + dx * scale, corner[1] + dy * scale)):
        if not all(heading):  # along a grid line, it keeps to the row or column aimed at
            gate = ((gate[0][0], aim[1]) if dx else (aim[0], gate[0][1]),)
        if walls.issuperset(gate):
            break
        if len(gate) == 1:
            if feet_across(_steps_from(corner, gate[0]), DIAGONALS.value(fight)) > feet:
                break
            if not _open_to(fight, corner, gate, caster, caster.z):
                break
            squares.add(gate[0])
    return squares


def surrounding(fight: Fight, box: Box, feet: int) -> set[Square]:
    """A radius measured from a creature's own space."""
    reach = min(feet, LARGEST_RADIUS) // 5
    near = Box(box.x - reach, box.y - reach, box.side + 2 * reach).squares
    near = [each for each in near if feet_across(box.gaps(Box(*each, 1, box.z)), DIAGONALS.value(fight)) <= feet]
    own = {corner for square in box.squares for corner in corners(square)}
    return set().union(*(_open_to(fight, corner, _in_sight(fight, corner, near), box, box.z) for corner in own))


def covered(fight: Fight, shape: str, feet: int, caster: Box, aim: Square, z: int = 0) -> set[Square]:
    """`aim` is the corner at the center of a burst or spread, a cube's first square, or a square to point at."""
    match shape:
        case "cone":
            return cone(fight, caster, aim, feet)
        case "line":
            return ray(fight, caster, aim, feet)
        case "cube":
            squares = set(Box(*aim, max(1, min(feet, LARGEST_RADIUS) // 5)).squares) - fight.squares_of(WALL)
            return {each for each in squares if not is_screened(fight, caster, Box(*each, 1, z), "effects")}
        case "spread":
            return spread(fight, aim, feet, caster, z)
    return burst(fight, aim, feet, caster, z)


def caught_in(fight: Fight, squares: set[Square], ceiling: int = LARGEST_RADIUS) -> list[Creature]:
    """In initiative order. Those higher up than the ceiling, in feet, are out of it."""
    return [
        creature
        for creature in fight.order
        if (box := box_of(fight, creature)) and not squares.isdisjoint(box.squares)
        if not creature.dead and box.z * 5 <= ceiling
    ]
