"""A character that leaves the table is kept, and comes back as it was."""

import pytest


@pytest.fixture
def seasoned(table):
    return table.play("xp 5\na advance pools might 4\nweapon a axe might damage 4\ndamage a 3")


@pytest.mark.parametrize("leaving", ["remove a", "clear-table", "dice d20 12 11\nstart\nclear-table"])
def test_a_character_comes_back_with_its_xp_advances_kit_and_wounds(seasoned, leaving):
    before = seasoned["a"]
    seasoned.play(f"{leaving}\naway")
    assert "A is away: tier 1, 1 XP, 31 of 34 points. To bring it back: rejoin a" in seasoned.transcript
    assert seasoned.play("rejoin a")["a"] == before
    assert "is not a character that is away" in seasoned.refusal("rejoin a")
    assert "is not a character that is away" in seasoned.refusal("rejoin foe")


@pytest.mark.parametrize("newcomer", ["add a level 2 named Asp", "add a might 10 speed 10 intellect 10 effort 3"])
def test_another_creature_with_its_id_neither_inherits_nor_erases_it(seasoned, newcomer):
    before = seasoned["a"]
    assert not seasoned.play(f"remove a\n{newcomer}")["a"].get("xp")
    (kept,) = seasoned.state["away"]
    assert seasoned.play(f"rejoin {kept['id']}")["a2"] == before


def test_a_new_day_comes_to_those_who_are_away(table):
    assert table.play("a rest\nremove a\nnew-day\nrejoin a")["a"]["rests_used"] == 0


def test_one_who_rejoins_a_fight_rolls_initiative(fight):
    assert fight.play("remove b\ndice d20 12\nrejoin b").state["order"] == ["a", "b", "foe"]
