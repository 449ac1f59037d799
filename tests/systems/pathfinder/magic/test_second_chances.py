"""Spells that allow one more save, or leave their victim proof against them."""

import pytest

from tests.systems.pathfinder.magic.spell_duel import FAILS, cast, meet


def test_a_second_save_ends_hideous_laughter_and_takes_the_turn(game):
    meet(game)
    cast(game.start(), "hideous laughter", 5, "d20 2 19")

    game.play("next")

    assert "Bo shakes off hideous laughter." in game.transcript
    assert "no move action left" in game.refusal("bo stand")
    assert game.play("next\nnext\nbo stand")["bo"]["conditions"] == []


def test_hideous_laughter_allows_no_third_save(game):
    meet(game)
    cast(game.start(), "hideous laughter", 5, "d20 2 2 19")

    game.play("next\nnext\nnext")

    assert sum("rolls Will" in line for line in game.transcript) == 1
    assert "hideous laughter" in game.refusal("bo stand")


@pytest.mark.parametrize("spell", ["daze", "daze monster"])
@pytest.mark.parametrize(("rounds", "dazed"), [(1, False), (9, False), (10, True)])
def test_one_who_was_dazed_is_proof_against_that_spell_for_a_minute(game, spell, rounds, dazed):
    meet(game, hd=4)
    cast(game, spell, 5, FAILS)

    cast(game.play(f"pass 1 round\npass {rounds} rounds"), spell, 5)

    assert ("dazed" in game["bo"]["conditions"]) == dazed


def test_proof_against_daze_is_none_against_daze_monster(game):
    meet(game, hd=4)
    cast(game, "daze", 5, FAILS)

    cast(game.play("pass 1 round"), "daze monster", 5)

    assert "dazed" in game["bo"]["conditions"]
