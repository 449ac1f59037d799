"""What a seat gets in Cypher and the roll-under game, and what stays secret."""

import json

import pytest

from tests.web.test_seats import Room

TABLES = {
    "cypher": """
        system cypher
        add ann might 10 speed 10 intellect 10
        weapon ann axe might damage 4
        add spy level 2 health 977 named "Old Woman"
        add lurker level 3 health 613 count 2 hidden
        initiative ann before
    """,
    "roll-under": """
        system roll-under
        add ann mage level 9 int 16 hp 30
        add spy foe attack 17 hp 977 damage 1 named "Old Woman"
        add lurker foe attack 10 hp 613 damage 1 count 2 hidden
        initiative ann 20
        initiative lurker1 15
        initiative lurker2 10
        initiative spy 5
    """,
}
SECRET_CHECK = {"cypher": "check party intellect difficulty 3 secret", "roll-under": "check party secret"}
AMBUSH = {"cypher": "ann defend lurker1 speed", "roll-under": "lurker1 attack ann"}
each_game = pytest.mark.parametrize("game", TABLES)


def unversioned(view):
    return {key: value for key, value in view.items() if key != "version"}


@each_game
def test_no_secret_reaches_a_seat(game):
    room, received = Room(TABLES[game], "ann"), []
    script = (
        f"note the butler did it\nroll 1d4+4242\nstart\nnext\nnext\ndice d20 2\nforce {AMBUSH[game]}\ndamage lurker2 5"
    )
    for line in script.splitlines():
        room.play(line)
        while room.campaign.questions:
            received.append(room.view)
            room.play(f"answer {room.campaign.questions[0].id} No")
        received += [room.view, room.say("ann move 20").json(), room.say("ann attack nobody").json()]
    everything = json.dumps(
        [{**each, "version": "", "state": unversioned(each.get("state") or {})} for each in received]
    )
    assert "Old Woman" in everything
    assert [each for each in ("lurker", "spy", "977", "613", "butler", "424") if each in everything.lower()] == []


@each_game
@pytest.mark.parametrize("face", [1, 20])
def test_a_secret_check_changes_nothing_on_a_phone(game, face):
    room = Room(TABLES[game], "ann")
    before = unversioned(room.view)
    room.play(f"dice real party\ndice d20 {face}\n{SECRET_CHECK[game]}")
    assert unversioned(room.view) == before


@each_game
def test_a_hidden_id_is_refused_like_nonsense_until_it_is_revealed(game):
    room, weapon = Room(TABLES[game], "ann"), " with axe" * (game == "cypher")
    assert room.say(f"ann attack lurker1{weapon}").json() == room.say(f"ann attack nobody{weapon}").json()
    room.play("start\nreveal lurker")
    assert [each["name"] for each in room.view["creatures"].values()].count("Lurker 2") == 1
    assert room.say(f"ann attack lurker1{weapon}").status_code == 200


@pytest.mark.parametrize(
    ("game", "line", "ruling"),
    [
        ("cypher", "ann move 100", "difficulty 0"),
        ("cypher", "ann attack old-woman with axe", "skill climbing"),
        ("cypher", "ann task might difficulty 2 skill climbing effort 1", "assets 2"),
        ("cypher", "ann defend old-woman speed", "damage 0"),
        ("roll-under", "ann attack old-woman ranged", "easy"),
    ],
)
def test_a_word_that_eases_a_roll_is_the_gms_to_say(game, line, ruling):
    room = Room(TABLES[game] + "skill ann climbing trained" * (game == "cypher"), "ann")
    assert room.say(f"{line} {ruling}").status_code == 422
    assert room.desk.tries[room.seat.id].can_allow
    assert room.say(line).status_code == 200


def test_a_handle_that_is_said_as_a_name_does_not_turn_into_the_true_id():
    room = Room(TABLES["cypher"] + "xp 4", "ann")
    assert room.say("ann advance skill old-woman").json()["log"] == ["Ann gains training in old-woman (0 XP left)."]


def test_hidden_opponents_offer_a_cypher_player_no_initiative_or_defense():
    room = Room("system cypher\nadd ann might 10 speed 10 intellect 10", "ann")
    before = unversioned(room.view)
    room.play("add lurker level 3 hidden")
    assert unversioned(room.view) == before


def test_a_reaction_to_a_hidden_casters_spell_is_offered_to_the_gm_alone():
    room = Room(TABLES["roll-under"] + "start\nnext\nlurker1 cast ann", "ann")
    assert "Does Ann react?" in room.campaign.questions[0].text
    assert room.view["questions"] == []


def test_a_foes_margin_stays_untold():
    room = Room(TABLES["roll-under"] + "dice d20 12 3\nann oppose spy", "ann")
    assert room.log[-2:] == ["Old Woman succeeds.", "Old Woman wins the opposed check."]


@each_game
def test_a_phone_is_told_of_time_passing_and_what_ran_out_on_its_character(game):
    room = Room(TABLES[game] + "condition ann shaken 1 minute\ncondition spy dazed 1 minute\npass 10 minutes", "ann")
    assert room.log[-2] == "10 minutes pass."
    assert "shaken" in room.log[-1]


def test_a_cypher_phone_shows_plain_conditions_and_no_other_name_of_the_gms():
    room = Room(TABLES["cypher"] + "condition ann dazed 1 hour\ncondition ann grave rot 1 hour", "ann")
    assert room.view["creatures"]["ann"]["conditions"] == ["dazed (1 hour)"]
    room.play("pass 1 hour")
    assert room.log[1:] == ["Ann has dazed for 1 hour.", "1 hour passes.", "Ann no longer has dazed."]


def test_a_roll_under_phone_names_only_the_partys_own_effects():
    script = """
        add hag cleric wis 16 side foes
        skill "Grave Rot" class cleric cost reaction target enemy duration encounter
        skill "Bark" class mage cost action target self duration encounter armor 1
        house offer-reactions off
        initiative hag 1
        start
        dice d20 5 5
        hag use "Grave Rot" on ann
        ann use Bark
        bonus ann -2 roll
        condition ann rooted
    """
    room = Room(TABLES["roll-under"] + script, "ann")
    assert room.view["own"][0]["facts"]["Effects"] == ["Bark (this encounter)"]
    assert room.log[-1] == "Ann is rooted."
    room.play("end")
    assert [name for name in ("Grave Rot", "GM's") if name in json.dumps(room.view)] == []


def test_a_tie_between_hidden_creatures_is_not_told():
    assert Room(TABLES["roll-under"] + "dice d20 19 19\nlurker1 oppose lurker2", "ann").log == []


def test_a_roll_under_phone_has_todays_numbers_and_bars_what_cannot_be_paid_for():
    room = Room(TABLES["roll-under"] + "start\ncondition ann shaken\ndice d20 19\nann cast spy", "ann")
    (sheet,) = room.view["own"]
    assert sheet["panel"]["stat"][""]["text"] == "14"
    assert {offer["line"]["cost"] for offer in sheet["panel"]["skills"] if not offer["obstacle"]} == {"Bonus"}


FOES = {
    "pathfinder": "add goblin",
    "cypher": "add goblin level 2",
    "roll-under": "add goblin foe attack 9 hp 5 damage 1",
}


def shown_names(room):
    return [each["name"] for each in room.view["creatures"].values()]


@pytest.mark.parametrize("game", FOES)
def test_a_foes_number_tells_of_no_hidden_ones(game):
    room = Room(f"system {game}\n{FOES[game]} count 3 hidden\n{FOES[game]} count 2", None)
    assert shown_names(room) == ["Goblin 1", "Goblin 2"]
    room.play("reveal goblin1")
    assert sorted(shown_names(room)) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert room.campaign.state.name_of("goblin1") == "Goblin 3 (goblin1)"


def test_the_first_of_a_hidden_band_to_be_seen_has_no_number():
    assert shown_names(Room("add goblin count 3 hidden\nreveal goblin2", None)) == ["Goblin"]


def test_two_disguises_of_one_creature_are_not_numbered_together():
    assert shown_names(Room("add goblin named Butcher\nadd goblin named Baker", None)) == ["Butcher", "Baker"]
