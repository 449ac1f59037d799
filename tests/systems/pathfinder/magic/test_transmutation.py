import pytest

from roundkeeper.systems.pathfinder.stats.burden import speed
from tests.systems.pathfinder.magic.spell_party import cast, join, rounds, stats


@pytest.fixture(autouse=True)
def party(game):
    join(game, "mage", "party")
    join(game, "pal", "party")


ABILITY_SPELLS = {
    "bear's endurance": {"con": 14, "fort": 2, "hp": 208},
    "bull's strength": {"str": 14, "attack club": 2},
    "cat's grace": {"dex": 14, "ac": 12, "ref": 2},
    "eagle's splendor": {"cha": 14, "bluff": 2},
    "fox's cunning": {"int": 14, "appraise": 2},
    "owl's wisdom": {"wis": 14, "will": 2},
}
LARGER = {"str": 12, "dex": 8, "ac": 8, "attack club": 0, "cmb": 2, "stealth": -5}
SMALLER = {"str": 8, "dex": 12, "ac": 12, "attack club": 0, "cmb": -2, "stealth": 5}


@pytest.mark.parametrize("spell", ABILITY_SPELLS)
def test_an_ability_spell_adds_four_for_a_minute_a_level(game, spell):
    cast(game, spell, "pal", 3)
    assert stats(game, "pal", ABILITY_SPELLS[spell]) == ABILITY_SPELLS[spell]
    assert rounds(game, "pal") == 30


@pytest.mark.parametrize("spell", ABILITY_SPELLS)
def test_the_mass_form_reaches_several_and_does_not_stack_with_the_single(game, spell):
    cast(game, spell, "pal")
    cast(game, f"mass {spell}", "mage pal")
    expected = ABILITY_SPELLS[spell]
    assert stats(game, "mage", expected) == stats(game, "pal", expected) == expected


@pytest.mark.parametrize(
    ("spell", "cl", "expected"),
    [
        ("barkskin", 2, {"ac": 12, "touch": 10}),
        ("barkskin", 6, {"ac": 13}),
        ("barkskin", 20, {"ac": 15}),
        ("enlarge person", 1, LARGER),
        ("expeditious retreat", 1, {"speed": 60}),
        ("fly", 10, {"fly": 9}),
        ("greater magic weapon", 11, {"attack club": 2, "damage club": 2, "attack bite": 0}),
        ("greater magic weapon", 24, {"attack club": 5}),
        ("haste", 5, {"attack": 1, "ac": 11, "flat-footed": 10, "ref": 1, "speed": 60}),
        ("iron body", 15, {"str": 16, "dex": 4, "speed": 15}),
        ("longstrider", 1, {"speed": 40}),
        ("magic fang", 20, {"attack bite": 1, "damage bite": 1, "attack club": 0}),
        ("magic weapon", 20, {"attack club": 1, "damage club": 1, "attack bite": 0}),
        ("mass enlarge person", 7, LARGER),
        ("mass reduce person", 7, SMALLER),
        ("overland flight", 10, {"fly": 9}),
        ("reduce person", 1, SMALLER),
        ("righteous might", 9, {"str": 14, "con": 14, "dex": 8, "ac": 10, "touch": 8}),
        ("spider climb", 3, {"climb": 8}),
        ("transformation", 11, {"con": 14, "ac": 16, "fort": 7, "attack club": 6, "cmb": 6, "cmd": 18}),
    ],
)
def test_a_willing_subject_is_changed_without_a_save(game, spell, cl, expected):
    game.play("dice d20 20")
    cast(game, spell, "mage", cl)
    assert stats(game, "mage", expected) == expected


@pytest.mark.parametrize(
    ("spell", "choice", "cl", "expected"),
    [
        ("greater magic fang", "all", 20, {"attack bite": 1, "damage bite": 1}),
        ("greater magic fang", "one", 8, {"attack bite": 2, "damage bite": 2, "attack club": 0}),
        ("greater magic fang", "one", 24, {"attack bite": 5}),
        ("magic vestment", "armor", 8, {"ac": 12, "touch": 10}),
        ("magic vestment", "shield", 24, {"ac": 15, "touch": 10}),
    ],
)
def test_an_enhancement_follows_the_casters_choice(game, spell, choice, cl, expected):
    cast(game, spell, f"choosing {choice} pal", cl)
    assert stats(game, "pal", expected) == expected


@pytest.mark.parametrize(
    ("spell", "expected"),
    [("animal growth", {"str": 18, "con": 14, "dex": 8, "ac": 10, "touch": 8}), ("reduce animal", SMALLER)],
)
def test_an_animal_spell_resizes_animals_alone(game, spell, expected):
    join(game, "wolf", "party", "N Medium animal")
    cast(game, spell, "wolf")
    cast(game, spell, "pal")
    assert (stats(game, "wolf", expected), game["pal"]["effects"]) == (expected, [])


@pytest.mark.parametrize("spell", ["enlarge person", "reduce person", "mass enlarge person", "mass reduce person"])
def test_a_person_spell_leaves_an_animal_alone(game, spell):
    join(game, "wolf", "party", "N Medium animal")
    cast(game, spell, "wolf")
    assert game["wolf"]["effects"] == []


def test_an_enlarged_club_deals_a_d8(game):
    join(game, "foe")
    cast(game, "enlarge person", "pal")
    assert game.play("dice d20 15\ndice d8 8\npal attack foe with club")["foe"]["hp"] == 191


def test_two_spells_of_growth_make_one_size(game):
    cast(game, "enlarge person", "mage")
    cast(game, "righteous might")
    assert stats(game, "mage", ["str", "cmb"]) == {"str": 14, "cmb": 3}


@pytest.mark.parametrize(
    ("spell", "cl", "words", "taken"),
    [
        ("gaseous form", 5, "slashing", 10),
        ("gaseous form", 5, "slashing magic", 20),
        ("iron body", 15, "slashing", 5),
        ("iron body", 15, "electricity", 0),
        ("righteous might", 14, "slashing", 15),
        ("righteous might", 15, "slashing good", 10),
        ("righteous might", 30, "slashing", 10),
        ("righteous might", 15, "slashing evil", 20),
    ],
)
def test_a_changed_body_sheds_damage(game, spell, cl, words, taken):
    cast(game, spell, "mage", cl)
    before = game["mage"]["hp"]
    assert before - game.play(f"damage mage 20 {words}")["mage"]["hp"] == taken


@pytest.mark.parametrize(("spell", "rest"), [("align weapon", "choosing good pal"), ("bless weapon", "pal")])
def test_a_good_weapon_passes_an_evil_clerics_righteous_might(game, spell, rest):
    join(game, "foe", kind="NE Medium humanoid (human)")
    blow = "dice d20 15\ndice d6 6\npal attack foe with club"
    assert game.play(f'force foe cast "righteous might" cl 9\n{blow}')["foe"]["hp"] == 207
    cast(game, spell, rest)
    assert game.play(blow)["foe"]["hp"] == 201


def test_a_gaseous_creature_cannot_attack(game):
    cast(game, "gaseous form", "pal")
    assert "gaseous form" in game.refusal("pal attack mage")


def test_keen_edge_lets_an_axe_threaten_on_19(game):
    join(game, "foe")
    game.add("guard", "guard", "side party")
    cast(game, "keen edge", "guard")
    assert game.play("dice d20 19 15\ndice d8 1 1 1\nguard attack foe with battleaxe")["foe"]["hp"] == 191


def test_haste_adds_a_blow_to_a_full_attack(game):
    join(game, "foe")
    cast(game, "haste", "pal")
    assert game.play("dice d20 15 15\ndice d6 3 4\npal full-attack foe with club")["foe"]["hp"] == 193


def test_haste_at_most_doubles_each_way_of_moving(game):
    join(game, "foe")
    cast(game, "spider climb", "pal")
    cast(game, "haste", "pal")
    sheet = game.campaign.state.creatures["pal"].sheet
    assert (speed(sheet).value, speed(sheet, "climb").value) == (60, 40)


def test_slow_staggers_and_halves_speed(game):
    join(game, "foe")
    game.play("dice d20 14")
    cast(game, "slow", "foe")
    assert stats(game, "foe", ["attack", "ac", "ref", "speed"]) == {"attack": -1, "ac": 9, "ref": -1, "speed": 15}
    assert game["foe"]["conditions"] == ["staggered"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("haste", "slow"),
        ("slow", "haste"),
        ("enlarge person", "mass reduce person"),
        ("mass enlarge person", "reduce person"),
        ("reduce person", "mass enlarge person"),
        ("mass reduce person", "enlarge person"),
    ],
)
def test_a_spell_only_dispels_its_opposite(game, first, second):
    game.play(f'apply "{first}" to pal')
    cast(game, second, "pal")
    assert game["pal"]["effects"] == []


def test_a_load_slows_magic_flight_to_forty_feet(game):
    game.play("carry mage 60")
    cast(game, "fly", "mage")
    game.play("place mage 0,0\nplace pal 0,5").start().play("mage spend standard")
    game.refusal("mage move 9,0 by fly")
    assert game.play("mage move 8,0 by fly")["mage"]["at"] == [8, 0]


@pytest.mark.parametrize(
    ("spell", "mode", "feet"),
    [("fly", "fly", 60), ("overland flight", "fly", 40), ("gaseous form", "fly", 10), ("spider climb", "climb", 20)],
)
def test_a_new_way_of_moving_has_its_own_speed(game, spell, mode, feet):
    cast(game, spell, "mage")
    game.play("place mage 0,0\nplace pal 0,5").start().play("mage spend standard")
    game.refusal(f"mage move {feet // 5 + 1},0 by {mode}")
    assert game.play(f"mage move {feet // 5},0 by {mode}")["mage"]["at"] == [feet // 5, 0]


def test_feather_fall_makes_a_fall_harmless(game):
    cast(game, "feather fall", "pal")
    assert game.play("fall pal 100")["pal"]["hp"] == 200


def test_entangle_catches_on_a_later_turn_whoever_saved_at_first(game):
    join(game, "foe")
    game.start().play("opportunities foe never\ndice d20 15 14")
    cast(game, "entangle", "foe")
    assert game["foe"]["conditions"] == []
    assert game.play("next\nnext\nnext")["foe"]["conditions"] == ["entangled"]


def test_entangle_catches_at_once_whoever_fails(game):
    join(game, "foe")
    game.play("dice d20 14")
    cast(game, "entangle", "foe")
    assert (game["foe"]["conditions"], game["foe"]["speed"]) == (["entangled"], 15)


@pytest.mark.parametrize(("cl", "save", "dice"), [(11, 14, 22), (25, 14, 40), (11, 15, 5)])
def test_disintegrate_deals_two_dice_a_level_or_five_on_a_save(game, cl, save, dice):
    join(game, "foe", kind="NE Medium undead")
    game.play(f"dice d20 15 {save}\ndice d6{' 1' * dice}")
    cast(game, "disintegrate", "foe", cl)
    assert game["foe"]["hp"] == 200 - dice


def test_flesh_to_stone_lasts_until_stone_to_flesh(game):
    join(game, "foe")
    game.play("dice d20 14")
    cast(game, "flesh to stone", "foe")
    assert "petrified" in game["foe"]["conditions"]
    assert rounds(game, "foe") is None
    game.play("dice d20 15")
    cast(game, "stone to flesh", "foe")
    assert game["foe"]["conditions"] == []


def test_blink_spoils_half_of_all_hits(game):
    join(game, "foe")
    cast(game, "blink")
    game.play("dice d20 15 15\ndice d100 50 51\ndice d6 4")
    assert [game.play("foe attack mage with club")["mage"]["hp"] for _ in range(2)] == [200, 196]


def test_darkvision_takes_away_the_miss_chance_of_darkness(game):
    join(game, "foe")
    cast(game, "darkvision", "pal")
    assert game.play("light dark\ndice d20 15\ndice d100 1\ndice d6 4\npal attack foe with club")["foe"]["hp"] == 196


def test_virtue_gives_one_temporary_hit_point(game):
    cast(game, "virtue", "pal")
    assert game["pal"]["temp_hp"] == 1


def test_water_breathing_keeps_its_subject_from_drowning(game):
    cast(game, "water breathing", "pal")
    game.play("underwater on\nair mage off\nair pal off\npass 60 rounds")
    assert (game["pal"]["conditions"], game["mage"]["conditions"]) == ([], ["dead"])
