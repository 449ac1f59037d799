from playwright.sync_api import expect


def test_the_gm_draws_a_door_and_a_player_opens_it_and_raises_a_wall(server, open_screen, browser):
    server.shelve("tower_mage")
    server.play("""
        add "tower mage" as mage side party at 4,3
        add orc ac 13 hp 60 side foes at 10,5
        add bat ac 13 hp 60 ref 0 side foes at 12,0
        place bat 12,0 height 30
        initiative mage 20
        initiative orc 2
        initiative bat 1
        start alert
    """)
    screen = open_screen(server)
    page = screen.page
    screen.button("Map", ".lower").click()
    page.get_by_label("Draw along grid lines").select_option("thin-wall")
    screen.button("Fit", ".map-tools").click()
    screen.point_at(4.5, 0.5)
    page.mouse.down()
    screen.point_at(4.5, 5.5)
    screen.point_at(2.5, 5.5)
    page.mouse.up()
    expect(screen.log).to_contain_text("Drew 35 feet of wall.")
    page.get_by_label("Draw along grid lines").select_option("door")
    screen.click_square(4.45, 3)
    expect(screen.log).to_contain_text("Drew 5 feet of door.")
    screen.button("Play", ".map-tools").click()
    screen.click_square(4.55, 3)
    expect(screen.log).to_contain_text("A door opens.")
    screen.click_square(4.55, 3)
    expect(screen.log).to_contain_text("A door shuts.")

    link = server.api.post("/api/seats", json={"creatures": ["mage"]}).json()["link"]
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(link)

        def tap_corner(x, y, button):
            to_screen = "(map, [x, y]) => { const m = map.getScreenCTM(); return [m.e + x * m.a, m.f + y * m.d]; }"
            phone.mouse.click(*phone.locator("#aim .world").evaluate(to_screen, [x - 0.2, y + 0.2]))
            expect(phone.locator("#aim .outcome")).to_be_visible()
            phone.locator("#aim").get_by_role("button", name=button).click()

        phone.locator(".offer", has_text="Open the door").click()
        expect(phone.locator("#log")).to_contain_text("opens a door")
        expect(phone.locator("#map .thin")).to_have_count(0)
        phone.locator(".drawers").get_by_role("button", name="Spells").click()
        phone.locator("button:visible", has_text="wall of fire").first.click()
        phone.get_by_role("button", name="Away from the caster").click()
        expect(phone.locator(".steps")).to_contain_text("where it begins")
        tap_corner(8, 1, "Go on")
        expect(phone.locator(".steps")).to_contain_text("where it ends")
        tap_corner(8, 7, "Do it")
        expect(phone.locator("#map .look-fire")).to_have_count(1)
    expect(screen.log).to_contain_text("The wall of fire, 30 feet along the grid")
    server.play("next\nnext\nnext")
    page.get_by_role("button", name="fireball", exact=True).click()
    screen.button("30", ".steps").click()
    expect(page.locator(".steps")).to_contain_text("Aim it")
    screen.point_at(12, 0)
    expect(page.locator(".caption")).to_contain_text("Catches Bat")
