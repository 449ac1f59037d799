import io
import json
import sys

import pytest

from roundkeeper.cli.dice import print_odds, print_rolls
from roundkeeper.dice import DiceError


def test_seeded_rolls_print_a_line_each(capsys):
    print_rolls("1d20+5", seed=1, times=2, as_json=False)
    assert capsys.readouterr().out == "1d20 (3) + 5 = 8\n1d20 (17) + 5 = 22\n"


def test_json_rolls_give_the_same_totals(capsys):
    print_rolls("1d20+5", seed=1, times=2, as_json=True)
    assert json.loads(capsys.readouterr().out)["totals"] == [8, 22]


@pytest.mark.parametrize(
    ("text", "times", "most"), [("1d6", 0, "1,000,000"), ("1d6", 1_000_001, "1,000,000"), ("1000d6", 20_001, "20,000")]
)
def test_times_has_a_stated_limit(text, times, most):
    with pytest.raises(DiceError, match=f"from 1 to {most} "):
        print_rolls(text, seed=1, times=times, as_json=True)


def test_a_label_is_never_read_as_markup(capsys):
    print_rolls("1d1[/bold][red]", seed=1, times=1, as_json=False)
    assert capsys.readouterr().out == "1d1 (1) [/bold] [red] = 1\n"


def test_a_narrow_code_page_prints_what_it_can(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp437")
    monkeypatch.setattr(sys, "stdout", console)
    print_odds("1d2[feu é 火]", as_json=False)
    console.seek(0)
    assert console.readline() == "1d2[feu é ?]: totals from 1 to 2, mean 1.5\n"


def test_json_odds_are_exact_fractions(capsys):
    print_odds("2d2", as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert (report["mean"], report["chances"]) == (3.0, {"2": "1/4", "3": "1/2", "4": "1/4"})


def test_the_histogram_gives_exact_and_at_least_chances(capsys):
    print_odds("2d2", as_json=False)
    assert capsys.readouterr().out.splitlines() == [
        "2d2: totals from 2 to 4, mean 3",
        "",
        "Total  Exactly  Chance  At least",
        "    2      1/4  25.00%   100.00%  ###############",
        "    3      1/2  50.00%    75.00%  ##############################",
        "    4      1/4  25.00%    25.00%  ###############",
    ]


def test_very_many_totals_share_rows(capsys):
    print_odds("100d6", as_json=False)
    rows = capsys.readouterr().out.splitlines()[3:]
    assert len(rows) <= 60
    assert rows[0].split()[:2] == ["100", "to"]
    assert rows[-1].split()[1:3] == ["to", "600"]


def test_exploding_odds_state_their_depth_and_the_chance_left_over(capsys):
    print_odds("1d6!", as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert (report["depth"], report["left_over"]) == (11, f"1/{6**12}")
    print_odds("1d6!", as_json=False)
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "Explosions are followed to a depth of 11 added dice.",
        "The chance left over, which no figure above counts, is 4.6e-10.",
    ]


def test_the_thin_tail_of_exploding_dice_takes_one_row(capsys):
    print_odds("1d6!", as_json=False)
    assert capsys.readouterr().out.splitlines()[-4].split()[:3] == ["33", "to", "71"]
