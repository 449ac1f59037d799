import pytest
from playwright.sync_api import expect

from tests.web.conftest import serving


@pytest.fixture
def shared(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_SHARE_ADDRESS", "127.0.0.1")
    yield from serving(tmp_path, "--campaign", "game.roundkeeper", "--share")


def test_a_player_moves_by_tapping_the_map_of_a_server_that_started_shared(shared, browser):
    shared.play("""
        add mira ac 16 hp 12 at 2,2
        add orc ac 13 hp 6 side foes at 8,2
        add lurker ac 13 hp 6 side foes at 30,30 hidden
        initiative mira 20
        initiative orc 2
        initiative lurker 1
        start alert
    """)
    link = shared.api.post("/api/seats", json={"creatures": ["mira"]}).json()["link"]
    assert not link.startswith(shared.url)
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(link)
        expect(phone.locator("#map .token")).to_have_count(2)
        phone.locator(".offer", has_text="Move").click()
        point = phone.locator("#aim .world").evaluate(
            "map => { const m = map.getScreenCTM(); return [m.e + 4.5 * m.a, m.f + 3.5 * m.d]; }"
        )
        phone.mouse.click(*point)
        phone.locator("#aim").get_by_role("button", name="Do it").click()
        expect(phone.locator("#log")).to_contain_text("Mira moves")
    assert shared.state["creatures"]["mira"]["at"] == [4, 3]
