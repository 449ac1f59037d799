import pytest

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.challenge import XP, average_party_level


@pytest.fixture
def party(game):
    game.campaign.shelf.store([Profile(name="Reaver", cr="1", hp=11), Profile(name="Warg Lord", cr="3", hp=30)])
    return game.play("\n".join(f"add {who} ac 15 hp 20 level 2" for who in ("ana", "bo", "cy", "di")))


def test_awards_follow_the_books_table():
    assert [XP[cr] for cr in ("1/3", "1", "2", "7", "12", "25")] == [135, 400, 600, 3200, 19200, 1638400]


@pytest.mark.parametrize(("levels", "level"), [([4, 4, 5, 5, 5, 5], 6), ([3, 3, 4, 4], 4), ([5, 5, 5], 4)])
def test_the_partys_level_is_rounded_to_the_nearest_and_adjusted_for_its_size(levels, level):
    assert average_party_level(levels) == level


def test_four_foes_of_cr_1_are_cr_5_and_epic_at_level_2(party):
    party.play("add reaver count 4\ndifficulty")
    assert party.transcript[-1] == "CR 5, 1,600 XP: epic for a party of level 2."


def test_a_foe_without_a_rating_is_named(party):
    party.play("add reaver\nadd thug ac 10 hp 5 side foes\ndifficulty")
    assert party.transcript[-1] == "CR 1, 400 XP: easy for a party of level 2 (not counting Thug)."


def test_an_encounter_is_made_without_touching_the_table(party):
    party.play('encounter add reaver to "The Ford" count 2\nencounter add warg lord to "the ford"')
    assert party.transcript[-1] == "The Ford: 2 × Reaver, 1 × Warg Lord. CR 5, 1,600 XP: epic for a party of level 2."
    assert len(party.state["creatures"]) == 4


def test_loading_brings_back_fresh_foes_and_the_map_and_keeps_the_partys_wounds(party):
    party.play("""
        add reaver count 2 at 3,3
        add warg lord as boss named Skarn at 6,6 hidden
        wall 0,0 to 0,4
        damage boss 9
        encounter save ford
        encounter treasure ford 40 gp and a silver horn
        clear-table keeping party
        add warg lord as other
        damage ana 6
        encounter load ford
    """)
    fight = party.campaign.state
    assert list(fight.creatures) == ["ana", "bo", "cy", "di", "reaver1", "reaver2", "boss"]
    boss = fight.creatures["boss"]
    assert (boss.name, boss.hp, boss.at, boss.hidden) == ("Skarn", 30, (6, 6), True)
    assert (party["ana"]["hp"], len(fight.terrain["wall"])) == (14, 5)
    assert party.transcript[-1] == "Treasure: 40 gp and a silver horn"


def test_one_creature_is_taken_out_and_a_forgotten_encounter_comes_back_by_undo(party):
    party.play("encounter add reaver to ford count 2\nencounter remove reaver from ford\nencounter forget ford")
    assert "No encounter is saved" in party.play("encounters").transcript[0]
    assert party.play("undo\nencounters").result["ford"]["xp"] == 400
