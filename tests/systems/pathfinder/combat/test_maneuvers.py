from tests.systems.pathfinder.combat.drill_yard import ARCHER, BEAST, GIANT, PIKEMAN, answer, asked, feats, muster, told

FLAIL = {"attacks": "Melee flail +6 (1d8+3)", "gear": "flail"}
TWO_BLADES = {"attacks": "Melee longsword +4 (1d8+3), dagger +4 (1d4+1)", "gear": "longsword, dagger"}


def is_prone(game, who):
    return "prone" in game[who]["conditions"]


def test_the_damage_of_the_provoked_attack_comes_off_the_check(game):
    muster(game, ann=None, orc=None, imp=None).play("dice d20 10 15\ndice d8 1\nann trip orc")
    assert game.result == {"total": 17, "success": False}


def test_a_maneuver_cut_short_is_a_failure(game):
    muster(game, ann=None, orc=None).play("damage ann 49\ndice d20 10\nann trip orc")
    assert game.result["success"] is False


def test_a_stunned_target_is_four_easier_and_a_helpless_one_needs_no_roll(game):
    muster(game, ann=None, orc=None).play("condition orc stunned\ndice d20 4\nann trip orc")
    assert told(game, "4 + 10 = 14 against CMD 14")
    assert game.play("condition orc paralyzed\nnext\nnext\nann bull-rush orc").result["total"] == 30


def test_a_maneuver_gains_from_flanking_and_rolls_for_concealment(game):
    muster(game, ann=None, orc=(None, ARCHER)).play("dice d20 10\ndice d100 20\nann trip orc flanking concealment")
    assert game.result == {"total": 18, "success": False}


def test_failing_a_trip_by_ten_fells_the_attacker(game):
    muster(game, ann=None, bo=None, orc=(None, ARCHER)).play("dice d20 3 2\nann trip orc\nnext\nbo trip orc")
    assert (is_prone(game, "ann"), is_prone(game, "bo")) == (False, True)


def test_a_trip_weapon_may_be_dropped_instead(game):
    muster(game, ann=(None, FLAIL), orc=(None, ARCHER)).play("dice d20 2")
    assert asked(game, "ann trip orc") == ("fall", "drop")
    assert not is_prone(answer(game, "drop"), "ann")
    assert game["ann"]["holding"] == []


def test_a_reach_weapon_does_not_prevent_tripping_a_neighbour(game):
    muster(game, ann=("0,0", PIKEMAN), orc=("1,0", ARCHER)).play("dice d20 12\nann trip orc")
    assert is_prone(game, "orc")


def test_a_flier_cannot_be_tripped(game):
    muster(game, ann="0,0", imp="1,0").play("place imp 1,0 height 5")
    game.refusal("ann trip imp")


def test_greater_trip_makes_the_fall_provoke(game):
    muster(game, ann=("0,0", feats("Improved Trip, Greater Trip")), orc="1,0")
    game.play("dice d20 8 2\ndice d8 1\nann trip orc")
    assert game["orc"]["hp"] == 46


def test_a_trip_takes_the_place_of_the_second_attack(game):
    muster(game, ann=(None, {"attacks": "Melee longsword +6/+1 (1d8+3)"}), orc=(None, ARCHER))
    assert game.play("dice d20 1 10\nann attack orc\nann trip orc follow-up").result["total"] == 11


def test_a_disarm_weapon_adds_two_and_bare_hands_take_four_off(game):
    muster(game, ann=(None, FLAIL), bo=(None, ARCHER), orc=(None, ARCHER)).play("dice d20 9 15")
    assert game.play("ann disarm orc").result["total"] == 17
    assert game.play("next\nbo disarm orc").result["total"] == 17


def test_a_disarm_by_ten_empties_both_hands(game):
    muster(game, orc=(None, TWO_BLADES), ann=(None, feats("Improved Disarm")))
    game.play("dice d20 1 1 20\norc full-attack ann\nnext\nann disarm orc")
    assert game["orc"]["holding"] == []


def test_failing_a_disarm_by_ten_loses_the_weapon(game):
    muster(game, ann=None, orc=(None, ARCHER)).play("dice d20 2\nann disarm orc")
    assert told(game, "Ann drops longsword")


def test_a_bare_hand_may_keep_what_it_takes(game):
    muster(game, ann=(None, ARCHER), orc=(None, ARCHER)).play("dice d20 16")
    asked(game, "ann disarm orc")
    assert told(answer(game, "yes"), "Ann takes longbow")


def test_greater_disarm_sends_the_weapon_fifteen_feet(game):
    muster(game, ann=("0,0", feats("Improved Disarm, Greater Disarm")), orc="1,0")
    assert told(game.play("dice d20 8\ndice d8 1\nann disarm orc"), "lands at 4,0")


def test_sunder_takes_hardness_off_and_breaks_at_half(game):
    muster(game, ann=(None, feats("Improved Sunder")), orc=(None, PIKEMAN))
    game.play("dice d20 10\ndice d8 7\nann sunder orc longspear")
    assert told(game, "(5 of 10 hp left). It is broken.")


def test_greater_sunder_passes_the_excess_on_unless_the_item_is_spared(game):
    muster(game, ann=(None, feats("Improved Sunder, Greater Sunder")), orc=(None, PIKEMAN))
    assert told(game.play("dice d20 10 10\nann sunder orc longspear spare damage 30"), "(1 of 10 hp left)")
    assert game.play("next\nnext\nann sunder orc longspear damage 10")["orc"]["hp"] == 46


def test_a_bull_rush_stops_at_a_wall(game):
    muster(game, ann="0,0", orc=("1,0", ARCHER)).play("wall 3,0\ndice d20 19\nann bull-rush orc")
    assert game["orc"]["at"] == [2, 0]


def test_a_diagonal_bull_rush_counts_five_then_ten(game):
    muster(game, ann="0,0", orc=("1,1", ARCHER)).play("dice d20 17\nann bull-rush orc")
    assert game["orc"]["at"] == [2, 2]


def test_a_second_creature_is_pushed_at_minus_four_by_the_lesser_result(game):
    # The book's example: 15 feet for the first, and 20 for a second that stands 5 feet behind it.
    muster(game, ann="0,0", orc=("1,0", ARCHER | {"cmd": "10"}), imp=("3,0", ARCHER | {"cmd": "6"}))
    game.play("dice d20 14 19\nann bull-rush orc")
    assert told(game, "19 + 2 = 21")
    assert (game["orc"]["at"], game["imp"]["at"]) == ([4, 0], [5, 0])


def test_a_second_creature_that_holds_firm_stops_the_push(game):
    muster(game, ann="0,0", orc=("1,0", ARCHER), imp=("2,0", ARCHER)).play("dice d20 19 15\nann bull-rush orc")
    assert (game["orc"]["at"], game["imp"]["at"]) == ([1, 0], [2, 0])


def test_the_rusher_may_push_less_and_follow(game):
    muster(game, ann="0,0", orc=("1,0", ARCHER)).play("dice d20 19\nann bull-rush orc at-most 5 follow")
    assert (game["ann"]["at"], game["orc"]["at"]) == ([1, 0], [2, 0])


def test_greater_bull_rush_provokes_from_allies_only(game):
    muster(game, ann=("0,0", feats("Improved Bull Rush, Greater Bull Rush")), bo="1,1", orc="1,0")
    game.play("dice d20 8 10\ndice d8 1\nann bull-rush orc")
    assert (game["orc"]["hp"], game["orc"]["at"]) == (46, [2, 0])


def test_without_a_map_a_bull_rush_tells_the_distance(game):
    muster(game, ann=None, orc=(None, ARCHER)).play("dice d20 17\nann bull-rush orc")
    assert told(game, "Orc is pushed back 10 feet.")


def test_a_failed_overrun_stops_in_the_nearest_open_space_in_front(game):
    muster(game, ann="0,0", bo="2,0", orc=("3,0", ARCHER)).play("dice d20 11\nann overrun orc to 5,0")
    assert game["ann"]["at"] == [1, 0]


def test_the_target_of_an_overrun_may_step_aside(game):
    muster(game, ann="0,0", orc="1,0")
    assert asked(game, "ann overrun orc to 3,0") == ("no", "yes")
    assert answer(game, "yes")["ann"]["at"] == [3, 0]


def test_greater_overrun_allows_no_dodge_and_makes_the_fall_provoke(game):
    muster(game, ann=("0,0", feats("Improved Overrun, Greater Overrun")), orc="1,0").play("opportunities ann always")
    game.attended = True
    game.play("dice d20 13 2\ndice d8 1\nann overrun orc to 3,0")
    assert (game["orc"]["hp"], game["ann"]["at"]) == (46, [3, 0])


def test_extra_legs_count_against_an_overrun(game):
    muster(game, ann=(None, feats("Improved Overrun")), dog=(None, BEAST)).play("ann overrun dog")
    assert told(game, "CMD 22")


def test_one_who_is_grabbed_in_an_overrun_goes_no_farther(game):
    muster(game, ann="0,0", dog=("1,0", BEAST)).play("dice d20 10 15 20\nann overrun dog to 3,0")
    assert game["ann"]["at"] == [0, 0]


def test_a_trampled_creature_saves_for_half_or_attacks_and_takes_it_all(game):
    ox = GIANT | {"more": "Space 10 ft.; Reach 5 ft.\nSpecial Attacks trample (2d6+4, DC 15)"}
    muster(game, ox=("0,0", ox), ann=("3,0", ARCHER), bo="6,0").play("dice d20 12 9\ndice d6 3 3 3 3")
    assert asked(game, "ox trample 8,0") == ("save", "attack")
    answer(game, "attack")
    assert told(game, "9 + 2")
    assert (game["ann"]["hp"], game["bo"]["hp"], game["ox"]["at"]) == (45, 40, [8, 0])
