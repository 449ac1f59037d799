from playwright.sync_api import expect


def test_the_gm_clicks_and_a_player_taps_the_days_spells(server, open_screen, browser):
    server.shelve("tower_mage")
    server.play('add "tower mage" as mage side party')
    screen = open_screen(server)
    screen.button("Prepare spells").click()
    screen.page.get_by_label("Remove haste").click()
    screen.page.get_by_label("Add at level 3").click()
    screen.button("lightning bolt", ".choices").click()
    screen.button("Prepare", "dialog").click()
    expect(screen.log).to_contain_text("at level 3: dispel magic, fireball, stinking cloud, lightning bolt.")

    server.api.post("/api/seats", json={"creatures": ["mage"]})
    seat = server.api.get("/api/seats").json()["seats"][-1]
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(seat["link"])
        phone.get_by_text("Prepare spells").click()
        phone.get_by_label("Remove wall of fire").click()
        phone.get_by_label("Add at level 4").click()
        phone.get_by_role("button", name="empowered", exact=True).click()
        phone.locator(".choices button", has_text="empowered scorching ray").click()
        phone.get_by_role("button", name="Prepare", exact=True).click()
        expect(phone.locator("#log")).to_contain_text("black tentacles, dimension door, empowered scorching ray.")
    server.api.delete(f"/api/seats/{seat['id']}")
