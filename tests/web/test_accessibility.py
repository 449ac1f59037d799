"""axe-core, with all its usual rules, finds nothing serious on any page, in light or in dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.conftest import serving

AXE = Axe()
EVERY_RULE = {"resultTypes": ["violations"], "selectors": False}
COLOUR_RULES = EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block"]}
FIGHTS = {
    "pathfinder": """
        add "Toll Raider" as hero side party at 1,1
        add "Marsh Hound" as foe at 2,1
        add pedlar ac 10 hp 5 init 0 con 10 side town at 4,2
        loot "ring of protection +1" looks "iron ring"
        encounter save Bridge
        initiative hero 30
        start
        condition hero shaken 3 rounds
        damage pedlar 20
        dice real all
        hero attack foe
    """,
    "cypher": """
        add hero might 9 speed 10 intellect 10 effort 2
        add foe level 3
        initiative hero before
        start
        damage hero 10
        dice real all
        hero attack foe speed damage 4
    """,
    "roll-under": """
        add hero fighter str 16 hp 30 damage 1d8
        add foe foe attack 12 hp 40 damage 2d6
        initiative hero 20
        initiative foe 1
        start
        damage hero 20
        dice real all
        hero attack foe
    """,
}


def findings(page, within="html"):
    """The other theme changes only colours, so only the rules about colour run twice."""
    found = []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    for theme, options in (("light", EVERY_RULE), ("dark", COLOUR_RULES)):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        broken = page.evaluate("async given => (await axe.run(...given)).violations", [within, options])
        found += [
            f"{theme}, {rule['id']}: {node['html']}"
            for rule in broken
            for node in rule["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
    return found


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("accessible"))


def fight(server, game):
    """A fight in which the hero's attack waits for its die."""
    server.send("cancel")
    server.play(f"system {game}\ndice generated\nclear-table")
    *setting, attack = FIGHTS[game].strip().splitlines()
    server.play("\n".join(setting))
    assert server.send(attack).status_code == 202


@pytest.mark.parametrize("game", FIGHTS)
def test_the_gm_screen_in_a_fight(house, open_screen, game):
    fight(house, game)
    page = open_screen(house).page
    expect(page.locator(".questions")).to_be_visible()
    assert findings(page) == []


def test_a_phone_and_the_tv(house, browser):
    fight(house, "pathfinder")
    page = browser.new_page()
    for creatures, width in ((["hero"], 390), ([], 1366)):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(house.url + house.api.post("/api/seats", json={"creatures": creatures}).json()["path"])
        expect(page.locator("#questions section")).to_have_count(len(creatures))
        expect(page.locator("#order")).to_contain_text("acting")
        assert findings(page) == []
    page.close()


def test_the_dialogs_and_what_else_opens(house, open_screen):
    fight(house, "pathfinder")
    house.play("cancel")
    screen = open_screen(house)
    page = screen.page

    def check(within, showing):
        expect(page.locator(f"{within} {showing}").first).to_be_visible()
        assert findings(page, within) == [], showing
        page.keyboard.press("Escape")

    screen.button("Charge", ".panel").click()
    check(".order", ".odds")
    page.get_by_label("Command", exact=True).fill("d")
    check(".command", "[role=option]")
    screen.button("More", ".top").click()
    check("#more", "button")
    for label, showing in {
        "XP and loot": ".thing",
        "Campaigns": "li",
        "Let time pass": ".fields",
    }.items():
        screen.button("More", ".top").click()
        screen.button(label, "#more").click()
        check("dialog", showing)

    page.keyboard.press("e")
    page.get_by_label("Find a creature").fill("ogre")
    expect(page.get_by_label("Add Ape")).to_be_hidden()
    check("dialog", ".encounter")
    page.keyboard.press("a")
    page.locator("dialog li a").first.click()
    check("dialog", ".understood")
    screen.row("hero").get_by_text("shaken").click()
    check("dialog", "article")
    page.get_by_label("Correct: damage pedlar 20").last.click()
    screen.button("Drop", "dialog").click()
    check("dialog", "del")


def test_the_builder(house, open_screen):
    page = open_screen(house).page
    made = house.api.post("/api/characters", json={"build": {"race": "elf", "levels": [{"class": "wizard"}]}}).json()
    page.goto(f"{house.url}/characters#{made['id']}")
    for step in ("Scores", "Class"):
        page.locator(".builder > .tabs button", has_text=step).click()
        page.wait_for_selector(".builder[aria-busy=false]")
        assert findings(page) == [], step


def test_the_check_does_find_what_is_wrong(browser):
    page = browser.new_page()
    page.set_content('<html lang="en"><title>Poor</title><button></button><p style="color: #ddd">Faint</p>')
    rules = [each.partition(":")[0] for each in findings(page)]
    page.close()
    assert rules == ["light, button-name", "light, color-contrast", "dark, color-contrast"]
