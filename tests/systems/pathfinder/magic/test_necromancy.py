import pytest

from tests.systems.pathfinder.magic.spell_duel import (
    FAILS,
    HITS,
    HUMAN,
    SAVES,
    UNDEAD,
    add,
    cast,
    lost,
    meet,
    rounds,
)

# With every d8 showing 4.
INFLICTS = [
    ("harm", 11, 110),
    ("harm", 40, 150),
    ("inflict critical wounds", 40, 36),
    ("inflict light wounds", 1, 5),
    ("inflict light wounds", 40, 9),
    ("inflict moderate wounds", 40, 18),
    ("inflict serious wounds", 40, 27),
    ("mass inflict critical wounds", 40, 56),
    ("mass inflict light wounds", 40, 29),
    ("mass inflict moderate wounds", 40, 38),
    ("mass inflict serious wounds", 40, 47),
]


@pytest.mark.parametrize(("spell", "cl", "points"), INFLICTS)
def test_negative_energy_hurts_the_living_and_a_save_halves_it(game, spell, cl, points):
    meet(game)
    touch = "" if spell.startswith("mass") else "15"
    cast(game, spell, cl, f"d20 {touch} 2 {touch} 19", "d8 4")
    assert lost(game) == points
    cast(game, spell, cl)
    assert lost(game) == points + points // 2


@pytest.mark.parametrize(("spell", "cl", "points"), INFLICTS)
def test_negative_energy_heals_the_undead(game, spell, cl, points):
    meet(game, UNDEAD, side="party")
    game.play("damage bo 300")
    cast(game, spell, cl, "d8 4")
    assert lost(game) == 300 - points


def test_harm_leaves_the_last_hit_point(game):
    meet(game)
    game.play("hp bo 30")
    cast(game, "harm", 11, "d20 15 2")
    assert game["bo"]["hp"] == 1


# With every d6 showing 3, and every d8 5. Of two d20s the first is the touch.
@pytest.mark.parametrize(
    ("spell", "cl", "kind", "d20", "damage"),
    [
        ("blight", 20, "N Medium plant", "d20 15 2", 45),
        ("blight", 9, "N Medium plant", "d20 15 19", 13),
        ("blight", 9, HUMAN, "d20 15 2", 0),
        ("chill touch", 9, HUMAN, "d20 15 19", 3),
        ("chill touch", 9, UNDEAD, "d20 15 2", 0),
        ("destruction", 13, HUMAN, FAILS, 130),
        ("destruction", 13, HUMAN, SAVES, 30),
        ("disrupt undead", 9, UNDEAD, HITS, 3),
        ("disrupt undead", 9, HUMAN, HITS, 0),
        ("finger of death", 13, HUMAN, FAILS, 130),
        ("finger of death", 13, HUMAN, SAVES, 22),
        ("finger of death", 13, UNDEAD, FAILS, 0),
        ("horrid wilting", 25, HUMAN, FAILS, 60),
        ("horrid wilting", 15, HUMAN, SAVES, 22),
        ("horrid wilting", 25, "N Medium plant", FAILS, 100),
        ("horrid wilting", 25, "N Medium outsider (elemental, water)", FAILS, 100),
        ("horrid wilting", 25, "N Medium dragon (water)", FAILS, 60),
        ("slay living", 9, HUMAN, "d20 15 2", 45),
        ("slay living", 9, HUMAN, "d20 15 19", 18),
        ("vampiric touch", 5, HUMAN, HITS, 6),
        ("vampiric touch", 30, HUMAN, HITS, 30),
        ("vampiric touch", 5, UNDEAD, HITS, 0),
        ("wail of the banshee", 17, HUMAN, FAILS, 170),
        ("wail of the banshee", 17, HUMAN, SAVES, 0),
    ],
)
def test_a_killing_spell_deals_its_damage_to_those_it_can_reach(game, spell, cl, kind, d20, damage):
    meet(game, kind)
    cast(game, spell, cl, d20, "d6 3", "d8 5")
    assert lost(game) == damage


# At caster level 9, with every d4 showing 2, and every d6 3.
@pytest.mark.parametrize(
    ("spell", "kind", "hd", "d20", "conditions", "lasting"),
    [
        ("cause fear", HUMAN, 5, FAILS, ["frightened"], [2]),
        ("cause fear", HUMAN, 5, SAVES, ["shaken"], [1]),
        ("cause fear", HUMAN, 6, FAILS, [], []),
        ("doom", HUMAN, 10, FAILS, ["shaken"], [90]),
        ("doom", UNDEAD, 10, FAILS, [], []),
        ("eyebite", HUMAN, 10, FAILS, ["sickened"], [900]),
        ("eyebite", HUMAN, 9, FAILS, ["panicked", "sickened"], [900, 2]),
        ("eyebite", HUMAN, 4, FAILS, ["helpless", "panicked", "sickened", "unconscious"], [900, 2, 900]),
        ("fear", HUMAN, 10, FAILS, ["panicked"], [9]),
        ("fear", HUMAN, 10, SAVES, ["shaken"], [1]),
        ("ghoul touch", HUMAN, 10, "d20 15 2", ["helpless", "paralyzed"], [5]),
        ("ghoul touch", "N Medium fey", 10, "d20 15 2", [], []),
        ("halt undead", UNDEAD, 10, FAILS, ["helpless"], [9]),
        ("halt undead", UNDEAD, 10, SAVES, [], []),
        ("halt undead", HUMAN, 10, FAILS, [], []),
        ("ray of exhaustion", HUMAN, 10, "d20 15 2", ["exhausted"], [90]),
        ("ray of exhaustion", HUMAN, 10, "d20 15 19", ["fatigued"], [90]),
        ("scare", HUMAN, 5, FAILS, ["frightened"], [9]),
        ("scare", HUMAN, 5, SAVES, ["shaken"], [1]),
        ("scare", HUMAN, 6, FAILS, [], []),
        ("touch of fatigue", HUMAN, 10, "d20 15 2", ["fatigued"], [9]),
        ("waves of exhaustion", HUMAN, 10, SAVES, ["exhausted"], [None]),
        ("waves of fatigue", HUMAN, 10, SAVES, ["fatigued"], [None]),
        ("waves of fatigue", UNDEAD, 10, FAILS, [], []),
    ],
)
def test_a_spell_leaves_its_conditions_on_those_it_can_reach(game, spell, kind, hd, d20, conditions, lasting):
    meet(game, kind, hd)
    cast(game, spell, 9, d20, "d4 2", "d6 3")
    assert (game["bo"]["conditions"], rounds(game)) == (conditions, lasting)


@pytest.mark.parametrize(
    ("spell", "d20", "after"),
    [
        ("ray of exhaustion", "d20 15 19", "exhausted"),
        ("touch of fatigue", "d20 15 2", "fatigued"),
        ("waves of fatigue", FAILS, "fatigued"),
    ],
)
def test_only_the_ray_worsens_fatigue(game, spell, d20, after):
    meet(game)
    game.play("condition bo fatigued")
    cast(game, spell, 9, d20)
    assert game["bo"]["conditions"] == [after]


def test_the_panic_of_eyebite_leaves_its_victim_shaken(game):
    meet(game, hd=9)
    cast(game, "eyebite", 11, FAILS, "d4 2")
    game.play("pass 3 rounds")
    assert game["bo"]["conditions"] == ["shaken", "sickened"]


def test_mindless_undead_are_halted_whatever_they_roll_until_hurt(game):
    meet(game, UNDEAD, mind="—")
    cast(game, "halt undead", 5, SAVES)
    assert game["bo"]["conditions"] == ["helpless"]
    game.play("damage bo 1")
    assert game["bo"]["conditions"] == []


@pytest.mark.parametrize(("choice", "condition"), [("blindness", "blinded"), ("deafness", "deafened")])
def test_blindness_or_deafness_is_permanent(game, choice, condition):
    meet(game)
    cast(game, "blindness/deafness", 3, FAILS, aim=f"choosing {choice} bo")
    assert (game["bo"]["conditions"], rounds(game)) == ([condition], [None])


@pytest.mark.parametrize("ability", ["str", "dex", "con", "int", "wis", "cha"])
def test_a_curse_takes_six_from_an_ability(game, ability):
    meet(game)
    cast(game, "bestow curse", 5, "d20 15 2", aim=f"choosing {ability} bo")
    assert (game["bo"]["abilities"][ability], rounds(game)) == (4, [None])


def test_a_curse_takes_four_from_rolls(game):
    meet(game)
    cast(game, "bestow curse", 5, "d20 15 2", aim="choosing rolls bo")
    assert (game["bo"]["saves"]["will"], game["bo"]["cmb"], game.stat("bo", "climb")) == (-4, -4, -4)


@pytest.mark.parametrize(("d20", "climb"), [("d20 15 2", -1), ("d20 15 19", 0)])
def test_chill_touch_saps_a_point_of_strength_on_a_failed_save(game, d20, climb):
    meet(game)
    game.play("ability-damage bo str 1")  # the second point costs 1 on Strength skills
    cast(game, "chill touch", 1, d20)
    assert game.stat("bo", "climb") == climb


@pytest.mark.parametrize(
    ("cl", "d20", "strength"), [(1, "d20 15 2", 7), (4, "d20 15 2", 5), (20, "d20 15 2", 2), (20, "d20 15 19", 6)]
)
def test_ray_of_enfeeblement_lowers_strength(game, cl, d20, strength):
    meet(game)
    cast(game, "ray of enfeeblement", cl, d20, "d6 3")
    assert (game["bo"]["abilities"]["str"], rounds(game)) == (strength, [cl])


@pytest.mark.parametrize(
    ("spell", "kind", "other"), [("circle of death", HUMAN, UNDEAD), ("undeath to death", UNDEAD, HUMAN)]
)
@pytest.mark.parametrize(("die", "dead"), [("d4 1", ["bo", "cy"]), ("d4 4", ["bo", "cy", "di"])])
def test_a_circle_slays_the_weakest_first_and_none_of_nine_hit_dice(game, spell, kind, other, die, dead):
    meet(game, kind, 6)
    for who, hd in (("cy", 7), ("di", 8), ("ed", 9)):
        add(game, who, kind, hd)
    add(game, "flo", other, 1)
    cast(game, spell, 25, FAILS, die, aim="flo ed di cy bo")
    assert [who for who in game.state["creatures"] if game[who]["conditions"] == ["dead"]] == dead


@pytest.mark.parametrize(("hp", "dies"), [(-1, True), (0, False)])
def test_death_knell_slays_only_the_dying(game, hp, dies):
    meet(game)
    game.play(f"hp bo {hp}")
    cast(game, "death knell", 3, "d20 15 2")
    assert ("dead" in game["bo"]["conditions"]) == dies


@pytest.mark.parametrize(("spell", "levels", "lasting"), [("enervation", 2, 9000), ("energy drain", 4, 14400)])
def test_a_draining_ray_bestows_negative_levels(game, spell, levels, lasting):
    meet(game)
    cast(game, spell, 20, HITS, "d4 2")
    assert (game["bo"]["saves"]["will"], rounds(game)) == (-levels, [lasting] * levels)


@pytest.mark.parametrize(("spell", "left"), [("enervation", 0), ("energy drain", 4)])
def test_only_the_levels_of_energy_drain_can_become_permanent(game, spell, left):
    meet(game)
    cast(game, spell, 17, "d20 15 2 2 2 2", "d4 2")
    game.play("pass 1 day")
    assert rounds(game) == [None] * left


@pytest.mark.parametrize(("spell", "points"), [("enervation", 10), ("energy drain", 20)])
def test_a_draining_ray_feeds_the_undead(game, spell, points):
    meet(game, UNDEAD)
    cast(game, spell, 17, HITS, "d4 2")
    assert (game["bo"]["temp_hp"], rounds(game)) == (points, [600])


@pytest.mark.parametrize("spell", ["chill touch", "enervation", "inflict light wounds", "waves of fatigue"])
def test_death_ward_stops_negative_energy(game, spell):
    meet(game)
    game.play('force bo cast "death ward" bo cl 7')
    cast(game, spell, 9, "d20 15 2")
    assert (lost(game), rounds(game)) == (0, [70])


def test_death_ward_adds_four_to_saves_against_death(game):
    meet(game)
    game.play('force bo cast "death ward" bo cl 7')
    cast(game, "wail of the banshee", 17, "d20 11")
    assert lost(game) == 0


@pytest.mark.parametrize(("cl", "points"), [(3, 9), (20, 16)])
def test_false_life_gives_temporary_hit_points(game, cl, points):
    meet(game)
    cast(game, "false life", cl, "d10 6", aim="")
    assert (game["ada"]["temp_hp"], rounds(game, "ada")) == (points, [600 * cl])


@pytest.mark.parametrize(("saves", "fort"), [("19", 0), ("2 2 19", -1), ("2 2 2 2 2 2 2 2", -3)])
def test_poison_wears_down_constitution_for_six_rounds_or_until_a_save(game, saves, fort):
    meet(game)
    cast(game, "poison", 7, f"d20 15 {saves}", "d3 1")
    game.play("pass 10 rounds")
    assert game["bo"]["saves"]["fort"] == fort


@pytest.mark.parametrize(("hp", "gained"), [(400, 30), (5, 15)])
def test_vampiric_touch_feeds_its_caster_no_more_than_would_kill(game, hp, gained):
    meet(game)
    game.play(f"hp bo {hp}")
    cast(game, "vampiric touch", 20, HITS, "d6 3")
    assert (game["ada"]["temp_hp"], rounds(game, "ada")) == (gained, [600])


def test_chill_touch_gives_one_touch_a_level(game):
    meet(game)
    cast(game, "chill touch", 2, HITS, "d6 3")
    game.play("ada touch bo")
    assert lost(game) == 6
    assert "holds no touch spell" in game.refusal("ada touch bo")


def test_bleed_sets_the_stable_dying_again(game):
    meet(game)
    game.play("hp bo -3\nheal bo 1")
    assert "stable" in game["bo"]["conditions"]
    cast(game, "bleed", 1, FAILS)
    assert "dying" in game["bo"]["conditions"]
