"""What the rules leave to the GM is said when it comes up."""

import pytest

from tests.systems.pathfinder.sparring import block, duel

FALL = "A is 30 feet up, and falls unless magic holds it: fall a 30"


@pytest.mark.parametrize(
    ("career", "feats", "weapon", "reminded"),
    [
        ("Human wizard 6", "", "greatsword", True),
        ("Human wizard 6", "", "quarterstaff", False),
        ("Human wizard 6", "", "unarmed strike", False),
        ("Human wizard 6", "Martial Weapon Proficiency (greatsword)", "greatsword", False),
        ("Human wizard 6", "", "rapier", True),
        ("Elf wizard 6", "", "rapier", False),
        ("Human fighter 6", "", "greatsword", False),
        ("Human fighter 6", "", "spiked chain", True),
        ("", "", "spiked chain", False),  # a monster knows the weapons of its entry
    ],
)
def test_an_unfamiliar_weapon_without_a_line_brings_a_reminder(game, career, feats, weapon, reminded):
    duel(game, block(career=career, feats=feats, gear="greatsword, quarterstaff, rapier, spiked chain"))

    game.play(f"a attack b with {weapon}")

    assert any("proficient" in line for line in game.transcript) == reminded


def test_a_printed_line_holds_its_own_penalties(game):
    assert "proficient" not in " ".join(duel(game, block(career="Human wizard 6")).play("a attack b").transcript)


@pytest.mark.parametrize(
    ("cause", "reminders"),
    [
        ("condition a paralyzed", 1),
        ("condition a petrified", 1),
        ("condition a unconscious", 1),
        ("apply hold person to a", 1),
        ("bonus a -14 untyped str", 0),  # a penalty leaves a score of 1
        ("damage a 55", 1),
        ("damage a 99", 1),
        ("condition a paralyzed\ndamage a 55", 1),
        ("condition a shaken", 0),
    ],
)
def test_a_wingless_flier_that_becomes_helpless_brings_one_reminder_of_its_fall(game, cause, reminders):
    game.add("a", block().replace("Speed 30 ft.", "Speed 30 ft., fly 60 ft. (perfect)"), "named A at 0,0")
    game.play("a move 1,0 height 30")

    assert sum(FALL in line for line in game.play(cause).transcript) == reminders


def test_a_rider_put_to_sleep_may_fall_from_the_saddle(game):
    game.add("a", block(), "named A side party").add("steed", "ogre", "side party").play("a mount steed")

    game.play("dice d100 90\ncondition a unconscious")

    assert "A falls from the saddle." in game.transcript
