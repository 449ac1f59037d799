from playwright.sync_api import expect

OWN = """
[ability."feat:mood"]
summary = "A swift change of heart."
use.choices = ["glum", "bold"]
use.does = [{ choice = "bold", modifiers = [{ to = "ac", value = 4 }] }, { choice = "glum", conditions = ["shaken"] }]

[ability."feat:knack"]
use = { spell = "(choice)", choices = ["shield", "magic missile"], targets = 1 }
"""


def test_the_gm_gives_homebrew_and_its_player_uses_it_by_taps(server, open_screen, browser):
    (server.folder / "homebrew").mkdir(exist_ok=True)
    (server.folder / "homebrew" / "giving.toml").write_text(OWN, encoding="utf-8")
    server.play("add mira ac 16 hp 12 level 1\nadd orc ac 13 hp 30 side foes\ndefine doom damage 9\ngrant mira knack")
    screen = open_screen(server)
    screen.row("mira").click()
    screen.button("Give…").click()
    screen.page.get_by_label("ability or item").fill("mood")
    screen.page.locator(".command-form footer .primary").click()
    screen.page.locator(".sheet").get_by_role("link", name="mood").click()
    expect(screen.page.locator(".rules")).to_contain_text("A swift change of heart.")
    (server.folder / "homebrew" / "giving.toml").unlink()

    link = server.api.post("/api/seats", json={"creatures": ["mira"]}).json()["link"]
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(link)
        phone.get_by_role("button", name="Mood").click()
        expect(phone.get_by_role("button", name="Doom")).to_have_count(0)
        phone.locator("#questions").get_by_role("button", name="bold").click()
        expect(phone.locator("#numbers")).to_contain_text("20")
        server.play("dice d4 3")
        phone.get_by_role("button", name="Knack: magic missile").click()
        phone.locator("#aim").get_by_role("button", name="Orc").click()
        expect(screen.log).to_contain_text("Orc takes 4 force damage")
