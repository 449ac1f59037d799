from playwright.sync_api import expect

from tests.characters.class_blocks import npc

PALADIN = npc(
    "paladin",
    level=8,
    melee="+1 longsword +9/+4 (1d8+3/19-20)",
    attacks="channel positive energy (DC 16, 4d6), smite evil 3/day (+3 attack and AC, +8 damage)",
    qualities="divine bond (weapon +2, 2/day), lay on hands (4d6, 7/day)",
)


def test_a_divine_bond_is_bought_by_clicks_and_by_taps(server, open_screen, browser):
    assert server.api.post("/api/import", json={"text": PALADIN}).status_code == 200
    server.play(f"""
        add "{PALADIN.partition(" CR")[0]}" as mira side party named Mira
        add skeleton as bones side foes
        opportunities bones never
        initiative mira 20
        initiative bones 1
        start alert
    """)

    def buy(page, quality):
        page.locator("button:visible", has_text="Divine bond").first.click()

        page.get_by_role("button", name=quality).first.click()

    screen = open_screen(server)
    buy(screen.page, "holy")
    expect(screen.log).to_contain_text("divine bond (+1 holy longsword)")
    server.play("next\nnext")
    phone = browser.new_page()
    phone.set_viewport_size({"width": 390, "height": 844})
    phone.goto(server.url + server.api.post("/api/seats", json={"creatures": ["mira"]}).json()["path"])
    phone.get_by_role("button", name="Class").click()
    buy(phone, "flaming burst")
    expect(screen.log).to_contain_text("divine bond (+1 flaming burst longsword)")
    phone.close()
