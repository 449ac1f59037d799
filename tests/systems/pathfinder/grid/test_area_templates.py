"""The counts of squares are those of the Core Rulebook's templates."""

import pytest

from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.space.areas import covered
from roundkeeper.systems.pathfinder.state.fight import Fight


@pytest.mark.parametrize(
    ("shape", "feet", "aim", "squares"),
    [
        ("burst", 5, (9, 9), 4),
        ("burst", 10, (9, 9), 12),
        ("spread", 20, (9, 9), 44),
        ("cone", 15, (5, 5), 6),
        ("cone", 30, (5, 5), 24),
        ("cone", 30, (5, 0), 28),
        ("line", 30, (5, 0), 6),
        ("line", 30, (5, 5), 4),
        ("cube", 10, (5, 5), 4),
    ],
)
def test_an_area_has_the_squares_of_its_template(shape, feet, aim, squares):
    assert len(covered(Fight(), shape, feet, Box(0, 0), aim)) == squares


def test_a_spread_turns_a_corner_that_stops_a_burst():
    fight = Fight(terrain={"wall": frozenset({(1, y) for y in range(-9, 1)})})
    assert (2, 0) in covered(fight, "spread", 30, Box(0, 0), (0, 0))
    assert (2, 0) not in covered(fight, "burst", 30, Box(0, 0), (0, 0))
