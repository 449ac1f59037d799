"""A seat's key, used through the guard as a phone would use it, with no server process."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from starlette.responses import PlainTextResponse
from typer.testing import CliRunner

from roundkeeper import Campaign
from roundkeeper.cli.main import app
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.web.desk import Desk
from roundkeeper.web.games import PAGES
from roundkeeper.web.guard import Guard
from roundkeeper.web.seats.door import Door
from roundkeeper.web.seats.limits import Allowance
from roundkeeper.web.seats.refusals import GM_ASKED
from roundkeeper.web.seats.service import SeatService

OGRE = read_any((Path(__file__).parent.parent / "creatures" / "ogre.txt").read_bytes(), "ogre.txt").profiles[0]
FIGHT = f"""
    add mira ac 16 hp 12 will 0 perception 0 level 1 side party
    add bram ac 15 hp 20 perception 0 level 1 side party
    add "{OGRE.name}" as spy side foes named "Old Woman"
    add lurker ac 41 hp 977 side foes
    hide lurker
    initiative mira 20
    initiative lurker 15
    initiative spy 10
    initiative bram 5
    start alert
"""


class Room:
    def __init__(self, script, owned="mira", path=None):
        self.campaign = Campaign(path, seed=1)
        self.campaign.shelf.store([OGRE])
        self.desk = Desk(self.campaign, "Test")
        self.play(script)
        self.seat = self.campaign.seating.add("Player", (owned,) if owned else ())
        door = Door(SeatService(self.desk, PAGES))
        self.guard = Guard(PlainTextResponse("the GM's"), "gm-key", "127.0.0.1", 1, door.answer)

    def play(self, script):
        for line in script.strip().splitlines():
            reply = self.desk.run(line, on_screen=True)
            assert reply.ok, f"{line}: {reply.error}"

    def ask(self, method, path, key=None, **more):
        async def asking():
            async with httpx.AsyncClient(transport=httpx.ASGITransport(self.guard)) as client:
                headers = {"Authorization": f"Bearer {key or self.seat.key}"}
                return await client.request(method, f"http://127.0.0.1{path}", headers=headers, **more)

        with ThreadPoolExecutor(1) as other:  # Playwright may be running a loop in this thread
            return other.submit(asyncio.run, asking()).result()

    def say(self, command, **more):
        return self.ask("POST", "/api/commands", json={"command": command, **more})

    @property
    def view(self):
        return self.ask("GET", "/api/state").json()

    @property
    def log(self):
        return [line["text"] for line in self.view["log"]]


@pytest.fixture
def room():
    return Room(FIGHT)


def demo(game, owned):
    room = Room(f"system {game}", owned)
    PAGES[game].set_up_demo(room.campaign)
    return room


@pytest.mark.parametrize(
    "path",
    ["/", "/api/commands", "/api/seats", "/api/creatures", "/api/campaigns/export", "/static/app.js", "/builder"],
)
def test_a_seat_opens_nothing_of_the_gms(room, path):
    assert room.ask("GET", path).status_code == 403
    assert room.ask("GET", path, key="gm-key").text == "the GM's"


def test_a_seats_page_serves_only_its_own_files(room):
    page = f"/seat/{room.seat.key}/"
    assert room.ask("GET", page + "static/seat/page.js").status_code == 200
    assert room.ask("GET", page + "static/seat/page.html").status_code == 403
    assert room.ask("GET", page + "static/%2e%2e/screen.js").status_code == 403


def test_a_revoked_key_opens_nothing(room):
    room.campaign.seating.revoke(room.seat.id)
    assert room.ask("GET", "/api/state").status_code == 401
    assert room.ask("GET", f"/seat/{room.seat.key}/").status_code == 401


def test_seats_outlive_undo_and_a_restart(tmp_path):
    room = Room("add mira ac 16 hp 12 side party", path=tmp_path / "game.roundkeeper")
    room.play("undo")
    room.campaign.close()
    with Campaign(tmp_path / "game.roundkeeper") as reopened:
        assert reopened.seating.holder_of(room.seat.key) == room.seat


def test_a_foe_is_known_by_its_shown_name_and_its_health_in_words(room):
    room.play("damage spy 1\nnote the mayor did it")
    view = room.view
    assert view["order"] == ["mira", "old-woman", "bram"]
    assert view["creatures"]["old-woman"] == {
        "name": "Old Woman",
        "word": "old-woman",
        "side": "others",
        "health": "hurt",
        "conditions": [],
        "down": False,
    }
    assert room.log[-1] == "Old Woman takes 1 damage."
    assert [word for word in ("spy", "ogre", "lurker", "977", "mayor") if word in json.dumps(view).lower()] == []


def test_what_is_done_in_secret_changes_nothing_that_a_seat_receives(room):
    before = room.view
    room.play("damage lurker 5\ncheck party perception dc 20 secret\nnote soon\nspy check bluff\ndice d20 7")
    assert room.view == before


def test_a_hidden_creatures_turn_and_blow_name_nobody(room):
    room.play("next\nlurker attack mira total 30 damage 4")
    assert room.log[-2:] == ["Mira's turn", "Mira takes 4 damage (8 hp left)."]


def test_a_hidden_creatures_turn_passes_for_part_of_a_foes(room):
    room.play("initiative lurker 7\nnext")
    before = room.view
    room.play("next")
    assert (room.campaign.view()["turn"], room.view) == ("lurker", before)


def test_between_two_characters_a_hidden_creatures_turn_is_nobodys(room):
    room.play("initiative bram 12\nnext")
    assert room.view["turn"] is None


def test_revealing_a_creature_does_not_reveal_its_past(room):
    room.play("damage lurker 5\nreveal lurker\ndamage lurker 2")
    assert [line for line in room.log if "Lurker" in line] == ["Lurker takes 2 damage."]


def test_an_invisible_foe_is_not_shown(room):
    room.play("condition spy invisible")
    assert room.view["order"] == ["mira", "bram"]


def test_a_hidden_id_a_true_id_and_nonsense_are_refused_alike(room):
    replies = {room.say(f"mira attack {word}").text for word in ("lurker", "lurkr", "spy", "foes", "zzz")}
    assert len(replies) == 1
    assert json.loads(replies.pop())["error"].endswith("The GM has been asked.")


def test_a_true_id_beside_its_handle_is_refused_like_nonsense(room):
    assert room.say("mira full-attack old-woman spy").text == room.say("mira full-attack old-woman zzz").text
    assert room.say("mira full-attack old-woman old-woman").status_code == 202


@pytest.mark.parametrize(
    "line",
    [
        *("undo", "cancel", "show", "help", "dice d20 20", "heal mira 5", "bram total-defense", "house from x.toml"),
        *("force mira total-defense", "mira attack old-woman total 40 damage 99", "answer all yes", "mira", ""),
        *("level-up mira", "force level-up mira", "mira level-up"),
    ],
)
def test_a_seat_cannot_say_what_is_the_gms_to_say(room, line):
    revision = room.campaign.revision
    assert room.say(line).status_code == 422
    assert room.campaign.revision == revision


def test_the_tv_only_watches():
    assert Room("add mira ac 16 hp 12 side party", None).say("mira check perception").json()["error"] == (
        "This seat only watches."
    )


def test_a_breach_is_refused_and_shown_to_the_gm(room):
    room.say("mira total-defense")
    assert room.say("mira total-defense").json()["error"] == f"Mira has no standard action left this turn. {GM_ASKED}"
    tried = room.desk.tries[room.seat.id]
    assert (tried.command, tried.can_allow) == ("mira total-defense", True)


def test_a_refusal_names_no_hidden_creature(room):
    room.play("initiative bram 12\nnext")
    assert room.say("mira total-defense").json()["error"] == f"It is the GM's turn, not Mira's. {GM_ASKED}"


def test_a_double_tap_passes_one_turn(room):
    assert [room.say("next", request_id="tap").status_code for _ in range(2)] == [200, 200]
    assert room.campaign.view()["turn"] == "lurker"
    assert room.say("next").json()["error"] == "It is not your turn."


def test_a_player_answers_their_own_questions_and_no_others(room):
    assert room.say("mira attack old-woman").status_code == 202
    room.play("cancel\ndice real party\nbram save will dc 37")
    assert room.view["questions"] == []
    assert room.say(f"answer {room.campaign.questions[0].id} 20").status_code == 422
    room.play("cancel\nmira save will dc 37")
    (question,) = room.view["questions"]
    assert room.say(f"answer {question['id']} 11").json()["log"] == ["Mira rolls Will: 11, a failure."]


def test_a_question_does_not_name_the_item_that_a_foe_uses():
    room = Room(f"""
        add "{OGRE.name}" as mira side party at 0,0 named Mira
        add spy ac 10 hp 9 side foes at 2,0 named Monk
        initiative spy 20
        initiative mira 1
        start alert
        spy spend move provokes to drink the elixir
    """)
    assert room.view["questions"][0]["text"] == "Monk provokes. Does Mira take an attack of opportunity?"


def test_a_name_made_of_terminal_markup_is_printed_as_it_is(tmp_path):
    script = tmp_path / "names.rk"
    script.write_text('add mira ac 16 hp 12 named "[/b][red]Mira"\ndamage mira 1\nshow', encoding="utf-8")
    assert CliRunner().invoke(app, ["play", str(script)]).stdout.count("[/b][red]Mira") == 3


def test_a_seats_requests_are_limited_in_size_and_rate(room):
    assert room.say("x" * 5000).status_code == 413
    now = [0.0]
    allowance = Allowance(2, 1, lambda: now[0])
    assert [allowance.spend("a") for _ in range(3)] == [True, True, False]
    now[0] = 1.0
    assert [allowance.spend("a"), allowance.spend("a"), allowance.spend("b")] == [True, False, True]


def test_a_cypher_player_spends_effort_and_never_learns_the_level():
    room = demo("cypher", "ilse")
    room.play("dice real party")
    (question,) = room.say('ilse attack the-ferryman with "boat hook" effort 1').json()["questions"]
    assert question["text"] == "Ilse: attack"
    log = room.say(f"answer {question['id']} 14").json()["log"]
    assert (log[0], log[-1]) == ("Ilse attacks The Ferryman.", "The Ferryman takes 5 damage.")
    assert room.say('ilse odds attack the-ferryman with "boat hook"').status_code == 422


def test_a_roll_under_player_attacks_and_sees_health_in_words():
    room = demo("roll-under", "bram")
    room.play("dice d20 5\ndice d8 6")
    assert room.say("bram attack toll-troll").json()["log"][-1] == "Toll Troll takes 5 damage."
    assert room.view["creatures"]["toll-troll"]["health"] == "hurt"


def test_a_phone_is_told_of_time_passing(room):
    room.play("end\npass 10 minutes")
    assert room.log[-1] == "10 minutes pass."


def test_walls_reach_a_phone_only_when_the_gm_allows(room):
    room.play("wall 7,7")
    assert room.view["board"]["terrain"] == {}
    room.play("house players-see-terrain on")
    assert room.view["board"]["terrain"] == {"wall": [[7, 7]]}


def test_a_phone_shows_its_own_xp_and_nobody_elses(room):
    room.play("xp 300 to mira\nxp 777 to bram")
    assert room.view["own"][0]["facts"]["Earned"] == ["300 XP"]


def test_a_player_has_odds_only_where_the_gm_allows_and_none_that_tell_of_the_hidden():
    room = Room("""
        add goblin as mira side party at 0,0
        add lurker ac 41 hp 977 side foes at 2,0 hidden
        add spy ac 16 hp 9 side foes at 4,0 named "Old Woman"
    """)
    shot = 'odds mira attack old-woman with "short bow"'
    assert room.say(shot).json()["error"] == "The GM does not show odds to the players."
    room.play("house players-see-odds on")
    assert room.say(shot).json()["log"] == ["45%"]  # +4 against AC 16; the lurker's soft cover would make it 25%
    assert room.say("odds mira attack lurker").json()["error"] == room.say("odds mira attack nobody").json()["error"]
    assert room.say("odds old-woman attack mira").status_code == 422


@pytest.mark.parametrize(
    ("script", "deed", "odds"),
    [
        ("system roll-under\nadd mira fighter str 16\nadd rat foe attack 10 hp 6 damage 1d4", "attack rat", "80%"),
        (
            "system cypher\nadd mira might 10 speed 10 intellect 10 effort 1\nadd rat level 3",
            "defend rat speed",
            "60% / 75%",
        ),
    ],
)
def test_the_other_games_give_a_player_odds_too(script, deed, odds):
    room = Room(f"{script}\nhouse players-see-odds on")
    assert room.say(f"odds mira {deed}").json()["log"] == [odds]
