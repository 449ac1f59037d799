"""A whole Pathfinder encounter from the GM's page and a phone, with nothing typed but numbers and names."""

from playwright.sync_api import expect

from tests.web.conftest import PATIENCE_MS

SQUARES = {"Brannoc": (4, 2), "Mother Oru": (1, 2), "Goblin 1": (5, 2), "Goblin 2": (5, 3)}
COUNTS = {"Goblin 1": 20, "Goblin 2": 19, "Mother Oru": 15, "Brannoc": 10, "Sefa": 2, "Ilvane": 1}


def roll(page, why, face):
    page.locator(".questions form", has_text=why).first.get_by_role("button", name=str(face), exact=True).click()


def tap_square(phone, x, y):
    place = (
        "(world, [x, y]) => { const m = world.getScreenCTM(); return [m.e + (x + .5) * m.a, m.f + (y + .5) * m.d]; }"
    )
    phone.touchscreen.tap(*phone.locator("#aim .world").evaluate(place, [x, y]))


def set_up(gm):
    page = gm.page
    gm.button("More").click()
    gm.button("Clear all but the party").click()
    gm.button("Clear all but the party", "dialog").click()
    expect(gm.row("brute")).to_have_count(0)
    gm.button("Add creatures").click()
    page.get_by_label("Find a creature").fill("goblin")
    page.get_by_label("How many of Goblin", exact=True).fill("2")
    page.get_by_label("Add Goblin", exact=True).click()
    expect(gm.row("goblin2")).to_be_visible()
    page.keyboard.press("Escape")
    gm.button("Map", ".lower").click()
    for name, square in SQUARES.items():
        gm.button(name, ".tray").click()
        gm.click_square(*square)
        expect(page.locator(".tray button", has_text=name)).to_have_count(0)
    for name, count in COUNTS.items():
        page.get_by_label(f"Initiative of {name}").fill(str(count))
        page.keyboard.press("Enter")
        expect(gm.log).to_contain_text(f"Initiative {count}: {name}")
    page.get_by_label("Dice").select_option(label="Real dice: all")

    gm.button("More").click()
    gm.button("Players' phones").click()
    page.locator("dialog").get_by_label("Mother Oru", exact=True).check()
    gm.button("One seat for these").click()
    link = page.get_by_label("Open Mother Oru").get_attribute("href")
    gm.button("Close", "dialog").click()
    return link


def goblins_attack(gm):
    page = gm.page
    gm.button("Start").click()
    gm.button("Short sword", ".panel").click()
    expect(page.locator(".steps .offer:not(.barred)").first).to_contain_text("Brannoc")
    gm.button("Brannoc", ".steps").click()
    roll(page, "attack on Brannoc", 18)
    roll(page, "damage to Brannoc", 4)
    expect(gm.log).to_contain_text("Brannoc takes 4")
    gm.button("Next turn").click()
    expect(page.locator(".panel h2")).to_have_text("Goblin 2")
    page.get_by_label("Find an action").fill("total")
    gm.button("Total defense", ".panel").click()
    expect(gm.row("goblin2")).to_contain_text("total defense")
    gm.button("Next turn").click()


def the_cleric_looks_before_she_casts(phone):
    expect(phone.locator("#turn")).to_contain_text("Your turn")
    phone.get_by_role("button", name="sound burst").tap()
    tap_square(phone, 5, 3)
    expect(phone.locator("#aim .warning")).to_contain_text("also catches Brannoc")
    phone.get_by_role("button", name="Cancel").tap()

    phone.get_by_role("button", name="Channel to heal").tap()
    expect(phone.locator("#aim .offer[aria-pressed=true]")).to_have_count(2)
    phone.get_by_role("button", name="Go on, with 2").tap()
    phone.locator(".questions input").fill("7")
    phone.get_by_role("button", name="Answer").tap()
    expect(phone.locator("#latest")).to_contain_text("Brannoc heals 7")
    expect(phone.locator(".offer.barred", has_text="sound burst")).to_be_visible()

    phone.locator(".drawers").get_by_role("button", name="Move").tap()
    phone.locator(".offer", has_text="Move").tap()
    tap_square(phone, -3, 2)
    expect(phone.locator("#aim .outcome")).to_have_text("20 ft")
    phone.get_by_role("button", name="Do it").tap()
    expect(phone.locator("#latest")).to_contain_text("Mother Oru moves")
    phone.get_by_role("button", name="End turn").tap()


def brannoc_fells(gm, who, name):
    expect(gm.page.locator(".panel h2")).to_have_text("Brannoc")
    gm.button("Mwk longsword", ".panel").click()
    gm.page.locator(f"[data-token={who}]").click()
    roll(gm.page, f"attack on {name}", 17)
    roll(gm.page, f"damage to {name}", 8)
    expect(gm.log).to_contain_text(f"{name} takes 14")


def test_an_encounter_by_clicks_and_taps(first_use, open_screen, browser):
    gm = open_screen(first_use)
    link = set_up(gm)
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as context:
        phone = context.new_page()
        phone.set_default_timeout(PATIENCE_MS)
        phone.on("pageerror", lambda error: gm.faults.append(str(error)))
        phone.goto(link)
        goblins_attack(gm)
        the_cleric_looks_before_she_casts(phone)
        brannoc_fells(gm, "goblin1", "Goblin 1")
        gm.button("Next turn").click()
        expect(gm.page.locator(".panel h2")).to_have_text("Sefa")
        gm.button("Shortbow", ".panel").click()
        gm.row("goblin2").click()
        roll(gm.page, "attack on Goblin 2", 19)
        roll(gm.page, "damage to Goblin 2", 4)
        expect(phone.locator("#order li", has_text="Goblin 2")).to_contain_text("hurt")
        gm.row("goblin2").click()
        gm.page.get_by_label("Amount for Goblin 2").fill("20")
        gm.button("Damage", ".rulings").click()
        expect(gm.row("goblin2")).to_contain_text("dead")
        gm.page.get_by_role("button", name="End", exact=True).click()
        gm.button("XP and loot").click()
        gm.button("Give 270 XP", "dialog").click()
        expect(phone.locator("#facts")).to_contain_text("XP")
