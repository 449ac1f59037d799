from playwright.sync_api import expect

from tests.characters.class_blocks import npc

BARBARIAN = npc(
    "barbarian", level=8, attacks="rage (9 rounds/day), rage powers (clear mind, guarded stance, knockback)"
)
BARD = npc("bard", level=20)


def gather(server, block):
    server.api.post("/api/import", json={"text": block})
    server.play(f"""
        add "{block.partition(" CR")[0]}" as hero side party named Hero
        add mira ac 16 hp 12 side party
        add orc ac 13 hp 40 cmd 12 side foes
        initiative hero 20
        initiative mira 10
        initiative orc 2
        start alert
    """)


def test_a_barbarian_rages_and_knocks_back_by_clicks(server, open_screen):
    gather(server, BARBARIAN)
    server.play("dice d20 10")
    screen = open_screen(server)
    screen.button("Class", ".drawers").click()
    screen.page.get_by_role("button", name="Rage ×9").click()
    expect(screen.log).to_contain_text("8 rounds left")
    screen.button("Knockback").click()
    screen.row("orc").click()
    expect(screen.log).to_contain_text("takes 5")


def test_a_bard_inspires_competence_by_taps(server, browser):
    gather(server, BARD)
    link = server.api.post("/api/seats", json={"creatures": ["hero"]}).json()["link"]
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(link)
        phone.get_by_role("button", name="Class").click()
        phone.get_by_role("button", name="Inspire competence").click()
        phone.locator("#aim").get_by_text("Mira").first.click()
        phone.get_by_role("button", name="swim", exact=True).click()
        phone.get_by_role("button", name="End inspire competence").wait_for(state="attached")
    assert [each["name"] for each in server.state["creatures"]["mira"]["effects"]] == ["inspire competence (swim)"]
