"""A trap from its laying to its XP, and a Knowledge check, with the GM's clicks and a player's taps."""

from playwright.sync_api import expect

from tests.systems.pathfinder.test_traps import ROGUE
from tests.web.conftest import PATIENCE_MS


def test_a_trap_and_a_knowledge_check(first_use, open_screen, browser):
    server = first_use  # of its own, since the log of a shared one may name an ogre
    server.play("clear-table")
    server.shelve("ogre")
    server.api.post("/api/import", json={"text": ROGUE})
    server.play('add Mira as mira side party at 2,2\nadd Ogre as og at 8,2 named "Big Brute"')
    gm = open_screen(server)
    page = gm.page
    gm.button("More").click()
    gm.button("Players' phones").click()
    page.locator("dialog").get_by_label("Mira", exact=True).check()
    gm.button("One seat for these").click()
    context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
    phone = context.new_page()
    phone.set_default_timeout(PATIENCE_MS)
    phone.goto(page.get_by_label("Open Mira").get_attribute("href"))
    gm.button("Close", "dialog").click()

    gm.button("More").click()
    gm.button("Traps…").click()
    page.get_by_label("Kind of trap").select_option("spiked pit trap")
    gm.button("Add", ".traps").click()
    gm.button("Make your own").click()
    page.get_by_label("Name", exact=True).fill("Scalding vent")
    page.get_by_label("Damage", exact=True).fill("7")
    gm.button("Save", "dialog footer").click()
    page.get_by_label("Kind of trap").select_option("scalding vent")
    gm.button("Add", ".traps").click()
    expect(page.locator(".traps li")).to_have_count(2)
    gm.button("Put on the map").click()
    expect(page.locator(".steps")).to_contain_text("Where does it lie?")
    gm.click_square(3, 2)
    expect(page.locator(".trap.secret")).to_be_visible()
    assert phone.locator(".trap").count() == 0

    server.play("dice d20 13 10 15")
    page.get_by_role("button", name="Traps", exact=True).click()
    gm.button("The party searches").click()
    expect(page.locator(".traps .said")).to_contain_text("Mira finds the spiked pit trap")
    expect(phone.locator("#log")).to_contain_text("Mira finds a trap at 3,2")
    phone.get_by_role("button", name="Disable the trap").tap()
    expect(phone.locator("#log")).to_contain_text("Mira disables the trap")
    expect(gm.log).to_contain_text("600 XP are due")
    gm.button("Spring…").click()
    gm.button("Mira", ".steps").click()
    expect(gm.log).to_contain_text("Mira takes 7")

    phone.get_by_label("Find an action").fill("know")
    phone.get_by_role("button", name="What do I know about it?").tap()
    phone.locator(".steps button", has_text="Big Brute").tap()
    expect(phone.locator("#log")).to_contain_text("Knowledge 21")
    gm.row("og").click()
    gm.button("Stat block").click()
    gm.button("What do they know?").click()
    expect(page.locator(".lore")).to_contain_text("Mira 21: 2 facts")
    gm.button("Senses", ".lore").click()
    expect(phone.locator("#log")).to_contain_text("Senses: darkvision")
    shown = phone.content().lower()
    assert [word for word in ("ogre", "spiked", "scalding", "dc 13", "dc 20") if word in shown] == []
    context.close()
