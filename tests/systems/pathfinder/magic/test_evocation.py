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


@pytest.mark.parametrize(
    ("spell", "cl", "die", "full", "half"),
    [
        ("burning hands", 3, "d4 3", 9, 4),
        ("burning hands", 20, "d4 3", 15, 7),
        ("call lightning", 20, "d6 3", 9, 4),
        ("call lightning storm", 20, "d6 3", 15, 7),
        ("chain lightning", 11, "d6 3", 33, 16),
        ("chain lightning", 25, "d6 3", 60, 30),
        ("cone of cold", 9, "d6 3", 27, 13),
        ("cone of cold", 20, "d6 3", 45, 22),
        ("delayed blast fireball", 25, "d6 3", 60, 30),
        ("fire storm", 25, "d6 3", 60, 30),
        ("fireball", 5, "d6 3", 15, 7),
        ("fireball", 20, "d6 3", 30, 15),
        ("flame strike", 9, "d6 4", 36, 18),
        ("flame strike", 20, "d6 4", 60, 30),
        ("flaming sphere", 20, "d6 3", 9, 0),
        ("freezing sphere", 20, "d6 3", 45, 22),
        ("greater shout", 20, "d6 3", 30, 15),
        ("implosion", 17, "d6 3", 170, 0),
        ("lightning bolt", 6, "d6 3", 18, 9),
        ("lightning bolt", 20, "d6 3", 30, 15),
        ("meteor swarm", 17, "d6 3", 72, 36),
        ("shout", 20, "d6 3", 15, 7),
        ("sound burst", 20, "d8 5", 5, 5),
        ("sunbeam", 20, "d6 3", 12, 6),
        ("sunburst", 20, "d6 3", 18, 9),
    ],
)
def test_a_blast_deals_its_dice_and_a_save_lessens_them(game, spell, cl, die, full, half):
    meet(game)
    cast(game, spell, cl, "d20 2 19", die)
    assert lost(game) == full
    cast(game, spell, cl)
    assert lost(game) == full + half


@pytest.mark.parametrize(
    ("spell", "cl", "kind", "die", "damage"),
    [
        ("magic missile", 1, HUMAN, "d4 2", 3),
        ("magic missile", 6, HUMAN, "d4 2", 9),
        ("magic missile", 20, HUMAN, "d4 2", 15),
        ("polar ray", 30, HUMAN, "d6 3", 75),
        ("ray of frost", 20, HUMAN, "d3 2", 2),
        ("scorching ray", 6, HUMAN, "d6 3", 12),
        ("scorching ray", 7, HUMAN, "d6 3", 24),
        ("scorching ray", 20, HUMAN, "d6 3", 36),
        ("searing light", 7, HUMAN, "d8 5", 15),
        ("searing light", 20, HUMAN, "d8 5", 25),
        ("searing light", 20, UNDEAD, "d6 3", 30),
        ("searing light", 20, "N Medium construct", "d6 3", 15),
        ("shocking grasp", 2, HUMAN, "d6 3", 6),
        ("shocking grasp", 20, HUMAN, "d6 3", 15),
    ],
)
def test_an_aimed_spell_deals_its_dice_with_no_save(game, spell, cl, kind, die, damage):
    meet(game, kind)
    cast(game, spell, cl, HITS, die)
    assert lost(game) == damage


@pytest.mark.parametrize(
    ("spell", "kind", "die", "damage"),
    [
        ("cone of cold", "N Medium outsider (fire)", "d6 2", 45),
        ("fireball", "N Medium outsider (fire)", "d6 2", 0),
        ("flame strike", "N Medium outsider (fire)", "d6 2", 15),
        ("freezing sphere", "N Medium outsider (water)", "d8 5", 75),
        ("ice storm", HUMAN, "d6 2", 10),
        ("ice storm", "N Medium outsider (cold)", "d6 2", 6),
        ("implosion", "N Medium outsider (incorporeal)", "d6 2", 0),
        ("shout", UNDEAD, "d6 2", 10),
        ("sound burst", UNDEAD, "d8 5", 5),
        ("sunbeam", UNDEAD, "d6 2", 40),
        ("sunburst", UNDEAD, "d6 2", 50),
        ("sunburst", "N Medium ooze", "d6 2", 50),
    ],
)
def test_damage_depends_on_what_the_target_is(game, spell, kind, die, damage):
    meet(game, kind)
    cast(game, spell, 30, FAILS, die)
    assert lost(game) == damage


@pytest.mark.parametrize(
    ("spell", "kind", "save", "conditions", "lasting"),
    [
        ("chaos hammer", "LN Medium fey", FAILS, ["staggered"], [3]),
        ("flare", HUMAN, FAILS, ["dazzled"], [10]),
        ("flare", HUMAN, SAVES, [], []),
        ("freezing sphere", "N Medium outsider (water)", FAILS, ["staggered"], [2]),
        ("greater shout", HUMAN, FAILS, ["deafened", "stunned"], [1, 12]),
        ("greater shout", HUMAN, SAVES, ["deafened"], [6]),
        ("gust of wind", "N Small fey", FAILS, ["prone"], [None]),
        ("gust of wind", HUMAN, FAILS, [], []),
        ("holy smite", "NE Medium fey", FAILS, ["blinded"], [1]),
        ("holy smite", "NE Medium fey", SAVES, [], []),
        ("holy smite", HUMAN, FAILS, [], []),
        ("order's wrath", "CN Medium fey", FAILS, ["dazed"], [1]),
        ("shout", HUMAN, FAILS, ["deafened"], [6]),
        ("shout", HUMAN, SAVES, [], []),
        ("sound burst", HUMAN, FAILS, ["stunned"], [1]),
        ("sound burst", HUMAN, SAVES, [], []),
        ("sunbeam", HUMAN, FAILS, ["blinded"], [None]),
        ("sunburst", HUMAN, FAILS, ["blinded"], [None]),
        ("sunburst", HUMAN, SAVES, [], []),
        ("unholy blight", "NG Medium fey", FAILS, ["sickened"], [2]),
    ],
)
def test_a_blast_leaves_its_conditions(game, spell, kind, save, conditions, lasting):
    meet(game, kind)
    cast(game, spell, 15, save, "d6 3", "d4 2")
    assert (game["bo"]["conditions"], rounds(game)) == (conditions, lasting)


@pytest.mark.parametrize(
    ("spell", "hated", "spared"),
    [
        ("chaos hammer", "LN", "CN"),
        ("holy smite", "NE", "NG"),
        ("order's wrath", "CN", "LN"),
        ("unholy blight", "NG", "NE"),
    ],
)
@pytest.mark.parametrize(("save", "damage"), [(FAILS, [25, 30, 12, 0]), (SAVES, [12, 15, 6, 0])])
def test_an_aligned_blast_hurts_its_opposite_most(game, spell, hated, spared, save, damage):
    add(game, "ada", options="side party")
    kinds = {"bo": f"{hated} Medium fey", "cy": f"{hated} Medium outsider", "di": HUMAN, "ed": f"{spared} Medium fey"}
    for who, kind in kinds.items():
        add(game, who, kind)
    cast(game, spell, 20, save, "d8 5", "d6 3", aim="bo cy di ed")
    assert [lost(game, who) for who in kinds] == damage


def test_chaos_hammer_slows(game):
    meet(game, "LN Medium fey")
    cast(game, "chaos hammer", 7, FAILS)
    assert (game["bo"]["speed"], game["bo"]["ac"]["normal"], game["bo"]["saves"]["ref"]) == (15, 9, -1)


@pytest.mark.parametrize(
    ("spell", "hd", "save", "conditions", "lasting"),
    [
        ("blasphemy", 15, FAILS, ["dazed"], [1]),
        ("blasphemy", 10, FAILS, ["dazed", "helpless", "paralyzed"], [1, 4, 70]),
        ("dictum", 14, FAILS, ["deafened", "staggered"], [2, 4]),
        ("dictum", 10, SAVES, ["helpless", "paralyzed", "staggered"], [2, 1]),
        ("holy word", 16, FAILS, [], []),
        ("holy word", 15, FAILS, ["deafened"], [2]),
        ("holy word", 11, FAILS, ["blinded", "deafened"], [2, 4]),
        ("holy word", 11, SAVES, ["blinded"], [2]),
        ("holy word", 6, FAILS, ["blinded", "deafened", "helpless", "paralyzed"], [2, 4, 70]),
        ("word of chaos", 10, FAILS, ["confused", "deafened", "stunned"], [2, 1, 70]),
        ("word of chaos", 10, SAVES, ["confused"], [1]),
    ],
)
def test_a_word_does_more_to_those_with_fewer_hit_dice(game, spell, hd, save, conditions, lasting):
    meet(game, hd=hd)
    cast(game, spell, 15, save, "d4 2", "d10 7")
    assert (game["bo"]["conditions"], rounds(game)) == (conditions, lasting)


@pytest.mark.parametrize(
    ("spell", "spared"), [("blasphemy", "NE"), ("dictum", "LN"), ("holy word", "NG"), ("word of chaos", "CN")]
)
def test_a_word_slays_the_weakest_or_wounds_them_and_spares_its_own(game, spell, spared):
    meet(game, hd=5)
    add(game, "cy", hd=5)
    add(game, "di", f"{spared} Medium fey", hd=5)
    cast(game, spell, 30, "d20 2 19", "d6 3", aim="bo cy di")
    assert (game["bo"]["conditions"], lost(game, "cy"), game["di"]["conditions"]) == (["dead"], 34, [])


@pytest.mark.parametrize(("save", "strength"), [(FAILS, 4), (SAVES, 7)])
def test_blasphemy_weakens(game, save, strength):
    meet(game, hd=14)
    cast(game, "blasphemy", 15, save, "d6 3")
    assert game["bo"]["abilities"]["str"] == strength


def test_polar_ray_drains_dexterity(game):
    meet(game)
    cast(game, "polar ray", 15, HITS, "d4 3")
    assert game["bo"]["abilities"]["dex"] == 7


def test_fire_storm_leaves_its_victim_burning(game):
    meet(game)
    game.start()
    cast(game, "fire storm", 15, FAILS, "d6 2")
    game.play("next")
    assert lost(game) == 30 + 8


@pytest.mark.parametrize(
    ("spell", "cl", "bonus", "lasting"),
    [
        ("divine favor", 1, 1, 10),
        ("divine favor", 6, 2, 10),
        ("divine favor", 20, 3, 10),
        ("divine power", 7, 2, 7),
        ("divine power", 24, 6, 24),
    ],
)
def test_divine_luck_adds_to_attack_and_damage(game, spell, cl, bonus, lasting):
    meet(game)
    cast(game, spell, cl, f"d20 {10 - bonus}", "d6 3", aim="")
    game.play("ada attack bo")
    assert (lost(game), rounds(game, "ada")) == (3 + bonus, [lasting])


def test_divine_power_gives_hit_points_strength_skills_and_another_attack(game):
    meet(game)
    cast(game, "divine power", 9, HITS, "d6 3", aim="")
    game.play("ada full-attack bo")
    assert (lost(game), game["ada"]["temp_hp"]) == (12, 9)
    assert (game.stat("ada", "climb"), game.stat("ada", "stealth")) == (3, 0)


def test_faerie_fire_shows_the_invisible(game):
    meet(game)
    cast(game, "faerie fire", 3)
    assert (game.stat("bo", "stealth"), rounds(game)) == (-20, [30])
    game.play("condition bo invisible\ndice d20 15\ndice d100 1\ndice d6 3\nada attack bo")
    assert lost(game) == 3


@pytest.mark.parametrize(("spell", "lasting"), [("continual flame", None), ("daylight", 500), ("light", 500)])
def test_a_light_lets_its_bearer_strike_true_in_the_dark(game, spell, lasting):
    meet(game)
    game.play("light dark")
    cast(game, spell, 5, HITS, "d100 1", "d6 3", aim="")
    game.play("ada attack bo")
    assert (lost(game), rounds(game, "ada"), rounds(game)) == (3, [lasting], [])


@pytest.mark.parametrize(
    ("spell", "percent", "damage"),
    [("darkness", 20, 0), ("darkness", 21, 3), ("deeper darkness", 50, 0), ("deeper darkness", 51, 3)],
)
def test_darkness_cast_in_normal_light_gives_a_miss_chance(game, spell, percent, damage):
    meet(game)
    game.play("place ada 5,5\nplace bo 6,5")
    cast(game, spell, 5, HITS, f"d100 {percent}", "d6 3", aim="")
    game.play("ada attack bo")
    assert lost(game) == damage


def test_ice_storm_leaves_difficult_ground(game):
    meet(game)
    game.play("place ada 10,10\nplace bo 1,1")
    game.start()
    cast(game, "ice storm", 7, aim="10,10")
    assert "Difficult terrain" in game.refusal("ada step 11,10")


@pytest.mark.parametrize(("who", "damage"), [("guard", 3), ("bo", 0)])
def test_shocking_grasp_is_at_plus_three_against_metal_armor(game, who, damage):
    meet(game)
    game.add("guard", "guard", "side foes")  # touch AC 12, in a chain shirt
    cast(game, "shocking grasp", 1, "d20 9", "d6 3", aim=who)
    assert lost(game, who) == damage


def test_darkness_turns_dim_light_dark(game):
    meet(game)
    game.play("light dim\nplace ada 5,5\nplace bo 6,5")
    cast(game, "darkness", 3, HITS, "d100 50", aim="")
    game.play("ada attack bo")
    assert lost(game) == 0
