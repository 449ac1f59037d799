from playwright.sync_api import expect


def test_a_blank_is_shown_as_one_and_filled_by_a_tap_on_the_screen_or_the_phone(server, open_screen, browser):
    server.shelve("ogre")
    server.play("add mira ac 16 hp 40\nadd ogre\ninitiative ogre 20\ninitiative mira 9\nstart alert")
    screen = open_screen(server)
    expect(screen.row("mira").locator(".ac")).to_have_text("AC 16/?/?")
    link = server.api.post("/api/seats", json={"creatures": ["mira"]}).json()["link"]
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(link)
        cmd = phone.locator(".figures div", has_text="CMD").locator("dd")
        expect(cmd).to_have_text("?")
        screen.type("ogre trip mira")
        expect(screen.page.locator(".questions")).to_contain_text("Mira's CMD")
        phone.locator("#questions").get_by_role("button", name="17", exact=True).click()
        expect(screen.log).to_contain_text("Mira's CMD is 17.")
        expect(cmd).to_have_text("17")
    screen.type("mira save will dc 12")
    screen.page.locator(".questions").get_by_role("button", name="-1", exact=True).click()
    expect(screen.log).to_contain_text("Mira's Will bonus is -1.")
    screen.button("On paper").click()
    expect(screen.page.get_by_role("dialog").get_by_label("CMD")).to_be_visible()
    screen.page.keyboard.press("Escape")
    screen.row("mira").click()
    screen.button("Change its totals").click()
    screen.page.get_by_role("dialog").get_by_label("touch").fill("12")
    screen.page.keyboard.press("Enter")
    expect(screen.row("mira").locator(".ac")).to_have_text("AC 16/12/?")
