from pathlib import Path

from playwright.sync_api import expect

WREN = Path(__file__).parent.parent / "roll_under" / "wren.toml"


def test_a_roll_under_encounter_is_played_on_the_screen(first_use, open_screen):
    first_use.play("""
        system roll-under
        add bram fighter str 16 hp 30 damage 1d8+1 armor 2
        add ogre foe attack 12 hp 40 damage 2d6 armor 1
        dice d20 18 9 10 7 9 5 3
        dice d8 5
        dice d6 4 6 5 3
        dice d4 2
    """)
    screen = open_screen(first_use)
    screen.button("Start").click()
    expect(screen.page.locator(".round")).to_have_text("Round 1")
    weapon_charge = screen.button("Weapon Charge", ".panel")
    expect(weapon_charge).to_contain_text("80%")
    screen.button("hard", ".panel").click()
    expect(weapon_charge).to_contain_text("70%")
    weapon_charge.click()
    expect(screen.log).to_contain_text("Bram rolls 10 against 14: a success.")
    expect(weapon_charge).to_contain_text("Bram's Bonus is spent.")

    screen.button("Combat Charge", ".panel").click()
    expect(screen.row("ogre")).to_contain_text("60%")
    screen.row("ogre").click()
    expect(screen.row("ogre")).to_contain_text("29/40")

    expect(screen.button("Brace", ".panel")).to_contain_text("Brace answers a hit.")

    screen.button("Next turn").click()
    expect(screen.page.locator(".panel h2")).to_have_text("Ogre")
    screen.button("Attack", ".panel").click()
    screen.row("bram").click()
    screen.button("Brace (80%)", ".questions").click()
    expect(screen.row("bram")).to_contain_text("24/30")
    screen.button("End", ".top").click()
    expect(screen.row("bram").get_by_label("4 of 4 uses left")).to_be_visible()

    screen.button("More").click()
    screen.button("Paste a character").click()
    screen.page.get_by_label("TOML").fill(WREN.read_text(encoding="utf-8"))
    screen.button("Add to the table").click()
    screen.row("wren-ashby").click()
    expect(screen.page.locator(".panel")).to_contain_text("Wren's Spark")
    screen.page.emulate_media(media="print")
    expect(screen.page.locator(".ru-paper h1").last).to_be_visible()
