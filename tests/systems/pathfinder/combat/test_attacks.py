import pytest

from tests.systems.pathfinder.sparring import block, damages, duel, swing

ROGUE = block(attacks="sneak attack +2d6", gear="longsword, sap, daggers (2)")
BEAST = block("bite +9 (1d6+3), 2 claws +9 (1d4+3), tail slap +4 (1d6+1)", feats="Power Attack")


def test_an_attack_reads_as_two_sentences(game):
    duel(game, "guard").play("dice d20 5\ndice d8 4\na attack b")
    assert game.transcript == [
        "A attacks B with battleaxe: 5 + 5 = 10 against AC 10, a hit.",
        "B takes 6 damage (194 hp left).",
    ]


@pytest.mark.parametrize(("bonus", "faces", "hits"), [("+30", "1", False), ("-30", "20 2", True)])
def test_a_natural_1_misses_and_a_natural_20_hits(game, bonus, faces, hits):
    duel(game, "guard").play(f"bonus a {bonus} luck attack\ndice d20 {faces}\na attack b")
    assert game.result["success"] is hits


@pytest.mark.parametrize(("confirmation", "dealt"), [(4, 3), (5, 12)])
def test_a_confirmed_critical_rolls_dice_and_bonuses_again(game, confirmation, dealt):
    duel(game, "guard").play(f"dice d20 20 {confirmation}\ndice d8 1 2 3\na attack b")
    assert damages(game) == [dealt]


def test_a_hit_for_less_than_1_deals_1_nonlethal(game):
    swing(duel(game, "guard").play("bonus a -9 untyped damage"), "a attack b")
    assert (game["b"]["hp"], game["b"]["nonlethal"]) == (200, 1)


def test_a_full_attack_goes_from_the_best_bonus_down(game):
    assert swing(duel(game, block()), "a full-attack b") == ([9, 4], [5, 5])


def test_a_full_attack_moves_on_when_its_target_drops(game):
    duel(game, block()).play("add c ac 10 hp 1 side foes")
    swing(game, "a full-attack c b")
    assert (game["c"]["hp"], game["b"]["hp"]) == (-4, 195)


def test_after_one_blow_it_may_go_on_at_another_target(game):
    duel(game, block()).play("add c ac 10 hp 30 side foes")
    assert swing(game, "a attack b\na follow-up c") == ([9, 4], [5, 5])
    assert "no such attack left" in game.refusal("a follow-up b")
    assert "no move action" in game.refusal("a do open-door")


def test_after_the_first_blow_it_may_move_instead(game):
    swing(duel(game, block()), "a full-attack b one-by-one\na do open-door")
    assert "no such attack left" in game.refusal("a follow-up b")


def test_a_secondary_attack_gets_half_of_strength_and_of_power_attack(game):
    duel(game, BEAST).play("bonus a +4 enhancement str")
    assert swing(game, "a full-attack b power-attack") == ([9, 9, 9, 4], [11, 11, 11, 6])


def test_a_tail_that_adds_more_strength_is_still_secondary_for_power_attack(game):
    duel(game, block("bite +9 (1d6+3), tail slap +4 (1d6+4)", feats="Power Attack"))
    assert swing(game, "a attack b with tail slap power-attack") == ([2], [8])


def test_natural_attacks_beside_a_weapon_are_secondary(game):
    duel(game, block("longsword +9/+4 (1d8+3/19-20) or bite +9 (1d6+3), 2 claws +9 (1d4+3)"))
    assert swing(game, "a full-attack b naturals") == ([9, 4, 4], [5, 5, 3])


@pytest.mark.parametrize(
    ("feats", "off_hand", "expected"),
    [
        ("", "battleaxe", ([3, -2, -1], [5, 5, 3])),
        ("", "dagger", ([5, 0, 1], [5, 5, 3])),
        ("Two-Weapon Fighting", "battleaxe", ([5, 0, 5], [5, 5, 3])),
        ("Two-Weapon Fighting, Double Slice", "dagger", ([7, 2, 7], [5, 5, 5])),
        ("Two-Weapon Fighting, Improved Two-Weapon Fighting", "dagger", ([7, 2, 7, 2], [5, 5, 3, 3])),
    ],
)
def test_two_weapons_take_the_penalties_of_the_table(game, feats, off_hand, expected):
    duel(game, block(feats=feats, gear="longsword, battleaxe, dagger"))
    assert swing(game, f"a full-attack b off-hand {off_hand}", d20=15) == expected


def test_a_double_weapon_counts_as_one_handed_and_light(game):
    duel(game, block("quarterstaff +9/+4 (1d6+4)", feats="Two-Weapon Fighting", gear="quarterstaff"))
    assert swing(game, "a full-attack b off-hand quarterstaff") == ([7, 2, 7], [5, 5, 3])


def test_one_of_a_printed_pair_sheds_its_penalty_when_used_alone(game):
    duel(game, block("longsword +7/+2 (1d8+3/19-20), dagger +7 (1d4+1/19-20)", feats="Two-Weapon Fighting"))
    assert swing(game, "a attack b")[0] == [9]
    assert swing(game, "next\nnext\na full-attack b")[0] == [7, 2, 7]


def test_a_line_is_picked_by_its_number_where_names_repeat(game):
    duel(game, block("longsword +9/+4 (1d8+3/19-20) or longsword +7/+2 (1d8+7/19-20)"))
    assert "2 lines" in game.refusal("a full-attack b line 3")
    assert swing(game, "a full-attack b line 2") == ([7, 2], [9, 9])


def test_two_hands_on_a_one_handed_weapon_add_half_again(game):
    assert swing(duel(game, block()), "a attack b two-handed") == ([9], [6])


def test_a_shield_leaves_no_second_hand(game):
    assert "no second hand" in duel(game, "guard").refusal("a attack b two-handed")


def test_an_untrained_punch_provokes_and_is_nonlethal(game):
    swing(duel(game, block(), "guard"), "a attack b with unarmed strike")
    assert (game["a"]["hp"], game["b"]["nonlethal"]) == (46, 5)


@pytest.mark.parametrize(("feats", "bonus"), [("", 5), ("Improved Unarmed Strike", 9)])
def test_a_lethal_punch_costs_4_without_the_feat(game, feats, bonus):
    assert swing(duel(game, block(feats=feats)), "a attack b with unarmed lethal")[0] == [bonus]
    assert game["b"]["hp"] == 195


def test_a_shield_bash_costs_the_shield_bonus_until_the_next_turn(game):
    assert swing(duel(game, "guard"), "a attack b with shield bash") == ([5], [4])
    assert game["a"]["ac"]["normal"] == 16
    assert game.play("next\nnext")["a"]["ac"]["normal"] == 18


@pytest.mark.parametrize(("skills", "ac"), [("", 14), ("Acrobatics +8", 15)])
def test_fighting_defensively_pays_more_to_an_acrobat(game, skills, ac):
    assert swing(duel(game, block(skills=skills)), "a attack b defensively")[0] == [5]
    assert game["a"]["ac"]["normal"] == ac


@pytest.mark.parametrize(
    ("how", "dealt"),
    [
        ("", 5),
        ("flanking", 9),
        ("flanking nonlethal", 5),
        ("flanking with sap", 9),
        ("flanking concealment", 5),
        ("flanking with thrown dagger", 5),
    ],
)
def test_sneak_attack_needs_a_clear_opening_and_a_fitting_weapon(game, how, dealt):
    assert swing(duel(game, ROGUE), f"dice d100 90\na attack b {how}")[1] == [dealt]


@pytest.mark.parametrize(("feet", "dealt"), [(30, 9), (35, 5)])
def test_a_ranged_sneak_attack_reaches_30_feet(game, feet, dealt):
    assert swing(duel(game, ROGUE, how=""), f"a attack b with thrown dagger range {feet}")[1] == [dealt]


def test_a_coup_de_grace_is_a_critical_and_then_a_save(game):
    assert "not helpless" in duel(game, ROGUE).refusal("a coup-de-grace b")
    swing(game, "condition b paralyzed\na coup-de-grace b", d20=19)
    assert game.transcript[-3:] == [
        "B takes 14 damage (186 hp left).",
        "B rolls Fortitude (coup de grace): 19 + 0 = 19 against DC 24, a failure.",
        "B is dead.",
    ]


def test_a_character_on_paper_calls_out_as_many_blows_as_it_has(game):
    game.play("add pc ac 18 hp 30").add("b", "dummy").start()
    game.play("pc attack b total 15 damage 7\npc follow-up b total 9\npc follow-up b total 10 damage 4")
    assert game["b"]["hp"] == 189


def test_a_character_on_paper_can_shoot(game):
    game.play("add pc ac 18 hp 30 at 0,0").add("b", "dummy", "at 9,0").start().play("condition b prone")
    assert "with ranged" in game.refusal("pc attack b total 13 damage 5")
    assert game.play("pc attack b with ranged total 13 damage 5").result["success"] is False


def test_a_character_on_paper_can_deliver_a_coup_de_grace(game):
    game.play("add pc ac 18 hp 30").add("b", "dummy").start()
    game.play("condition b unconscious\ndice d20 15\npc coup-de-grace b damage 6")
    assert game["b"]["conditions"] == ["dead"]
