import pytest

from tests.characters.class_blocks import attack_bonuses, damage_taken, facing, npc, said

AXE = "greataxe +9/+4 (1d12+4/×3)"
BARBARIAN = npc("barbarian", melee=AXE, attacks="rage (3 rounds/day)")
PRINTED_RAGING = npc(
    "barbarian",
    melee="greataxe +11/+6 (1d12+7/×3)",
    attacks="rage (3 rounds/day)",
    ac="10, touch 10, flat-footed 8 (+2 Dex, –2 rage)",
    scores="Str 20, Dex 14, Con 18, Int 10, Wis 14, Cha 10",
)


def with_powers(powers, level=8, **more):
    return npc("barbarian", level=level, melee=AXE, attacks=f"rage (20 rounds/day), rage powers ({powers})", **more)


def figures(game):
    return game["a"]["hp"], game["a"]["ac"]["normal"], game["a"]["saves"]["fort"], game["a"]["saves"]["will"]


def test_rage_raises_strength_constitution_and_will_and_lowers_ac(game):
    facing(game, BARBARIAN).play("a rage\ndice d20 10\ndice d12 5\na attack b")
    assert figures(game) == (62, 10, 8, 6)
    assert (attack_bonuses(game), damage_taken(game)) == ([11], [12])


@pytest.mark.parametrize(("level", "strength", "will"), [(10, 20, 6), (11, 22, 7), (20, 24, 8)])
def test_rage_grows_with_the_level(game, level, strength, will):
    facing(game, npc("barbarian", level=level)).play("a rage")
    assert (game["a"]["abilities"]["str"], game["a"]["saves"]["will"]) == (strength, will)


def test_fatigue_lasts_twice_the_rounds_raged_and_bars_a_new_rage(game):
    facing(game, BARBARIAN).play("a rage\nnext\nnext\na attack b\na end-rage")
    assert said(game, "A is fatigued by the end of rage for 4 rounds.")
    assert game["a"]["hp"] == 50
    assert "too tired" in game.refusal("a rage")


def test_stopping_before_the_turns_first_action_does_not_cost_that_round(game):
    facing(game, BARBARIAN).play("a rage\nnext\nnext\na end-rage")
    assert said(game, "A is fatigued by the end of rage for 2 rounds.")
    assert game.campaign.state.creatures["a"].used == {"rage": 1}


def test_rage_ends_when_the_days_rounds_run_out_and_rest_brings_them_back(game):
    facing(game, BARBARIAN).play("a rage\n" + "next\n" * 6)
    assert said(game, "A is fatigued by the end of rage for 6 rounds.")
    game.play("end\npass 1 minute")
    assert "no use of rage left" in game.refusal("a rage")
    game.play("rest\na rage")


def test_without_a_printed_figure_the_rounds_come_from_the_level(game):
    facing(game, npc("barbarian")).play("a rage")
    assert said(game, "with 15 rounds left")  # 4 + 2 Constitution + 10 for levels, less this one


def test_tireless_rage_leaves_no_fatigue(game):
    facing(game, npc("barbarian", level=17)).play("a rage\na end-rage")
    assert game["a"]["conditions"] == []


def test_falling_unconscious_ends_the_rage_and_the_lost_hit_points_can_kill(game):
    facing(game, BARBARIAN).play("a rage\ndamage a 64")
    assert (game["a"]["hp"], game["a"]["conditions"]) == (-14, ["dead"])
    game.play("undo")
    assert figures(game) == (62, 10, 8, 6)


def test_a_block_that_is_printed_raging_keeps_its_figures_and_cannot_rage_twice(game):
    facing(game, PRINTED_RAGING)
    assert figures(game) == (50, 10, 6, 4)
    assert "already raging" in game.refusal("a rage")


def test_a_block_that_is_printed_raging_calms_to_its_base_figures_and_rages_back(game):
    game.add("a", PRINTED_RAGING, "side party").play("a end-rage")
    assert (figures(game), game["a"]["conditions"]) == ((38, 12, 4, 2), [])
    game.play("a rage")
    assert figures(game) == (50, 10, 6, 4)


def test_a_printed_rage_costs_nothing_before_its_first_turn(game):
    game.add("a", PRINTED_RAGING).play("pass 1 hour")
    assert game.campaign.state.creatures["a"].used == {}
    assert game.start().campaign.state.creatures["a"].used == {"rage": 1}


def test_another_morale_bonus_does_not_stack_with_a_printed_rage(game):
    facing(game, PRINTED_RAGING).play("bonus a +2 morale will")
    assert game["a"]["saves"]["will"] == 4


def test_a_raging_barbarian_can_intimidate_but_not_sneak(game):
    facing(game, BARBARIAN).play("a rage\na check intimidate dc 10")
    assert "is raging" in game.refusal("a check stealth dc 10")


def test_an_archetype_that_prints_no_rage_has_none(game):
    assert "cannot rage" in facing(game, npc("barbarian", defenses="Defensive Abilities trap sense +2")).refusal(
        "a rage"
    )


def test_the_spell_and_the_senses_are_not_the_class_features(game):
    block = npc("", defenses="Defensive Abilities scent", attacks="distraction (DC 12)")
    facing(game, block.replace("STATISTICS", "Spell-Like Abilities (CL 6th)\n1/day—rage, suggestion\nSTATISTICS"))
    assert not [each for each in game.campaign.state.creatures["a"].sheet.holdings if each.key.startswith("class:")]


def test_what_its_rage_powers_put_in_a_printed_block_counts_once_and_goes_with_the_rage(game):
    block = npc(
        "barbarian",
        level=12,
        melee="greataxe +11/+6 (1d12+7/×3), bite +6 (1d4+2)",
        attacks="greater rage (9 rounds/day), rage powers (animal fury, fearless rage, increased damage reduction +1, "
        "superstition +5, swift foot)",
        defenses="DR 3/—; Immune frightened, shaken",
        ac="10, touch 10, flat-footed 8 (+2 Dex, –2 rage)",
    ).replace("Will +4", "Will +4; +5 vs. spells and spell-like or supernatural abilities")

    def as_it_stands():
        save = game.play("dice d20 10\na save ref against spell").result["total"]
        fear = said(game.play("b demoralize a total 99"), "cannot be shaken")
        attacks = game.play("a full-attack b").result["attacks"]
        return save, fear, attacks, game["a"]["speed"], damage_taken(game.play("damage a 5 slashing"))

    game.add("a", block, "side party").add("b", "dummy")
    assert as_it_stands() == (19, True, 3, 30, [2])
    game.play("a stop rage")
    assert as_it_stands() == (14, False, 2, 25, [3])


def test_a_printed_pool_holds_extra_rage_already(game):
    facing(game, npc("barbarian", attacks="rage (22 rounds/day)", feats="Extra Rage")).play("a rage")
    assert said(game, "with 21 rounds left")


def test_powerful_blow_adds_to_one_damage_roll_once_a_rage(game):
    facing(game, with_powers("powerful blow +3")).play("a rage\na rage-power powerful blow")
    game.play("dice d20 10 10\ndice d12 5 5\na full-attack b")
    assert damage_taken(game) == [15, 12]
    assert "no use of powerful blow" in game.play("next\nnext").refusal("a rage-power powerful blow")


def test_guarded_stance_helps_against_melee(game):
    facing(game, with_powers("guarded stance +2"), "guard").play("a rage\na rage-power guarded stance\nnext")
    assert said(game.play("b attack a"), "against AC 12")


def test_strength_surge_adds_the_level_to_one_maneuver(game):
    facing(game, with_powers("strength surge +8")).play("a rage\na rage-power strength surge")
    assert game["a"]["cmb"] == 19
    assert game.play("a trip b")["a"]["cmb"] == 11


def test_renewed_vigor_heals_once_a_day(game):
    facing(game, with_powers("renewed vigor 2d8+4")).play(
        "a rage\ndamage a 30\ndice d8 3 4\na rage-power renewed vigor"
    )
    assert game["a"]["hp"] == 47  # 66 in a rage, less 30, and 7 + 4 Constitution
    assert "no use of renewed vigor" in game.play("next\nnext").refusal("a rage-power renewed vigor")


def test_a_glare_and_a_howl_in_one_turn_panic_a_foe(game):
    facing(game, with_powers("intimidating glare, terrifying howl [DC 19]")).play("a rage\ndice d20 15 2")
    game.play("a rage-power intimidating glare b\na rage-power terrifying howl")
    assert said(game, "against DC 19")
    assert "panicked" in game["b"]["conditions"]


def test_mighty_swing_confirms_one_critical_without_a_roll(game):
    facing(game, with_powers("mighty swing")).play("a rage\na rage-power mighty swing")
    game.play("dice d20 20 20 1\ndice d12 1 1 1 1\na full-attack b")
    assert damage_taken(game) == [24, 8]


def test_the_powers_that_are_always_on_come_and_go_with_the_rage(game):
    powers = "fearless rage, increased damage reduction, superstition +4, swift foot"
    facing(game, with_powers(powers, defenses="DR 1/—")).play("a rage\ndamage a 5 slashing")
    assert (damage_taken(game), game["a"]["speed"]) == ([3], 35)
    assert game.play("dice d20 10\na save ref dc 10 against spell").result["total"] == 18
    assert said(game.play("next\ndice d20 20\nb demoralize a total 40"), "cannot be shaken")
    assert game.play("next\na end-rage")["a"]["speed"] == 30


def with_base_statistics(line):
    return PRINTED_RAGING.replace("STATISTICS", f"TACTICS\nBase Statistics {line}\nSTATISTICS")


def test_calm_figures_that_depart_from_the_rule_hold_as_printed_and_are_pointed_out(game):
    facing(game, with_base_statistics("When not raging, it has hp 44; Melee greataxe +9/+4 (1d12+3/×3); Str 16"))
    game.play("a end-rage")
    assert game["a"]["hp"] == 44
    assert said(game, "depart from the rule: hit points, greataxe damage")
    game.play("dice d20 10\ndice d12 5\na attack b")
    assert damage_taken(game) == [8]
    game.play("next\nnext\nforce a rage\ndice d20 10\ndice d12 5\na attack b")
    assert (game["a"]["hp"], damage_taken(game)) == (50, [12])


def test_base_statistics_that_also_take_a_spell_away_are_not_the_calm_figures(game):
    facing(game, with_base_statistics("When not raging, and without bear's endurance, it has hp 26"))
    assert game.play("a end-rage")["a"]["hp"] == 38
