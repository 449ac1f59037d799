import json

import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.muster import Muster
from roundkeeper.forecast.fights import Matchup, Outcome
from roundkeeper.forecast.report import Tally
from roundkeeper.forecast.sweeps import matchups_at, sweeps_offered
from roundkeeper.games.campaign import Campaign

FORD = "add wolf as pet side party at 0,0\nadd goblin count 2 at 3,0"
CYPHER = "system cypher\nadd a might 12 speed 12 intellect 9\nweapon a axe might damage 6\nadd rat level 3 count 2"
ROLL_UNDER = "system roll-under\nadd a fighter level 3 str 15 hp 20\nadd rat foe attack 10 hp 6 damage 1d6"
ADEPT = """
    Hedge Adept CR 3
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    DEFENSE
    AC 10, touch 10, flat-footed 10
    hp 30 (5d6)
    Fort +0, Ref +0, Will +0
    OFFENSE
    Speed 30 ft.
    Ranged longbow +2 (1d8/x3)
    Spell-Like Abilities (CL 5th)
    1/day—daze
    Wizard Spells Prepared (CL 5th)
    1st—mage armor, shield
    STATISTICS
    Str 10, Dex 10, Con 10, Int 14, Wis 10, Cha 10
    Base Atk +2; CMB +2; CMD 12
    Combat Gear wand of magic missile (20 charges), potion of cure light wounds; Other Gear longbow, 20 arrows
"""


def forecast(tmp_path, script, *options):
    (tmp_path / "fight.rk").write_text(script, encoding="utf-8")
    return CliRunner().invoke(app, ["forecast", str(tmp_path / "fight.rk"), "--seed", "3", "--fights", "15", *options])


@pytest.mark.parametrize(
    ("script", "sweep"),
    [
        (FORD, "count goblin 1,6"),
        (FORD, "template foes young,giant"),
        (CYPHER, "count rat 1,6"),
        (ROLL_UNDER, "count rat 1,6"),
    ],
    ids=["goblins", "template", "cypher", "roll-under"],
)
def test_more_or_greater_foes_win_more_often(tmp_path, script, sweep):
    easy, hard = json.loads(forecast(tmp_path, script, "--sweep", sweep, "--json").stdout)["sweep"]

    assert easy["wins"]["party"] > hard["wins"]["party"] + 0.3


def test_a_house_rule_is_swept_and_plotted_in_the_terminal(tmp_path):
    script = "add ogre\nadd a ac 1 hp 1 side party"

    words = " ".join(forecast(tmp_path, script, "--sweep", "house death 1,200").stdout.split())

    assert "House rule death: 15 fights each" in words
    deaths = words.partition("Any death")[2].partition("Wipe-out")[0]
    assert f"1 party 100.0% 79.6% to 100.0% {'#' * 20} 200 party 0.0%" in deaths


@pytest.mark.parametrize(("sweep", "value", "squares"), [("count goblin", "5", 6), ("template goblin", "giant", 3)])
def test_those_added_or_changed_stand_apart_on_the_map(game, sweep, value, squares):
    fight = matchups_at(game.play(FORD).campaign, 1, [], sweep)[value].state

    assert len({each.at for each in fight.creatures.values() if each.at}) == len(fight.creatures) == squares


def test_the_sweeps_offered_follow_what_is_supposed(game):
    offered = {each.varied: each.values for each in sweeps_offered(game.play(FORD).campaign, ["add ogre"])}

    assert offered["Number of Ogre"] == ["1", "2", "3", "4", "5", "6"]
    assert offered["Template on all foes"][:2] == offered["Template on Goblin"][:2] == ["none", "advanced"]
    assert offered["House rule diagonals"] == ["5-10-5", "5", "10"]
    assert "Number of Wolf" not in offered


@pytest.mark.parametrize(
    ("sweep", "cause"),
    [
        ("goblins", "count ID, template ID or house NAME"),
        ("count gobin", 'Nobody called "gobin"'),
        ("count goblin many", "whole number"),
        ("count goblin 0", "each of two sides"),
        ("template goblin huge", "The templates are none, advanced"),
        ("house diagonals 7", "It takes 5-10-5"),
        ("house x", "No house rule"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(game, sweep, cause):
    with pytest.raises(Refused, match=cause):
        matchups_at(game.play(FORD).campaign, 1, [], sweep)


def test_a_campaigns_saved_encounter_is_forecast_from_the_terminal(tmp_path):
    with Campaign(tmp_path / "ours.rkc") as campaign:
        campaign.run("add wolf as pet side party")
        campaign.run("encounter add goblin to Ford count 2")
    options = [
        "--campaign",
        str(tmp_path / "ours.rkc"),
        "--suppose",
        "encounter load Ford",
        "--sweep",
        "count goblin 3",
    ]

    log = CliRunner().invoke(app, ["forecast", *options, "--sample", "1"]).stdout

    assert "Goblin 3" in log
    with Campaign(tmp_path / "ours.rkc") as campaign:
        assert list(campaign.state.creatures) == ["pet"]


def test_what_was_spent_is_named(game):
    game.add("a", ADEPT, "side party").play("add b ac 10 hp 99 side foes\na cast shield")
    matchup = Matchup.at(game.campaign, 1)
    game.play('a cast "mage armor" a\na cast daze b\na attack b\na attack b')
    game.play('a activate "wand of magic missile" b\na drink "potion of cure light wounds"')
    tally = Tally(matchup)

    for state in (game.campaign.state, matchup.state):
        tally.add(Outcome(("party",), 1, 1, matchup.bots.fates(state)))

    assert tally.report().risks[0].spent == {
        "level 1 spells": 0.5,
        "daze": 0.5,
        "arrow": 1,
        "charges of wand of magic missile": 0.5,
        "potion of cure light wounds": 0.5,
    }


@pytest.mark.parametrize(("script", "what"), [(CYPHER, "Might"), (ROLL_UNDER, "skill uses")], ids=["cypher", "under"])
def test_the_other_games_name_what_was_spent(tmp_path, script, what):
    assert what in forecast(tmp_path, script).stdout.partition("Spent, on average")[2].partition("Tactics")[0]


def test_no_sweep_is_offered_of_a_house_rule_that_changes_no_fight(game):
    offered = {each.sweep for each in sweeps_offered(game.play("add wolf side party\nadd orc").campaign, ())}
    assert "house diagonals" in offered
    assert offered.isdisjoint(("house strict", "house players-see-odds"))


def test_a_game_without_a_muster_refuses_to_sweep_upwards(game, monkeypatch):
    campaign = game.play(ROLL_UNDER).campaign
    monkeypatch.setattr(campaign.system, "muster", Muster())
    with pytest.raises(Refused, match="cannot add more like Rat"):
        matchups_at(campaign, 1, (), "count rat 2")
