"""The TV, and what an old browser is told."""

import pytest
from playwright.sync_api import expect

from tests.web.test_seats import FIGHT, Room

CROWDS = {
    "pathfinder": ("add mira ac 16 hp 12 init 0 side party", "add orc{} ac 13 hp 6 init 0 side foes"),
    "cypher": ("add mira might 10 speed 10 intellect 10", "add orc{} level 2"),
    "roll-under": ("add mira fighter str 15 hp 12", "add orc{} foe attack 10 hp 6 damage 1d4"),
}
OUT_OF_SIGHT = """() =>
    [...document.querySelectorAll('h1, #next, #clock, #order li, #log li:first-child, .token.acting')]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const room = each.parentNode.closest('#map, #log, .tv').getBoundingClientRect();
        return box.top < room.top || box.left < room.left || box.bottom > room.bottom || box.right > room.right;
    }).map((each) => each.textContent)"""


def turn_and_next(room):
    return room.view["turn"], room.view["next"]


def test_who_is_next_passes_over_the_hidden_and_the_fallen():
    room = Room(FIGHT, owned="")
    assert turn_and_next(room) == ("mira", "old-woman")
    room.play("next")  # the lurker's turn, which passes for the old woman's
    assert turn_and_next(room) == ("old-woman", "bram")
    room.play("next\nnext\nnext\ndamage spy 200")
    assert turn_and_next(room) == ("mira", "bram")
    room.play("next")
    assert turn_and_next(room) == (None, "bram")
    room.play("damage bram 22")
    assert turn_and_next(room) == (None, "mira")
    room.play("end")
    assert turn_and_next(room) == (None, None)


@pytest.mark.parametrize("game", CROWDS)
def test_the_tv_keeps_the_one_acting_in_sight_among_thirty(server, browser, game):
    hero, foe = CROWDS[game]
    page = browser.new_page()
    try:
        server.play("\n".join([f"system {game}", "clear-table", hero, *map(foe.format, range(1, 30))]))
        if game == "pathfinder":
            server.play("\n".join(f"place orc{number} {number * 3},{number}" for number in range(1, 30)))
        server.play("start alert" if game == "pathfinder" else "start")
        page.goto(server.url + server.api.post("/api/seats", json={}).json()["path"])
        for width, height in ((1920, 1080), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            server.play("next\n" * 13)
            state = server.state
            after = state["order"][(state["order"].index(state["turn"]) + 1) % 30]
            expect(page.locator("#order .acting b")).to_have_text(state["creatures"][state["turn"]]["name"])
            expect(page.locator("#next b")).to_have_text(state["creatures"][after]["name"])
            expect(page.locator("#order")).to_contain_text("Mira")
            expect(page.locator("#map")).to_have_count(int(game == "pathfinder"))
            assert page.evaluate(OUT_OF_SIGHT) == []
            assert page.evaluate("document.documentElement.scrollHeight") <= height
    finally:
        page.close()
        server.play("clear-table\nsystem pathfinder")


def test_an_old_browser_is_told_so_on_every_page(server, browser):
    seat = server.api.post("/api/seats", json={}).json()["path"]
    page = browser.new_page()
    page.goto(server.url + seat)
    expect(page.locator("#turn")).to_be_visible()
    expect(page.locator("#old-browser")).to_have_count(0)
    page.add_init_script("delete HTMLElement.prototype.popover")
    for path in (seat, f"/?key={server.key}", "/characters"):
        page.goto(server.url + path)
        expect(page.locator("#old-browser")).to_contain_text("Safari 17")
    page.get_by_role("button", name="Try anyway").click()
    expect(page.locator("#old-browser")).to_have_count(0)
    page.close()
