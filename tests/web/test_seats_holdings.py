"""What a seat holds and knows of, and what the GM reads when it asks."""

import json

import pytest

from roundkeeper.folders import data_folder
from roundkeeper.games.dealing import deal_seat
from roundkeeper.web.games import PAGES
from tests.web.test_seats import FIGHT, Room

SPELL = '[spell."grave whisper"]\nsummary = "Hush."\nrange = "close"\nschool = "necromancy"\nlevels = { cleric = 1 }\n'


def demo(game, who):
    room = Room(f"system {game}", "")
    PAGES[game].set_up_demo(room.campaign)
    room.seat = deal_seat(room.campaign, [who], "", False)
    return room


def tabs(room):
    return [each["id"] for each in room.view["own"]]


@pytest.fixture
def brew():
    file = data_folder() / "homebrew" / "secret.toml"
    file.parent.mkdir(parents=True)
    file.write_text(f"version = 1\n{SPELL}")
    return file


def test_a_spell_that_is_not_offered_is_known_only_to_one_who_is_given_it(brew):
    room = demo("pathfinder", "oru")
    room.play("end\nrefresh\nrest")
    assert "bless water" in json.dumps(room.view) and "whisper" not in json.dumps(room.view)
    for deed in ("prepare", "cast"):
        assert len({room.say(f'oru {deed} "grave {word}"').text for word in ("whisper", "whispr", "zzz")}) == 1
    room.play('oru prepare "grave whisper"')
    assert "whisper" in json.dumps(room.view["own"])
    room.seat = deal_seat(room.campaign, ["ilvane"], "", False)
    assert len({room.say(f'ilvane cast "grave {word}"').text for word in ("whisper", "zzz")}) == 1


def test_an_offered_spell_is_prepared_from_a_phone(brew):
    brew.write_text(f"version = 1\noffered = true\n{SPELL}")
    room = demo("pathfinder", "oru")
    room.play("end\nrefresh\nrest")
    assert "grave whisper" in json.dumps(room.view)
    assert room.say('oru prepare "grave whisper"').status_code == 200


@pytest.mark.parametrize("is_old", [False, True])
def test_a_seat_only_watches_in_another_game(is_old):
    room = Room("add oru ac 16 hp 12 side party", "oru")
    if not is_old:
        room.seat = deal_seat(room.campaign, ["oru"], "", False)
    room.say("oru check perception total 30")
    room.play("system cypher\nadd oru might 10 speed 10 intellect 10")
    assert (tabs(room), room.desk.tries) == ([], {})
    assert "dealt in Pathfinder" in room.view["only_watches"]
    assert room.say("oru task might difficulty 1").json()["error"] == room.view["only_watches"]
    room.play("undo\nundo")
    assert (tabs(room), room.view["only_watches"]) == (["oru"], "")


def test_the_gm_reads_a_wish_in_words_with_all_that_it_overrules():
    room = Room(FIGHT)
    room.say("mira attack old-woman total 30 flanking")
    tried = room.desk.tries[room.seat.id]
    assert tried.wish == "may Mira use Attack (target: Old Woman; total, as called out: 30; flanking)?"
    assert (tried.reason, tried.can_allow) == ("", True)
    room.play("next")
    named = room.desk.tries[room.seat.id].reason
    overruled = room.campaign.breaches(tried.command)
    assert "turn" in named and all(each in named for each in overruled)


def test_a_cypher_wish_names_the_helper_and_each_breach():
    room = demo("cypher", "oru")
    if room.campaign.state.turn == "oru":
        room.play("next")
    room.say("oru task might difficulty 6 skill lockpicking helper tam effort 1")
    tried = room.desk.tries[room.seat.id]
    assert "who helps: Tam" in tried.wish
    reply = room.campaign.run(f"force {tried.command}")
    overruled = [line.text.partition("overrules: ")[2] for line in reply.lines if "overrules" in line.text]
    assert overruled and tried.reason == f"Allowing it overrules: {' '.join(overruled)}"


def test_the_players_are_told_that_a_fallen_foe_is_healed():
    room = demo("pathfinder", "oru")
    foe = room.campaign.state.creatures["raider1"]
    room.play(f"place raider1 0,9\nplace oru 1,9\ndamage raider1 {foe.hp + 1}\nend")
    room.campaign.run("dice d6 6 6")
    assert room.campaign.run("force oru channel heal").ok
    assert "Toll Raider 1 is back in the fight." in room.log


def test_followers_are_not_among_the_characters_that_the_tv_keeps():
    room = Room(FIGHT, "bram")
    assert room.view["characters"] == ["bram", "mira"]


def test_a_summons_is_a_tab_for_as_long_as_it_stays():
    room = demo("pathfinder", "oru")
    before = set(room.campaign.state.creatures)
    room.play('end\noru prepare "summon monster i"')
    reply = room.campaign.run('force oru cast "summon monster i" summon eagle')
    assert reply.ok, reply.error
    (eagle,) = room.campaign.state.creatures.keys() - before
    assert tabs(room) == ["oru", eagle] and eagle not in room.view["characters"]
    assert room.say(f"{eagle} check perception").status_code == 200
    room.play("pass 1 minute")
    assert tabs(room) == ["oru"]


def test_a_creature_that_is_called_for_good_is_a_tab_too():
    room = demo("pathfinder", "oru")
    room.play('end\ngrant oru "robe of bones"')
    assert room.campaign.run('oru use "robe of bones" choosing "wolf skeleton"').ok
    called = [who for who, each in room.campaign.state.creatures.items() if each.summoner]
    assert called and tabs(room) == ["oru"]
    room.play(f"side {called[0]} party")
    assert tabs(room) == ["oru", called[0]]
