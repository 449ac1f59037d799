"""A flyby, a summons and a whirlwind, by clicks and by taps."""

from playwright.sync_api import expect

from tests.systems.pathfinder.sparring import block
from tests.web.conftest import PATIENCE_MS
from tests.web.test_pathfinder_by_taps import tap_square

FLIER = (
    block("bite +9 (1d8+3)", feats="Flyby Attack", attacks="whirlwind (DC 40)", skills="Fly +30")
    .replace("Speed 30 ft.", "Speed 30 ft., fly 90 ft. (good)")
    .replace("STATISTICS", "Spell-Like Abilities (CL 6th)\n1/day—summon (level 3, 1 wolf 100%)\nSTATISTICS")
)


def set_up(server):
    assert server.api.post("/api/import", json={"text": "Stormcrow CR 4\n" + FLIER.split("\n", 1)[1]}).is_success
    server.play("""
        add stormcrow as crow side party at 0,0
        add post ac 10 hp 90 ref 0 side foes at 3,1
        initiative crow 20
        initiative post 1
        start alert
    """)


def test_a_flyby_a_summons_and_a_whirlwind_by_clicks(server, open_screen):
    set_up(server)
    gm = open_screen(server)
    gm.button("Flyby Attack", ".panel").click()
    gm.button("Post", ".steps").click()
    expect(gm.page.locator(".steps")).to_contain_text("From which square")
    gm.click_square(3, 0)
    expect(gm.page.locator(".steps")).to_contain_text("on to where")
    gm.click_square(6, 1)
    expect(gm.log).to_contain_text("to 6,1")
    server.play("next\nnext")
    gm.button("Summon 1 wolf", ".panel").click()
    expect(gm.row("wolf")).to_be_visible()
    server.play("remove wolf\nnext\nnext")
    gm.button("Whirlwind", ".panel").click()
    expect(gm.log).to_contain_text("becomes a whirlwind")
    gm.page.locator(".panel .offer", has_text="Move").first.click()
    expect(gm.page.locator(".steps")).to_contain_text("Where to")
    gm.click_square(1, 1)
    expect(gm.log).to_contain_text("strikes Post")


def test_a_flyby_from_the_air_by_taps(server, browser):
    set_up(server)
    server.play("place crow 0,0 height 10")
    seat = server.api.post("/api/seats", json={"creatures": ["crow"]}).json()
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as context:
        phone = context.new_page()
        phone.set_default_timeout(PATIENCE_MS)
        phone.goto(seat["link"])
        phone.get_by_role("button", name="Flyby Attack").tap()
        phone.locator("#aim .offer", has_text="Post").tap()
        expect(phone.locator("#aim")).to_contain_text("above the ground")
        phone.mouse.move(2, 2)  # or a tap where the last one fell is taken for a double one
        phone.locator("#aim").get_by_role("button", name="5", exact=True).tap()
        for prompt, square in (("From which square", (3, 0)), ("on to where", (5, 0))):
            expect(phone.locator("#aim")).to_contain_text(prompt)
            tap_square(phone, *square)
            phone.get_by_role("button", name="Do it").tap()
        expect(phone.locator("#aim")).to_contain_text("does it end")
        phone.mouse.move(1, 1)
        phone.locator("#aim").get_by_role("button", name="10", exact=True).tap()
        expect(phone.locator("body")).to_contain_text("10 feet up")
