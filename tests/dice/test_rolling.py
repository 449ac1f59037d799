import random
from collections import Counter

import pytest

from roundkeeper.dice import DiceError, drawing_from, parse, roll


def rolled(text, *faces):
    waiting = list(faces)
    result = roll(text, lambda sides: waiting.pop(0))
    assert waiting == []
    return result


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        ("5", [], "5 = 5"),
        ("0d6+1", [], "0d6 () + 1 = 1"),
        ("d%", [100], "1d% (100) = 100"),
        ("1d8+2+2d6[fire]", [5, 1, 6], "1d8 (5) + 2 + 2d6 (1, 6) [fire] = 14"),
        ("2+1d4*3", [2], "2 + 1d4 (2) * 3 = 8"),
        ("10-1d4-1", [2], "10 - 1d4 (2) - 1 = 7"),
        ("(1d6+2)/2", [5], "(1d6 (5) + 2) / 2 = 3"),
        ("-1d6/2", [5], "-1d6 (5) / 2 = -3"),
        ("4d6kh3+2", [6, 4, 3, 1], "4d6kh3 (6, 4, 3, ~1~) + 2 = 15"),
        ("2d20kl1", [17, 4], "2d20kl1 (~17~, 4) = 4"),
        ("2d20kh1", [9, 9], "2d20kh1 (9, ~9~) = 9"),
        ("2d6kh5", [2, 3], "2d6kh5 (2, 3) = 5"),
        ("2d6dl5", [2, 3], "2d6dl5 (~2~, ~3~) = 0"),
        ("4d6dl1dh1", [3, 6, 1, 4], "4d6dl1dh1 (3, ~6~, ~1~, 4) = 7"),
        ("3d6k>4", [4, 5, 6], "3d6k>4 (~4~, 5, 6) = 11"),
        ("3d6d<=4", [4, 5, 6], "3d6d<=4 (~4~, 5, 6) = 11"),
        ("2d6r<3", [2, 3, 1], "2d6ro<3 (~2~, 3, 1) = 4"),
        ("1d6rr1rr2", [1, 2, 1, 5], "1d6rr1rr2 (~1~, ~2~, ~1~, 5) = 5"),
        ("2d6!", [6, 2, 6, 1], "2d6! (6!, 2, 6!, 1) = 15"),
        ("1d6e>4", [5, 4], "1d6e>4 (5!, 4) = 9"),
        ("2d6!kh2", [6, 2, 5], "2d6!kh2 (6!, ~2~, 5) = 11"),
        ("2d6kl1!", [6, 2], "2d6kl1! (~6~, 2) = 2"),
        ("3d6mi2ma5", [1, 3, 6], "3d6min2max5 (1->2, 3, 6->5) = 10"),
    ],
)
def test_a_roll_shows_every_face_and_the_total(text, faces, line):
    assert rolled(text, *faces).describe() == line


def test_a_roll_keeps_its_dropped_and_rerolled_dice():
    dice = rolled("2d20ro1kh1+1d4", 1, 12, 7, 3).dice
    assert [(die.sides, die.face, die.kept) for die in dice] == [
        (20, 1, False),
        (20, 12, True),
        (20, 7, False),
        (4, 3, True),
    ]


def test_dice_are_drawn_from_left_to_right_and_only_once():
    asked = []
    result = roll(parse("1d4*(2d6kh1-d%)"), lambda sides: asked.append(sides) or 1)
    assert result.describe() == "1d4 (1) * (2d6kh1 (1, ~1~) - 1d% (1)) = 0"
    assert asked == [4, 6, 6, 100]


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_the_die_lacks_is_refused(face):
    with pytest.raises(DiceError, match=f"d6 cannot show {face}"):
        rolled("1d6", face)


def test_a_draw_stuck_on_an_exploding_face_is_stopped():
    with pytest.raises(DiceError, match="still rolling"):
        roll("1d6!", lambda sides: sides)


def test_a_seed_gives_the_same_dice_everywhere():
    assert roll("4d20", drawing_from(random.Random(1))).faces == (3, 17, 16, 6)


def test_generated_dice_are_fair():
    draw = drawing_from(random.Random(2))
    counts = Counter(draw(6) for _ in range(12_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < count < 2150 for count in counts.values())


def test_dice_roll_without_a_draw():
    assert roll("3d1+2").total == 5


def test_the_longest_expression_rolls():
    assert roll("1*" * 248 + "1d1").describe().endswith("1d1 (1) = 1")
