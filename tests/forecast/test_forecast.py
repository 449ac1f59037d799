import dataclasses
import json
from fractions import Fraction
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.fights import Matchup
from roundkeeper.forecast.report import Tally, chance
from roundkeeper.forecast.sweeps import matchups_at
from roundkeeper.forecast.workers import local_workers, play_here

CREATURES = Path(__file__).parent.parent / "creatures"
DUELLIST = """
    Glass Duellist CR 1
    N Medium construct
    Init +0; Senses Perception +0
    DEFENSE
    AC 15, touch 10, flat-footed 15 (+5 natural)
    hp 1 (1d10)
    Fort +0, Ref +0, Will +0
    OFFENSE
    Speed 30 ft.
    Melee slam +2 (1d4)
    STATISTICS
    Str 10, Dex 10, Con —, Int 10, Wis 10, Cha 10
    Base Atk +1; CMB +1; CMD 11
"""


def report_of(game, fights):
    matchup = Matchup.at(game.campaign, 1)
    tally = Tally(matchup)
    for outcome in play_here(matchup, fights):
        tally.add(outcome)
    return tally.report()


def mirrored(game):
    for side, front, back in (("party", 2, 0), ("foes", 9, 11)):
        game.add(f"{side}-guard", "guard", f"side {side} at {front},0")
        game.add(f"{side}-ogre", "ogre", f"side {side} at {back if side == 'party' else back - 1},2")
    return game.play("terrain difficult 5,1 6,1")


def forecast(tmp_path, script, *options):
    (tmp_path / "fight.rk").write_text(script, encoding="utf-8")
    return CliRunner().invoke(app, ["forecast", str(tmp_path / "fight.rk"), "--seed", "3", *options])


def test_a_simple_duel_agrees_with_its_exact_answer(game):
    game.add("a", DUELLIST, "side party").add("b", DUELLIST, "side foes").start()
    hit = Fraction(8, 20)  # 13 or more, and any hit ends it

    report = report_of(game, 400)

    party = report.sides[0]
    assert party.win.low < hit / (1 - (1 - hit) ** 2) < party.win.high
    assert report.rounds == pytest.approx(1 / (1 - (1 - hit) ** 2), abs=0.1)
    assert party.death.share == party.wipe_out.share == report.wins["foes"]


def test_a_mirrored_skirmish_comes_out_even(game):
    win = report_of(mirrored(game), 40).sides[0].win

    assert win.low < 0.5 < win.high


def test_one_worker_and_two_play_the_same_fights(game):
    matchup = Matchup.at(mirrored(game).campaign, 1)

    with local_workers(2) as play:
        assert list(play(matchup, 12)) == list(play_here(matchup, 12))


def test_a_sample_is_the_fight_that_was_counted(game):
    matchup = Matchup.at(mirrored(game).campaign, 1)

    rounds = [line.text for line in matchup.log(4) if line.text.startswith("Round")]

    assert rounds[-1] == f"Round {matchup.outcome(4).rounds}"


def test_a_forecast_leaves_the_table_and_its_real_dice_alone(game):
    before = mirrored(game).play("dice d20 20 20").campaign.state.fork()

    matchup = Matchup.at(game.campaign, 1, ["damage party-guard 5"])
    matchup.outcome(1)

    assert game.campaign.state == before
    assert matchup.state.dice == {}
    assert matchup.state.creatures["party-guard"].hp == 15


def test_a_fight_that_cannot_end_is_cut_off_and_counted_apart(game):
    report = report_of(game.play("add a ac 10 hp 5 side party\nadd b ac 10 hp 5 side foes"), 2)

    assert (report.cut_off, report.rounds, report.wins) == (2, None, {"party": 0, "foes": 0})
    assert "on paper" in report.ignored["A"][0]


def test_an_interval_is_wilsons():
    half, none = chance(50, 100), chance(0, 100)

    assert (half.low, half.high, none.low, none.high) == pytest.approx((0.4038, 0.5962, 0, 0.037), abs=1e-4)


@pytest.mark.parametrize(
    ("supposing", "cause"),
    [
        (["damage nobody 3"], 'Supposing "damage nobody 3"'),
        (["undo"], "own commands"),
        (["damage party-guard {1..99}"], "1 to 12 values"),
        (["damage party-guard {1,2}", "heal party-guard {3,4}"], "one thing at a time"),
        (["remove foes"], "each of two sides"),
    ],
)
def test_a_bad_supposition_is_refused_with_its_cause(game, supposing, cause):
    with pytest.raises(Refused, match=cause):
        matchups_at(mirrored(game).campaign, 1, supposing)


def test_the_terminal_reports_as_json_and_in_words(tmp_path):
    script = f'add "{(CREATURES / "guard.txt").as_posix()}" as a side party\nadd b ac 5 hp 3 side foes'

    report = json.loads(forecast(tmp_path, script, "--fights", "5", "--json").stdout)
    words = forecast(tmp_path, script, "--fights", "5").stdout

    assert (report["fights"], report["wins"]) == (5, {"party": 1, "foes": 0})
    assert "56.6% to 100.0%" in words
    assert "B: every action" in words


def test_a_refused_script_names_its_line(tmp_path):
    result = forecast(tmp_path, "# nobody yet\ndamage a 3")

    assert result.exit_code == 1
    assert result.stderr.startswith("line 2: ")


@pytest.mark.parametrize(
    ("script", "foes"),
    [
        ("system cypher\nadd a might 12 speed 12 intellect 9\nweapon a axe might damage 6", "add rat level 3"),
        ("system roll-under\nadd a fighter level 3 str 15 hp 20", "add rat foe attack 10 hp 6 damage 1d6"),
    ],
)
def test_more_foes_win_more_often_in_the_other_games(tmp_path, script, foes):
    result = forecast(tmp_path, script, "--suppose", foes + " count {1,6}", "--fights", "20", "--json")

    few, many = json.loads(result.stdout)["sweep"]
    assert (few["value"], many["value"]) == ("1", "6")
    assert few["wins"]["party"] > 0.8 > 0.2 > many["wins"]["party"]


def test_the_report_warns_of_those_who_are_off_the_map_while_others_are_on_it(game, tmp_path):
    game.add("ilse", "guard", "side party").add("ogre", "ogre", "side foes")
    assert report_of(game, 1).warnings == []
    (warning,) = report_of(game.play("place ogre 20,0"), 1).warnings
    assert warning.startswith(f"Not on the map: {game.campaign.state.name_of('ilse')}. ")
    assert warning.endswith("place ilse X,Y")
    assert report_of(game.play("place ilse 0,0"), 1).warnings == []

    (tmp_path / "camp.rk").write_text("add goblin side party\nadd orc at 9,0")
    told = CliRunner().invoke(app, ["forecast", str(tmp_path / "camp.rk"), "--fights", "1"])
    assert told.stdout.startswith("Not on the map: Goblin. ")


def test_a_fault_in_a_bot_is_a_refusal_that_names_the_fight(game):
    matchup = Matchup.at(mirrored(game).campaign, 7)
    matchup.bots = dataclasses.replace(matchup.bots, play_turn=lambda table: 1 / 0)
    for play in (matchup.outcome, matchup.log):
        with pytest.raises(Refused, match=r"failed in fight 3 of seed 7 \(ZeroDivisionError"):
            play(3)
