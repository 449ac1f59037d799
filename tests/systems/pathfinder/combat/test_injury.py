import pytest

from tests.systems.pathfinder.sparring import block, duel, swing

TROLL = block().replace("(6d10+17)", "(6d10+17); regeneration 5 (acid or fire)")
GHOST = block("", kind="Medium undead (incorporeal)")


@pytest.mark.parametrize(
    ("damage", "conditions"),
    [
        ("19", []),
        ("20", ["disabled", "staggered"]),
        ("31", ["dying", "helpless", "unconscious"]),
        ("32", ["dead"]),
        ("20 nonlethal", ["staggered"]),
        ("21 nonlethal", ["helpless", "unconscious"]),
    ],
)
def test_wounds_decide_the_state_of_health(game, damage, conditions):
    assert game.add("a", "guard").play(f"damage a {damage}")["a"]["conditions"] == conditions


def test_nonlethal_damage_past_the_maximum_is_lethal_and_a_cure_heals_both(game):
    game.add("a", "guard").play("damage a 26 nonlethal")
    assert (game["a"]["hp"], game["a"]["nonlethal"]) == (14, 20)
    game.play("heal a 5")
    assert (game["a"]["hp"], game["a"]["nonlethal"]) == (19, 15)


def test_temporary_hit_points_go_first_and_end_with_their_span(game):
    duel(game, "guard").play("temp a 9 1 round\ndamage a 4")
    assert (game["a"]["hp"], game["a"]["temp_hp"]) == (20, 5)
    assert game.play("next\nnext")["a"]["temp_hp"] == 0


@pytest.mark.parametrize(("action", "hp"), [("do open-door", 0), ("total-defense", -1)])
def test_only_a_standard_action_hurts_the_disabled(game, action, hp):
    assert duel(game, "guard").play(f"hp a 0\na {action}")["a"]["hp"] == hp


@pytest.mark.parametrize(("hp", "face", "after"), [(-3, 11, -4), (-3, 12, -3), (-11, 19, -12)])
def test_the_dying_check_is_dc_10_less_the_negative_hit_points(game, hp, face, after):
    assert duel(game, "dummy", "guard").play(f"hp b {hp}\ndice d20 {face}\nnext")["b"]["hp"] == after


def test_one_who_bleeds_cannot_stabilize(game):
    duel(game, "dummy", "guard").play("hp b -1\nbleed b 2\nbleed b 1\ndice d20 20\nnext")
    assert game["b"]["hp"] == -4


def test_one_who_bleeds_into_dying_slips_no_further_that_turn(game):
    assert duel(game, "dummy", "guard").play("hp b 1\nbleed b 2\nnext")["b"]["hp"] == -1


def test_bleed_takes_plain_dice_only(game):
    assert "plain dice" in game.add("a", "guard").refusal("bleed a 1d6[fire]")


def test_healing_stabilizes_and_new_damage_undoes_that(game):
    assert "stable" in game.add("a", "guard").play("hp a -5\nheal a 1")["a"]["conditions"]
    assert "dying" in game.play("damage a 1")["a"]["conditions"]


def test_the_dead_are_past_healing_until_the_gm_says_otherwise(game):
    assert "is dead" in game.add("a", "guard").play("damage a 40").refusal("heal a 30")
    assert game.play("clear a dead\nheal a 12")["a"]["hp"] == 1


def test_diehard_fights_on_as_disabled(game):
    swing(duel(game, block(feats="Diehard")), "hp a -5\na attack b")
    assert (game["a"]["hp"], game["a"]["conditions"]) == (-6, ["disabled", "staggered"])


def test_ferocity_fights_on_and_loses_1_a_round(game):
    duel(game, "dummy", block(defenses="Defensive Abilities ferocity")).play("hp b -5\nnext")
    assert (game["b"]["hp"], game["b"]["conditions"]) == (-6, ["staggered"])


def test_regeneration_cheats_death_until_fire_stops_it(game):
    assert duel(game, "dummy", TROLL).play("damage b 80\nnext")["b"]["hp"] == -25
    assert game.play("damage b 1 fire")["b"]["conditions"] == ["dead"]


@pytest.mark.parametrize(
    ("defenses", "words", "taken"),
    [
        ("DR 5/silver", "slashing", 7),
        ("DR 5/silver", "", 12),
        ("DR 5/silver", "fire", 12),
        ("DR 5/cold iron", "slashing cold", 7),
        ("DR 5/good or silver", "slashing silver", 12),
        ("DR 5/good and silver", "slashing silver", 7),
        ("DR 5/—", "slashing adamantine magic", 7),
        ("Resist fire 10", "fire", 2),
        ("Immune fire", "fire", 0),
        ("Weaknesses vulnerability to fire", "fire", 18),
    ],
)
def test_defenses_meet_damage_by_its_words(game, defenses, words, taken):
    assert game.add("a", block(defenses=defenses)).play(f"damage a 12 {words}")["a"]["hp"] == 50 - taken


@pytest.mark.parametrize(
    ("line", "before", "dealt"),
    [
        ("+3 longsword +12 (1d8+6)", "", 8),
        ("+2 longsword +11 (1d8+5)", "", 2),
        ("longsword +9 (1d8+3)", "bonus a +3 enhancement damage", 3),
        ("touch +9 touch (1d8)", "", 2),
    ],
)
def test_silver_reduction_yields_to_a_true_plus_3_and_to_a_touch(game, line, before, dealt):
    assert swing(duel(game, block(line), block("", defenses="DR 5/silver")), f"{before}\na attack b")[1] == [dealt]


def test_damage_called_out_as_energy_meets_resistance(game):
    duel(game, block(), block("", defenses="DR 5/silver; Resist fire 2"))
    assert game.play("a attack b total 20 damage 9 fire")["b"]["hp"] == 43


@pytest.mark.parametrize(("name", "dealt"), [("longsword", 0), ("+1 longsword", 3), ("+1 ghost touch longsword", 12)])
def test_the_incorporeal_take_half_from_magic_and_criticals_only_from_ghost_touch(game, name, dealt):
    assert swing(duel(game, block(f"{name} +10 (1d8+4/19-20)"), GHOST), "a attack b", d20=19)[1] == [dealt]


@pytest.mark.parametrize(
    ("loss", "conditions"),
    [("str 14", ["helpless", "unconscious"]), ("dex 14 drain", ["helpless"]), ("con 12", ["dead"]), ("str 13", [])],
)
def test_a_score_that_is_all_lost_fells_a_creature(game, loss, conditions):
    assert game.add("a", "guard").play(f"ability-damage a {loss}")["a"]["conditions"] == conditions


def test_constitution_damage_costs_hit_points_until_restored(game):
    assert game.add("a", "guard").play("ability-damage a con 5")["a"]["hp"] == 14
    assert game.play("restore a con 2")["a"]["hp"] == 17


def test_negative_levels_add_up_and_kill_at_the_hit_dice(game):
    guard = game.add("a", "guard").play("negative-levels a 2")["a"]
    assert (guard["hp"], guard["cmb"], guard["cmd"], guard["saves"]["fort"]) == (10, 3, 15, 2)
    assert game.play("condition a energy drained")["a"]["conditions"] == ["dead"]


def test_a_house_rule_sets_the_death_threshold(game):
    assert game.add("a", "guard").play("house death 10\ndamage a 30")["a"]["conditions"] == ["dead"]


@pytest.mark.parametrize(("setting", "damage", "dead"), [("off", 100, False), ("on", 99, False), ("on", 100, True)])
def test_massive_damage_is_optional_and_takes_half_the_hit_points(game, setting, damage, dead):
    game.add("a", "dummy").play(f"house massive-damage {setting}\ndice d20 14\ndamage a {damage}")
    assert ("dead" in game["a"]["conditions"]) is dead
