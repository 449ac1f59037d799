"""A built character's attacks. It has Str 16 and Dex 14 unless a test says otherwise."""

import msgspec
import pytest

from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character


def lines(name, level, *gear, feats=(), race="human", picks=None, **scores):
    """Melee, then Ranged. The feats are given without a slot, which is a fault that changes no number."""
    levels = [{"class": name, "picks": (picks or {}).get(number, {})} for number in range(1, level + 1)]
    levels[-1]["picks"] = {**levels[-1]["picks"], "gift": list(feats)}
    document = {
        "race": race,
        "scores": {"method": "given", "assigned": {"str": 16, "dex": 14, **scores}},
        "levels": levels,
        "gear": [{"name": each} if isinstance(each, str) else each for each in gear],
    }
    profile = Character(msgspec.convert(document, Build)).profile
    return [", ".join(map(spelled, line)) for line in profile.melee + profile.ranged]


def spelled(attack):
    multiplier = f"/x{attack.multiplier}" if attack.multiplier > 2 else ""
    return f"{attack.name} {'/'.join(f'{bonus:+d}' for bonus in attack.bonuses)} ({attack.damage}{multiplier})"


@pytest.mark.parametrize(
    ("level", "bonuses", "dice"),
    [
        (1, "-1/-1", "1d6"),
        (6, "+4/+4/-1", "1d8"),
        (8, "+6/+6/+1/+1", "1d10"),
        (11, "+9/+9/+4/+4/-1", "1d10"),
        (15, "+13/+13/+8/+8/+3/+3", "2d6"),
        (16, "+14/+14/+9/+9/+4/+4/-1", "2d8"),
        (20, "+18/+18/+13/+13/+8/+8/+3", "2d10"),
    ],
)
def test_a_flurry_follows_the_monks_table(level, bonuses, dice):
    assert lines("monk", level, str=10)[1] == f"unarmed strike flurry of blows {bonuses} ({dice})"


def test_a_small_monk_has_smaller_fists():
    found = [lines("monk", level, race="halfling", str=12)[0].split("(")[1] for level in (1, 4, 8, 12, 16, 20)]
    assert found == ["1d4)", "1d6)", "1d8)", "1d10)", "2d6)", "2d8)"]


def test_a_monks_robe_adds_five_levels_to_the_fists():
    assert lines("monk", 3, "monk's robe")[0] == "unarmed strike +5 (1d10+3)"


def test_a_flurry_adds_plain_strength_and_takes_monk_weapons_only():
    assert [line for line in lines("monk", 1, "quarterstaff", "handaxe", "shuriken") if "flurry" in line] == [
        "unarmed strike flurry of blows +2/+2 (1d6+3)",
        "quarterstaff flurry of blows +2/+2 (1d6+3)",
        "shuriken flurry of blows +1/+1 (1d2+3)",
    ]


@pytest.mark.parametrize("burden", ["leather armor", {"name": "tent", "count": 5}])
def test_armor_or_a_load_ends_the_flurry(burden):
    assert lines("monk", 1, burden) == ["unarmed strike +3 (1d6+3)"]


def test_finesse_takes_dexterity_to_hit_and_pays_for_a_shield():
    found = lines("fighter", 1, "rapier", "longsword", "heavy steel shield", feats=["weapon finesse"], str=12, dex=20)
    assert found == ["rapier +4 (1d6+1)", "longsword +2 (1d8+1)"]


def test_two_hands_add_half_the_strength_again():
    gripped = [{"name": name, "two_handed": True} for name in ("longsword", "rapier", "kukri")]
    assert lines("fighter", 1, "greatsword", *gripped) == [
        "greatsword +4 (2d6+4)",
        "longsword +4 (1d8+4)",
        "rapier +4 (1d6+3)",
        "kukri +4 (1d4+3)",
    ]


def test_a_bastard_sword_is_martial_only_in_two_hands():
    assert lines("fighter", 1, "bastard sword") == ["bastard sword +4 (1d10+4)"]
    assert lines("fighter", 1, "bastard sword", "light steel shield") == ["bastard sword +0 (1d10+3)"]


def test_a_lance_beside_a_shield_is_in_one_hand():
    assert lines("fighter", 1, "lance", "light steel shield") == ["lance +4 (1d8+3/x3)"]


def test_a_buckler_hampers_a_two_handed_weapon_and_no_bow():
    assert lines("fighter", 1, "greatsword", "shortbow", "buckler") == ["greatsword +3 (2d6+4)", "shortbow +3 (1d6/x3)"]


@pytest.mark.parametrize(
    ("bow", "strength", "line"),
    [
        ("longbow", 16, "longbow +3 (1d8/x3)"),
        ("longbow", 8, "longbow +3 (1d8-1/x3)"),
        ("composite longbow (+2 Str)", 16, "composite longbow +3 (1d8+2/x3)"),
        ("composite longbow (+4 Str)", 16, "composite longbow +1 (1d8+3/x3)"),
    ],
)
def test_a_bow_adds_no_more_strength_than_it_is_built_for(bow, strength, line):
    assert lines("fighter", 1, bow, str=strength)[-1] == line


def test_a_thrown_weapon_takes_dexterity_to_hit_and_plain_strength_to_damage():
    assert lines("fighter", 6, "spear") == ["spear +9/+4 (1d8+4/x3)", "spear +8 (1d8+3/x3)"]


def test_quick_draw_throws_at_the_full_rate():
    assert lines("fighter", 6, "javelin", feats=["quick draw"])[-1] == "javelin +8/+3 (1d6+3)"


def test_a_crossbow_shoots_once_unless_it_reloads_freely():
    assert lines("fighter", 6, "light crossbow")[-1] == "light crossbow +8 (1d8)"
    quick = lines("fighter", 6, "light crossbow", feats=["rapid reload (light crossbow)"])
    assert quick[-1] == "light crossbow +8/+3 (1d8)"


def test_an_unfamiliar_weapon_costs_4_and_unfamiliar_armor_its_check_penalty():
    assert lines("rogue", 1, "longsword", "rapier", "chainmail") == ["longsword -6 (1d8+3)", "rapier -2 (1d6+3)"]


def test_a_small_character_hits_better_with_smaller_dice():
    assert lines("fighter", 1, "longsword", race="gnome") == ["longsword +4 (1d6+2)"]


def test_training_focus_specialization_magic_and_mastery_add_up():
    picks = {5: {"weapon training": ["axes"]}, 20: {"weapon mastery": ["battleaxe"]}}
    feats = ["weapon focus (battleaxe)", "weapon specialization (battleaxe)"]
    assert lines("fighter", 20, "+2 battleaxe", "flail", feats=feats, picks=picks) == [
        "+2 battleaxe +30/+25/+20/+15 (1d8+11/x4)",
        "flail +23/+18/+13/+8 (1d8+3)",
    ]


def test_a_weapon_of_speed_strikes_once_more():
    assert lines("fighter", 6, "+1 speed longsword") == ["+1 speed longsword +10/+10/+5 (1d8+4)"]


def test_two_weapons_pair_the_first_that_leaves_a_hand_with_a_light_one():
    feats = ["two-weapon fighting", "improved two-weapon fighting"]
    assert lines("fighter", 6, "greatsword", "longsword", "flail", "kukri", feats=feats)[-1] == (
        "longsword +7/+2 (1d8+3), kukri +7/+2 (1d4+1)"
    )


def test_each_end_of_a_double_weapon_has_its_own_bonus():
    name = "+2/+1 two-bladed sword"
    feats = ["two-weapon fighting", "exotic weapon proficiency (two-bladed sword)"]
    assert lines("fighter", 1, name, feats=feats)[-1] == f"{name} +4 (1d8+5), {name} +3 (1d8+2)"


def test_a_trained_shield_bash_is_the_off_hand():
    feats = ["two-weapon fighting", "improved shield bash"]
    assert lines("fighter", 1, "longsword", "light steel shield", feats=feats)[-1] == (
        "longsword +2 (1d8+3), light shield bash +2 (1d3+1)"
    )
