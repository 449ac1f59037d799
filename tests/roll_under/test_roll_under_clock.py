"""A minute is 10 rounds, and an hour 600."""

import pytest


@pytest.fixture
def pair(game):
    return game.play("""
        system roll-under
        add odo cleric wis 15 hp 20
        add rat foe attack 10 hp 8 damage 1d6
        initiative odo 15
        initiative rat 5
    """)


def test_a_timed_condition_and_wounds_outlast_the_fight_until_time_passes(pair):
    pair.play("start\ncondition odo shaken 10 minutes\ncondition odo rooted\ndamage odo 5\nnext\nnext\nend")
    assert (pair.state["clock"], pair["odo"]["conditions"], pair["odo"]["hp"]) == (2, ["shaken"], 15)
    assert pair.play("pass 9 minutes").transcript == ["9 minutes pass."]
    assert pair.play("pass 1 minute").transcript == ["1 minute passes.", "Odo is no longer shaken."]


def test_a_span_of_rounds_counts_from_the_turn_in_which_it_began(pair):
    pair.play("start\nnext\nbonus odo +2 armor 2 rounds\nnext\nnext\nnext")
    assert pair["odo"]["armor"] == 2
    assert pair.play("next")["odo"]["armor"] == 0


def test_nothing_is_sustained_while_time_passes(pair):
    pair.play('skill "Hum" class cleric cost bonus sustain\nstart\ndice d20 5\nodo use Hum\npass 1 minute')
    assert (pair["odo"]["sustaining"], pair.state["round"]) == ([], 11)


def test_a_night_heals_only_by_the_house_rule(pair):
    pair.play("damage odo 5\ndamage rat 3\nrest")
    assert (pair.state["clock"], pair["odo"]["hp"]) == (4800, 15)
    assert "rest-heals" in pair.transcript[-1]
    pair.play("house rest-heals on\nrest")
    assert (pair["odo"]["hp"], pair["rat"]["hp"]) == (20, 5)


def test_a_group_check_names_those_who_succeed(pair):
    assert pair.play("dice d20 13 9\ncheck all hard secret").result == {"succeeded": ["odo"]}
