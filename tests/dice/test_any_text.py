import random

from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.dice import DiceError, drawing_from, odds, parse, roll

PIECES = [*"0123d%+-*/()[]!<>=xke –×", "1d4", "2d3", "kh", "dl", "rr", "ro", "min", "ma", "[fire]", "99999999999"]
MODIFIERS = ["kh2", "kl", "dh1", "dl2", "k>2", "d<2", "ro1", "rr<3", "rr4", "!", "e1", "min2", "max0", "max3", "[acid]"]

pools = st.builds(
    "{}d{}{}".format,
    st.integers(0, 2),
    st.integers(1, 4),
    st.lists(st.sampled_from(MODIFIERS), max_size=2).map("".join),
)
formulas = st.recursive(
    pools | st.integers(-3, 5).map(str),
    lambda inner: st.builds("({}{}{})".format, inner, st.sampled_from("+-*/"), inner),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=500, database=None)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | formulas)
def test_any_text_gives_a_result_or_a_dice_error(text):
    try:
        expression = parse(text)
        found = odds(expression)
    except DiceError as error:
        assert str(error).startswith("Column ") and str(error).isprintable()
        return
    result = roll(expression, drawing_from(random.Random(0)))
    assert result.total in found.chances
    assert result.describe().endswith(f" = {result.total}")
    assert sum(found.chances.values()) + found.left_over == 1
    assert parse(expression.text).text == expression.text
