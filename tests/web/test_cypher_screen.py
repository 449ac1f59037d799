from playwright.sync_api import expect


def test_a_cypher_encounter_is_played_by_taps(first_use, open_screen):
    first_use.play("""
        system cypher
        add ilse might 5 speed 10 intellect 10 effort 2 armor 1
        weapon ilse axe might damage 6
        add eel level 3 damage 4
        intrude ilse accept
        dice d20 9 15 2 6
    """)
    screen = open_screen(first_use)
    page = screen.page

    def card(effort):
        return page.locator(f".efforts[aria-busy='false'] [data-effort='{effort}']")

    page.get_by_label("Difficulty 5").click()
    expect(card(0)).to_contain_text("30%")
    expect(card(2)).to_contain_text("Empties Might: impaired")
    card(2).locator(".num").first.click()
    expect(page.locator(".parts")).to_contain_text("further Effort")

    screen.button("Start", ".top").click()
    expect(screen.log).to_contain_text("Ilse acts before the opponents.")
    expect(card(1)).to_contain_text("75%")
    card(1).locator(".roll").click()
    expect(screen.row("eel")).to_contain_text("3/9")

    screen.button("Next turn").click()
    expect(card(0)).to_contain_text("avg. taken")
    card(0).locator(".roll").click()
    expect(screen.row("ilse")).to_contain_text("impaired")
    screen.button("Reroll").click()
    expect(page.locator(".aftermath")).to_contain_text("Avoided")

    page.get_by_label("Dice", exact=True).select_option("party")
    screen.button("Next turn").click()
    expect(card(0)).to_contain_text("avg. dealt")
    card(0).locator(".roll").click()
    page.locator(".questions .face", has_text="17").click()
    expect(screen.row("eel")).to_contain_text("defeated")
    assert first_use.state["creatures"]["ilse"]["pools"] == {"might": 2, "speed": 10, "intellect": 10}

    first_use.play("end\nadd rat level 1 hidden\ncondition ilse soaked 5 minutes")
    page.get_by_label("Rat is hidden: reveal").click()
    expect(screen.log).to_contain_text("Rat is revealed.")
    page.get_by_label("More for Rat").click()
    screen.button("Change the figures").click()
    expect(page.locator(".command-form")).to_contain_text("an opponent's level")
    page.keyboard.press("Escape")
    page.get_by_label("Clock: 2 rounds").click()
    screen.button("Let 10 minutes pass").click()
    expect(screen.log).to_contain_text("Ilse no longer has soaked.")
    expect(page.locator(".clock")).to_contain_text("10 minutes 2 rounds")


def test_a_foundry_actor_joins_from_its_file(first_use, open_screen):
    first_use.play("system cypher")
    actor = b'{"name": "Glass Eel", "type": "npc", "system": {"basic": {"level": 4}}}'
    screen = open_screen(first_use)
    screen.button("More", ".top").click()
    with screen.page.expect_file_chooser() as chooser:
        screen.button("Add Foundry actors").click()
    chooser.value.set_files({"name": "eel.json", "mimeType": "application/json", "buffer": actor})
    expect(screen.row("glass-eel")).to_contain_text("12/12")
