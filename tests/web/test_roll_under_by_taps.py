"""A whole roll-under encounter from the GM's page and a phone, with nothing typed but numbers and names."""

from playwright.sync_api import expect

from tests.web.conftest import PATIENCE_MS


def fill_in(screen, fields, button):
    dialog = screen.page.locator("dialog")
    for label, value in fields.items():
        field = dialog.get_by_label(label, exact=True)
        field.select_option(label=value) if field.evaluate("field => field.options") else field.fill(value)
    dialog.get_by_role("button", name=button, exact=True).click()


def roll(page, why, face):
    """One question is open, so its die has a button for each face."""
    expect(page.locator(".questions form")).to_have_count(1)
    page.locator(".questions form", has_text=why).get_by_role("button", name=str(face), exact=True).click()


def set_up(screen):
    page = screen.page
    screen.button("More").click()
    screen.button("Change the game").click()
    page.get_by_label("Play Roll-under skills").click()
    screen.button("Add a character").click()
    fill_in(screen, {"Name": "Bram", "Class": "Fighter", "Level": "2", "Strength": "16", "Hit points": "20"}, "Add")
    expect(screen.row("bram")).to_be_visible()
    screen.button("Foe", ".order").click()
    fill_in(screen, {"Name": "Ogre", "Attack score": "12", "Hit points": "14"}, "Add")
    expect(screen.row("ogre")).to_be_visible()

    screen.button("Skills", ".order").click()
    screen.button("New skill").click()
    fields = {"Name": "Haymaker", "Add an effect: On a success": "Deals damage", "Deals damage": "3"}
    fill_in(screen, fields, "Save the skill")
    page.get_by_label("Edit Haymaker").click()
    fill_in(screen, {"Name": "Hammer Blow", "Deals damage": "10"}, "Save the skill")
    page.get_by_label("Delete Brace").click()
    screen.button("Undo", "dialog").click()
    expect(page.get_by_label("Edit Brace")).to_be_visible()
    page.get_by_label("Delete Combat Charge").click()
    expect(page.get_by_label("Restore Combat Charge")).to_be_visible()
    screen.button("Close", "dialog").click()
    page.get_by_label("Dice").select_option(label="Real dice: all")

    screen.button("More").click()
    screen.button("Players' phones").click()
    screen.button("A seat for each character").click()
    link = page.get_by_label("Open Bram").get_attribute("href")
    screen.button("Close", "dialog").click()
    return link


def test_an_encounter_is_played_by_clicks_and_taps(first_use, open_screen, browser):
    screen = open_screen(first_use)
    link = set_up(screen)
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as context:
        phone = context.new_page()
        phone.set_default_timeout(PATIENCE_MS)
        phone.on("pageerror", lambda error: screen.faults.append(str(error)))
        phone.goto(link)
        log = phone.locator("#log")

        def offer(label):
            return phone.locator(".panel button", has=phone.get_by_text(label, exact=True))

        def tap(label):
            phone.get_by_role("button", name=label).first.click()

        def pick(label):
            phone.locator(".steps").get_by_role("button", name=label).first.click()

        screen.button("Start").click()
        roll(phone, "initiative", 18)
        roll(screen.page, "initiative", 5)
        expect(phone.locator("#turn")).to_have_text("Round 1 · Your turn")
        expect(offer("Combat Charge")).to_have_count(0)
        expect(offer("Hamstring")).to_contain_text("A weapon hit; rooted.")
        expect(offer("Hamstring")).to_contain_text("needs Bram and Ogre engaged")

        offer("Shield Line").click()
        roll(phone, "Shield Line", 5)
        expect(log).to_contain_text("Bram: +2 armor (while sustained).")
        expect(offer("Weapon Charge")).to_contain_text("Bram's Bonus is spent.")
        tap("Attack")
        pick("Ogre")
        roll(phone, "attack", 3)
        roll(phone, "damage", 4)
        expect(log).to_contain_text("Ogre takes 4 damage.")
        tap("End turn")

        expect(screen.page.locator(".panel h2")).to_have_text("Ogre")
        screen.button("Attack", ".panel").click()
        screen.row("bram").click()
        roll(screen.page, "attack", 2)
        roll(screen.page, "damage", 6)
        phone.locator(".questions").get_by_role("button", name="Brace").click()
        roll(phone, "at or under", 4)
        roll(phone, "1d6", 3)
        expect(phone.locator("#numbers")).to_contain_text("19/20")
        screen.button("Next turn").click()

        tap("Sustain (Bonus)")
        expect(log).to_contain_text("Bram sustains Shield Line.")
        offer("Hammer Blow").click()
        pick("Ogre")
        roll(phone, "Hammer Blow", 9)
        expect(log).to_contain_text("Bram uses Hammer Blow on Ogre.")
        expect(log).to_contain_text("Ogre is out of the fight.")
        screen.button("End", ".top").click()

        tap("Ask to level up")
        expect(phone.locator(".steps")).to_contain_text("Level 3 brings Riposte.")
        pick("5")
        expect(phone.locator("#notice")).to_contain_text("The GM has been asked")
        screen.button("Allow it").click()
        expect(phone.locator("#numbers")).to_contain_text("24/25")
        expect(offer("Riposte")).to_be_visible()
        tap("Ask to rest")
        screen.button("Allow it").click()
        expect(phone.locator("#clock")).to_contain_text("8 hours")
