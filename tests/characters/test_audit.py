"""Every expected figure is worked from the rules, beside the block that prints it."""

import json
import re

import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.systems.pathfinder.builder.audit.audit import audit
from roundkeeper.systems.pathfinder.content.catalog import with_homebrew
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.model.profile import Profile

# Magical beast 4: base attack 4, saves 4/4/1. hp 22 + 4 x 2 + Toughness 4.
STALKER = """Fen Stalker CR 3
N Large magical beast
Init +6; Senses Perception +5
AC 15, touch 11, flat-footed 13 (+2 Dex, +4 natural, -1 size)
hp 34 (4d10+12)
Fort +6, Ref +6, Will +2
Speed 40 ft.
Melee bite +7 (1d8+6)
Str 18, Dex 14, Con 15, Int 4, Wis 12, Cha 16
Base Atk +4; CMB +9; CMD 21
Feats Improved Initiative, Toughness
"""
# Fighter 4: base attack 4, saves 4/1/1, and 1 more for luck and 1 for the cloak. hp 10 + 16 + 4 x 1.
WARDEN = """Toll Warden CR 3
Halfling fighter 4
LN Small humanoid (halfling)
Init +3; Senses Perception +2
AC 22, touch 15, flat-footed 19 (+6 armor, +1 deflection, +3 Dex, +1 shield, +1 size)
hp 30 (4d10+4)
Fort +7, Ref +6, Will +3
Speed 15 ft.
Melee longsword +7 (1d6+2)
Str 14, Dex 16, Con 12, Int 10, Wis 10, Cha 10
Base Atk +4; CMB +5; CMD 19
Feats Power Attack
Gear breastplate, light steel shield, longsword, cloak of resistance +1, ring of protection +1
"""
# Barbarian 2 in a rage: saves 3/0/0, Will +2 and AC -2. hp 12 + 6 + 2 x 4.
REAVER = """Salt Reaver CR 1
Human barbarian 2
CN Medium humanoid (human)
Init +0; Senses Perception +0
AC 12, touch 8, flat-footed 12 (+4 armor, -2 rage)
hp 26 (2d12+8)
Fort +7, Ref +0, Will +2
Speed 40 ft.
Melee greataxe +7 (1d12+7)
Special Attacks rage (8 rounds/day)
Base Statistics When not raging, the barbarian's statistics are AC 14; hp 22.
Str 20, Dex 10, Con 18, Int 10, Wis 10, Cha 10
Base Atk +2; CMB +7; CMD 15
Gear chain shirt, greataxe
"""


def changed(block, *swaps):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in block
        block = block.replace(old, new)
    return block


def audited(block, *swaps, catalog=None):
    (profile,) = read_blocks(changed(block, *swaps)).profiles
    return audit(profile, catalog)


def found(block, *swaps):
    return {each.label: (each.printed, each.computed) for each in audited(block, *swaps).differences}


def figures(profile):
    names = ("init", "ac", "touch", "flat_footed", "hp", "fort", "ref", "will", "bab", "cmb", "cmd")
    return [getattr(profile, name) for name in names]


@pytest.mark.parametrize("block", [STALKER, WARDEN, REAVER])
def test_a_sound_block_has_no_differences(block):
    result = audited(block)
    assert (result.differences, result.notes) == ((), ())


@pytest.mark.parametrize("block", [STALKER, WARDEN, REAVER])
def test_computed_numbers_do_not_depend_on_the_printed_ones(block):
    blind = re.sub(r"\b(Init|AC|touch|flat-footed|hp|Fort|Ref|Will|Atk|CMB|CMD) (\+?)\d+", r"\1 \g<2>77", block)
    blind = re.sub(r"[+-]\d (armor|shield|Dex|size|deflection|rage)", r"+77 \1", blind)
    assert figures(audited(blind).printed) == [77] * 11
    assert figures(audited(blind).computed) == figures(audited(block).printed)


def test_a_wrong_save_is_shown_with_its_parts():
    (wrong,) = audited(WARDEN, "Will +3", "Will +2").differences
    assert (wrong.label, wrong.printed, wrong.computed) == ("Will", 2, 3)
    assert wrong.parts.startswith("fighter 4 (poor) +1, ")
    assert "cloak of resistance +1" in wrong.parts


def test_a_wrong_base_attack_does_not_spread_to_maneuvers():
    assert found(STALKER, "Base Atk +4", "Base Atk +3") == {"Base Atk": (3, 4)}


def test_dodge_reaches_cmd_but_not_flat_footed_ac():
    assert found(STALKER, "Feats ", "Feats Dodge, ") == {"AC": (15, 16), "Touch AC": (11, 12), "CMD": (21, 22)}


def test_a_bonus_without_a_source_is_named():
    result = audited(STALKER, "AC 15", "AC 17", "+2 Dex", "+2 armor, +2 Dex")
    assert result.differences[0].parts == (
        "base 10, Dexterity +2, size -1, natural +4; no source was found for its +2 armor"
    )


def test_hit_points_are_the_average_of_the_dice():
    assert found(STALKER, "hp 34", "hp 36") == {"hp": (36, 34)}


def test_the_bonus_on_hit_dice_follows_constitution_and_toughness():
    assert found(STALKER, "34 (4d10+12)", "30 (4d10+8)") == {"Hit Dice bonus": (8, 12)}


def test_a_favored_class_allows_one_hit_point_a_level():
    assert found(WARDEN, "30 (4d10+4)", "34 (4d10+8)") == {}
    assert found(WARDEN, "30 (4d10+4)", "35 (4d10+9)") == {"Hit Dice bonus": (9, 4)}


def test_the_first_die_of_a_character_may_be_average():
    result = audited(WARDEN, "hp 30", "hp 26")
    assert (result.differences, result.computed.hp) == ((), 30)


def test_false_life_may_be_among_the_hit_points():
    base = "Base Statistics Without false life, the fighter's statistics are hp 30.\nStr 14"
    assert found(WARDEN, "Str 14", base, "hp 30 (", "hp 43 (") == {}
    assert found(WARDEN, "Str 14", base, "hp 30 (", "hp 44 (") == {"hp": (44, 30)}


def test_an_npc_class_has_no_maximum_first_die():
    assert found(WARDEN, "fighter 4", "warrior 4") == {"hp": (30, 26)}


def test_hit_dice_of_the_wrong_size_are_reported():
    result = audited(STALKER, "34 (4d10+12)", "30 (4d8+12)")
    assert result.notes == ("Its Hit Dice are 4d8, but its type and classes give 4d10.",)


def test_a_construct_has_hit_points_for_its_size_and_no_good_save():
    result = audited(STALKER, "magical beast", "construct", "Con 15", "Con —", "34 (4d10+12)", "56 (4d10+34)")
    assert {each.label: each.computed for each in result.differences} == {"Fort": 1, "Ref": 3}


def test_undead_use_charisma_for_fortitude_and_hit_points():
    result = audited(STALKER, "magical beast", "undead", "Con 15", "Con —", "34 (4d10+12)", "34 (4d8+16)")
    assert (result.computed.fort, result.computed.bab) == (4, 3)
    assert "Hit Dice bonus" not in [each.label for each in result.differences]


def test_an_outsider_may_have_any_two_good_saves():
    outsider = changed(STALKER, "magical beast", "outsider")
    assert found(outsider, "Fort +6", "Fort +3", "Will +2", "Will +5") == {}
    assert len(found(outsider, "Will +2", "Will +5")) == 1


def test_an_incorporeal_creature_deflects_with_its_charisma():
    assert audited(STALKER, "magical beast", "magical beast (incorporeal)").computed.touch == 14


def test_a_dash_for_maneuvers_is_left_alone():
    assert found(STALKER, "CMB +9; CMD 21", "CMB —; CMD —") == {}


def test_a_constant_spell_counts():
    spells = "Spell-Like Abilities (CL 12th)\nConstant—shield of faith\nStr 18"
    assert audited(STALKER, "Str 18", spells).computed.touch == 15


def test_a_spell_counts_when_base_statistics_take_it_away():
    base = "Base Statistics Without heroism, the fighter's statistics are Will +3.\nStr 14"
    assert found(WARDEN, "Str 14", base) == {"Fort": (7, 9), "Ref": (6, 8), "Will": (3, 5), "CMB": (5, 7)}


def test_what_raises_scores_or_natural_armor_is_not_counted_again():
    gear = "Gear amulet of natural armor +1, belt of giant strength +2, "
    assert found(WARDEN, "Gear ", gear, "AC 22", "AC 23", "footed 19 (", "footed 20 (+1 natural, ") == {}


def test_a_shield_that_the_ac_line_leaves_out_is_not_in_use():
    assert found(WARDEN, "AC 22", "AC 21", "footed 19", "footed 18", "+1 shield, ", "") == {}


def test_a_spell_that_it_knows_accounts_for_a_part_of_its_ac():
    warded = changed(STALKER, "Str 18", "Spells Known (CL 4th)\n1st (4/day)—mage armor\nStr 18")
    assert found(warded) == {}
    assert found(warded, "AC 15", "AC 19", "footed 13 (", "footed 17 (+4 armor, ") == {}


def test_a_shield_bonus_alone_is_not_taken_for_the_spell():
    assert found(STALKER, "AC 15", "AC 19", "(+2 Dex", "(+4 shield, +2 Dex") == {"AC": (19, 15)}


def test_magic_vestment_replaces_the_enhancement_of_armor():
    base = "Base Statistics Without magic vestment, the fighter's statistics are AC 23.\nStr 14"
    gear = "+1 breastplate, oil of magic vestment (CL 12th)"
    assert audited(WARDEN, "Str 14", base, "breastplate", gear).computed.ac == 25


def test_named_spiked_and_a_mounts_armor_are_told_apart():
    assert audited(WARDEN, "light steel shield", "lion's shield").computed.ac == 25
    assert found(WARDEN, "breastplate", "breastplate with armor spikes, pony with full plate barding") == {}


def test_a_beast_wears_its_own_barding():
    barded = f"{STALKER}Gear leather barding"
    assert found(barded, "AC 15", "AC 17", "footed 13 (", "footed 15 (+2 armor, ") == {}


def test_a_feat_with_an_odd_choice_does_no_harm():
    assert found(STALKER, "Feats ", "Feats Skill Focus (Knowledge [arcana, planes]), Improved Natural Armor, ") == {}


def test_broken_armor_gives_half():
    assert audited(WARDEN, "breastplate", "broken breastplate").computed.ac == 19


@pytest.mark.parametrize(
    ("text", "will"),
    [
        ("A stalker adds its Charisma modifier as a luck bonus on all saving throws.", 5),
        ("A stalker has a +2 racial bonus on Will saves.", 4),
        ("A stalker uses its Charisma modifier on Will saves instead of its Wisdom modifier.", 4),
        ("A stalker has a +2 racial bonus on Will saves against fear.", 2),
        ("While in a bog, a stalker has a +2 bonus on saving throws.", 2),
    ],
)
def test_a_special_ability_counts_unless_it_sets_a_condition(text, will):
    assert audited(f"{STALKER}SPECIAL ABILITIES\nFen Blood (Su) {text}").computed.will == will


def test_an_unknown_class_is_not_guessed_at():
    result = audited(WARDEN, "fighter 4", "tollkeeper 4")
    assert (result.differences, result.notes) == ((), ("No class is called tollkeeper, so nothing is checked.",))


def test_a_homebrew_class_is_checked():
    catalog = with_homebrew([("mine.toml", '[class.tollkeeper]\ndie = 10\nbab = "full"\nranks = 2')])
    result = audited(WARDEN, "fighter 4", "tollkeeper 4", catalog=catalog)
    assert [(each.label, each.computed) for each in result.differences] == [("Fort", 4)]


def test_a_creature_known_by_its_totals_is_not_checked():
    assert audit(Profile(name="Orc", ac=15, hp=9, on_paper=True)).differences == ()


def run_audit(tmp_path, text, *options):
    (tmp_path / "blocks.txt").write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["audit", str(tmp_path / "blocks.txt"), *options], catch_exceptions=False)


def test_the_command_lists_only_the_blocks_that_do_not_add_up(tmp_path):
    run = run_audit(tmp_path, changed(STALKER, "Init +6", "Init +2") + "\n\n" + WARDEN)
    assert run.exit_code == 0
    assert run.stdout.splitlines() == [
        "Fen Stalker",
        "  Init is printed as 2 but comes to 6: Dexterity +2, Improved Initiative +4",
        "",
        "Stat blocks read: 2. With numbers that do not add up: 1.",
    ]


def test_json_holds_both_creatures(tmp_path):
    (row,) = json.loads(run_audit(tmp_path, changed(STALKER, "CMD 21", "CMD 12"), "--json").stdout)
    assert (row["name"], row["printed"]["cmd"], row["computed"]["cmd"]) == ("Fen Stalker", 12, 21)
    assert [each["label"] for each in row["differences"]] == ["CMD"]


def test_a_file_without_a_block_is_refused(tmp_path):
    run = run_audit(tmp_path, "Buy milk.", "--json")
    assert (run.exit_code, json.loads(run.stdout)) == (1, [])
    assert "blocks.txt" in run.stderr
