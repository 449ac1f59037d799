"""Thin walls, which lie along grid lines.

An edge is one side of a square. It is named by its middle, with both coordinates doubled: the edge between the squares
12,7 and 13,7 is 26,15.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.geometry import Box, Solid, Square, blocked, corners, pinched, sign

Edge = tuple[int, int]
Point = tuple[int, int, int]  # across and down in parts of a square, and never on a grid line; then feet up
Line = tuple[Square, Square]  # from corner to corner

CEILING = 1_000_000  # the height of a wall that nothing gets over
_PARTS = 1000


def between(one: Square, other: Square) -> Edge:
    return one[0] + other[0] + 1, one[1] + other[1] + 1


def ends_of(edge: Edge) -> Line:
    x, y = edge
    return (x // 2, y // 2), ((x + 1) // 2, (y + 1) // 2)


def sides_of(edge: Edge) -> tuple[Square, Square]:
    x, y = edge
    return ((x - 1) // 2, (y - 1) // 2), (x // 2, y // 2)


def edges_of(square: Square) -> tuple[Edge, ...]:
    x, y = 2 * square[0] + 1, 2 * square[1] + 1
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def outline(squares: Iterable[Square]) -> set[Edge]:
    found: set[Edge] = set()
    for square in squares:
        found.symmetric_difference_update(edges_of(square))
    return found


def inner_edges(box: Box) -> set[Edge]:
    return {edge for square in box.squares for edge in edges_of(square)} - outline(box.squares)


def run_between(start: Square, end: Square, bulge: int = 1) -> list[Edge]:
    """In order. A slanting run is a staircase; `bulge`, as `side_of` gives it, is the side that its steps stand on."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    edges = []
    while (x, y) != end:
        sooner = (2 * abs(x - start[0]) + 1) * abs(dy) - (2 * abs(y - start[1]) + 1) * abs(dx)
        goes_across = sooner < 0 or (sooner == 0 and sign(-dx * dy) == bulge)
        onward = (x + sign(dx), y) if goes_across else (x, y + sign(dy))
        edges.append((x + onward[0], y + onward[1]))
        x, y = onward
    return edges


def side_of(start: Square, end: Square, box: Box) -> int:
    """1 or -1 for the side of a line on which a space's middle lies, and 0 if it is on it."""
    x, y = 2 * (box.x - start[0]) + box.side, 2 * (box.y - start[1]) + box.side
    return sign((end[0] - start[0]) * y - (end[1] - start[1]) * x)


def middle_of(square: Square, z: int = 0) -> Point:
    return square[0] * _PARTS + _PARTS // 2, square[1] * _PARTS + _PARTS // 2, 5 * z


def just_inside(square: Square, corner: Square, z: int = 0) -> Point:
    """So that a corner on a wall belongs to one side of it."""
    x, y = (corner[axis] * _PARTS + (1 if corner[axis] == square[axis] else -1) for axis in (0, 1))
    return x, y, 5 * z


def _ways(start: Square, end: Square) -> tuple[tuple[Edge, ...], ...]:
    """The edges on each way to a neighbouring square: there are two ways round a corner."""
    if start[0] == end[0] or start[1] == end[1]:
        return ((between(start, end),),) if start != end else ()
    return tuple((between(start, by), between(by, end)) for by in ((start[0], end[1]), (end[0], start[1])))


class Screen(NamedTuple):
    """All the thin walls that stop one kind of thing."""

    tops: dict[Edge, int]  # in feet
    roofs: tuple[tuple[frozenset[Square], int], ...] = ()  # the floor of each cage, and its height

    def is_up(self, edge: Edge, feet: float = 0) -> bool:
        return self.tops.get(edge, 0) > feet

    def _parts_by_a_roof(self, one: Square, one_feet: int, other: Square, other_feet: int) -> bool:
        return any(
            (one in floor and one_feet < top) != (other in floor and other_feet < top) for floor, top in self.roofs
        )

    def stops(self, start: Point, end: Point) -> bool:
        """A line that only touches the end of a wall gets by."""
        here, there = ((point[0] // _PARTS, point[1] // _PARTS) for point in (start, end))
        if self.roofs and self._parts_by_a_roof(here, start[2], there, end[2]):
            return True
        heading = sign(end[0] - start[0]), sign(end[1] - start[1])
        for axis, other in ((0, 1), (1, 0)):
            run = end[axis] - start[axis]
            for line in range(min(here[axis], there[axis]) + 1, max(here[axis], there[axis]) + 1):
                gone = line * _PARTS - start[axis]
                row, rest = divmod(start[other] * run + (end[other] - start[other]) * gone, run * _PARTS)
                feet = start[2] + (end[2] - start[2]) * gone / run
                if rest:
                    if self.is_up((2 * row + 1, 2 * line) if axis else (2 * line, 2 * row + 1), feet):
                        return True
                elif not axis:
                    before = line - (heading[0] > 0), row - (heading[1] > 0)
                    ways = _ways(before, (before[0] + heading[0], before[1] + heading[1]))
                    if all(any(self.is_up(edge, feet) for edge in way) for way in ways):
                        return True
        return False

    def _lines(self, here: Box, there: Box, solid: Solid) -> Iterator[Iterator[bool]]:
        """For each corner that an attacker may choose, and each square of the target: whether its lines are clear."""

        def are_clear(mine: Square, start: Square, theirs: Square) -> Iterator[bool]:
            for end in corners(theirs):
                is_solid = solid and (blocked(start, end, solid) or pinched(start, solid) or pinched(end, solid))
                yield not (is_solid or self.stops(just_inside(mine, start, here.z), just_inside(theirs, end, there.z)))

        for mine in here.squares:
            for start in corners(mine):
                for theirs in there.squares:
                    yield are_clear(mine, start, theirs)

    def lets_through(self, here: Box, there: Box, solid: Solid = frozenset()) -> bool:
        """Whether any line from corner to corner passes both these walls and the solid squares."""
        return any(map(any, self._lines(here, there, solid)))

    def shelters(self, here: Box, there: Box, toe_to_toe: bool = False) -> bool:
        """Whether it gives cover. Between neighbours, every line must be clear."""
        if not toe_to_toe:
            return not any(map(all, self._lines(here, there, frozenset())))
        pairs = ((Box(*mine, 1, here.z), Box(*theirs, 1, there.z)) for mine in here.squares for theirs in there.squares)
        return not any(all(map(all, self._lines(*pair, frozenset()))) for pair in pairs)

    def cuts(self, box: Box) -> bool:
        return box.side > 1 and any(self.is_up(edge, 5 * box.z) for edge in inner_edges(box))

    def is_crossed(self, here: Box, there: Box) -> bool:
        """By a step that takes a creature into it. One who is astride it has been through already."""
        if self.cuts(here):
            return False
        moves = zip(here.squares, there.squares, strict=False)
        return self.cuts(there) or any(self.stops(middle_of(a, here.z), middle_of(b, there.z)) for a, b in moves)

    def bars(self, here: Box, there: Box) -> bool:
        """A step to the next square. Nobody cuts a wall's corner, and the big squeeze straight through a doorway."""
        feet, moves = 5 * min(here.z, there.z), list(zip(here.squares, there.squares, strict=True))
        if self.roofs and any(self._parts_by_a_roof(a, 5 * here.z, b, 5 * there.z) for a, b in moves):
            return True
        stopped = [a for a, b in moves if any(self.is_up(edge, feet) for way in _ways(a, b) for edge in way)]
        if not stopped:
            return self.cuts(there) and not self.is_doorway(there)
        if here.side == 1 or (here.x != there.x and here.y != there.y):
            return True
        return not all(self.is_doorway(box) for box in (here, there) if self.cuts(box)) or not (
            self.cuts(here) or self.cuts(there)
        )

    def is_doorway(self, box: Box) -> bool:
        """One straight wall runs through the space, with a gap that is too narrow for it, but half as wide at least."""
        inside = [edge for edge in inner_edges(box) if self.is_up(edge, 5 * box.z)]
        for axis in (0, 1):
            if len(lines := {edge[axis] for edge in inside}) == 1 and (line := lines.pop()) % 2 == 0:
                first = box[1 - axis]
                rows = range(first - box.side, first + 2 * box.side)
                edges = ((2 * row + 1, line) if axis else (line, 2 * row + 1) for row in rows)
                wall = "".join("#" if self.is_up(edge, 5 * box.z) else "." for edge in edges)
                is_wide_enough = "." * ((box.side + 1) // 2) in wall[box.side : 2 * box.side]
                return is_wide_enough and "." * box.side not in wall[1:-1]
        return False
