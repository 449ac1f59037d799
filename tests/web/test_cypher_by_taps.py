"""A whole Cypher session from the GM's page and a phone. Nothing is typed but numbers and names."""

from playwright.sync_api import expect

from tests.web.conftest import PATIENCE_MS

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def from_menu(screen, entry):
    screen.button("More", ".top").click()
    screen.button(entry, "#more").click()


def fill_in(screen, button, fields, within="body"):
    """Open a form by its button, if one is given, and send it."""
    if button:
        screen.button(button, within).click()
    form = screen.page.locator("dialog form")
    for label, value in fields.items():
        field = form.get_by_label(label, exact=True)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)
    form.locator("footer .primary").click()
    expect(form).to_be_hidden()


def pools(might, speed, intellect):
    return {"Might pool": might, "Speed pool": speed, "Intellect pool": intellect}


class Phone:
    def __init__(self, context, link):
        self.page, self.faults = context.new_page(), []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.goto(link)
        self.log, self.numbers = self.page.locator("#log"), self.page.locator("#numbers")

    def tap(self, *texts, within="#deeds"):
        for text in texts:
            self.page.locator(within).locator("button:visible", has_text=text).first.tap()

    def card(self, effort):
        return self.page.locator(f".efforts[aria-busy='false'] [data-effort='{effort}']")

    def roll(self, effort, face=None):
        self.card(effort).locator(".roll").tap()
        if face:
            self.show(face)

    def show(self, face):
        self.page.locator(".questions").get_by_role("button", name=str(face), exact=True).tap()
        expect(self.page.locator(".questions")).to_be_hidden()


def set_the_table(screen):
    from_menu(screen, "Change the game")
    screen.page.get_by_label("Play Cypher house rules").click()
    tam = {"Name": "Tam", **pools("10", "14", "10"), "Speed Edge": "1", "Effort": "2"}
    fill_in(screen, "Add a character", tam, "main")
    fill_in(screen, "Weapon…", {"Name": "short bow", "Attacks with": "Speed", "Damage": "4"})
    fill_in(screen, "Skill…", {"Skill": "lockpicking", "Training": "Specialized"})
    fill_in(screen, "Tool…", {"Name": "lockpicks", "A skill, if any": "lockpicking"})
    aim = {"Name": "true shot", "Cost in points": "2", "The pool that pays": "Speed", "Damage that it adds": "2"}
    fill_in(screen, "Ability…", aim)
    fill_in(screen, "Add a character", {"Name": "Oru", **pools("8", "8", "12")}, ".order")
    screen.page.get_by_label("Dice", exact=True).select_option("party")
    from_menu(screen, "Players' phones")
    screen.button("A seat for each character").click()
    link = screen.page.get_by_label("Open Tam").get_attribute("href")
    screen.button("Close", "dialog").click()
    return link


def pick_a_lock(screen, phone):
    screen.page.get_by_label("Difficulty 6").click()
    screen.button("Speed", "[aria-label='The stat that is rolled']").click()
    screen.button("Announce it to Tam").click()
    expect(phone.page.locator(".announced")).to_contain_text("A difficulty 6 Speed task")
    expect(phone.card(0)).to_contain_text("15%")
    phone.tap("lockpicks")
    expect(phone.card(0)).to_contain_text("60%")
    phone.roll(0, 8)
    expect(phone.page.locator(".announced")).to_contain_text("another try is a retry")
    phone.tap("help or an asset", "Oru helps")
    expect(phone.page.locator(".asks-gm")).to_be_visible()
    phone.roll(1)
    expect(phone.page.locator("#notice")).to_contain_text("The GM has been asked")
    screen.button("Allow it").click()
    phone.show(19)
    expect(phone.log).to_contain_text("Tam tries a task: Speed, difficulty 2, target 6.")
    expect(phone.page.locator(".asks-gm")).to_be_hidden()
    phone.tap("Finish faster")
    expect(phone.log).to_contain_text("Tam finishes the task faster.")


def fight(screen, phone):
    fill_in(screen, "Opponent", {"Name": "Mire Eel", "Level": "4", "Health": "13"}, ".order")
    screen.button("Intrude").click()
    expect(phone.log).to_contain_text("Tam accepts an intrusion")
    phone.tap("initiative")
    phone.roll(0, 15)
    screen.button("Start", ".top").click()
    screen.page.locator(".questions").get_by_role("button", name="2", exact=True).click()

    expect(phone.page.locator("#turn")).to_contain_text("Your turn")
    phone.tap("true shot", "+3")
    expect(phone.card(0)).to_contain_text("cost 4")
    expect(phone.page.locator("#deeds")).not_to_contain_text("%")
    phone.roll(0, 5)
    phone.tap("Reroll")
    phone.show(10)
    expect(phone.page.locator("#latest")).to_contain_text("Mire Eel takes 9 damage.")
    phone.tap("End turn", within="header")

    screen.button("Intellect", "[aria-label='The pool that the damage is aimed at']").click()
    screen.button("Announce it to Tam").click()
    expect(phone.page.locator(".announced")).to_contain_text("Mire Eel attacks: defend with Speed, or lose Intellect.")
    phone.roll(0, 3)
    expect(phone.log).to_contain_text("Tam takes 4 damage and loses 4 Intellect.")
    screen.button("Next turn").click()
    expect(screen.log).to_contain_text("Oru's turn")
    screen.button("Next turn").click()

    expect(phone.page.locator("#turn")).to_contain_text("Round 2")
    phone.tap("move", "10 ft.")
    expect(phone.log).to_contain_text("Tam moves 10 feet")
    phone.tap("attack")
    phone.roll(0, 14)
    expect(screen.row("mire-eel")).to_contain_text("defeated")
    screen.button("End", ".top").click()


def recover_and_advance(screen, phone):
    expect(phone.log).to_contain_text("The encounter ends.")
    phone.tap("treat")
    phone.tap("Intellect", within="[aria-label='The pool to heal']")
    phone.page.get_by_label("Heal 2").tap()
    expect(phone.card(0)).to_contain_text("75%")
    phone.roll(0, 11)
    expect(phone.log).to_contain_text("Tam regains 2 Intellect.")
    phone.tap("1d6+1")
    phone.show(3)
    phone.page.get_by_label("More speed").tap()
    phone.tap("Recover")
    expect(phone.log).to_contain_text("Tam regains 3 Speed.")

    phone.tap("Nominate")
    phone.tap("Oru", within=".steps")
    screen.button("Allow it").click()
    expect(phone.log).to_contain_text("Tam is given the second point")
    screen.button("Intrude").click()
    phone.tap("Refuse", within=".questions")
    expect(phone.log).to_contain_text("Tam refuses an intrusion")

    from_menu(screen, "Give XP")
    fill_in(screen, "", {"XP for each": "4"})
    phone.tap("1 Edge")
    phone.tap("Might", within=".steps")
    expect(screen.log).to_contain_text("Tam gains 1 Might Edge")
    from_menu(screen, "Start a new day")
    expect(phone.log).to_contain_text("A new day begins.")


def test_a_cypher_session_is_played_by_clicks_and_taps_alone(first_use, open_screen, browser):
    screen = open_screen(first_use)
    link = set_the_table(screen)
    with browser.new_context(**PHONE) as context:
        phone = Phone(context, link)
        for scene in (pick_a_lock, fight, recover_and_advance):
            scene(screen, phone)
            assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
        expect(phone.numbers).to_contain_text("Might10/10Speed11/14Intellect9/10")
        assert phone.faults == []
