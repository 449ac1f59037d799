import pytest

from tests.systems.pathfinder.magic.spell_duel import (
    BLOCK,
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
    said,
)


def on_a_map(game, kind=HUMAN, hd=10):
    """Bo stands 50 feet from Ada, whose turn it is."""
    meet(game, kind, hd)
    game.play("place ada 2,10\nplace bo 12,10")
    game.start()


def constitution_lost(game):
    """Each 2 points cost 1 on Fortitude saves."""
    return -2 * game["bo"]["saves"]["fort"]


# With every d8 showing 4.
CURES = [
    ("breath of life", 9, 29),
    ("breath of life", 40, 45),
    ("cure critical wounds", 40, 36),
    ("cure light wounds", 1, 5),
    ("cure light wounds", 40, 9),
    ("cure moderate wounds", 40, 18),
    ("cure serious wounds", 5, 17),
    ("cure serious wounds", 40, 27),
    ("heal", 11, 110),
    ("heal", 40, 150),
    ("mass cure critical wounds", 40, 56),
    ("mass cure light wounds", 9, 13),
    ("mass cure light wounds", 40, 29),
    ("mass cure moderate wounds", 40, 38),
    ("mass cure serious wounds", 40, 47),
    ("mass heal", 40, 250),
]


@pytest.mark.parametrize(("spell", "cl", "points"), [*CURES, ("heal mount", 20, 150), ("regenerate", 40, 51)])
def test_a_cure_heals_the_living(game, spell, cl, points):
    meet(game, side="party")
    game.play("damage bo 300")
    cast(game, spell, cl, "d8 4")
    assert lost(game) == 300 - points


@pytest.mark.parametrize(("spell", "cl", "points"), CURES)
def test_a_cure_hurts_the_undead_and_a_save_halves_it(game, spell, cl, points):
    meet(game, UNDEAD)
    touch = "" if spell.startswith("mass") else "15"
    cast(game, spell, cl, f"d20 {touch} 2 {touch} 19", "d8 4")
    assert lost(game) == points
    cast(game, spell, cl)
    assert lost(game) == points + points // 2


def test_heal_leaves_an_undead_creature_its_last_hit_point(game):
    meet(game, UNDEAD)
    game.play("hp bo 30")
    cast(game, "heal", 11, "d20 15 2")
    assert game["bo"]["hp"] == 1


@pytest.mark.parametrize(
    ("spell", "before", "after"),
    [
        ("greater restoration", "confused exhausted blinded", ["blinded"]),
        ("heal", "blinded confused dazed dazzled deafened exhausted nauseated shaken sickened stunned", ["shaken"]),
        ("heroes' feast", "nauseated shaken sickened", ["shaken"]),
        ("lesser restoration/str", "exhausted", ["fatigued"]),
        ("lesser restoration/str", "fatigued", []),
        ("regenerate", "exhausted", []),
        ("remove blindness/deafness/blindness", "blinded deafened", ["deafened"]),
        ("remove blindness/deafness/deafness", "blinded deafened", ["blinded"]),
        ("remove paralysis", "paralyzed staggered", []),
        ("restoration/str", "exhausted", []),
    ],
)
def test_a_remedy_ends_its_conditions_and_no_others(game, spell, before, after):
    meet(game, side="party")
    for condition in before.split():
        game.play(f"condition bo {condition}")
    name, choice = spell.rsplit("/", 1) if "/" in spell else (spell, "")
    cast(game, name, 13, aim=f"choosing {choice} bo" if choice else "bo")
    assert game["bo"]["conditions"] == after


def test_heal_ends_poison_and_ability_damage_but_not_drain(game):
    meet(game, side="party")
    game.play('dice d20 2\nafflict bo "wyvern poison"\nability-damage bo str 2 drain')
    cast(game, "heal", 11)
    assert [effect["name"] for effect in game["bo"]["effects"]] == ["Strength drain"]


def test_lesser_restoration_mends_1d4_of_one_ability(game):
    meet(game, side="party")
    game.play("ability-damage bo con 6\nability-damage bo dex 6")
    cast(game, "lesser restoration", 3, "d4 4", aim="choosing con bo")
    assert game["bo"]["saves"] == {"fort": -1, "ref": -3, "will": 0}


@pytest.mark.parametrize(
    ("spell", "aim", "left"), [("restoration", "choosing str bo", ["Wisdom drain"]), ("greater restoration", "bo", [])]
)
def test_restoration_mends_damage_drain_and_negative_levels(game, spell, aim, left):
    meet(game, side="party")
    game.play("""
        ability-damage bo dex 6
        ability-damage bo str 4 drain
        ability-damage bo wis 4 drain
        negative-levels bo 2 dc 15
    """)
    cast(game, spell, 13, aim=aim)
    assert [effect["name"] for effect in game["bo"]["effects"]] == left


@pytest.mark.parametrize(
    ("spell", "affliction", "needed"),
    [
        ("heroes' feast", "filth fever", 5),
        ("neutralize poison", "wyvern poison", 10),
        ("remove disease", "filth fever", 5),
    ],
)
def test_a_caster_level_check_against_its_dc_ends_an_affliction(game, spell, affliction, needed):
    meet(game, side="party")
    game.play(f'dice d20 2\nafflict bo "{affliction}"')
    for roll, remains in ((needed - 1, True), (needed, False)):
        game.play(f"dice d20 {roll}")
        cast(game, spell, 7)
        assert (affliction in [effect["name"] for effect in game["bo"]["effects"]]) == remains


def test_stabilize_stops_the_dying(game):
    meet(game, side="party")
    game.play("hp bo -3")
    cast(game, "stabilize", 1)
    assert (game["bo"]["hp"], "stable" in game["bo"]["conditions"]) == (-3, True)


def test_delay_poison_holds_a_poison_off(game):
    meet(game, side="party")
    game.play('dice d20 2\ndice d4 2\nafflict bo "wyvern poison"')
    cast(game, "delay poison", 3, FAILS)
    assert 1800 in rounds(game)
    game.play("pass 5 rounds")
    assert constitution_lost(game) == 2


def test_heroes_feast_heartens_for_twelve_hours(game):
    meet(game, side="party")
    cast(game, "heroes' feast", 30, "d8 4")
    assert (game["bo"]["temp_hp"], game["bo"]["saves"]["will"], rounds(game)) == (14, 1, [7200])
    game.play("dice d20 10\nbo save will against fear")
    assert game.result["total"] == 14


def test_mage_armor_is_four_points_of_armor(game):
    meet(game, side="party")
    cast(game, "mage armor", 2)
    assert (game["bo"]["ac"]["normal"], game["bo"]["ac"]["touch"], rounds(game)) == (14, 10, [1200])


def test_acid_splash_deals_1d3(game):
    meet(game)
    cast(game, "acid splash", 9, HITS, "d3 2")
    assert lost(game) == 2


@pytest.mark.parametrize(("cl", "times"), [(3, 2), (8, 3), (24, 7)])
def test_acid_arrow_burns_another_round_for_each_three_levels(game, cl, times):
    meet(game)
    game.start()
    cast(game, "acid arrow", cl, HITS, "d4 2")
    game.play("next\n" * 18)
    assert lost(game) == 4 * times


@pytest.mark.parametrize(
    ("spell", "lasting"),
    [
        ("acid fog", "9 rounds"),
        ("cloudkill", "9 minutes"),
        ("fog cloud", "90 minutes"),
        ("incendiary cloud", "9 rounds"),
        ("sleet storm", "9 rounds"),
        ("solid fog", "9 minutes"),
        ("stinking cloud", "9 rounds"),
    ],
)
def test_a_cloud_hides_those_inside(game, spell, lasting):
    on_a_map(game)
    cast(game, spell, 9, SAVES, aim="12,10")
    assert said(game, f"lasts {lasting}")
    game.play('force ada cast "magic missile" bo')
    assert said(game, "cannot see Bo")


@pytest.mark.parametrize(("percent", "damage"), [(20, 0), (21, 3)])
def test_obscuring_mist_spoils_one_blow_in_five(game, percent, damage):
    meet(game)
    game.play("place ada 5,5\nplace bo 6,5")
    cast(game, "obscuring mist", 1, HITS, f"d100 {percent}", "d6 3", aim="")
    game.play("bo attack ada")
    assert lost(game, "ada") == damage


@pytest.mark.parametrize("spell", ["acid fog", "grease", "sleet storm", "solid fog", "web"])
def test_a_clinging_area_allows_no_five_foot_step(game, spell):
    on_a_map(game)
    cast(game, spell, 11, SAVES, aim="12,10")
    game.play("next")
    assert "Difficult terrain" in game.refusal("bo step 13,10")


@pytest.mark.parametrize(
    ("spell", "save", "damage"),
    [("acid fog", SAVES, 4), ("incendiary cloud", FAILS, 12), ("incendiary cloud", SAVES, 6)],
)
def test_a_burning_cloud_hurts_once_a_round(game, spell, save, damage):
    on_a_map(game)
    cast(game, spell, 15, save, "d6 2", aim="12,10")
    game.play("next")
    assert lost(game) == damage
    game.play("next\nnext")
    assert (lost(game), lost(game, "ada")) == (2 * damage, 0)


@pytest.mark.parametrize(("hd", "save"), [(3, SAVES), (4, FAILS), (6, FAILS)])
def test_cloudkill_slays_the_weak(game, hd, save):
    on_a_map(game, hd=hd)
    cast(game, "cloudkill", 9, save, aim="12,10")
    game.play("next")
    assert game["bo"]["conditions"] == ["dead"]


@pytest.mark.parametrize(
    ("kind", "hd", "save", "points"),
    [(HUMAN, 4, SAVES, 4), (HUMAN, 7, FAILS, 4), (HUMAN, 7, SAVES, 2), (UNDEAD, 2, FAILS, 0)],
)
def test_cloudkill_wears_down_the_living_who_survive(game, kind, hd, save, points):
    on_a_map(game, kind, hd)
    cast(game, "cloudkill", 9, save, "d4 4", aim="12,10")
    game.play("next")
    assert (constitution_lost(game), game["bo"]["conditions"]) == (points, [])


def test_stinking_cloud_nauseates_while_inside_and_for_a_while_after(game):
    on_a_map(game)
    cast(game, "stinking cloud", 9, "d20 2 19 19 19 19", "d4 1", aim="12,10")
    game.play("next\n" * 7)
    assert game["bo"]["conditions"] == ["nauseated"]
    game.play("place bo 25,10\nnext")
    assert game["bo"]["conditions"] == ["nauseated"]
    game.play("next\n" * 4)
    assert game["bo"]["conditions"] == []


@pytest.mark.parametrize(
    ("spell", "save", "conditions"),
    [("grease", FAILS, ["prone"]), ("grease", SAVES, []), ("web", FAILS, ["grappled"]), ("web", SAVES, [])],
)
def test_grease_and_web_catch_those_who_fail_a_reflex_save(game, spell, save, conditions):
    on_a_map(game)
    cast(game, spell, 11, save, aim="12,10")
    assert game["bo"]["conditions"] == conditions


@pytest.mark.parametrize(("cmd", "damage", "conditions"), [(22, 7, ["grappled"]), (23, 0, [])])
def test_black_tentacles_grapple_at_caster_level_plus_five(game, cmd, damage, conditions):
    on_a_map(game)
    game.play(f"bonus bo +{cmd - 10} untyped cmd")
    cast(game, "black tentacles", 7, "d20 10", "d6 3", aim="12,10")
    assert (lost(game), game["bo"]["conditions"]) == (damage, conditions)


def test_black_tentacles_squeeze_each_round_until_escaped(game):
    on_a_map(game)
    cast(game, "black tentacles", 7, "d20 10", "d6 3", aim="12,10")
    game.play("next\nbo escape total 21\nnext")
    assert (lost(game), game["bo"]["conditions"]) == (14, ["grappled"])
    game.play("next\nbo escape total 22")
    assert game["bo"]["conditions"] == []


def test_the_nausea_of_stinking_cloud_outlasts_the_cloud(game):
    on_a_map(game)
    cast(game, "stinking cloud", 1, FAILS, "d4 4", aim="12,10")
    assert rounds(game) == [5]


def test_a_web_is_escaped_against_the_dc_of_the_spell(game):
    on_a_map(game)
    cast(game, "web", 3, FAILS, aim="12,10")
    game.play("next\nbo escape total 14")
    assert game["bo"]["conditions"] == ["grappled"]
    game.play("next\nnext\nbo escape total 15")
    assert game["bo"]["conditions"] == []


def test_glitterdust_blinds_until_a_later_save_and_the_dust_stays(game):
    on_a_map(game)
    cast(game, "glitterdust", 5, "d20 2 19", aim="12,10")
    game.play("next")
    assert game["bo"]["conditions"] == ["blinded"]
    game.play("next\nnext")
    assert (game["bo"]["conditions"], game.stat("bo", "stealth")) == ([], -40)


@pytest.mark.parametrize("spell", ["dimension door", "greater teleport", "teleport"])
def test_a_teleport_moves_its_caster(game, spell):
    on_a_map(game)
    cast(game, spell, 13, aim="25,3")
    assert list(game["ada"]["at"]) == [25, 3]


def test_dimension_door_ends_the_casters_turn(game):
    on_a_map(game)
    cast(game, "dimension door", 7, aim="25,3")
    game.refusal("ada move 26,3")
    game.play("next\nnext\nada move 26,3")
    assert list(game["ada"]["at"]) == [26, 3]


NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ELEMENTALS = [f"{size} Air Elemental" for size in ("Medium", "Large", "Huge", "Greater", "Elder")]
MONSTERS = ["Dog", "Wolf", "Leopard", *ELEMENTALS, "Glabrezu"]
ALLIES = ["Dog", "Wolf", "Leopard", *ELEMENTALS, "Storm Giant"]


def summoned(game, spell, name, *dice):
    """The rounds left to each creature that comes."""
    add(game, "ada", options="side party")
    game.add("model", BLOCK.format(name=name, kind=HUMAN, hd=2, con=10, mind=2)).play("remove model")
    cast(game, spell, 17, *dice, aim=f'summon "{name}"')
    assert not said(game, "is not on the lists")
    come = (who for who in game.state["creatures"] if who != "ada" and game[who]["side"] == "party")
    return [list(filter(None, rounds(game, who))) for who in come]  # a constant spell has no end


@pytest.mark.parametrize(
    ("spell", "name"),
    [
        (f"{family} {numeral}", name)
        for family, names in (("summon monster", MONSTERS), ("summon nature's ally", ALLIES))
        for numeral, name in zip(NUMERALS, names, strict=True)
    ],
)
def test_a_summons_brings_one_creature_of_its_list_for_a_round_a_level(game, spell, name):
    assert summoned(game, spell, name) == [[17]]


@pytest.mark.parametrize(("name", "die", "count"), [("Wolf", "d3 2", 2), ("Dog", "d4 3", 4)])
def test_a_summons_brings_more_from_a_lower_list(game, name, die, count):
    assert summoned(game, "summon monster iii", name, die) == [[17]] * count
