import pytest

from tests.characters.class_blocks import attack_bonuses, damage_taken, facing, npc, said

BARD = npc(
    "bard", attacks="bardic performance 2 rounds/day (fascinate [DC 16], inspire competence +2, inspire courage +2)"
)


def troupe(game, bard=BARD):
    game.add("a", bard, "side party named A").add("c", "guard", "side party named C")
    return game.add("b", "dummy", "named B").start()


def inspired(game):
    return [who for who in "abc" if any(effect["name"] == "inspire courage" for effect in game[who]["effects"])]


def test_courage_helps_the_allies_hit_and_harm(game):
    troupe(game).play("a perform courage\nnext\ndice d20 10\ndice d8 4\nc attack b")
    assert (inspired(game), attack_bonuses(game), damage_taken(game)) == (["a", "c"], [7], [8])


@pytest.mark.parametrize(
    ("level", "bonus", "left"),
    [(4, 1, ["move", "swift"]), (7, 2, ["standard", "move", "swift"]), (17, 4, ["full-round", "standard", "move"])],
)
def test_the_bonus_and_the_action_follow_the_level(game, level, bonus, left):
    facing(game, npc("bard", level=level)).play("a perform inspire courage")
    assert (game["a"]["cmb"] - 9, game["a"]["actions"]) == (bonus, left)


def test_a_performance_ends_when_its_rounds_run_out(game):
    assert inspired(troupe(game).play("a perform courage\nnext\nnext\nnext")) == ["a", "c"]
    assert inspired(game.play("next\nnext\nnext")) == []
    assert "no use of bardic performance left" in game.refusal("a perform courage")


@pytest.mark.parametrize("mishap", ["condition a stunned", "damage a 55", "a end-performance", "remove a"])
def test_the_audience_loses_it_with_the_bard(game, mishap):
    assert troupe(game).play(f"a perform courage\n{mishap}")["c"]["effects"] == []


def test_the_deaf_are_not_inspired_and_a_newcomer_is(game):
    troupe(game).play("condition c deafened\na perform courage")
    assert inspired(game) == ["a"]
    assert game.add("d", "guard", "side party")["d"]["cmb"] == 7


def test_changing_the_performance_does_not_pay_for_the_round_twice(game):
    troupe(game).play("a perform courage\nnext\nnext\nnext\na perform competence on c skill swim")
    assert (inspired(game), game.stat("c", "swim")) == ([], 9)


def test_a_bard_cannot_inspire_its_own_competence(game):
    assert "itself" in troupe(game).refusal("a perform competence on a skill swim")


def test_greatness_gives_two_hit_dice_of_temporary_hit_points(game):
    troupe(game, npc("bard", level=9)).play("dice d10 3 4\na perform greatness on c")
    assert (game["c"]["temp_hp"], game["c"]["saves"]["fort"], game["c"]["cmb"]) == (9, 5, 7)
    assert "1 creature at most" in game.refusal("a perform greatness on a c")


def test_heroics_adds_4_to_saves_and_ac(game):
    troupe(game, npc("bard", level=15)).play("a perform heroics on c")
    assert (game["c"]["ac"]["normal"], game["c"]["saves"]["will"]) == (22, 5)


def test_the_dirge_shakes_foes_only_within_30_feet_and_never_worsens_fear(game):
    game.add("a", npc("bard", level=8), "side party at 0,0").add("b", "dummy", "at 6,0").start()
    assert game.play("a perform dirge of doom\ncondition b shaken")["b"]["conditions"] == ["shaken"]
    assert game.play("undo\nnext\nb move 8,0")["b"]["conditions"] == []


def test_a_deaf_bard_may_fail_and_pays_all_the_same(game):
    troupe(game).play("condition a deafened\ndice d100 20\na use fascinate b")
    assert (game["b"]["effects"], game.campaign.state.creatures["a"].used) == ([], {"bardic performance": 1})


def test_soothing_misses_one_who_left_meanwhile(game):
    game.add("a", npc("bard", level=12), "side party at 0,0").add("c", "guard", "side party at 1,0")
    game.play("damage a 20\ndamage c 9\na perform soothing performance\nplace c 9,0\npass 1 round\nplace c 1,0")
    before = game["c"]["hp"]
    game.play("dice d8 1 1 1\npass 3 rounds")
    assert (game["a"]["hp"], game["c"]["hp"]) == (45, before)


def test_a_printed_dc_holds_and_follows_charisma_and_only_what_is_printed_is_had(game):
    assert said(troupe(game).play("bonus a +4 enhancement cha\na perform fascinate"), "against DC 18")
    assert "level 8" in game.refusal("a perform dirge of doom")


def test_use_and_stop_take_the_name_of_the_whole_feature_too(game):
    assert inspired(troupe(game).play('a use "bardic performance" choosing inspire courage')) == ["a", "c"]
    assert inspired(game.play('a stop "bardic performance"')) == []
