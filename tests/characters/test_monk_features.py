from tests.characters.class_blocks import attack_bonuses, damage_taken, facing, npc, said

FISTS = "unarmed strike +9/+4 (1d10+3)"
FEATURES = {
    "level": 8,
    "attacks": "flurry of blows, stunning fist (2/day, DC 16)",
    "qualities": "ki pool (3 points, magic), wholeness of body",
    "gear": "kama, club",
}
MONK = npc("monk", melee=f"{FISTS} or unarmed strike flurry of blows +9/+9/+4/+4 (1d10+3)", **FEATURES)


def test_a_flurry_uses_the_printed_line(game):
    assert attack_bonuses(facing(game, MONK).play("a flurry b")) == [9, 9, 4, 4]


def test_a_flurry_that_is_not_printed_is_worked_out_from_the_level(game):
    assert attack_bonuses(facing(game, MONK).play("a flurry b with kama")) == [9, 9, 4, 4]


def test_a_flurry_takes_a_monk_weapon(game):
    assert "monk weapon" in facing(game, MONK).refusal("a flurry b with club")


def test_ki_buys_one_more_blow_as_a_swift_action(game):
    facing(game, MONK).play("a flurry b ki")
    assert attack_bonuses(game) == [9, 9, 9, 4, 4]
    assert game["a"]["actions"] == []


def test_ki_gives_a_round_of_dodging_or_of_speed(game):
    assert facing(game, MONK).play("a ki dodge")["a"]["ac"]["normal"] == 16
    game.play("next\nnext\na ki speed")
    assert (game["a"]["ac"]["normal"], game["a"]["speed"]) == (12, 50)


def test_wholeness_of_body_heals_the_level_for_two_points(game):
    assert facing(game, MONK).play("damage a 20\na ki wholeness")["a"]["hp"] == 38
    assert "no use of ki pool" in game.play("next\nnext").refusal("a ki wholeness")


def test_ki_strike_needs_a_point_left(game):
    facing(game, MONK, npc("warrior", defenses="DR 5/silver")).play("dice d20 15 15\ndice d10 5 5\na attack b")
    assert damage_taken(game) == [8]
    game.play("a ki dodge\nnext\nnext\na ki wholeness\nnext\nnext\na attack b")
    assert damage_taken(game) == [3]


def test_stunning_fist_counts_its_printed_uses(game):
    facing(game, MONK).play("a attack b stunning-fist\nnext\nnext\n" * 2)
    assert "no use of stunning fist left" in game.refusal("a attack b stunning-fist")


def test_a_monk_may_sicken_instead_and_a_second_blow_adds_time(game):
    facing(game, MONK).play("a stunning-fist sickened\ndice d20 15 2 15 2\na attack b stunning-fist")
    assert game["b"]["conditions"] == ["sickened"]
    assert said(game.play("next\nnext\na attack b stunning-fist"), "for 1 minute more")
    assert "level 12" in game.refusal("a stunning-fist staggered")


def test_a_stunning_fist_that_the_gm_allows_is_played(game):
    facing(game, npc("warrior", melee=FISTS)).play("dice d20 15 2\nforce a attack b stunning-fist")
    assert "stunned" in game["b"]["conditions"]
