import pytest

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.questions import Answer, Question


def asked(dice="", options=()):
    return Question("key", "mira", "Mira: a roll", options, dice)


@pytest.mark.parametrize(
    ("dice", "reply", "answer"),
    [
        ("1d20", " 17 ", Answer(faces=(17,))),
        ("1d20", "Total 25", Answer(total=25)),
        ("1d20", "=−1", Answer(total=-1)),
        ("1d20", "roll", Answer()),
        ("1d10", "0", Answer(faces=(10,))),
        ("2d6+1d8+3", "1, 6 + 8", Answer(faces=(1, 6, 8))),
        ("2d6+3", "9", Answer(sum=9)),
        ("4d6kh3", "1 2 3 4", Answer(faces=(1, 2, 3, 4))),
        ("", "23", Answer(total=23)),
    ],
)
def test_a_roll_is_given_as_faces_a_sum_or_a_total(dice, reply, answer):
    assert asked(dice).read(reply) == answer


@pytest.mark.parametrize(
    ("reply", "face"),
    [("73", 73), ("70 3", 73), ("7 3", 73), ("00 7", 7), ("10 0", 10), ("7 10", 70), ("00 0", 100), ("00", 100)],
)
def test_percentile_dice_are_one_number_or_two_d10s(reply, face):
    assert asked("1d100").read(reply) == Answer(faces=(face,))


@pytest.mark.parametrize(
    ("dice", "reply", "message"),
    [
        ("1d20", "0", "A d20 cannot show 0"),
        ("1d20", "3 4", "1d20 takes 1 face."),
        ("1d20", "nice", "Give what the 1d20 shows"),
        ("2d6", "13", "their sum from 2 to 12"),
        ("4d6kh3", "14", 'takes 4 faces, or "total N"'),
        ("1d100", "75 3", "the tens die and then the ones die"),
        ("", "damge orc 5", "Give the total"),
        ("", "roll", "Give the total"),
    ],
)
def test_what_the_dice_cannot_show_is_refused(dice, reply, message):
    with pytest.raises(Refused, match=message):
        asked(dice).read(reply)


@pytest.mark.parametrize(("reply", "choice"), [("Y", "yes"), ("no", "no"), ("with s", "with Sting")])
def test_a_choice_is_made_by_its_first_letters_in_any_case(reply, choice):
    assert asked(options=("yes", "no", "nobody", "with Sting")).read(reply) == Answer(choice=choice)


def test_letters_that_fit_two_choices_make_neither():
    with pytest.raises(Refused, match="Answer one of: no, nobody"):
        asked(options=("no", "nobody")).read("n")
