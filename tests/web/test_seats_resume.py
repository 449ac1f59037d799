"""A seat outlasts a switch of campaign and a restart, unless it was revoked."""

import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from roundkeeper.campaign import collection
from roundkeeper.web.addresses import listen
from roundkeeper.web.campaign_routes import switch_desk
from tests.web.test_seats import FIGHT, Room


@pytest.fixture(autouse=True)
def on_this_machine_only(monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_SHARE_ADDRESS", "127.0.0.1")


def answers(room, key):
    replies = room.ask("GET", "/api/state", key), room.ask("GET", f"/seat/{key}/", key)
    return [(each.status_code, each.text, dict(each.headers)) for each in replies]


def test_a_seat_of_another_campaign_is_a_stranger_until_its_own_is_open_and_a_revoked_one_is_closed():
    own, other = collection.create("Ford"), collection.create("Mill")
    room = Room(FIGHT, path=own)
    revoked = room.campaign.seating.add("Gone", ("bram",))
    room.campaign.seating.revoke(revoked.id)
    switch_desk(room.desk, other)
    assert answers(room, room.seat.key) == answers(room, "a-guess")
    assert "refresh" in room.ask("GET", room.seat.path).headers
    assert room.ask("GET", "/api/state", revoked.key).json()["closed"]
    assert "refresh" not in room.ask("GET", revoked.path).headers
    switch_desk(room.desk, own)
    assert room.view["seat"] == "Player"
    assert room.ask("GET", "/api/state", revoked.key).status_code == 401
    room.campaign.close()


def test_a_phone_comes_back_by_itself_after_a_switch_and_a_restart(first_use, open_screen, browser):
    server = first_use
    server.play("system roll-under\nadd bram fighter")
    first = server.api.get("/api/campaigns").json()["open"]
    with listen("127.0.0.1", server.port):  # so that its port is not the first that is free later
        server.api.post("/api/sharing", json={"on": True})
    seat = server.api.post("/api/seats", json={"creatures": ["bram"]}).json()
    screen = open_screen(server)
    with browser.new_context() as context:
        phone = context.new_page()
        phone.on("pageerror", lambda error: screen.faults.append(str(error)))
        phone.goto(seat["link"])
        expect(phone.locator(".panel")).to_be_visible()
        server.api.post("/api/campaigns", json={"name": "Other"})
        expect(phone.get_by_role("alert")).to_contain_text("This seat is not open just now.")
        server.api.post("/api/campaigns/open", json={"name": first})
        expect(phone.locator(".panel")).to_be_visible()

        screen.outlive_restart(server)
        expect(phone.get_by_role("alert")).to_contain_text("No connection")
        expect(screen.page.locator(".notice")).to_contain_text("A seat is waiting: Bram.")
        screen.button("Share again").click()
        expect(phone.get_by_role("alert")).to_have_count(0)
        server.api.delete(f"/api/seats/{seat['id']}")
        expect(phone.get_by_role("alert")).to_contain_text("This seat is closed.")

    server.api.post("/api/seats", json={"creatures": ["bram"]})
    screen.outlive_restart(server)
    with socket.create_server(("127.0.0.1", urlsplit(seat["link"]).port)):
        screen.button("Share again").click()
        expect(screen.page.locator("dialog")).to_contain_text("Each player scans their code afresh.")
