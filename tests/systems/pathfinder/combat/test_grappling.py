from tests.systems.pathfinder.combat.drill_yard import ARCHER, BEAST, BRAWLER, GIANT, feats, muster, told

GULPER = BEAST | {
    "kind": "Large animal",
    "more": "Space 10 ft.; Reach 5 ft.\nSpecial Attacks swallow whole (1d4 bludgeoning, AC 11, 9 hp)",
}
KNIFER = {"attacks": "Melee dagger +6 (1d4+3)", "gear": "dagger"}


def held(game, foe=None, holder=BRAWLER, **others):
    """Ann has Orc in a grapple, and it is Orc's turn."""
    muster(game, ann=("0,0", holder), orc=("1,0", foe or {}), **others)
    return game.play("dice d20 19\nann grapple orc\nnext")


def is_grappled(game, who):
    return "grappled" in game[who]["conditions"]


def test_a_grappled_creature_with_cmb_nine_trips_at_seven_and_escapes_at_nine(game):
    held(game, {"cmb": "+9"}).play("dice d20 5 5")
    assert told(game.play("orc trip ann"), "5 + 7 = 12")
    assert told(game.play("force orc escape"), "5 + 9 = 14")


def test_a_humanoid_without_two_free_hands_grapples_at_minus_four(game):
    muster(game, ann=None, orc=(None, ARCHER)).play("dice d20 15\nann grapple orc")
    assert game.result == {"total": 17, "success": False}


def test_a_foe_grappled_from_afar_is_drawn_in(game):
    muster(game, orc=("0,0", GIANT | BRAWLER), ann="3,0").play("dice d20 15\norc grapple ann")
    assert game["ann"]["at"] == [2, 0]


def test_a_hold_that_is_not_maintained_ends_with_the_turn(game):
    assert not is_grappled(held(game).play("next\nnext"), "orc")


def test_failing_to_maintain_ends_the_hold(game):
    held(game).play("next\ndice d20 2\nann maintain pin")
    assert told(game, "2 + 13 = 15 against CMD 16")
    assert not is_grappled(game, "orc")


def test_grapple_damage_may_be_nonlethal(game):
    held(game).play("next\ndice d20 10\ndice d3 2\nann maintain damage nonlethal")
    assert (game["orc"]["hp"], game["orc"]["nonlethal"]) == (50, 5)


def test_the_pinned_can_only_try_to_escape(game):
    held(game).play("next\ndice d20 10 12\nann maintain pin\nnext")
    assert game["orc"]["ac"]["normal"] == 6
    game.refusal("orc attack ann")
    assert game.play("orc escape")["orc"]["conditions"] == []


def test_a_grappler_drags_its_foe_and_places_it(game):
    held(game).play("next\ndice d20 10")
    game.refusal("ann maintain move 3,0 placing 5,0")
    game.play("ann maintain move 3,0 placing 4,0")
    assert (game["ann"]["at"], game["orc"]["at"]) == ([3, 0], [4, 0])
    assert is_grappled(game, "orc")


def test_tying_up_is_at_minus_ten_and_holds_at_twenty_plus_cmb(game):
    held(game).play("next\ndice d20 13 20\nann maintain tie-up\nnext\norc escape")
    assert told(game, "13 + 3 = 16")
    assert told(game, "26 against DC 28, a failure")
    assert not is_grappled(game, "ann")


def test_a_helpless_creature_is_tied_without_a_check(game):
    muster(game, ann=None, orc=None)
    game.refusal("ann tie-up orc")
    assert told(game.play("condition orc paralyzed\nann tie-up orc"), "DC 26")


def test_escape_artist_is_used_when_it_is_better(game):
    held(game, {"skills": "Escape Artist +12"}).play("dice d20 8\norc escape")
    assert game.result == {"total": 18, "success": True}


def test_a_reversal_makes_the_other_the_holder(game):
    held(game).play("dice d20 12\norc escape reverse\nnext")
    game.refusal("ann release")
    assert not is_grappled(game.play("next\norc release"), "ann")


def test_each_helper_adds_two(game):
    held(game, bo="1,1", cy="2,1").play("next\ndice d20 10 10 5\nbo aid ann grapple\nnext\ncy aid ann grapple\nnext")
    assert game.play("ann maintain pin").result["total"] == 5 + 8 + 5 + 4


def test_greater_grapple_gives_two_checks_and_needs_one(game):
    held(game, holder=feats("Improved Grapple, Greater Grapple", BRAWLER))
    game.play("next\ndice d20 1 10\nann maintain pin\nann maintain pin\nnext")
    assert "pinned" in game["orc"]["conditions"]


def test_a_bull_rush_parts_a_grapple(game):
    held(game, imp="0,1").play("next\ndice d20 19\nimp bull-rush ann")
    assert game["ann"]["at"] == [0, -2]
    assert not is_grappled(game, "orc")


def grabbed(game, beast=BEAST, ann=None):
    """The beast has Ann in its jaws, and its next turn has begun."""
    muster(game, dog=("0,0", beast), ann=("-1,0", ann or {}))
    return game.play("dice d20 10 10\ndice d6 1\ndog attack ann\nnext\nnext")


def test_a_grab_deals_its_damage_once_with_each_later_check(game):
    grabbed(game).play("dice d20 10 10\ndice d6 2 3\ndog maintain damage")
    assert game["ann"]["hp"] == 50 - 4 - 5
    assert game.play("next\nnext\ndog maintain pin")["ann"]["hp"] == 50 - 4 - 5 - 6


def test_constriction_comes_with_each_check(game):
    grabbed(game, BEAST | {"more": "Special Attacks constrict (1d3+3)"})
    before = game["ann"]["hp"]
    assert before < 46
    assert game.play("dice d20 10\ndice d6 1\ndice d3 2\ndog maintain damage")["ann"]["hp"] == before - 4 - 5


def test_a_rake_is_free_once_a_turn(game):
    grabbed(game, BEAST | {"more": "Special Attacks rake (2 claws +6, 1d4+3)"}).play(
        "dice d20 10 10\ndice d4 1 1\ndog rake"
    )
    assert game["ann"]["hp"] == 50 - 4 - 8
    game.refusal("dog rake")


def test_grab_does_not_help_an_escape(game):
    assert held(game, BEAST).play("dice d20 5\norc escape").result["total"] == 11


def test_a_hold_with_one_limb_is_at_minus_twenty_and_leaves_the_holder_free(game):
    muster(game, dog=("0,0", BEAST | {"cmb": "+26 (+30 grapple)"}), ann="1,0")
    game.play("dog grab one-limb\ndice d20 10 8\ndog attack ann")
    assert told(game, "8 + 10 = 18")
    assert (is_grappled(game, "dog"), is_grappled(game, "ann")) == (False, True)
    assert told(game.play("next\nnext\ndice d20 5\ndog maintain damage"), "5 + 15")
    assert not is_grappled(game.play("dog move -3,0"), "ann")


def test_an_attached_creature_goes_along_with_its_host(game):
    muster(game, tick=("0,0", BEAST | {"attacks": "Melee bite +6 (1d6+3 plus attach)"}), ann="1,0")
    game.play("dice d20 10\ntick attack ann\nnext\nann move 4,0")
    assert game["tick"]["at"] == [3, 0]


def swallowed(game, ann=KNIFER):
    return grabbed(game, GULPER, ann).play("dice d20 10\ndice d6 1\ndice d4 2\ndog maintain swallow\nnext")


def test_the_swallowed_take_the_bite_and_then_damage_each_round(game):
    assert swallowed(game)["ann"]["hp"] == 50 - 4 - 4 - 2
    assert (is_grappled(game, "dog"), is_grappled(game, "ann")) == (False, True)


def test_the_swallowed_cut_a_way_out_through_the_printed_stomach(game):
    swallowed(game).play("dice d20 7\ndice d4 2\nann cut-out")
    assert told(game, "11 against AC 11, a hit")
    assert is_grappled(game, "ann")
    game.play("next\nnext\ndice d20 7\ndice d4 1\nann cut-out")
    assert not is_grappled(game, "ann")
    assert game["dog"]["hp"] == 41


def test_one_cut_open_swallows_again_only_when_healed(game):
    swallowed(game).play("ann cut-out total 15 damage 9\nnext\ndice d20 10 10 10\ndog attack ann\nnext\nnext")
    assert "cut open" in game.refusal("dog maintain swallow")
    game.play("heal dog 9\ndog maintain swallow")


def test_a_longsword_cuts_no_way_out(game):
    assert "light slashing or piercing" in swallowed(game, {}).refusal("ann cut-out")


def test_escaping_a_stomach_leads_back_to_the_mouth(game):
    swallowed(game).play("dice d20 12\nann escape")
    assert is_grappled(game, "dog")
    assert game["ann"]["at"] != game["dog"]["at"]
