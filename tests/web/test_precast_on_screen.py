"""Spells cast before the fight, for the GM and for the players."""

import msgspec
from playwright.sync_api import expect

from roundkeeper import Campaign
from roundkeeper.campaign.seats import Seat
from roundkeeper.web.desk import Desk
from roundkeeper.web.games import PAGES
from roundkeeper.web.seats.service import SeatService
from tests.systems.pathfinder.magic.test_precast import ARMORED, block, read

WARDED = block(
    "She casts mage armor, stoneskin, and pass without trace. If she has time, she casts heroism.",
    ac=ARMORED,
    defenses="DR 10/adamantine (90 points)",
)


def test_the_review_lists_them_and_each_is_a_chip(server, open_screen):
    screen = open_screen(server)
    page = screen.page
    page.keyboard.press("a")
    page.get_by_label("Stat blocks").fill(WARDED)
    page.locator("dialog").get_by_role("link", name="Adept of Wards").first.click()
    expect(page.locator(".understood")).to_contain_text("stoneskin (CL 9, 90 minutes, 90 points)")
    expect(page.locator(".understood")).to_contain_text("Not cast yet heroism")
    assert server.api.post("/api/import", json={"text": WARDED}).status_code == 200
    server.play('add "Adept of Wards" as adept')
    expect(screen.row("adept")).to_contain_text("stoneskin 90")


def test_a_player_hears_nothing_of_them():
    campaign = Campaign(seed=1)
    campaign.shelf.store([read(WARDED)])
    desk = Desk(campaign, "Test")
    service, seat = SeatService(desk, PAGES), Seat("seat", "Players", "key", ("ann",))
    for line in ("add ann ac 10 hp 9 side party", 'add "Adept of Wards" as a', "damage a 5 slashing", "pass 10 hours"):
        assert desk.run(line).ok
        seen = msgspec.json.encode(service.view(seat)).decode().lower()
        assert not [name for name in ("mage armor", "stoneskin", "without trace", "heroism") if name in seen]
    assert "adept of wards" in seen
