import socket
import subprocess
import sys

import pytest

PIXEL = bytes.fromhex("47494638396101000100000000ff2c00000000010001000002024401003b")


def test_health_answers_anyone(server):
    assert server.stranger.get("/api/health").status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/state", "/api/commands", "/static/app.js", "/?key=wrong"])
def test_everything_else_needs_the_key(server, path):
    assert server.stranger.get(path).status_code == 401
    assert server.stranger.get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_command_without_the_key_changes_nothing(server):
    assert server.stranger.post("/api/commands", json={"command": "add a ac 10 hp 5"}).status_code == 401
    assert server.state["creatures"] == {}


def test_a_foreign_host_name_is_turned_away_even_with_the_key(server):
    assert server.api.get("/api/state", headers={"Host": "rebound.example"}).status_code == 400
    assert server.api.get("/api/state", headers={"Host": f"localhost:{server.port}"}).status_code == 200


def test_another_origin_is_turned_away_even_with_the_key(server):
    for origin, status in {
        "http://other.example": 403,
        "http://127.0.0.1:1": 403,
        "null": 403,
        server.url: 200,
    }.items():
        assert server.api.get("/api/state", headers={"Origin": origin}).status_code == status


@pytest.mark.parametrize(
    ("own_origin", "with_key", "status"), [(True, True, 101), (False, True, 403), (True, False, 403)]
)
def test_the_websocket_has_the_same_checks(server, own_origin, with_key, status):
    lines = [
        "GET /_nicegui_ws/socket.io/?EIO=4&transport=websocket HTTP/1.1",
        f"Host: 127.0.0.1:{server.port}",
        f"Origin: {server.url if own_origin else 'http://other.example'}",
        f"Authorization: Bearer {server.key if with_key else 'wrong'}",
        *("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"),
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ]
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        assert connection.recv(12).split()[1] == str(status).encode()


def test_an_accepted_command_answers_as_play_does(server):
    server.play("add orc ac 13 hp 12")
    reply = server.send("damage orc 5")
    assert reply.status_code == 200
    assert (reply.json()["ok"], reply.json()["error"]) == (True, None)
    assert reply.json()["state"]["creatures"]["orc"]["hp"] == 7


def test_a_breach_is_refused_over_the_api(server):
    server.play("add a ac 10 hp 5\nadd b ac 10 hp 5 side foes\ninitiative a 9\ninitiative b 2\nstart")
    reply = server.send("b total-defense")
    assert reply.status_code == 422
    assert "turn" in reply.json()["error"]
    assert server.send("force b total-defense").status_code == 200


def test_a_command_that_waits_answers_202_until_it_is_answered(server):
    server.play("add a ac 10 hp 5 will 3\ndice real all")
    waiting = server.send("a save will dc 15")
    (question,) = waiting.json()["questions"]
    assert (waiting.status_code, question["dice"], question["bonus"]) == (202, "1d20", 3)
    assert server.state["questions"] == [question]
    done = server.send(f"answer {question['id']} 12")
    assert (done.status_code, done.json()["result"]) == (200, {"total": 15, "success": True})
    assert server.send(f"answer {question['id']} 12").status_code == 422


def test_cancel_drops_the_waiting_command(server):
    server.play("add a ac 10 hp 5\ndice real all")
    assert server.send("damage a 1d4").status_code == 202
    assert server.send("cancel").status_code == 200
    assert (server.state["questions"], server.state["creatures"]["a"]["hp"]) == ([], 5)


def test_a_repeated_request_acts_once(server):
    server.play("add orc ac 13 hp 12")
    replies = [server.send("damage orc 5", request_id="tap-1") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 200]
    assert server.state["creatures"]["orc"]["hp"] == 7


def test_a_command_from_the_network_reads_no_file(server):
    (server.folder / "rules.toml").write_text('diagonals = "5"')
    (server.folder / "orc.txt").write_text("Orc CR 1\nAC 13, touch 10, flat-footed 13\nhp 6 (1d10+1)")
    for command in ("add orc.txt as orc", f'add "{server.folder / "orc.txt"}" as orc', "house from rules.toml"):
        reply = server.send(command)
        assert reply.status_code == 422
        assert "only the terminal reads files" in reply.json()["error"]


@pytest.mark.parametrize("body", [b"", b"[]", b'{"command": 5}', b"\xff\xfe", b'{"command": "\\ud800"}'])
def test_a_malformed_request_is_refused_in_words(server, body):
    reply = server.api.post("/api/commands", content=body)
    assert reply.status_code == 422
    assert "JSON" in reply.json()["error"]


def test_an_imported_block_can_be_added_by_name(server):
    server.shelve("ogre")
    assert server.send("add mill ogre as o").json()["state"]["creatures"]["o"]["hp"] == 40


def test_text_that_is_no_block_is_refused_with_the_cause(server):
    reply = server.api.post("/api/import", json={"text": "a shopping list"})
    assert (reply.status_code, reply.json()["creatures"], len(reply.json()["failures"])) == (422, [], 1)


def test_only_real_pictures_are_stored(server):
    assert server.api.post("/api/pictures", content=b"<svg onload='alert(1)'/>").status_code == 422
    name = server.api.post("/api/pictures", content=PIXEL).json()["picture"]
    served = server.api.get(f"/api/pictures/{name}")
    assert (served.content, served.headers["content-type"]) == (PIXEL, "image/gif")


def test_rules_and_commands_can_be_looked_up(server):
    assert server.api.get("/api/rules/flankng").json()["title"].lower() == "flanking"
    assert "ID stand" in [each["usage"] for each in server.api.get("/api/commands").json()]


def test_a_terminal_on_the_same_file_is_seen(server):
    play = [sys.executable, "-m", "roundkeeper", "play", "--campaign", "game.roundkeeper"]
    subprocess.run(play, input=b"add scribe ac 11 hp 4", cwd=server.folder, check=True, capture_output=True)
    assert list(server.state["creatures"]) == ["scribe"]


def test_a_port_in_use_is_refused_in_words(server, tmp_path):
    serve = [
        sys.executable,
        "-m",
        "roundkeeper",
        "serve",
        "--no-browser",
        "--port",
        str(server.port),
        "--campaign",
        "x",
    ]
    run = subprocess.run(serve, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert run.returncode == 1
    assert f"port {server.port}" in run.stderr
    assert list(tmp_path.iterdir()) == []
