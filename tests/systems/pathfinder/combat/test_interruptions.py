from tests.systems.pathfinder.combat.drill_yard import ARCHER, GIANT, PIKEMAN, answer, asked, feats, muster, told


def opportunities(game):
    return sum("takes an attack of opportunity" in line for line in game.transcript)


def test_several_opportunities_come_in_initiative_order_until_the_mover_drops(game):
    muster(game, ann="1,1", orc="0,0", imp="0,2").play("damage ann 49\ndice d20 10\nann move 4,1")
    assert told(game, "Orc takes")
    assert opportunities(game) == 1


def test_combat_reflexes_adds_the_dexterity_bonus(game):
    muster(game, ann="1,0", orc=("0,0", feats("Combat Reflexes"))).play("dice d20 1 1 1")
    game.play("orc opportunity ann\norc opportunity ann\norc opportunity ann")
    assert "no attack of opportunity left" in game.refusal("orc opportunity ann")


def test_two_moves_in_a_round_are_one_opportunity(game):
    muster(game, ann="1,0", orc=("0,0", feats("Combat Reflexes"))).play("dice d20 1\nann move 1,1\nann move 3,1")
    assert opportunities(game) == 1


def test_cover_prevents_an_opportunity(game):
    muster(game, ann="2,0", imp=("1,0", ARCHER), orc=("0,0", PIKEMAN)).play("ann move 5,0")
    assert opportunities(game) == 0


def test_total_concealment_prevents_an_opportunity(game):
    muster(game, ann="1,0", orc="0,0").play("condition ann invisible\nann move 5,0")
    assert opportunities(game) == 0


def test_mobility_adds_four_against_an_opportunity_for_moving(game):
    muster(game, ann=("1,0", feats("Mobility")), orc="0,0").play("dice d20 9\nann move 5,0")
    assert told(game, "15 against AC 16")


def test_the_question_comes_mid_move_and_offers_maneuvers(game):
    muster(game, ann="0,0", orc=("3,1", feats("Improved Trip"))).play("dice d20 12")
    assert asked(game, "ann move 6,0") == ("yes", "no", "always", "never", "trip", "disarm")
    answer(game, "trip")
    assert game["ann"]["at"] == [2, 0]
    assert "prone" in game["ann"]["conditions"]


def test_a_standing_answer_asks_no_more(game):
    muster(game, ann="1,1", orc="0,0", imp="0,2").play("opportunities foes always\nopportunities imp never")
    game.attended = True
    assert opportunities(game.play("ann move 4,1")) == 1


def test_stand_still_ends_all_movement_for_the_turn(game):
    muster(game, ann="1,0", orc=("0,0", feats("Stand Still"))).play("dice d20 12")
    asked(game, "ann move 4,0")
    assert answer(game, "stand-still")["ann"]["at"] == [1, 0]
    assert "halted" in game.refusal("ann move 2,0")
    assert "halted" in game.refusal("ann step 2,0")


def test_without_a_map_one_question_serves_for_all_foes(game):
    muster(game, ann=None, orc=None, imp=None).play("ann drop-prone\ndice d20 10\ndice d8 1")
    assert asked(game, "ann stand") == ("nobody", "orc", "imp")
    assert answer(game, "imp").reply.questions[0].options == ("nobody", "orc")
    assert answer(game, "nobody")["ann"]["hp"] == 46


def test_an_opportunity_is_never_a_shot(game):
    both = {"attacks": "Melee longsword +6 (1d8+3)\nRanged longbow +5 (1d8)", "gear": "longsword, longbow"}
    muster(game, ann="1,0", orc=("0,0", both))
    assert "melee" in game.refusal("orc opportunity ann with longbow")


def test_a_readied_attack_comes_before_the_attack_that_sets_it_off(game):
    muster(game, ann="0,0", bo="9,9", orc="1,0")
    game.play("damage orc 49\nann ready attack orc when orc attacks\nnext\nnext\ndice d20 10\norc attack ann")
    assert game["ann"]["hp"] == 50
    assert game.state["order"] == ["bo", "ann", "orc"]


def test_a_maneuver_is_an_attack_that_sets_off_a_readied_one(game):
    muster(game, ann="0,0", orc=("1,0", feats("Improved Trip")))
    game.play("ann ready attack orc when orc attacks\nnext\ndice d20 10 12\ndice d8 1\norc trip ann")
    assert game["orc"]["hp"] == 46
    assert "prone" in game["ann"]["conditions"]


def test_a_readied_action_is_lost_at_the_next_turn(game):
    muster(game, ann="0,0", orc="5,0").play("ann ready attack orc when orc approaches\nnext\nnext\nnext\norc move 1,0")
    assert not told(game, "readied action")


def test_a_readied_action_taken_next_round_replaces_that_rounds_turn(game):
    muster(game, orc="5,0", bo="9,9", ann="0,0")
    game.play("next\nnext\nann ready attack orc when orc approaches\nnext\norc move 1,0\nnext\nnext")
    assert (game.state["round"], game.state["turn"]) == (3, "ann")


def test_a_readied_shot_waits_for_any_foe_to_move(game):
    muster(game, ann=("0,0", ARCHER), orc="9,0").play(
        "ann ready attack when anyone moves\nnext\ndice d20 10\ndice d8 5"
    )
    assert asked(game, "orc move 6,0") == ("yes", "no")
    assert answer(game, "yes")["orc"]["hp"] == 45


def test_a_braced_spear_deals_double_damage_to_a_charger(game):
    muster(game, ann=("0,0", PIKEMAN), orc="6,0").play("ann brace\nnext\ndice d20 4 1 1\ndice d8 1 2\norc charge ann")
    assert game["orc"]["hp"] == 50 - (1 + 2 + 8)
    assert opportunities(game) == 1


def test_only_a_brace_weapon_is_braced(game):
    assert "braced" in muster(game, ann="0,0").refusal("ann brace")


def test_the_gms_own_trigger_gives_one_action_and_a_step_out_of_turn(game):
    muster(game, ann="0,0", bo="9,9", orc="2,0").play("ann ready when the door opens\nnext\nnext")
    game.play("ann trigger\nann step 1,0\ndice d20 1\nann attack orc")
    game.refusal("ann attack orc")
    assert game.state["order"] == ["bo", "ann", "orc"]


def test_strike_back_reaches_a_foe_with_longer_arms(game):
    muster(game, ann=("3,0", feats("Strike Back")), orc=("0,0", GIANT))
    game.play("ann ready attack orc when orc attacks\nnext\ndice d20 10 1\ndice d8 1\norc attack ann")
    assert game["orc"]["hp"] == 46


def test_delaying_moves_the_count(game):
    muster(game, ann=None, bo=None, orc=None).play("ann delay\nnext\nann act")
    assert (game.state["turn"], game.state["order"]) == ("ann", ["bo", "ann", "orc"])
