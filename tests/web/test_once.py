"""One press acts once, and what is typed stays as typed: with a quick server and with a slow one."""

import re

from playwright.sync_api import expect

TRIO = """
    add "Toll Guard" as mira side party named Mira
    add "Mill Ogre" as orc side foes
    add bram ac 15 hp 50 will 0 side party
    initiative mira 20
    initiative orc 15
    initiative bram 10
    start alert
"""
# A slow server: nothing leaves the page between `hold()` and `letGo()`.
GATE = """() => {
    let gate = null;
    window.hold = () => void (gate = new Promise((go) => (window.letGo = () => ((gate = null), go()))));
    const { fetch } = window, { emit } = socket;
    window.fetch = async (...given) => (await gate, fetch(...given));
    socket.emit = async (...given) => (await gate, emit.apply(socket, given));
}"""
# By the page's clock no time passes between presses but what a test allows, however busy the machine is.
PACE = """(pause) => {
    window.pause = 0;
    window.clock = (window.clock ?? 1e7) + 5000;
    if (window.beat === undefined) {
        addEventListener("pointermove", () => (window.clock += window.beat), true);
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.clock });
    }
    window.beat = pause;
}"""


def seat(server, more=""):
    server.shelve("guard", "ogre")
    server.play(TRIO + more)


def pace(page, pause):
    """After a long wait, each reach of the mouse takes so many milliseconds."""
    page.evaluate(PACE, pause)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settled(screen):
    """Commands go one at a time, so once this one is answered all are."""
    screen.page.evaluate("import('/static/store.js').then(({ ask }) => ask('run', 'show'))")


def test_next_turn_counts_deliberate_presses_and_no_others(server, open_screen):
    seat(server)
    screen = open_screen(server)
    page, at = screen.page, middle(screen.button("Next turn"))
    page.evaluate(GATE)

    def turns():
        settled(screen)
        state = server.state
        return 3 * (state["round"] - 1) + state["order"].index(state["turn"])

    pace(page, 150)
    page.mouse.click(*at)
    assert turns() == 1
    page.mouse.click(*at)  # the second half of a double click, after the repaint
    assert turns() == 1

    pace(page, 2000)
    page.evaluate("hold()")
    page.mouse.click(*at)
    page.mouse.click(*at)  # impatience
    page.evaluate("letGo()")
    assert turns() == 2

    pace(page, 200)
    for _ in range(4):
        page.mouse.click(*at)
    assert turns() == 6

    pace(page, 0)
    for step in ("down", "down", "down", "up", "press"):  # held, and then a bounce
        getattr(page.keyboard, step)("n")
    assert turns() == 7
    for _ in range(3):
        page.evaluate("window.clock += 90")
        page.keyboard.press("u")
    assert turns() == 4


def test_a_double_click_reaches_nothing_that_the_first_put_under_it(server, open_screen):
    seat(server, "dice real all")
    screen = open_screen(server)
    page, questions = screen.page, screen.page.locator(".questions")
    screen.button("flanking").dblclick()
    expect(screen.button("flanking")).to_have_attribute("aria-pressed", "true")
    screen.button("All commands").dblclick()
    close = middle(screen.button("Close"))
    page.evaluate("addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1))")
    page.mouse.dblclick(*close)
    assert page.evaluate("[clicks, document.querySelectorAll('dialog').length]") == [1, 0]

    assert server.send("mira trip orc").status_code == 202
    yes = middle(questions.get_by_role("button", name="yes", exact=True))
    pace(page, 150)
    page.mouse.click(*yes)
    expect(questions).to_contain_text("1d20")
    page.mouse.click(*yes)
    page.mouse.click(*middle(questions.get_by_role("button", name="20", exact=True)))  # another place, at once
    expect(screen.log).to_contain_text("20 + ")

    screen.type("cancel")
    screen.type("typo")
    field = page.get_by_label("Command", exact=True)
    expect(field).to_have_value("typo")
    field.fill("damage orc 3")
    field.dblclick(position={"x": 55, "y": 18})
    assert field.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd).trim()") == "damage"


def test_rolling_the_rest_keeps_the_dice_that_are_typed_in(server, open_screen):
    seat(server, "dice real all")
    screen = open_screen(server)
    mira, bram = (screen.page.get_by_label(f"{name}: Will") for name in ("Mira", "Bram"))
    for total, roll_the_rest in enumerate(
        (screen.button("Roll the rest").click, lambda: screen.type("answer all r")), 101
    ):
        server.send("save all will dc 10")
        mira.fill(f"={total}")
        bram.fill("25")
        roll_the_rest()
        expect(screen.page.get_by_role("alert")).to_contain_text("cannot show 25")
        expect(bram).to_have_value("25")
        bram.fill(f"={total + 100}")
        roll_the_rest()
        expect(screen.log.locator(".entry:not(.pending)").last).to_contain_text(re.compile(f"{total}.*{total + 100}"))


def test_answers_typed_ahead_go_on_but_none_follows_a_question_that_another_device_answered(server, open_screen):
    seat(server, "dice real all")
    screen = open_screen(server)
    page, forms = screen.page, screen.page.locator(".questions form")
    page.evaluate(GATE)
    server.send("save all will dc 10")
    expect(forms.locator("input").first).to_be_focused()
    page.evaluate("hold()")
    page.keyboard.type("11\n12\n1")
    page.evaluate("letGo()")
    expect(forms).to_have_count(1)
    expect(page.locator(":focus")).to_have_value("1")
    page.keyboard.type("3\n")
    expect(screen.log.locator(".entry:not(.pending)").last).to_contain_text(re.compile(r"11 \+.*12 \+.*13"))

    server.send("save all will dc 10")
    expect(forms).to_have_count(3)
    page.get_by_label("Command", exact=True).fill("7")
    server.send("4")
    expect(forms).to_have_count(2)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("answered already")
    assert len(server.state["questions"]) == 2

    server.play("cancel")
    page.evaluate("hold()")
    screen.button("Next turn").click()
    server.play("next")
    page.evaluate("letGo()")
    expect(page.get_by_role("alert")).to_contain_text("another device")
    assert server.state["turn"] == "orc"


def test_ticks_last_an_attack_a_turn_or_the_encounter(server, open_screen):
    seat(server)
    screen = open_screen(server)
    ticked = screen.page.locator(".panel .toggle[aria-pressed=true]")
    for word in ("power attack", "defensively", "flanking"):
        screen.button(word).click()
    screen.button("Battleaxe", ".panel").click()
    screen.row("orc").click()
    expect(ticked).to_have_text(["power attack", "defensively"])
    screen.button("cover").click()
    server.play("next\nnext\nnext")
    expect(screen.page.locator(".round")).to_have_text("Round 2")
    expect(ticked).to_have_text(["power attack"])
    server.play("end")
    screen.row("mira").click()
    expect(screen.page.locator(".panel h2")).to_have_text("Mira")
    expect(ticked).to_have_count(0)


def test_a_readied_action_that_is_set_off_and_not_taken_lapses_with_the_turn(server, open_screen):
    seat(server, "mira ready when the door opens\nnext")
    screen = open_screen(server)
    acting = screen.page.locator(".panel h2")
    screen.button("Trigger").click()
    expect(acting).to_have_text("Mira")
    screen.page.keyboard.press("n")
    expect(acting).to_have_text("Bram")
    assert "Bram's turn" in server.send("mira total-defense").json()["error"]


def test_a_phone_acts_once_and_keeps_what_is_typed(server, browser):
    seat(server, "dice real party")
    dealt = server.api.post("/api/seats", json={"creatures": ["mira", "bram"]}).json()
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as context:
        page = context.new_page()
        page.goto(dealt["link"])
        typed, questions = page.get_by_label("A command"), page.locator("#questions")
        page.get_by_text("Type a command instead").click()
        typed.fill("sta")
        server.play("condition mira prone")
        expect(page.locator("#deeds")).to_contain_text("Stand up")
        page.keyboard.type("nd")
        expect(typed).to_have_value("stand")

        server.play("clear mira prone\ndice d20 19")
        expect(page.locator("#deeds")).not_to_contain_text("Stand up")
        page.get_by_role("button", name="Battleaxe").first.tap()
        for word in ("power attack", "defensively"):
            page.locator("#aim").get_by_role("button", name=word).click()
        page.get_by_role("button", name="Mill Ogre").click()
        questions.get_by_role("button", name="1", exact=True).click()
        expect(page.locator("#log")).to_contain_text("Mill Ogre takes 5")
        server.play("next\nnext\nnext")
        expect(page.locator("#turn")).to_contain_text("Round 2")
        page.get_by_role("button", name="Battleaxe").first.click()
        expect(page.locator("#aim .toggle[aria-pressed=true]")).to_have_text(["power attack"])

        server.send("save party will dc 10")
        face = questions.get_by_role("button", name="7", exact=True).first
        expect(face).to_be_enabled()
        x, y = middle(face)
        pace(page, 0)
        page.touchscreen.tap(x, y)
        expect(questions.locator("form")).to_have_count(1)
        page.touchscreen.tap(x + 9, y - 6)
        questions.get_by_role("button", name="19", exact=True).tap()
        expect(page.locator("#log")).to_contain_text("Bram rolls Will: 19")

        pace(page, 1000)
        server.send("save party will dc 10")
        questions.get_by_role("button", name="Roll the rest").click()
        expect(page.locator("#log li", has_text="Bram rolls Will")).to_have_count(2)
    server.api.delete(f"/api/seats/{dealt['id']}")


def test_the_builder_keeps_every_edit_through_slow_and_failed_saves(server, open_screen):
    page = open_screen(server).page
    before = len(server.api.get("/api/characters").json()["characters"])
    page.goto(f"{server.url}/characters")
    page.get_by_role("button", name="New character").dblclick()
    page.evaluate(GATE)
    page.get_by_role("button", name="More Strength").click(click_count=3)
    assert len(server.api.get("/api/characters").json()["characters"]) == before + 1
    page.get_by_role("button", name="Details").click()
    idle, footer = page.locator(".builder[aria-busy=false]"), page.locator(".step footer small")

    page.evaluate("hold()")
    page.get_by_label("player").fill("Ann")
    page.keyboard.press("Tab")
    page.keyboard.type("fe")
    expect(footer).to_have_text("Saving…")
    page.evaluate("letGo()")
    idle.wait_for()
    page.keyboard.type("male")

    page.route("**/api/characters/*", lambda route: route.abort())
    page.get_by_label("Age", exact=True).fill("-3")
    page.get_by_label("deity").fill("Torag")
    page.keyboard.press("Tab")
    expect(footer).to_have_text("Not saved yet.")
    path = f"/api/characters/{page.url.partition('#')[2]}"
    server.api.put(path, json={"build": server.api.get(path).json()["build"] | {"alignment": "CG"}})
    page.unroute_all()
    expect(footer).to_have_text("Every change is saved.")
    expect(page.get_by_role("alert")).to_contain_text("age")
    build = server.api.get(path).json()["build"]
    assert build["details"] == {"player": "Ann", "gender": "female", "deity": "Torag"}
    assert (build["alignment"], build["scores"]["assigned"]) == ("CG", {"str": 13})

    page.route(
        "**/api/characters/*", lambda route: route.abort() if route.request.method == "PUT" else route.fallback()
    )
    page.get_by_label("player").fill("Bo")
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(footer).to_have_text("Not saved yet.")
    page.unroute_all()
    expect(footer).to_have_text("Every change is saved.")
    assert server.api.get(path).json()["build"]["details"]["player"] == "Bo"
    server.api.delete(path)
