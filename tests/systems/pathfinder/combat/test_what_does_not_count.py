"""Bonuses, spells and bypasses that look as if they should count, and do not."""

import pytest

from roundkeeper.systems.pathfinder.rules.harm.reduction import bypasses
from tests.systems.pathfinder.sparring import block, bonuses


@pytest.mark.parametrize(
    ("bypass", "words", "gets_through"),
    [
        ("cold iron, epic, and good", {"cold iron", "good"}, False),
        ("cold iron, epic and good", {"cold iron"}, False),
        ("cold iron, epic, and good", {"cold iron", "good", "epic"}, True),
        ("cold iron, epic, or good", {"epic"}, True),
        ("cold iron, epic, or good", {"good"}, True),
        ("cold iron, epic or good", {"silver"}, False),
        ("magic and silver", {"silver"}, False),
    ],
)
def test_a_comma_in_damage_reduction_stands_for_the_word_that_ends_the_list(bypass, words, gets_through):
    assert bypasses(frozenset(words), bypass) == gets_through


def test_a_dodge_bonus_on_a_save_goes_with_dexterity(game):
    game.add("a", "dummy").play("apply haste to a cl 5\ndice d20 10 10\na save ref dc 11")
    hasted = game.result["total"]
    assert game.play("condition a stunned 1 round\na save ref dc 11").result["total"] == hasted - 1


def test_two_enlargements_cost_dexterity_once(game):
    game.add("a", block()).play("apply righteous might to a cl 9")
    grown = game["a"]["ac"]
    assert game.play("apply enlarge person to a cl 1")["a"]["ac"] == grown


def test_cause_fear_is_spent_on_dispelling_remove_fear(game):
    game.add("a", block()).add("b", "dummy").play("apply remove fear to b cl 5")
    game.play("dice d20 1\nforce a cast cause fear cl 1 dc 11 b")
    assert (game["b"]["effects"], game["b"]["conditions"]) == ([], [])


@pytest.mark.parametrize(("limb", "ends_at"), [("tongue", [2, 0]), ("bite", [3, 0])])
def test_a_pull_comes_only_with_the_attack_that_its_brackets_name(game, limb, ends_at):
    game.add("a", block("tongue +9 (1d4+3)", attacks=f"pull ({limb}, 5 feet)"), "side foes at 0,0")
    game.add("b", "dummy", "side party at 3,0").play("dice d20 15 19\nforce a attack b")
    assert game["b"]["at"] == ends_at


def test_a_thrown_web_loses_two_for_each_ten_feet(game):
    game.add("a", block(attacks="web (+8 ranged, DC 13, hp 4)"), "side foes at 0,0").add("b", "dummy", "at 9,0")
    assert bonuses(game.play("dice d20 10\na use web b")) == [8 - 8]
