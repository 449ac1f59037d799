"""The `roll` and `odds` commands. Output is plain text, so a label is never read as markup."""

import json
import random
import sys
from fractions import Fraction
from itertools import accumulate
from math import lcm

from roundkeeper.dice import DiceError, Expression, Odds, drawing_from, odds, parse, roll

MAX_TIMES = 1_000_000
MAX_THROWS_IN_ALL = 20_000_000

_MAX_ROWS = 60
_BAR_WIDTH = 30
_MAX_FRACTION_WIDTH = 21
_THIN_TAIL = Fraction(1, 10_000)


def print_rolls(expression: str, seed: int | None, times: int, as_json: bool) -> None:
    """Prints a line for each roll, or the totals as JSON."""
    dice = parse(expression)
    most = min(MAX_TIMES, int(MAX_THROWS_IN_ALL / max(dice.expected_throws, 1)))
    if not 1 <= times <= most:
        raise DiceError(f"--times must be from 1 to {most:,} for these dice, not {times:,}.")
    draw = drawing_from(random.Random(seed))
    rolls = (roll(dice, draw) for _ in range(times))
    if as_json:
        print(json.dumps({"expression": dice.text, "totals": [rolled.total for rolled in rolls]}))
        return
    for rolled in rolls:
        _print_plain(rolled.describe())


def print_odds(expression: str, as_json: bool) -> None:
    """Prints a histogram, or every exact chance as JSON."""
    dice = parse(expression)
    found = odds(dice)
    if not as_json:
        _print_plain("\n".join([_headline(dice, found), "", *_histogram(found), *_explosion_note(found)]))
        return
    report = {
        "expression": dice.text,
        "mean": float(found.mean),
        "exact_mean": _as_fraction(found.mean),
        "chances": {total: _as_fraction(chance) for total, chance in found.chances.items()},
        "depth": found.depth,
        "left_over": _as_fraction(found.left_over),
    }
    print(json.dumps(report))


def _print_plain(text: str) -> None:
    """A label may hold letters that the console's code page lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def _as_fraction(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"


def _headline(dice: Expression, found: Odds) -> str:
    mean = f"{float(found.mean):.4f}".rstrip("0").rstrip(".")
    return f"{dice.text}: totals from {min(found.chances)} to {max(found.chances)}, mean {mean}"


def _explosion_note(found: Odds) -> list[str]:
    if found.depth is None:
        return []
    return [
        "",
        f"Explosions are followed to a depth of {found.depth} added dice.",
        f"The chance left over, which no figure above counts, is {float(found.left_over):.2g}.",
    ]


def _histogram(found: Odds) -> list[str]:
    # Whole numbers add far faster than long fractions do.
    out_of = lcm(*{chance.denominator for chance in found.chances.values()})
    ways = {total: chance.numerator * (out_of // chance.denominator) for total, chance in found.chances.items()}
    groups = _row_groups(ways, open_ended=found.left_over > 0)
    chances = [Fraction(sum(ways[total] for total in group), out_of) for group in groups]
    at_least = list(accumulate(reversed(chances)))[::-1]
    exact = [_as_fraction(chance) for chance in chances]

    columns = [["Total", *(str(group[0]) if len(group) == 1 else f"{group[0]} to {group[-1]}" for group in groups)]]
    if max(map(len, exact)) <= _MAX_FRACTION_WIDTH:
        columns.append(["Exactly", *exact])
    columns += [["Chance", *map(_percent, chances)], ["At least", *map(_percent, at_least)]]
    widths = [max(map(len, column)) for column in columns]
    tallest = max(chances)
    bars = ["", *("#" * round(_BAR_WIDTH * chance / tallest) for chance in chances)]
    return [
        "  ".join([*map(str.rjust, cells, widths), bar]).rstrip() for *cells, bar in zip(*columns, bars, strict=True)
    ]


def _row_groups(ways: dict[int, int], open_ended: bool) -> list[list[int]]:
    """The totals of each row. When there are too many, each thin tail takes one row and the rest share evenly."""
    totals = list(ways)
    if len(totals) <= _MAX_ROWS and not open_ended:
        return [[total] for total in totals]
    thin = int(_THIN_TAIL * sum(ways.values()))
    start = sum(running <= thin for running in accumulate(ways.values()))
    stop = len(totals) - sum(running <= thin for running in accumulate(reversed(ways.values())))
    body = totals[start:stop]
    size = -(-len(body) // (_MAX_ROWS - 2))
    groups = [totals[:start], *(body[first : first + size] for first in range(0, len(body), size)), totals[stop:]]
    return [group for group in groups if group]


def _percent(chance: Fraction) -> str:
    """Never rounds the possible to impossible, or the likely to certain."""
    text = f"{float(chance):.2%}"
    if text == "0.00%":
        return "<0.01%"
    return ">99.99%" if text == "100.00%" and chance < 1 else text
