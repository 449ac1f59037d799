import pytest

from tests.systems.pathfinder.combat.drill_yard import BEAST, GIANT, feats, muster, told


def test_aid_from_two_friends_stacks_for_one_attack(game):
    muster(game, bo=None, cy=None, ann=None, orc=None)
    game.play("dice d20 4 4 1 1\nbo aid ann attack orc\nnext\ncy aid ann attack orc\nnext")
    assert game.play("ann attack orc").result["total"] == 11
    assert game.play("ann opportunity orc").result["total"] == 7


def test_aid_to_defense_counts_against_that_foe_alone(game):
    muster(game, bo=None, imp=None, orc=None, ann=None).play("dice d20 4 1 1\nbo aid ann defense orc\nnext")
    assert told(game.play("imp attack ann\nnext"), "AC 12")
    assert told(game.play("orc attack ann"), "AC 14")


def test_aid_needs_the_foe_in_reach(game):
    muster(game, bo="0,0", ann="3,0", orc="4,0").refusal("bo aid ann attack orc")


@pytest.mark.parametrize(
    ("foe", "roll"),
    [
        ({}, "10 + 5 = 15 against DC 13"),
        ({"skills": "Sense Motive +6"}, "10 + 5 = 15 against DC 16"),
        ({"kind": "Medium fey"}, "10 + 1 = 11"),
        (BEAST, "10 − 3 = 7"),
    ],
)
def test_a_feint_depends_on_its_target(game, foe, roll):
    assert told(muster(game, ann=None, orc=(None, foe)).play("dice d20 10\nann feint orc"), roll)


def test_the_mindless_cannot_be_feinted_but_one_on_paper_can(game):
    muster(game, ann=None, orc=(None, {"wits": "—"})).refusal("ann feint orc")
    game.play("add pat ac 15 hp 9\nann feint pat")


def test_improved_feint_is_a_move_action_and_a_maneuver_uses_it_up(game):
    muster(game, ann=(None, feats("Improved Feint, Improved Trip")), orc=None)
    assert told(game.play("dice d20 10 5 1\nann feint orc\nann trip orc"), "CMD 16")
    assert told(game.play("ann opportunity orc"), "AC 12")


def test_greater_feint_helps_everybody_until_the_next_turn(game):
    muster(game, ann=(None, feats("Greater Feint")), orc=None).play("dice d20 10\nann feint orc\nnext")
    assert game["orc"]["ac"]["normal"] == 10
    assert game.play("next")["orc"]["ac"]["normal"] == 12


def test_demoralizing_again_is_harder_and_only_adds_time(game):
    muster(game, ann=None, orc=None).play("dice d20 13 13\nann demoralize orc\nnext\nnext\nann demoralize orc")
    assert told(game, "DC 18, a success")
    assert game.play("next\nnext")["orc"]["conditions"] == ["shaken"]
    assert game.play("next\nnext")["orc"]["conditions"] == []


def test_nobody_is_demoralized_through_a_wall(game):
    muster(game, ann="0,0", orc="4,0").play("wall 2,-5 to 2,5").refusal("ann demoralize orc")


def test_dazzling_display_is_one_check_with_size_counted_for_each(game):
    muster(game, ann=("0,0", feats("Dazzling Display")), imp="2,0", orc=("0,3", GIANT), elf="9,0")
    game.play("dice d20 10\nann dazzling-display")
    assert [game[who]["conditions"] for who in ("imp", "orc", "elf")] == [["shaken"], [], []]


def test_total_defense_gives_six_to_an_acrobat(game):
    muster(game, ann=None, bo=(None, {"skills": "Acrobatics +8"})).play("ann total-defense\nnext\nbo total-defense")
    assert (game["ann"]["ac"]["normal"], game["bo"]["ac"]["normal"]) == (16, 18)


def test_first_aid_provokes(game):
    muster(game, ann="0,0", bo="0,1", orc="1,0").play("damage bo 52\ndice d20 1 10\nann stabilize bo")
    assert told(game, "attack of opportunity")
    assert "stable" in game["bo"]["conditions"]


def test_waking_ends_fascination(game):
    muster(game, ann=None, bo=None).play("condition bo fascinated\nann wake bo")
    assert game["bo"]["conditions"] == []


@pytest.mark.parametrize(("squares", "d100", "found"), [("1,0 1,1", 51, True), ("1,0", 50, False), ("0,1", 99, False)])
def test_groping_is_a_harmless_touch_that_misses_half_the_time(game, squares, d100, found):
    muster(game, ann="0,0", orc="1,0").play(
        f"condition orc invisible\ndice d20 20\ndice d100 {d100}\nann grope {squares}"
    )
    assert game.result["success"] is found
    assert game["orc"]["hp"] == 50
    assert not told(game, "confirm")


def test_groping_covers_two_adjacent_squares(game):
    muster(game, ann="0,0")
    game.refusal("ann grope 2,0")
    game.refusal("ann grope 1,0 1,1 0,1")


def test_without_a_map_groping_names_its_target(game):
    muster(game, ann=None, orc=None).play("dice d20 6\ndice d100 80\nann grope orc")
    assert told(game, "Ann finds Orc")
