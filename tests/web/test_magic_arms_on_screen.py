import pytest
from playwright.sync_api import expect

from tests.systems.pathfinder.sparring import block

WARDEN = block(
    "+2 defending longsword +9/+4 (1d8+5/19-20)",
    ranged="light crossbow +8 (1d8/19-20)",
    gear="+2 defending longsword, light crossbow with 10 bolts, +1 frost bolts (3), tower shield, tanglefoot bag",
    ac="16, touch 12, flat-footed 14 (+2 Dex, +4 shield)",
)


@pytest.mark.quick_look
def test_magic_arms_work_by_clicks_and_by_taps(server, open_screen, browser):
    server.api.post("/api/import", json={"text": WARDEN})
    server.play(f"""
        add "{WARDEN.partition(" CR")[0]}" as ward side party
        add orc ac 13 hp 40 side foes
        initiative ward 20
        initiative orc 2
        start alert
        opportunities orc never
        dice d20 15
    """)
    screen = open_screen(server)
    screen.button("Items", ".drawers").click()
    screen.button("Shoot +1 frost bolt").click()
    screen.row("orc").click()
    expect(screen.log).to_contain_text("cold")
    server.play("next\nnext")
    link = server.api.post("/api/seats", json={"creatures": ["ward"]}).json()["link"]
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(link)
        phone.get_by_text("Items", exact=True).click()
        phone.get_by_role("button", name="Defending: +2 AC").click()
        expect(screen.log).to_contain_text("moves +2")
        phone.get_by_role("button", name="Tower shield: east").click()
        expect(screen.log).to_contain_text("tower shield (east)")
