"""Each clever piece of geometry against a slow and obvious twin."""

import itertools
import random
from fractions import Fraction

import pytest

from roundkeeper.systems.pathfinder.model.geometry import (
    DIRECTIONS,
    Box,
    blocked,
    feet_across,
    in_view,
    line,
    on_opposite_sides,
)
from roundkeeper.systems.pathfinder.rules.space.lanes import lane
from roundkeeper.systems.pathfinder.rules.space.paths import Walker


def grid(low, high):
    return list(itertools.product(range(low, high), repeat=2))


def points(start, end):
    """Fine enough to hit every corner on the line, and to fall inside every square that it crosses."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = 2 * max(1, abs(dx)) * max(1, abs(dy))
    return [(start[0] + Fraction(dx * n, steps), start[1] + Fraction(dy * n, steps)) for n in range(1, steps)]


def touching(point):
    xs, ys = ([int(value) - 1, int(value)] if value % 1 == 0 else [value // 1] for value in point)
    return list(itertools.product(xs, ys))


def is_sealed(point, solid):
    """Inside a square, on the edge between two, or on a corner where two meet diagonally."""
    near = [square in solid for square in touching(point)]
    return all(near) if len(near) < 4 else (near[0] and near[3]) or (near[1] and near[2])


def test_a_line_is_blocked_exactly_when_a_point_of_it_is_sealed():
    chance, corners = random.Random(1), grid(-3, 4)
    for _ in range(1500):
        solid = set(chance.sample(corners, 6))
        start, end = chance.sample(corners, 2)
        assert blocked(start, end, solid) == any(is_sealed(point, solid) for point in points(start, end))


def test_line_of_effect_is_the_same_both_ways():
    chance = random.Random(2)
    for _ in range(200):
        one, other, *solid = chance.sample(grid(0, 6), 14)
        assert in_view(Box(*one), Box(*other), set(solid)) == in_view(Box(*other), Box(*one), set(solid))


def test_distance_is_what_walking_there_costs():
    for end in grid(-7, 8):
        path = [(0, 0), *line((0, 0), end)]
        diagonals = sum(one[0] != other[0] and one[1] != other[1] for one, other in itertools.pairwise(path))
        walked = 5 * (len(path) - 1) + 5 * (diagonals // 2)
        assert path[-1] == end
        assert feet_across(Box(0, 0).gaps(Box(*end))) == walked


def test_the_gap_between_two_spaces_is_that_of_their_nearest_squares():
    for side, other_side, at in itertools.product((1, 2, 3), (1, 2, 4), grid(-5, 6)):
        one, other = Box(0, 0, side), Box(*at, other_side)
        pairs = itertools.product(one.squares, other.squares)
        assert feet_across(one.gaps(other)) == min(feet_across((abs(a[0] - b[0]), abs(a[1] - b[1]))) for a, b in pairs)


def meets(start, end, one, other):
    """Whether two segments, which do not lie along one line, share a point."""

    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return turn(start, end, one) * turn(start, end, other) <= 0 and turn(one, other, start) * turn(one, other, end) <= 0


@pytest.mark.parametrize("side", [1, 2, 3])
def test_flanking_is_a_line_through_two_opposite_borders(side):
    middle = Box(0, 0, side)
    a, b, c, d = (0, 0), (side, 0), (side, side), (0, side)
    around = [square for square in grid(-2, side + 2) if square not in middle.squares]
    for one, other in itertools.combinations(around, 2):
        ends = [(x + 0.5, y + 0.5) for x, y in (one, other)]
        crosses = (meets(*ends, a, b) and meets(*ends, d, c)) or (meets(*ends, a, d) and meets(*ends, b, c))
        assert on_opposite_sides(one, other, middle) == crosses


@pytest.mark.parametrize("side", [1, 2])
def test_the_lane_of_a_charge_is_all_that_the_space_sweeps_over(side):
    here = Box(0, 0, side)
    for end in grid(-4, 5):
        swept = {
            (x, y)
            for left, top in points((0, 0), end)
            for x in range(left // 1, -(-(left + side) // 1))
            for y in range(top // 1, -(-(top + side) // 1))
        }
        if end[0] and end[1]:
            assert lane(here, here.moved_to(end)) == swept - set(here.squares)
        else:  # a lane along the grid is no wider than the path itself
            assert lane(here, here.moved_to(end)) <= swept


def cheapest(walker, most):
    """The least cost of every square, by trying every step until nothing improves."""
    best, fresh = {}, [walker.start]
    while fresh:
        last = fresh.pop(0)
        for direction in DIRECTIONS:
            stride = walker.stride(last, last.box.shifted(direction))
            key = stride.box[:2], stride.diagonals % 2
            if not stride.obstacle and stride.feet < best.get(key, most + 1):
                best[key] = stride.feet
                fresh.append(stride)
    return {square: min(best.get((square, odd), most) for odd in (0, 1)) for square, _ in best}


@pytest.mark.parametrize("seed", range(3))
def test_the_route_found_is_the_cheapest_there_is(game, seed):
    squares = random.Random(seed).sample([each for each in grid(-3, 4) if each != (0, 0)], 20)
    spelled = [f"{x},{y}" for x, y in squares]
    game.add("ann", "guard", "at 0,0").play(f"wall {' '.join(spelled[:8])}\nterrain difficult {' '.join(spelled[8:])}")
    fight = game.campaign.state
    walker = Walker(fight, fight.creatures["ann"], Box(0, 0))
    costs = cheapest(walker, 60)
    for goal in set(grid(-3, 4)) - {(0, 0)}:
        route = walker.route_to(goal, 60)
        assert (route and walker.along(route)[-1].feet) == costs.get(goal)
