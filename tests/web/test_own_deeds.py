"""A seat's log tells what its character would see of its own deed, and pages are not told what to type."""

import pytest

from roundkeeper.web.games import PAGES
from tests.web.test_seats import Room

BESIDE = "place raider1 5,4"
NO_EFFECT = "Magic missile has no effect on Toll Raider 1."
MISSILE = 'ilvane cast "magic missile" toll-raider1'


def turn_of(who, set_up=""):
    room = Room("system pathfinder", owned="")
    PAGES["pathfinder"].set_up_demo(room.campaign)
    room.seat = room.campaign.seating.add("Player", (who,))
    room.play("opportunities foes never")
    while room.campaign.state.turn != who:
        room.play("next")
    room.play(set_up.replace("; ", "\n"))
    return room


def told(set_up, deed):
    reply = turn_of(deed.split()[0], set_up).say(deed)
    assert reply.status_code == 200, reply.text
    return reply.json()["log"]


@pytest.mark.parametrize(
    ("set_up", "deed", "last"),
    [
        (f"{BESIDE}; dice d20 18", "brannoc trip toll-raider1", "Toll Raider 1 is prone."),
        ("dice d20 10", """sefa throw "alchemist's fire" at 5,6""", "It bursts where Sefa aimed it."),
        (f"{BESIDE}; dice d20 18", "brannoc disarm toll-raider1", "Toll Raider 1 drops something."),
        (f"{BESIDE}; dice d20 19", "brannoc demoralize toll-raider1", "Toll Raider 1 is shaken."),
        (f"{BESIDE}; dice d20 2", "brannoc feint toll-raider1", "Toll Raider 1 is not taken in."),
        (f"{BESIDE}; dice d20 12", "brannoc aid sefa attack toll-raider1", "Brannoc aids Sefa."),
        (
            f"{BESIDE}; apply blur to raider1; dice d20 15; dice d100 5",
            "brannoc attack toll-raider1",
            "Brannoc misses Toll Raider 1 after all.",
        ),
        (
            f"{BESIDE}; apply haste to brannoc; dice d20 2",
            "brannoc full-attack toll-raider1 one-by-one",
            "Brannoc has 1 attack left.",
        ),
        ("dice d20 1", 'oru cast "hold person" toll-raider1', "Toll Raider 1 is paralyzed."),
        ("dice d20 20", 'oru cast "hold person" toll-raider1', "Hold person has no effect on Toll Raider 1."),
        ("dice d20 1", "oru cast doom toll-raider1", "Toll Raider 1 is under doom."),
        ("apply shield to raider1", MISSILE, NO_EFFECT),
        ('apply "spell resistance" to raider1; dice d20 1', MISSILE, NO_EFFECT),
        ("", 'ilvane cast "mage armor" ilvane', "Ilvane is under mage armor."),
        ("", 'ilvane cast "mage armor" brannoc', "Ilvane holds the charge of mage armor."),
        (
            'ilvane retrieve "wand of magic missile"',
            'ilvane activate "wand of magic missile" toll-raider1',
            "The wand of magic missile has 11 charges left.",
        ),
    ],
)
def test_the_log_ends_with_what_came_of_the_deed(set_up, deed, last):
    assert told(set_up, deed)[-1] == last


def test_an_area_that_catches_only_the_hidden_reads_like_an_empty_one():
    lurker = 'add "Toll Raider" as lurker side foes at 4,20 hidden'
    empty, with_lurker = (told(set_up, "ilvane cast fireball at 4,20") for set_up in ("", lurker))
    assert empty == with_lurker == ["Ilvane casts fireball.", "It affects nobody in plain sight."]


def test_a_foes_spell_is_not_named_by_what_it_does():
    room = turn_of("brannoc", 'add "Mother Oru" as witch side foes at 10,4 named "Witch"; force witch cast bless')
    assert "bless" not in " ".join(room.log)


def test_a_summons_is_seen_to_come():
    room = turn_of("ilvane", 'force ilvane cast "summon monster i" summon dog at 2,5' + "; next" * 8)
    assert "Celestial Dog appears." in room.log


def test_only_the_terminal_is_told_what_to_type():
    room = turn_of("brannoc", f"{BESIDE}; apply haste to brannoc; dice d20 2")
    line = room.campaign.run("brannoc full-attack raider1 one-by-one").lines[-1]
    assert line.text == "Brannoc has 1 attack left: brannoc follow-up TARGET"
    assert "".join(piece.text for piece in line.pieces) == "Brannoc has 1 attack left."

    room = turn_of("ilvane", "house strict-hands on")
    wand = 'ilvane activate "wand of magic missile" '
    assert "First: ilvane retrieve" in room.campaign.run(wand + "raider1").error
    on_pages = room.say(wand + "toll-raider1").json()["error"], room.desk.tries[room.seat.id].reason
    for words in (*on_pages, room.campaign.obstacle(wand + "raider1")):
        assert "is not in hand." in words and "retrieve" not in words
