"""A name made of markup stays text on every page, in each game."""

import pytest
from playwright.sync_api import expect

NAME = '<img src=x onerror=alert(1)> "q" [red]x[/] {0} {{1+1}} $&'
ADDED = {  # a character, and a foe
    "pathfinder": ("ac 10 hp 9 attack 1 damage 1d4 side party", "ac 10 hp 5 attack 1 damage 1d4 side foes"),
    "cypher": ("might 9 speed 9 intellect 9", "level 2"),
    "roll-under": ("fighter", "foe attack 10 hp 5 damage 1d4"),
}


def stays_text(page, *places, name=NAME):
    for place in places:
        expect(page.locator(place).first).to_contain_text(name)
    expect(page.locator("img[src=x]")).to_have_count(0)


def choose(screen, label):
    screen.page.keyboard.press("Escape")
    screen.button("More", ".top").click()
    screen.button(label, "#more").click()


@pytest.fixture
def table(server):
    yield server
    server.send("cancel")
    server.play("clear-table\ndice generated\nsystem pathfinder")


@pytest.mark.parametrize("game", ADDED)
def test_on_the_gm_screen_in_a_forecast_and_on_a_phone(table, open_screen, game):
    hero, foe = ADDED[game]
    name = NAME.replace('"', "") if game == "roll-under" else NAME  # it refuses quotation marks
    table.play(f"system {game}\nclear-table\nadd hero {hero} named '{name}'\nadd foe {foe} named '{name}'")
    seat = table.api.post("/api/seats", json={"creatures": ["hero"]}).json()
    table.api.post("/api/forecast", json={"fights": 2})
    screen = open_screen(table)
    page = screen.page
    stays_text(page, "[data-id=hero]", "[data-id=foe]", ".panel h2", ".log", name=name)
    choose(screen, "Forecast")
    stays_text(page, ".forecast table", name=name)
    choose(screen, "Players' phones")
    stays_text(page, ".seats li", name=name)

    table.play("dice real all")
    assert table.send("start").status_code == 202
    stays_text(page, ".questions", name=name)
    page.goto(table.url + seat["path"])
    stays_text(page, "#order", ":is(.panel, #facts) h2", "#questions", name=name)


def test_in_the_rewards_the_campaigns_and_the_builder(table, open_screen):
    table.play(f"add hero ac 10 hp 9 side party named '{NAME}'\nloot '{NAME}'")
    screen = open_screen(table)
    page = screen.page
    choose(screen, "XP and loot")
    stays_text(page, ".rewards li", ".rewards li .thing", ".rewards select")
    choose(screen, "Campaigns")
    page.get_by_label("Name of the new campaign").fill(NAME)
    screen.button("Create", "dialog").click()
    stays_text(page, "dialog .problems")

    build = {"name": f"{NAME}\x1b[2J", "race": "elf", "levels": [{"class": "fighter"}]}
    made = table.api.post("/api/characters", json={"build": build}).json()
    page.goto(f"{table.url}/characters")
    page.locator(".rows .plain", has_text=NAME).click()
    screen.button("Sheet", ".tabs").click()
    stays_text(page, ".builder > header", ".step.whole")
    table.api.delete(f"/api/characters/{made['id']}")
