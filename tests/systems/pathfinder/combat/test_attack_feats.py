import pytest

from tests.systems.pathfinder.sparring import block, bonuses, damages, duel, swing

BOW = "longbow +8/+3 (1d8/x3)"
FISTS = "unarmed strike +9/+4 (1d6+3)"


def archer(feats, line=BOW):
    return block("", ranged=line, feats=feats)


def with_crowd(game, feats):
    return duel(game, block(feats=feats)).play("add c ac 10 hp 30 side foes\nadd d ac 10 hp 30 side foes")


@pytest.mark.parametrize("toggle", ["power-attack", "combat-expertise", "vital-strike", "cleave", "lunge"])
def test_a_toggle_needs_its_feat(game, toggle):
    assert "does not have" in duel(game, block()).refusal(f"a attack b {toggle}")


@pytest.mark.parametrize(("grip", "dealt"), [("", 9), ("two-handed", 12)])
def test_power_attack_trades_2_for_4_or_for_6_in_two_hands(game, grip, dealt):
    assert swing(duel(game, block(feats="Power Attack")), f"a attack b power-attack {grip}") == ([7], [dealt])


def test_power_attack_holds_through_an_attack_of_opportunity(game):
    swing(duel(game, block(feats="Power Attack")), "a attack b power-attack\nnext")
    assert swing(game, "b do light-torch") == ([7], [9])


def test_power_attack_may_start_with_a_later_blow(game):
    assert swing(duel(game, block(feats="Power Attack")), "a attack b\na follow-up b power-attack") == ([9, 2], [5, 9])


def test_combat_expertise_trades_melee_attack_for_dodge(game):
    duel(game, block(ranged=BOW, feats="Combat Expertise"))
    assert "melee" in game.refusal("a attack b with longbow combat-expertise")
    assert swing(game, "a attack b combat-expertise")[0] == [7]
    assert (game["a"]["ac"]["normal"], game["a"]["cmb"], game["a"]["cmd"]) == (14, 7, 23)


def test_deadly_aim_trades_2_for_4(game):
    assert swing(duel(game, archer("Deadly Aim")), "a attack b deadly-aim") == ([6], [6])


@pytest.mark.parametrize(("feet", "expected"), [(30, ([9], [3])), (35, ([8], [2]))])
def test_point_blank_shot_reaches_30_feet(game, feet, expected):
    assert swing(duel(game, archer("Point-Blank Shot")), f"a attack b range {feet}") == expected


def test_rapid_shot_adds_a_shot_and_takes_2_from_all(game):
    assert swing(duel(game, archer("Rapid Shot")), "a full-attack b rapid-shot")[0] == [6, 6, 1]


@pytest.mark.parametrize(("command", "rolls"), [("full-attack b rapid-shot", [6, 6, 1]), ("attack b", [8])])
def test_a_line_printed_with_rapid_shot_counts_it_once_and_only_in_a_full_attack(game, command, rolls):
    assert swing(duel(game, archer("Rapid Shot", "longbow +6/+6/+1 (1d8/x3)")), f"a {command}")[0] == rolls


def test_manyshot_lands_two_arrows_and_only_one_is_critical(game):
    duel(game, archer("Manyshot")).play("dice d20 20 10 1\ndice d8 1 1 1 5\na full-attack b")
    assert damages(game) == [3, 5]


def test_pinpoint_targeting_ignores_armor(game):
    assert swing(duel(game, archer("Pinpoint Targeting"), "ogre"), "opportunities b never\na pinpoint b", d20=2)[1] == [
        2
    ]


def test_vital_strike_dice_are_not_multiplied(game):
    assert swing(duel(game, block(feats="Vital Strike")), "a attack b vital-strike", d20=19)[1] == [12]


def test_improved_vital_strike_rolls_the_dice_three_times(game):
    assert swing(duel(game, block(feats="Vital Strike, Improved Vital Strike")), "a attack b vital-strike")[1] == [9]


@pytest.mark.parametrize(("feats", "rolls"), [("Cleave", [9, 9]), ("Cleave, Great Cleave", [9, 9, 9])])
def test_cleave_goes_on_after_a_hit_and_costs_2_ac(game, feats, rolls):
    assert swing(with_crowd(game, feats), "a attack b cleave")[0] == rolls
    assert game["a"]["ac"]["normal"] == 10


def test_whirlwind_attack_strikes_each_foe_once(game):
    assert swing(with_crowd(game, "Whirlwind Attack"), "a whirlwind")[0] == [9, 9, 9]
    assert swing(game, "next\nnext\nnext\nnext\na whirlwind b b c")[0] == [9, 9]


def test_lunge_adds_5_feet_for_2_ac(game):
    duel(game, block(feats="Lunge")).play("place a 0,0\nplace b 2,0")
    assert "10 feet away" in game.refusal("a attack b")
    assert swing(game, "a attack b lunge")[1] == [5]
    assert game["a"]["ac"]["normal"] == 10


def test_arcane_strike_is_a_swift_action_that_makes_the_weapon_magic(game):
    duel(game, block(feats="Arcane Strike"), block("", defenses="DR 5/magic"))
    assert swing(game, "a attack b arcane-strike")[1] == [6]
    assert "swift" not in game["a"]["actions"]


def test_critical_focus_adds_4_to_the_confirmation(game):
    duel(game, block(feats="Critical Focus")).play("dice d20 19 2\na attack b")
    assert "2 + 13 = 15" in game.transcript[1]


def test_feats_for_a_weapon_reach_one_that_has_no_printed_line(game):
    feats = "Weapon Focus (battleaxe), Weapon Specialization (battleaxe), Improved Critical (battleaxe)"
    duel(game, block(feats=feats, gear="longsword, battleaxe"))
    assert swing(game, "a attack b with battleaxe", d20=19) == ([10], [21])


@pytest.mark.parametrize(("defense", "dealt"), [("DR 10/silver", 6), ("DR 10/—", 1)])
def test_penetrating_strike_ignores_5_of_a_typed_reduction(game, defense, dealt):
    duel(game, block(feats="Weapon Focus (longsword), Penetrating Strike"), block("", defenses=defense))
    assert swing(game, "a attack b", die=8)[1] == [dealt]


def test_deadly_stroke_doubles_damage_with_the_focused_weapon(game):
    duel(game, block(feats="Deadly Stroke, Greater Weapon Focus (longsword)", gear="longsword, club"), how="")
    assert "Greater Weapon Focus" in game.refusal("a deadly-stroke b with club")
    assert swing(game, "a deadly-stroke b")[1] == [10]
    assert "B takes 1 Constitution damage." in game.play("next").transcript


def test_stunning_fist_stuns_for_a_round_once_a_day_for_each_four_levels(game):
    duel(game, block(FISTS, feats="Improved Unarmed Strike, Stunning Fist"))
    swing(game, "a attack b stunning-fist", d20=14)  # DC 10 + 3 + 2
    assert "stunned" in game["b"]["conditions"]
    assert "stunned" not in game.play("next\nnext")["b"]["conditions"]
    assert "no use" in game.refusal("a attack b stunning-fist")


def test_scorpion_style_opens_the_way_for_gorgons_fist_and_medusas_wrath(game):
    duel(game, block(FISTS, feats="Improved Unarmed Strike, Scorpion Style, Gorgon's Fist, Medusa's Wrath"))
    assert "not reduced" in game.refusal("a gorgons-fist b")
    assert swing(game, "a full-attack b")[0] == [9, 4]
    swing(game, "next\nnext\na scorpion-style b")
    assert game["b"]["speed"] == 5
    swing(game, "next\nnext\na gorgons-fist b")
    assert swing(game, "next\nnext\na full-attack b")[0] == [9, 4, 9, 9]


def test_deflect_arrows_turns_one_hit_a_round(game):
    duel(game, archer(""), block("", feats="Deflect Arrows"))
    assert swing(game, "a full-attack b") == ([8, 3], [2])


@pytest.mark.parametrize(("feats", "bonus"), [("", 5), ("Catch Off-Guard", 9)])
def test_an_improvised_weapon_costs_4_without_the_feat(game, feats, bonus):
    assert swing(duel(game, block(feats=feats)), "a attack b with improvised weapon")[0] == [bonus]


def test_blind_fight_rolls_the_miss_chance_again(game):
    assert swing(duel(game, block(feats="Blind-Fight")), "dice d100 20 21\na attack b concealment")[1] == [5]


def test_improved_shield_bash_keeps_the_shield_bonus(game):
    ac = "14, touch 12, flat-footed 12 (+2 Dex, +2 shield)"
    duel(game, block(feats="Improved Shield Bash", gear="longsword, heavy steel shield", ac=ac))
    swing(game, "a attack b with shield bash")
    assert (bonuses(game), game["a"]["ac"]["normal"]) == ([9], 14)


def test_two_weapon_defense_gives_2_to_one_who_defends(game):
    ac = "13, touch 12, flat-footed 11 (+2 Dex, +1 shield)"
    duel(game, block("longsword +5 (1d8+3), dagger +1 (1d4+1)", feats="Two-Weapon Defense", ac=ac))
    assert game.play("a total-defense")["a"]["ac"]["normal"] == 18
