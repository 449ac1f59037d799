import pytest

from tests.systems.pathfinder.sparring import block, damages, duel, swing

CROSSBOW = block("", ranged="light crossbow +8 (1d8/19-20)", gear="light crossbow with 10 bolts")
THROWER = block(gear="longsword, javelins (2), acid (2), alchemist's fire, net")


def test_a_dropped_weapon_must_be_picked_up_which_provokes(game):
    duel(game, block(), "guard").play("a drop longsword")
    assert game.refusal("a attack b").endswith("To get it back: a pick-up longsword")
    assert swing(game, "a pick-up") == ([5], [4])
    assert (game["a"]["holding"], game["a"]["actions"]) == (["longsword"], ["standard", "move", "swift"])


def test_a_sheathed_weapon_must_be_drawn(game):
    duel(game, block()).play("a sheathe longsword")
    assert "put away" in game.refusal("a attack b")
    assert game.play("a draw longsword")["a"]["actions"] == ["swift"]


def test_a_weapon_is_drawn_free_with_a_move(game):
    duel(game, THROWER).play("place a 0,0\nplace b 9,9\na move 2,0\na draw javelin")
    assert "standard" in game["a"]["actions"]


@pytest.mark.parametrize(("item", "is_free"), [("dagger", True), ("acid", False)])
def test_quick_draw_is_for_weapons_and_not_flasks(game, item, is_free):
    duel(game, block(feats="Quick Draw", gear="longsword, dagger, acid")).play(f"a draw {item}")
    assert ("full-round" in game["a"]["actions"]) is is_free


def test_two_weapon_fighting_draws_two_in_one_move_action(game):
    duel(game, block(feats="Two-Weapon Fighting", gear="longsword, dagger, kukri"))
    assert "standard" in game.play("a drop longsword\na draw dagger\na draw kukri")["a"]["actions"]


def test_a_shield_that_is_picked_up_must_still_be_readied(game):
    assert duel(game, "guard").play("a drop shield\na pick-up")["a"]["ac"]["normal"] == 16
    assert game.play("next\nnext\na draw shield")["a"]["ac"]["normal"] == 18


def test_what_another_dropped_can_be_taken_and_used(game):
    duel(game, "guard").play("a drop battleaxe\nnext\nb take a battleaxe")
    assert swing(game, "b attack a with battleaxe")[0] == [0]


def test_a_stored_item_is_retrieved_with_a_move_action(game):
    duel(game, block(gear="longsword, torch")).play("a retrieve torch")
    assert game["a"]["holding"] == ["longsword", "torch"]


def test_a_weapon_in_both_hands_sets_the_shield_aside(game):
    swing(duel(game, "guard"), "give a greataxe\na attack b with greataxe")
    assert game["a"]["ac"]["normal"] == 16


def test_a_buckler_costs_1_to_hit_with_two_hands_but_nothing_with_a_bow(game):
    ac = "13, touch 12, flat-footed 11 (+2 Dex, +1 shield)"
    duel(game, block(gear="longsword, greataxe, longbow, buckler", ac=ac))
    assert (swing(game, "a attack b with longbow")[0], game["a"]["ac"]["normal"]) == ([8], 13)
    assert (swing(game, "next\nnext\na attack b with greataxe")[0], game["a"]["ac"]["normal"]) == ([8], 12)


def test_with_strict_hands_a_weapon_is_drawn_before_use(game):
    assert "not in hand" in duel(game, "guard").play("house strict-hands on").refusal("a attack b with javelin")


def test_a_light_crossbow_is_loaded_with_the_move_action(game):
    swing(duel(game, CROSSBOW), "a attack b\nnext\nnext\na attack b")
    assert game["a"]["actions"] == ["swift"]
    assert "not loaded" in game.play("next\nnext\na do open-door").refusal("a attack b")
    assert game.play("a load").transcript == ["A loads light crossbow."]


def test_one_who_falls_while_loading_does_not_shoot(game):
    swing(duel(game, CROSSBOW, "guard"), "a attack b\nnext\nnext\nhp a 1\na attack b")
    assert "dying" in game["a"]["conditions"]
    assert game.result["success"] is False


def test_rapid_reload_allows_a_full_attack(game):
    duel(game, block(feats="Rapid Reload (light crossbow)", gear="longsword, light crossbow"))
    assert swing(game, "a full-attack b with light crossbow")[0] == [8, 3]


def test_the_grappled_shoot_a_light_crossbow_with_one_hand_at_2_less(game):
    assert swing(duel(game, CROSSBOW), "condition a grappled\na attack b")[0] == [2]


def test_arrows_run_out(game):
    duel(game, block("", ranged="longbow +8/+3 (1d8/x3)", gear="longbow with 20 arrows")).play("supply a 1 arrow")
    assert swing(game, "a full-attack b")[0] == [8]
    assert "no ammunition" in game.play("next\nnext").refusal("a attack b")


@pytest.mark.parametrize(
    ("using", "expected"), [("", ([8], [0])), ("using cold iron arrow", ([8], [2])), ('using "+1 arrow"', ([9], [0]))]
)
def test_special_arrows_count_when_they_are_named(game, using, expected):
    gear = "longbow, cold iron arrows (10), +1 arrows (5), arrows (20)"
    duel(game, block("", ranged="longbow +8/+3 (1d8/x3)", gear=gear), block("", defenses="DR 5/cold iron"))
    assert swing(game, f"a attack b {using}") == expected


def test_a_printed_bonus_already_holds_the_usual_ammunition(game):
    duel(game, block("", ranged="longbow +9/+4 (1d8/x3)", gear="longbow with 20 masterwork arrows"))
    assert swing(game, "a attack b")[0] == [9]


def test_a_thrown_weapon_is_gone_until_picked_up_and_the_sword_stays_in_hand(game):
    swing(duel(game, THROWER), "a attack b with javelin\nnext\nnext\na attack b with javelin\nnext\nnext")
    assert game["a"]["holding"] == ["longsword"]
    assert "all thrown" in game.refusal("a attack b with javelin")
    assert swing(game, "a pick-up javelin\na attack b with javelin") == ([8], [5])


def test_without_quick_draw_one_weapon_is_thrown_a_round(game):
    assert swing(duel(game, THROWER), "a full-attack b with javelin")[0] == [8]


def test_a_javelin_stabs_at_4_less(game):
    assert swing(duel(game, THROWER), "a attack b with melee javelin")[0] == [5]


def test_a_composite_bow_is_2_harder_for_one_below_its_rating(game):
    duel(game, block("", ranged="composite longbow +8/+3 (1d8+3/x3)")).play("bonus a -2 untyped str")
    assert swing(game, "a attack b") == ([6], [4])


def test_a_whip_cannot_hurt_the_armored(game):
    duel(game, block("whip +9/+4 (1d3+3)"), "guard").play("opportunities b never")
    assert swing(game, "a attack b") == ([9], [])


def test_a_broken_weapon_is_2_worse_and_threatens_only_on_20(game):
    assert swing(duel(game, block()).play("break a longsword"), "a attack b", d20=19) == ([7], [3])
    assert swing(game, "next\nnext\nrepair a longsword\na attack b") == ([9], [5])


def splash_range(game):
    return duel(game, THROWER).play("place a 0,0\nplace b 4,0\nadd c ac 10 hp 9 side foes at 5,0\ninitiative c 1")


def test_a_flask_hits_one_and_splashes_its_neighbors(game):
    assert swing(splash_range(game), "a attack b with acid") == ([6], [2, 1])


def test_a_missed_flask_strays_a_square_for_each_increment(game):
    splash_range(game).play("dice d20 1\ndice d8 5\na attack b with acid")
    assert "bursts at 6,0" in game.transcript[1]
    assert (game["b"]["hp"], game["c"]["hp"]) == (200, 8)


def test_a_flask_at_a_corner_needs_5_and_only_splashes(game):
    splash_range(game).play("dice d20 2\na throw acid at 5,0")
    assert damages(game) == [1, 1]


def test_alchemists_fire_burns_again_next_round(game):
    assert swing(duel(game, THROWER), "a attack b with alchemist's fire\nnext\nnext\nnext")[1] == [2, 2]


def test_flames_are_put_out_with_a_reflex_save(game):
    swing(duel(game, THROWER), "a attack b with alchemist's fire\nnext\nb extinguish rolling", d20=11)
    assert game.transcript[-1] == "The flames on B go out."


def test_a_net_entangles_and_is_4_harder_until_folded_for_two_rounds(game):
    assert swing(duel(game, THROWER), "a attack b with net")[0] == [8]
    assert "entangled" in game["b"]["conditions"]
    assert swing(game, "next\nnext\na fold-net\nnext\nnext\na attack b with net")[0] == [4]
    assert swing(game, "next\nnext\na fold-net\n" * 2 + "next\nnext\na attack b with net")[0] == [8]
