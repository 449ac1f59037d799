"""Secrets that a Pathfinder seat could once work out."""

import pytest

from tests.web.test_seats import FIGHT, Room


def test_a_seat_does_not_pass_to_a_newcomer_with_its_characters_id():
    room = Room('add mira ac 16 hp 12 side party\nremove mira\nadd mira ac 9 hp 5 named "A Spy"', None)
    assert Room("add mira ac 16 hp 12", "mira").view["own"][0]["id"] == "mira"
    room.seat = room.campaign.seating.add("Dealt before", ("mira",))
    assert room.view["own"] == []
    room.seat = room.campaign.seating.deal(room.campaign.state, ["mira"])
    assert room.view["own"][0]["numbers"]["AC"] == "9"


def test_secret_commands_push_no_line_out_of_a_phones_log():
    room = Room(FIGHT)
    before = room.log
    room.play("note hush\n" * 50)
    assert room.log == before != []


def test_a_hidden_foe_that_walks_past_asks_no_player():
    room = Room("""
        add goblin as mira side party at 0,0
        add goblin as lurker at 1,0 hidden
        initiative lurker 20
        initiative mira 1
        start alert
        dice real party
        lurker move 3,0
    """)
    for answer in ("yes", "19", "19", "1 1"):
        assert (room.campaign.questions[0].who, room.view["questions"]) == ("mira", [])
        room.play(f"answer all {answer}")


def test_a_player_is_asked_for_a_save_without_its_cause():
    room = Room('add goblin as mira side party named Mira\ndice real party\nafflict mira "filth fever"')
    assert "filth fever" in room.campaign.questions[0].text
    assert room.view["questions"][0]["text"] == "Mira: Fortitude"


def test_the_gm_and_not_the_victim_chooses_a_curse():
    room = Room('add goblin as mira side party\napply "bestow curse" to mira')
    assert (room.campaign.questions[0].who, room.view["questions"]) == ("GM", [])


def test_the_gms_own_effects_are_no_buttons_on_a_phone():
    room = Room("add goblin as mira side party")
    before = room.view
    room.play('define "the mayor\'s curse" condition shaken lasts "1 day"')
    assert room.view == before


def test_an_answer_that_comes_twice_does_not_answer_the_like_question_after_it():
    room = Room("add troll as mira side party\nadd ogre\ndice real party\nmira full-attack ogre")
    (first,) = room.view["questions"]
    (second,) = room.say(f"answer {first['id']} 1").json()["questions"]
    assert second["text"] == first["text"]
    assert room.say(f"answer {first['id']} 1").status_code == 422


def test_a_saved_encounter_numbers_no_foe_after_the_hidden():
    room = Room(
        "add goblin count 3\nhide goblin1\nhide goblin2\nencounter save den\nclear-table\nencounter load den", None
    )
    assert [each["name"] for each in room.view["creatures"].values()] == ["Goblin"]


@pytest.mark.parametrize("deed", ["move 3,0", "move 6,0", "charge orc", "run 7,0"])
def test_finding_a_hidden_foe_by_walking_into_it_costs_the_move(deed):
    room = Room("""
        add goblin as mira side party at 0,0 named Mira
        add ogre at 3,0 hidden
        add orc at 8,0
        initiative mira 20
        initiative ogre 2
        initiative orc 1
        start
    """)
    assert room.say(f"mira {deed}").status_code == 200
    mira = room.campaign.state.creatures["mira"]
    assert (mira.at, mira.budget.moved) == ((2, 0), 10)
    assert "Mira runs into something unseen." in room.log
    assert "gre" not in str(room.view)


def test_a_hidden_foes_stealth_asks_and_tells_no_player():
    room = Room("add goblin as mira side party\nadd goblin as lurker hidden\ndice real party")
    before = room.view
    room.play("lurker check stealth against party")
    assert (room.campaign.questions, room.view) == ([], before)


def test_a_spy_in_the_party_is_known_by_its_false_name_alone():
    room = Room(
        "add goblin as mira side party named Maid\nadd ogre side party named Innkeeper\nadd wolf as pet side party"
    )
    assert set(room.view["creatures"]) == {"mira", "innkeeper", "pet"}
    assert "gre" not in str(room.view)
    assert room.say("mira attack ogre").status_code == 422
    assert room.say("mira attack innkeeper").status_code == 200
