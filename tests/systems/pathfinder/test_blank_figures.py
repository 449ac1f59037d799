"""A figure that a character on paper has not given is asked for when a rule first needs it, and kept."""

import pytest

from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.play.view import shown_view
from tests.systems.pathfinder.combat.drill_yard import BLOCK, FIGHTER, told


@pytest.fixture
def duel(game):
    """An orc (CMB +6, longsword +6) and a mage act, and then Mira, of whom only AC and hit points are known."""
    game.add("orc", BLOCK.format(**FIGHTER, name="Orc")).add("mage", "tower_mage")
    game.play(
        "add mira ac 16 hp 20\nopportunities mira never\nopportunities orc never\nopportunities mage never"
    ).start()
    game.attended = True
    return game


def asked(game):
    return [question.text.removeprefix("What is Mira's ").partition(",")[0] for question in game.reply.questions]


def shown(game):
    return shown_view(game.campaign.state, game.campaign.state.creatures["mira"])


@pytest.mark.parametrize(
    ("script", "figures"),
    [
        ("dice d20 2\norc attack mira", []),
        ("orc trip mira", ["CMD"]),
        ("force mage cast ray of frost mira", ["touch AC"]),
        ("condition mira flat-footed\norc attack mira", ["flat-footed AC"]),
        ("condition mira flat-footed\norc trip mira", ["flat-footed AC", "CMD"]),
        ("force orc demoralize mira", ["level", "Wisdom score"]),
        ("mira save will dc 15", ["Will bonus"]),
        ("mira save will dc 15 total 18", []),
        ("mira check perception dc 15", ["Perception bonus"]),
        ("mira check stealth dc 15 total 9", []),
        ("force mira check climb dc 15 take-10", ["Climb bonus"]),
        ("force mira trip orc", ["CMB"]),
        ("force mira trip orc total 25", []),
        ("force mira cast fireball orc", ["level", "casting ability score"]),
        ("force mira cast fireball cl 5 dc 17 orc", []),
        ("force mira cast shield", ["level"]),
        ("force mage cast color spray mira", ["level"]),
        ("damage mira 22", []),
        ("damage mira 31", ["Constitution score"]),
        ("initiative mira 3", []),
        ("initiative mira 50", ["initiative modifier"]),
        ("end\nstart", ["initiative modifier"]),
        ("xp 400", ["level"]),
        ("end\nrest", []),
        ("end\ndamage mira 5\nrest", ["level"]),
        ("place mira 0,0\nforce mira move 3,0", []),
        ("place mira 0,0\nforce mira move 5,0", ["speed in feet"]),
    ],
)
def test_only_what_the_roll_at_hand_needs_is_asked(duel, script, figures):
    assert asked(duel.play(script)) == figures


def test_the_answer_decides_the_roll_is_kept_and_goes_with_undo(duel):
    assert shown(duel)["cmd"] == "?"
    duel.play("dice d20 10\norc trip mira\n17")
    assert (duel.result["success"], shown(duel)["cmd"]) == (False, 17)  # 10 + 6
    assert asked(duel.play("force orc trip mira")) == []
    duel.play("undo\nundo")
    assert shown(duel)["cmd"] == "?"


def test_the_bonuses_of_the_moment_are_added_to_the_figure_on_the_sheet(duel):
    duel.play("bonus mira +2 morale saves\ndice d20 10\nmira save will dc 15\n+3")
    assert (duel.result["total"], shown(duel)["saves"]) == (15, {"fort": "?", "ref": "?", "will": 5})


def test_a_constitution_that_is_given_late_decides_death_and_changes_no_total(duel):
    duel.play("update mira fort 4\ndamage mira 31\n14")
    assert (duel["mira"]["hp"], duel["mira"]["saves"]["fort"]) == (-11, 4)
    assert "dying" in duel["mira"]["conditions"]


def test_with_real_dice_a_total_needs_no_bonus_and_a_face_does(duel):
    duel.play("dice real mira\nmira save ref dc 15\ntotal 16")
    assert (duel.result["success"], shown(duel)["saves"]["ref"]) == (True, "?")
    assert asked(duel.play("mira save ref dc 15\n12")) == ["Reflex bonus"]
    assert duel.play("-1").result["total"] == 11


def test_a_casters_score_gives_its_dc(duel):
    duel.play("update mira level 5\nforce mira cast fireball orc\n18")
    assert (duel.result["dc"], duel.result["caster_level"]) == (17, 5)


def test_a_flat_footed_cmd_loses_what_flat_footed_ac_does(duel):
    duel.play("update mira cmd 17 flat-footed 13\ncondition mira flat-footed")
    assert duel["mira"]["cmd"] == 14


def test_a_tie_goes_to_the_modifier_that_is_given_for_it(duel):
    assert duel.play("initiative mira 50\n5").state["order"][0] == "mira"


def test_a_secret_check_asks_the_gm_alone(duel):
    (question,) = duel.play("check party perception dc 15 secret").reply.questions
    assert question.told is None
    assert not told(duel.play("7"), "assumed")


def test_what_a_hidden_foe_needs_is_asked_of_the_gm_alone(duel):
    (question,) = duel.play("hide orc\norc trip mira").reply.questions
    assert question.told is None


def test_a_figure_that_cannot_be_is_refused_and_the_question_stays(duel):
    duel.play("damage mira 31")
    for wrong in ("0", "roll", "1d6"):
        assert "from 1 to 99" in duel.refusal(wrong)
    assert len(duel.campaign.questions) == 1


def test_update_fills_blanks_and_forgets_no_other(duel):
    duel.play("update mira skill stealth 7\nupdate mira perception 4 wis 14 ac 17")
    assert [duel.stat("mira", each) for each in ("stealth", "perception", "wis")] == [7, 4, 14]
    assert shown(duel)["ac"] == {"normal": 17, "touch": "?", "flat_footed": "?"}


def test_a_blank_has_no_odds_and_no_number_in_the_list(duel):
    assert "CMD is not given yet" in duel.refusal("odds orc trip mira")
    assert "16/?/?" in duel.campaign.listing().rows[-1]
    assert told(duel.play("damage mira 19\nodds orc attack mira"), "55%")


def test_a_script_says_what_it_assumes_and_keeps_nothing(duel):
    duel.attended = False
    assert "Mira's CMD was not given, so 10 is assumed." in duel.play("orc trip mira").transcript
    assert "cmd" in duel["mira"]["blanks"]


def test_a_correction_that_brings_up_a_new_blank_assumes_it(duel):
    duel.play("dice d20 2\norc attack mira")
    assert told(duel.play(f"correct {duel.campaign.head} before condition mira flat-footed"), "assumed")


def test_an_answer_outlives_a_restart(tmp_path):
    with Campaign(tmp_path / "game") as campaign:
        campaign.run("add mira ac 16 hp 20")
        campaign.run("mira save will dc 15", attended=True)
    with Campaign(tmp_path / "game") as campaign:
        assert campaign.run("6").ok
    with Campaign(tmp_path / "game") as campaign:
        assert campaign.view()["creatures"]["mira"]["saves"]["will"] == 6
