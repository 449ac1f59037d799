from tests.systems.pathfinder.combat.drill_yard import ARCHER, HORSE, PIKEMAN, feats, muster, told

LANCER = {"attacks": "Melee lance +6 (1d8+4)", "gear": "lance"}
BOWMAN = {"attacks": "Ranged shortbow +5 (1d6)", "gear": "shortbow"}


def mounted(game, rider=None, **others):
    return muster(game, ann=("2,0", rider or {}), horse=("0,0", HORSE), **others).play(
        "ann mount horse\n" + "next\n" * (1 + len(others))
    )


def test_a_charge_is_plus_two_to_hit_and_minus_two_ac(game):
    muster(game, ann="0,0", orc="5,5").play("dice d20 4\ndice d8 1\nann charge orc")
    assert (game["ann"]["at"], game["ann"]["ac"]["normal"], game["orc"]["hp"]) == ([4, 4], 10, 46)


def test_a_charge_with_a_reach_weapon_stops_ten_feet_off(game):
    muster(game, ann=("0,0", PIKEMAN), orc="6,0").play("ann charge orc")
    assert game["ann"]["at"] == [4, 0]


def test_a_friend_beside_a_diagonal_lane_blocks_it_unless_helpless(game):
    muster(game, ann="0,0", bo="2,1", orc="4,4")
    assert "Bo is in the lane" in game.refusal("ann charge orc")
    game.play("condition bo paralyzed\nann charge orc")


def test_a_charge_takes_another_of_the_nearest_squares_if_a_friend_stands_on_the_line(game):
    muster(game, ann="0,0", bo="4,1", orc="5,1").play("ann charge orc")
    assert game["ann"]["at"] == [4, 0]


def test_a_charge_that_is_let_through_a_blocked_lane_still_ends_in_a_free_square(game):
    muster(game, ann="0,0", bo="3,3", orc="4,4")
    assert "Bo is in the lane" in game.refusal("ann charge orc")
    game.play("force ann charge orc")
    assert game["ann"]["at"] in ([3, 4], [4, 3])


def test_a_charging_overrun_goes_past_a_friend_behind_the_target(game):
    muster(game, ann="0,0", bo="6,0", orc=("5,0", ARCHER)).play("dice d20 10\nann charge orc to overrun")
    assert game["ann"]["at"] == [7, 0]


def test_a_charge_needs_line_of_sight(game):
    muster(game, ann="0,0", orc="6,0").play("wall 3,-3 to 3,3")
    assert "line of sight" in game.refusal("ann charge orc")


def test_a_restricted_charge_goes_single_speed(game):
    muster(game, ann="0,0", orc="8,0").play("condition ann staggered")
    game.refusal("ann charge orc")
    game.play("place orc 7,0\nann charge orc")


def test_without_a_map_the_target_of_a_charge_gets_no_opportunity(game):
    muster(game, ann=None, orc=None).play("dice d20 1 1\nann attack orc\nnext\norc charge ann")
    assert not told(game, "opportunity")
    assert told(game, "1 + 8")


def test_pounce_makes_a_full_attack(game):
    cat = {"attacks": "Melee bite +6 (1d6+3), 2 claws +6 (1d4+3)", "more": "Special Attacks pounce"}
    muster(game, cat=("0,0", cat), ann="5,0").play("dice d20 4 4 4\ncat charge ann")
    assert game.result["hits"] == 3


def test_a_charging_bull_rush_closes_to_touch_gets_two_and_may_follow(game):
    muster(game, ann=("0,0", PIKEMAN), orc=("5,0", ARCHER)).play("dice d20 15\nann charge orc to bull-rush follow")
    assert (game["ann"]["at"], game["orc"]["at"]) == ([6, 0], [7, 0])


def test_a_charging_overrun_gets_two_and_ends_beyond_the_target(game):
    muster(game, ann="0,0", orc=("8,0", ARCHER)).play("dice d20 10\nann charge orc to overrun")
    assert game["ann"]["at"] == [9, 0]


def test_a_charging_overrun_goes_on_within_double_speed(game):
    muster(game, ann="0,0", orc=("8,0", ARCHER)).play("dice d20 15")
    game.refusal("ann charge orc to overrun then 13,0")
    game.refusal("ann charge orc to overrun then 3,0")
    assert game.play("ann charge orc to overrun then 12,0")["ann"]["at"] == [12, 0]
    assert "prone" in game["orc"]["conditions"]


def test_spring_attack_moves_before_and_after_without_provoking_its_target(game):
    muster(game, ann=("0,0", feats("Spring Attack")), orc="3,0").play("dice d20 10\ndice d8 1")
    game.refusal("ann spring-attack orc via 2,0 then -3,0")
    game.play("ann spring-attack orc via 2,0 then -2,0")
    assert (game["ann"]["at"], game["ann"]["hp"], game["orc"]["hp"]) == ([-2, 0], 50, 46)


def test_shot_on_the_run_fires_in_the_middle_of_a_move(game):
    muster(game, ann=("0,0", feats("Shot on the Run", ARCHER)), orc="9,0")
    game.play("dice d20 10\ndice d8 4\nann spring-attack orc via 1,0 then 0,0")
    assert (game["ann"]["at"], game["orc"]["hp"]) == ([0, 0], 46)


def test_a_rider_moves_by_its_mounts_speed_and_actions(game):
    mounted(game, orc=("12,0", ARCHER)).play("ann move 10,0")
    assert game["horse"]["at"] == game["ann"]["at"] == [10, 0]
    game.refusal("ann full-attack orc")
    assert told(game.play("dice d20 5\nann attack orc"), "5 + 7")


def test_a_lance_doubles_a_mounted_charge_and_spirited_charge_triples_it(game):
    mounted(game, feats("Spirited Charge", LANCER), orc="12,0").play("dice d20 10\ndice d8 1 1 1\nann charge orc")
    assert game["orc"]["hp"] == 50 - 3 * 5


def test_ride_by_attack_goes_on_without_provoking_its_target(game):
    mounted(game, feats("Ride-By Attack"), orc="8,2").play("dice d20 1\nann charge orc then 12,-2")
    assert game["ann"]["at"] == [12, -2]
    assert not told(game, "opportunity")


def test_shooting_from_a_double_move_is_minus_four_and_mounted_archery_halves_it(game):
    mounted(game, feats("Mounted Archery", BOWMAN), orc="20,0").play("ann move 12,0\ndice d20 5\nann attack orc")
    assert told(game, "5 + 3")


def test_mounted_combat_negates_a_hit_on_the_mount(game):
    mounted(game, feats("Mounted Combat"), orc="2,1").play("next\ndice d20 10 12\norc attack horse")
    assert game["horse"]["hp"] == 50


def test_the_trample_feat_adds_a_hoof_to_an_overrun(game):
    mounted(game, feats("Trample"), orc=("3,0", ARCHER)).play("dice d20 17 2\ndice d4 1\nann overrun orc to 5,0")
    assert game["orc"]["hp"] == 46


def test_unseat_throws_a_rider(game):
    muster(game, ann=("2,0", feats("Unseat", LANCER)), horse=("0,0", HORSE), orc="12,0", nag=("10,0", HORSE))
    game.play("ann mount horse\nnext\norc mount nag\nnext\ndice d20 10 10\nann charge orc")
    assert told(game, "Orc falls from the saddle")


def test_a_mount_that_is_tripped_throws_its_rider(game):
    mounted(game, orc=("2,1", feats("Improved Trip"))).play("next\ndice d20 15 9\ndice d6 3\norc trip horse")
    assert game["ann"]["hp"] == 47
    assert "prone" in game["ann"]["conditions"]


def test_a_rider_who_drops_stays_in_the_saddle_half_the_time(game):
    mounted(game).play("dice d100 51\ndice d6 2\ndamage ann 51")
    assert game["ann"]["hp"] == -3


def test_a_fast_dismount_is_free_and_failing_to_control_a_mount_costs_the_turn(game):
    mounted(game).play("dice d20 14\nann control-mount")
    game.refusal("ann total-defense")
    game.play("next\ndice d20 15\nann dismount fast\nann run 20,0")


def test_a_charging_mount_may_attack_too(game):
    mounted(game, orc="8,0").play("dice d20 1 4\ndice d4 1\nann charge orc mount-attacks")
    assert game["orc"]["hp"] == 46
