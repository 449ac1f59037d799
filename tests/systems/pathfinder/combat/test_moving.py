import pytest

from tests.systems.pathfinder.combat.drill_yard import GIANT, asked, feats, muster, told

TINY = {"kind": "Tiny fey", "more": "Space 2-1/2 ft.; Reach 0 ft."}
FLIER = {"speed": "30 ft., fly 60 ft. (good)"}


def test_diagonals_count_five_then_ten_across_waypoints(game):
    muster(game, ann="0,0").play("ann move 1,1 2,1 3,2")
    assert game.transcript == ["Ann moves 20 feet to 3,2."]


@pytest.mark.parametrize(("rule", "feet"), [("5", 15), ("10", 30)])
def test_a_house_rule_prices_diagonals(game, rule, feet):
    muster(game, ann="0,0").play(f"house diagonals {rule}\nann move 3,3")
    assert told(game, f"{feet} feet")


def test_a_path_longer_than_its_speed_takes_both_actions(game):
    muster(game, ann="0,0")
    assert "can go 60" in game.refusal("ann move 13,0")
    game.play("ann move 7,0")
    assert "no standard action" in game.refusal("ann total-defense")


def test_a_double_move_that_is_stopped_early_costs_one_action(game):
    muster(game, ann="1,0", wolf=("0,0", {"attacks": "Melee bite +6 (1d6+3 plus trip)"}))
    game.play("dice d20 10 15\nann move 10,0")
    assert told(game, "Ann is stopped at 1,0.")
    game.play("ann stand")


def test_difficult_terrain_doubles_a_square_and_triples_a_diagonal(game):
    muster(game, ann="0,0").play("terrain difficult 1,0 2,1\nann move 1,0 2,1")
    assert told(game, "25 feet")


def test_the_whole_turn_always_buys_one_square(game):
    muster(game, ann=("0,0", {"speed": "5 ft."})).play("terrain heavy-undergrowth 1,1\nann move 1,1")
    assert game["ann"]["at"] == [1, 1]
    game.refusal("ann total-defense")


def test_nimble_moves_ignores_one_square_a_round(game):
    muster(game, ann=("0,0", feats("Nimble Moves"))).play("terrain difficult 1,0 2,0 3,0\nann move 1,0")
    assert told(game, "5 feet")
    assert told(game.play("ann move 2,0"), "10 feet")
    game.play("next\nann step 3,0")


def test_acrobatic_steps_adds_three_squares(game):
    muster(game, ann=("0,0", feats("Nimble Moves, Acrobatic Steps")))
    assert told(game.play("terrain difficult 1,0 to 5,0\nann move 5,0"), "30 feet")


def test_darkness_doubles_movement_except_with_blind_fight(game):
    muster(game, ann="0,0", bo=("0,5", feats("Blind-Fight"))).play("light dark")
    game.refusal("ann step 1,0")
    game.refusal("ann run 9,0")
    assert told(game.play("ann move 2,0"), "20 feet")
    assert told(game.play("next\nbo move 2,5"), "10 feet")


def test_the_blind_fall_if_they_hurry_and_fail(game):
    muster(game, ann="0,0").play("condition ann blinded\nann move 3,0\ndice d20 9\nann move 7,0")
    assert game["ann"]["at"] == [3, 0]
    assert "prone" in game["ann"]["conditions"]


def test_a_large_creature_squeezes_at_double_cost_and_minus_four(game):
    muster(game, orc=("0,0", GIANT)).play("wall 2,-2 to 5,-1\nwall 2,1 to 5,2\norc move 2,0")
    assert told(game, "20 feet")
    assert game["orc"]["ac"]["normal"] == 8
    assert game.play("orc move 0,0")["orc"]["ac"]["normal"] == 12


def test_a_wall_and_its_corner_stop_a_move(game):
    muster(game, ann="0,0").play("wall 1,0")
    assert "wall" in game.refusal("ann move 2,0")
    assert "corner" in game.refusal("ann step 1,1")


def test_a_helpless_foe_is_no_obstacle(game):
    muster(game, ann="0,0", orc="1,0")
    game.refusal("ann move 2,0")
    assert game.play("condition orc paralyzed\nann move 1,0")["ann"]["at"] == [1, 0]


def test_a_tiny_creature_enters_a_foes_square_and_provokes(game):
    muster(game, imp=("1,0", TINY), ann="0,0")
    game.refusal("imp attack ann")
    game.play("dice d20 10 1\ndice d8 1\nimp step 0,0\nimp attack ann")
    assert game["imp"]["hp"] == 46


def test_a_tiny_foe_still_blocks_its_square(game):
    muster(game, ann="0,0", imp=("1,0", TINY))
    assert "in the way" in game.refusal("ann move 2,0")


def test_three_sizes_apart_may_pass_but_not_stop(game):
    muster(
        game, ann="0,0", titan=("1,0", {"kind": "Gargantuan humanoid (giant)", "more": "Space 20 ft.; Reach 20 ft."})
    )
    game.refusal("ann move 2,0")
    assert game.play("ann move 5,0")["ann"]["at"] == [5, 0]


def test_one_dropped_in_a_friends_square_goes_back_to_the_last_open_one(game):
    muster(game, ann="0,0", bo="1,0", orc="2,1").play("damage ann 49\ndice d20 15\nann move 3,0")
    assert game["ann"]["at"] == [0, 0]


def test_tumbling_is_at_half_speed_against_cmd_and_two_more_for_each_foe(game):
    muster(game, ann="1,1", orc="0,0", imp="0,2").play("dice d20 14 15 10\ndice d8 1\nann move 3,1 tumble")
    assert told(game, "18 against DC 18, a success")
    assert told(game, "19 against DC 20, a failure")
    assert told(game, "15 feet")
    assert game["ann"]["hp"] == 46


def test_rubble_and_full_speed_make_tumbling_harder(game):
    muster(game, ann="1,0", orc="0,0").play("terrain light-rubble 1,0\nann move 3,0 tumble full-speed")
    assert told(game, "DC 30")


def test_failing_to_tumble_through_a_foe_stops_and_provokes_and_must_be_tried_again(game):
    muster(game, ann="0,0", orc="1,0").play("dice d20 18 10\ndice d8 1\nann move 2,0 tumble")
    assert (game["ann"]["at"], game["ann"]["hp"]) == ([0, 0], 46)
    game.refusal("ann step 0,1")
    game.play("dice d20 19\nann move 2,0 tumble")
    assert told(game, "23 against DC 23")
    assert game["ann"]["at"] == [2, 0]


def test_tumbling_while_prone_takes_the_turn_and_is_five_harder(game):
    muster(game, ann="1,0", orc="0,0").play("ann drop-prone\ndice d20 19\nann crawl 2,0 tumble")
    assert told(game, "DC 23, a success")
    game.refusal("ann stand")


def test_a_step_may_follow_standing_but_not_moving(game):
    muster(game, ann="0,0").play("ann drop-prone")
    game.refusal("ann step 1,0")
    game.play("ann stand\nann step 1,0\nnext\nann move 2,0")
    game.refusal("ann step 3,0")


def test_no_step_or_withdrawal_without_a_listed_speed(game):
    muster(game, ann="0,0")
    assert "no climb speed" in game.refusal("ann withdraw 1,0 by climb")
    assert "cannot fly" in game.refusal("ann move 1,0 by fly")


def test_step_up_follows_and_costs_the_next_step(game):
    muster(game, ann="1,0", orc=("0,0", feats("Step Up"))).play("ann step 2,0\nnext")
    assert game["orc"]["at"] == [1, 0]
    game.refusal("orc step 1,1")
    assert "can go 55" in game.refusal("orc move 1,12")


def test_running_loses_dexterity_unless_with_the_feat(game):
    muster(game, ann="0,0", bo=("0,5", feats("Run")))
    game.refusal("ann run 25,0")
    game.play("ann run 24,0\nnext\nbo run 30,5")
    assert (game["ann"]["ac"]["normal"], game["bo"]["ac"]["normal"]) == (10, 12)


def test_running_past_constitution_takes_harder_checks_then_a_minutes_rest(game):
    muster(game, ann=("0,0", {"con": "2"})).play("ann run 1,0\nnext\nann run 2,0\nnext")
    assert not told(game, "Constitution")
    game.play("dice d20 14 14\nann run 3,0\nnext\nann run 4,0")
    assert told(game, "10 against DC 10, a success")
    assert told(game, "10 against DC 11, a failure")
    assert game["ann"]["at"] == [3, 0]
    game.refusal("ann move 10,0")
    game.play("ann move 9,0\n" + "next\n" * 9)
    game.refusal("ann run 10,0")
    game.play("next\nann run 10,0")


def test_a_round_without_running_restarts_the_count(game):
    muster(game, ann=("0,0", {"con": "1"})).play("ann run 1,0\nnext\nnext\nann run 2,0")
    assert not told(game, "Constitution")


def test_withdrawing_is_safe_only_from_the_first_square(game):
    muster(game, ann="2,0", orc=("0,0", GIANT), imp="2,1").play(
        "opportunities imp never\ndice d20 10\nann withdraw 6,0"
    )
    assert sum("attack of opportunity" in line for line in game.transcript) == 1


def test_an_invisible_foe_still_strikes_one_who_withdraws(game):
    muster(game, ann="1,0", orc="0,0").play("condition orc invisible\nann withdraw 5,0")
    assert told(game, "attack of opportunity")


def test_the_staggered_withdraw_at_single_speed(game):
    muster(game, ann="1,0").play("condition ann staggered")
    game.refusal("ann withdraw 8,0")
    game.play("ann withdraw 7,0")


def test_a_flier_climbs_at_half_speed_and_out_of_reach(game):
    muster(game, imp=("0,0", FLIER), ann="3,0").play("dice d20 20\nimp move 0,0 height 10")
    assert told(game, "20 feet to 0,0, 10 feet up")
    game.play("terrain difficult 1,0\nimp move 2,0")
    assert told(game, "10 feet to 2,0")
    assert "10 feet away" in game.play("next").refusal("ann attack imp")


def test_wind_and_lightning_stance_blur_a_mover(game):
    muster(game, ann=("0,0", feats("Wind Stance, Lightning Stance"))).play("ann move 2,0")
    assert [each["name"] for each in game["ann"]["effects"]] == ["Wind Stance"]
    game.play("ann move 3,0")
    assert "Lightning Stance" in [each["name"] for each in game["ann"]["effects"]]


def test_without_a_map_moving_provokes_from_those_it_has_fought(game):
    muster(game, ann=None, orc=None, imp=None).play("dice d20 1 10\ndice d8 1\nann attack orc\nann move")
    assert game["ann"]["hp"] == 46
    assert not told(game, "Imp")


def test_without_a_map_the_gm_is_reminded_or_asked(game):
    muster(game, ann=None, orc=None)
    game.attended = True
    assert told(game.play("ann move"), "provokes if a foe is in reach")
    game.play("next\ndice d20 1\norc attack ann")
    assert asked(game, "orc move") == ("nobody", "ann")


def test_without_a_map_withdrawing_and_stepping_are_safe(game):
    muster(game, ann=None, orc=None).play("dice d20 1\nann attack orc\nann step\nnext\norc withdraw")
    assert not told(game, "opportunity")


def test_a_foe_off_the_map_does_not_strike_every_mover_on_it(game):
    muster(game, ann="0,0", orc=None).play("ann move 3,0")
    assert game.transcript == ["Ann moves 15 feet to 3,0."]
