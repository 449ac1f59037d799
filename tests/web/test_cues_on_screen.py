from playwright.sync_api import expect

from roundkeeper.systems.pathfinder.formats.creature_toml import read_creatures
from tests.systems.pathfinder.sparring import block

ODDITY = block("claw +30 (1d4)") + "\nSPECIAL ABILITIES\nOld Grudge (Su) The oddity remembers the fires of its making."
NAME = ODDITY.partition(" CR")[0]


def test_a_reading_is_corrected_for_good_and_its_card_rolls_with_one_click(server, open_screen):
    stored = server.api.post("/api/import", json={"text": ODDITY, "library": True}).json()["stored"][0]["id"]
    server.play(f"""
        add {stored} as odd side foes
        add mira ac 10 hp 50 ref 0 attack 30 damage 1 side party
        initiative odd 20
        initiative mira 10
        start alert
    """)
    screen = open_screen(server)
    page = screen.page
    expect(page.locator(".panel .chip")).to_have_text("old grudge")

    screen.button("Add creatures").click()
    page.get_by_label("Find a creature").fill(NAME)
    page.locator(f"dialog [data-id='{stored}'] a").click()
    page.get_by_label("Correct old grudge").click()
    page.get_by_label("Always").uncheck()
    page.get_by_label("It is hit").check()
    page.locator(".reading label", has_text="Save").locator("select").select_option("ref")
    page.get_by_placeholder("2d6").fill("1d6")
    screen.button("Keep this reading").click()
    expect(page.locator(".reading .problems")).to_have_text("Give the DC of the save.")
    page.get_by_label("DC", exact=True).fill("14")
    screen.button("Keep this reading").click()
    expect(page.locator(".reading")).to_contain_text("It is hit · 1d6 damage · Reflex DC 14 negates")
    screen.button("Close", "dialog").click()

    server.play("next\ndice d20 10 3\ndice d6 5\nmira attack odd")
    expect(page.locator(".cue")).to_contain_text("on Mira · 1d6 damage · Reflex DC 14")
    screen.button("Roll it", ".cue").click()
    expect(screen.row("mira")).to_contain_text("45/50")
    expect(page.locator(".cue")).to_have_count(0)

    edited = server.api.put(f"/api/creatures/{stored}", json={"text": ODDITY.replace("+30", "+29")}).json()
    assert [each["is_corrected"] for each in edited["cues"]] == [True]
    assert read_creatures(edited["toml"]).profiles[0].cues[0].dc == 14
    server.api.delete(f"/api/creatures/{stored}")
