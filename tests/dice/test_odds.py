from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.dice import DiceError, odds, roll


class OutOfFacesError(Exception):
    pass


def by_rolling_every_way(text, most_throws=99):
    """The brute-force twin: rolls every sequence of faces. Also gives the chance of a longer sequence."""
    chances, unfinished = Counter(), Fraction(0)
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        unread = list(reversed(faces))

        def draw(sides, unread=unread):
            if not unread:
                raise OutOfFacesError(sides)
            return unread.pop()

        try:
            chances[roll(text, draw).total] += chance
        except OutOfFacesError as wanted:
            (sides,) = wanted.args
            if len(faces) == most_throws:
                unfinished += chance
            else:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(chances), unfinished


def test_two_dice_make_a_triangle():
    found = odds("2d6")
    assert list(found.chances.items()) == [(total, Fraction(6 - abs(total - 7), 36)) for total in range(2, 13)]
    assert (found.mean, found.depth, found.left_over) == (7, None, 0)
    assert [found.at_least(total) for total in (-5, 10, 13)] == [1, Fraction(1, 6), 0]


def test_an_ability_score_has_its_known_mean():
    assert odds("4d6kh3").mean == Fraction(15869, 1296)


def test_rerolling_until_no_match_is_exact():
    found = odds("1d6rr<3")
    assert (found.chances, found.left_over) == (dict.fromkeys([3, 4, 5, 6], Fraction(1, 4)), 0)


def test_exploding_dice_state_their_depth_and_the_chance_left_over():
    found = odds("1d6!")
    assert (found.depth, found.left_over) == (11, Fraction(1, 6**12))
    assert found.chances == {6 * n + last: Fraction(1, 6 ** (n + 1)) for n in range(12) for last in range(1, 6)}
    assert float(found.mean) == pytest.approx(4.2)


@pytest.mark.parametrize(
    "text",
    [
        *["7", "0d6kh1", "3d1", "5d4", "1d4-2d3", "-1d6/2", "1d4*1d4-1d3", "1d3*100+1d4", "12/(2*1d2-3)", "d%/10"],
        *["4d6kh3", "5d4kl2", "5d4dl1dh2", "3d6dl3", "2d6kh9", "3d4ro2dl1dh1", "3d4kh2min2", "2d4min9", "2d4max0"],
    ],
)
def test_odds_agree_with_rolling_every_way(text):
    assert odds(text).chances == by_rolling_every_way(text)[0]


FINITE_MODIFIERS = ["kh1", "kh2", "kl2", "dl1", "dh1", "k>1", "d=2", "ro1", "ro>2", "min2", "min5", "max2"]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.integers(1, 3), st.integers(1, 3), st.lists(st.sampled_from(FINITE_MODIFIERS), max_size=3))
def test_modifiers_in_any_order_agree_with_rolling_every_way(size, sides, modifiers):
    text = f"{size}d{sides}{''.join(modifiers)}"
    assert odds(text).chances == by_rolling_every_way(text)[0]


@pytest.mark.parametrize(
    "text", ["2d4!", "2d4!kh2", "2d4!kl2", "2d4!dl1", "2d4kh1!", "1d4ro1!", "1d4!ro1", "1d4min4!max3", "2d4rr1kh1"]
)
def test_open_ended_dice_agree_with_rolling_every_short_way(text):
    found = odds(text)
    short, unfinished = by_rolling_every_way(text, most_throws=10)
    assert unfinished < 0.001
    assert sum(found.chances.values()) + found.left_over == 1
    for total in short.keys() | found.chances.keys():
        assert 0 <= found.chances.get(total, 0) - short.get(total, 0) <= unfinished


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("100d6", lambda: 100 @ icepool.d6),
        ("24d6kh3", lambda: icepool.d6.highest(24, 3)),
        ("12d20kl6", lambda: icepool.d20.lowest(12, 6)),
        ("10d10dl2dh2", lambda: icepool.d10.middle(10, 6)),
        ("20d6ro<3", lambda: 20 @ icepool.d6.reroll([1, 2], depth=1)),
        ("9d8rr4kh5", lambda: icepool.Die([1, 2, 3, 5, 6, 7, 8]).highest(9, 5)),
    ],
)
def test_big_pools_agree_with_icepool(text, oracle):
    die = oracle()
    assert odds(text).chances == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@pytest.mark.parametrize(("text", "column"), [("1000d1000", 1), ("1+500d100kh250", 3), ("1d9999*1d9999", 7)])
def test_too_much_work_is_refused(text, column):
    with pytest.raises(DiceError, match=f"Column {column} .*more work than the limit"):
        odds(text)


def test_fractions_too_long_to_print_are_refused():
    with pytest.raises(DiceError, match="4,000 digits"):
        odds("1000d20000kh1")
