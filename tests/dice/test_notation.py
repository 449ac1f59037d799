import doctest
import importlib
import subprocess
import sys

import pytest

from roundkeeper.dice import DiceError, parse


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("d20", "1d20"),
        ("D%", "1d%"),
        (" 2 D 6 – 1 ", "2d6-1"),
        ("1d8\N{NO-BREAK SPACE}−\t2", "1d8-2"),
        ("2d4 × 10", "2d4*10"),
        ("(2d4+1) x 10", "(2d4+1)*10"),
        ("+3", "3"),
        ("4d6K3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("2d6r<=2", "2d6ro<=2"),
        ("1d6e", "1d6!"),
        ("1d6!>4", "1d6e>4"),
        ("1d6!e=1", "1d6e6e1"),
        ("3d6mi2ma5", "3d6min2max5"),
        ("1d6 [ Cold  Iron ] + 2", "1d6[Cold Iron]+2"),
    ],
)
def test_spellings_are_normalised(written, normal):
    assert parse(written).text == normal
    assert parse(normal).text == normal


def test_pools_are_the_dice_first_thrown_from_left_to_right():
    assert parse("4d6!kh3 - (d% + 2d8) * 3").pools == ((4, 6), (1, 100), (2, 8))


@pytest.mark.parametrize(
    ("text", "constant"),
    [("2d6+3", 3), ("1d4-1", -1), ("5", 5), ("d%", 0), ("1d8+2+1d6[fire]-(4-1)", -1), ("-2+1d4", -2)],
)
def test_added_plain_dice_have_a_constant(text, constant):
    assert parse(text).constant == constant


@pytest.mark.parametrize("text", ["4d6kh3", "1d6-1d4", "-1d6", "1d6*2", "2*3", "1d6/2+1", "1d6!", "5-(1+1d4)"])
def test_anything_else_has_no_constant(text):
    assert parse(text).constant is None


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "expected a number or dice"),
        ("2d", 3, "number of sides"),
        ("1d6+", 5, "found nothing"),
        ("1d6 2", 5, "found '2'"),
        ("1d٦", 3, "number of sides"),
        ("2*(1d6", 7, "bracket at column 3"),
        ("1d6[fire", 4, "no closing"),
        ("1d6[a\x1b]", 6, "unprintable"),
        ("1d0", 3, "at least 1 side"),
        ("1d6r", 5, "faces to match"),
        ("4d6d1", 4, "dl to drop the lowest"),
        ("1d6!!", 4, "compound"),
        ("1d6!kh1!", 8, "explode already"),
        ("1d1!", 4, "never stop"),
        ("1d6rr<7", 4, "never stop"),
        ("1d6e>0", 4, "never stop"),
        ("1d2rr1rr2", 4, "never stop"),
        ("1d6e<4e>=3", 4, "never stop"),
        ("1/0", 2, "divide by zero"),
        ("1d6/(1d3-2)", 4, "divide by zero"),
        ("6/(1d2/2)", 2, "divide by zero"),
        ("6/1d6k>3", 2, "divide by zero"),
        ("6/1d6dl1", 2, "divide by zero"),
        ("6/(1d6!-50)", 2, "divide by zero"),
        ("1001d6", 1, "limit is 1,000"),
        ("600d6+600d6", 7, "1,200 dice"),
        ("1d1000001", 3, "limit of 1,000,000"),
        ("1000d100e>1", 1, "100,000 throws"),
        ("1+1000000001", 3, "limit of 1,000,000,000"),
        ("1000000000*1000000000", 11, "total could pass"),
        ("9d6" + "dl1" * 11, 34, "limit of 10"),
        ("(" * 21 + "1" + ")" * 21, 22, "limit of 20"),
        ("-" * 400 + "1", 22, "limit of 20"),
        ("1+" * 250 + "1", 501, "500 characters"),
    ],
)
def test_a_refusal_names_the_column_and_the_cause(text, column, cause):
    with pytest.raises(DiceError, match=f"^Column {column} .*{cause}"):
        parse(text)


@pytest.mark.parametrize("text", ["6/(2*1d2-3)", "6/(1d6rr1-1)", "6/(1d6min2-1)", "6/-1d4", "6/1d6!", "1d6ro<7"])
def test_dice_that_only_look_dangerous_are_accepted(text):
    assert parse(text).text == text


def test_x_after_dice_is_refused_with_both_meanings():
    with pytest.raises(DiceError, match=r"Column 4 .*1d6\*2 to multiply.*1d6e2 to explode"):
        parse("1d6x2")


def test_a_bare_comparison_is_refused_with_both_meanings():
    with pytest.raises(DiceError, match=r"Column 5 .*count the dice that show >4.*compare the total with 4"):
        parse("10d6>4")


@pytest.mark.parametrize("module", ["notation", "rolling", "odds"])
def test_docstring_examples_run(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"roundkeeper.dice.{module}"))
    assert attempted and not failed


def test_dice_import_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import roundkeeper.dice;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["roundkeeper"]
