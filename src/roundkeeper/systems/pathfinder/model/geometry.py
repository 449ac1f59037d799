"""Squares, boxes and lines, in whole numbers. A corner has the coordinates of the square to its lower right."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

Square = tuple[int, int]
Solid = frozenset[Square] | set[Square]
Gate = tuple[Square, ...]  # a line is stopped here only if all these squares are solid

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


class Box(NamedTuple):
    """The space of a creature, in squares."""

    x: int
    y: int
    side: int = 1
    z: int = 0

    @property
    def squares(self) -> list[Square]:
        if self.side == 1:
            return [(self.x, self.y)]
        return [(self.x + dx, self.y + dy) for dx in range(self.side) for dy in range(self.side)]

    def shifted(self, by: Square) -> "Box":
        return Box(self.x + by[0], self.y + by[1], self.side, self.z)

    def moved_to(self, square: Square) -> "Box":
        return Box(*square, self.side, self.z)

    def gaps(self, other: "Box") -> tuple[int, int, int]:
        """Squares to go along each axis, from the nearest of its squares to the nearest of the other's."""
        (x, y, side, z), (far_x, far_y, far_side, far_z) = self, other
        if side == far_side == 1:
            return abs(far_x - x), abs(far_y - y), abs(far_z - z)
        return (
            max(0, far_x - x - side + 1, x - far_x - far_side + 1),
            max(0, far_y - y - side + 1, y - far_y - far_side + 1),
            max(0, far_z - z - side + 1, z - far_z - far_side + 1),
        )

    def overlaps(self, other: "Box") -> bool:
        x, y, side, z = self
        return (
            x - other.side < other.x < x + side
            and y - other.side < other.y < y + side
            and z - other.side < other.z < z + side
        )


@lru_cache(maxsize=8192)
def feet_across(gaps: tuple[int, ...], diagonals: str = "5-10-5") -> int:
    longest, second, *_ = sorted(gaps, reverse=True)
    return 5 * (longest + {"5": 0, "10": second}.get(diagonals, second // 2))


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def line(start: Square, end: Square) -> list[Square]:
    """The squares entered in going straight from one to another."""
    x, y = start
    return [(x + dx, y + dy) for dx, dy in _line_from_origin(end[0] - x, end[1] - y)]


@lru_cache(maxsize=2048)
def _line_from_origin(dx: int, dy: int) -> tuple[Square, ...]:
    steps = max(abs(dx), abs(dy))

    def along(delta: int, step: int) -> int:
        return sign(delta) * ((2 * abs(delta) * step + steps) // (2 * steps))

    return tuple((along(dx, step), along(dy, step)) for step in range(1, steps + 1))


def corners(square: Square) -> tuple[Square, ...]:
    x, y = square
    return (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)


def _outward(length: int) -> range:
    """The rows or columns that lie between corner 0 and another, nearest first."""
    return range(length) if length >= 0 else range(-1, length - 1, -1)


@lru_cache(maxsize=8192)
def _gates_from_origin(dx: int, dy: int) -> tuple[Gate, ...]:
    if dx == 0:
        return tuple(((-1, y), (0, y)) for y in _outward(dy))
    if dy == 0:
        return tuple(((x, -1), (x, 0)) for x in _outward(dx))
    across, down = abs(dx), abs(dy)

    def square(x: int, y: int) -> Square:
        return x if dx > 0 else -x - 1, y if dy > 0 else -y - 1

    gates: list[Gate] = []
    x = y = 0
    while x < across:
        gates.append((square(x, y),))
        sooner = (x + 1) * down - (y + 1) * across
        if sooner == 0 and x + 1 < across:
            gates.append((square(x + 1, y), square(x, y + 1)))
        x, y = x + (sooner <= 0), y + (sooner >= 0)
    return tuple(gates)


def gates(start: Square, end: Square) -> Iterator[Gate]:
    """What a line between two corners passes, in order: through one square, or exactly between two."""
    x, y = start
    for gate in _gates_from_origin(end[0] - x, end[1] - y):
        yield tuple((x + dx, y + dy) for dx, dy in gate)


def pinched(corner: Square, solid: Solid) -> bool:
    """Two solid squares meet diagonally at this corner, so that nothing passes through it."""
    x, y = corner
    return ((x, y) in solid and (x - 1, y - 1) in solid) or ((x - 1, y) in solid and (x, y - 1) in solid)


def blocked(start: Square, end: Square, solid: Solid) -> bool:
    """A line that only touches a solid square's edge or corner gets by."""
    if not solid:
        return False
    x, y = start
    for gate in _gates_from_origin(end[0] - x, end[1] - y):
        (dx, dy), (other_dx, other_dy) = gate[0], gate[-1]
        if (x + dx, y + dy) in solid and (x + other_dx, y + other_dy) in solid:
            return True
    along_grid = start[0] == end[0] or start[1] == end[1]
    return along_grid and any(pinched(corner, solid) for corner in line(start, end)[:-1])


def aims(here: Box, there: Box) -> Iterator[tuple[Square, Square]]:
    """Each corner that an attacker may choose, with each of the target's squares."""
    for corner in dict.fromkeys(corner for square in here.squares for corner in corners(square)):
        for square in there.squares:
            yield corner, square


def in_view(here: Box, there: Box, solid: Solid) -> bool:
    """Whether any line from corner to corner joins two spaces."""
    return not solid or any(
        not (blocked(start, end, solid) or pinched(start, solid) or pinched(end, solid))
        for start, square in aims(here, there)
        for end in corners(square)
    )


@lru_cache(maxsize=8192)
def on_opposite_sides(one: Square, other: Square, middle: Box) -> bool:
    """Whether the line between two squares' centers crosses opposite borders of a box, corners included."""
    for axis in (0, 1):
        (near, near_side), (far, far_side) = sorted(
            (2 * each[axis] + 1, 2 * each[1 - axis] + 1) for each in (one, other)
        )
        low, side_low = 2 * middle[axis], 2 * middle[1 - axis]
        high, side_high = low + 2 * middle.side, side_low + 2 * middle.side
        run = far - near
        crossings = (near_side * run + (far_side - near_side) * (border - near) for border in (low, high))
        if near < low and far > high and all(side_low * run <= at <= side_high * run for at in crossings):
            return True
    return False


def away_from(pusher: Box, pushed: Box) -> Square:
    """The one of eight directions that leads straight back."""
    across, down, _ = pusher.gaps(pushed)
    dx = sign(pushed.x - pusher.x) if 2 * across > down else 0
    dy = sign(pushed.y - pusher.y) if 2 * down > across else 0
    return (dx, dy) if dx or dy else (1, 0)


@lru_cache(maxsize=512)
def around(box: Box, side: int, gap: int = 1) -> tuple[Square, ...]:
    """Where a creature so many squares wide can stand within a gap of the box, nearest first."""
    spots = [
        (x, y)
        for x in range(box.x - side - gap + 1, box.x + box.side + gap)
        for y in range(box.y - side - gap + 1, box.y + box.side + gap)
    ]
    return tuple(sorted(spots, key=lambda spot: math.hypot(*box.gaps(Box(spot[0], spot[1], side, box.z)))))
