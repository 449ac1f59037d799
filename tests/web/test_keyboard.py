"""The GM screen without a mouse."""

from playwright.sync_api import expect

MOST_TABS = 120
# What looks as if it could be clicked, but neither is, holds nor lies in anything that Tab stops at.
UNREACHABLE = """() => {
    const stops = "button, a[href], input, select, textarea, summary, svg[tabindex='0']";
    return [...document.querySelectorAll(".screen *")]
        .filter((each) => ["pointer", "help", "grab", "crosshair"].includes(getComputedStyle(each).cursor))
        .filter((each) => getComputedStyle(each).cursor !== getComputedStyle(each.parentElement).cursor)
        .filter((each) => !each.closest(stops) && !each.querySelector(stops))
        .map((each) => each.outerHTML);
}"""


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def tab_to(target, key="Tab"):
    """Every stop on the way must show that it has the focus."""
    expect(target).to_be_visible()
    for _ in range(MOST_TABS):
        target.page.keyboard.press(key)
        arrived, outline, stop = target.evaluate(
            "target => (at => [at === target, getComputedStyle(at).outlineStyle, at.tagName])(document.activeElement)"
        )
        assert outline != "none" or stop == "BODY"
        if arrived:
            return
    raise AssertionError(f"Tab never reaches {target}")


def test_a_fight_is_run_by_keyboard_alone(server, open_screen):
    server.shelve("guard", "ogre")
    server.play('add "Toll Guard" as guard side party at 2,2\ninitiative guard 40\nwall 0,0 9,5')
    screen = open_screen(server)
    page = screen.page
    focused, questions = page.locator(":focus"), page.locator(".questions")

    press(page, "a")
    tab_to(page.get_by_label("Find a creature"))
    page.keyboard.type("mill ogre")
    expect(page.locator("dialog li").first).to_contain_text("Mill Ogre")
    press(page, "Enter")
    expect(page.locator("dialog")).to_have_count(0)

    tab_to(screen.button("Mill Ogre", ".tray"))
    press(page, "Enter Tab ArrowRight Enter")
    expect(screen.log).to_contain_text("3,2")
    press(page, "n")
    expect(page.locator(".round")).to_have_text("Round 1")
    server.play("clear mill-ogre flat-footed\ndice real all")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("all")

    press(page, "p Enter")
    expect(focused).to_contain_text("Mill Ogre")
    press(page, "Enter")
    expect(questions.locator("input")).to_be_focused()
    page.keyboard.type("12\n")
    expect(questions).to_contain_text("1d8 + 2")
    page.keyboard.type("5\n")
    expect(screen.row("mill-ogre")).to_contain_text("33/40")
    expect(focused).to_contain_text("Battleaxe")

    press(page, "l Enter")
    expect(page.locator(".parts")).to_contain_text("base attack")
    press(page, "Escape")
    expect(page.locator(".parts")).to_have_count(0)

    press(page, "m")
    expect(page.get_by_label("Stat block", exact=True)).to_be_focused()
    press(page, "m")
    expect(page.locator(".caption")).to_contain_text("2,2 · Toll Guard")
    press(page, "Space ArrowLeft ArrowLeft")
    expect(page.locator(".caption")).to_have_text("10 ft · provokes Mill Ogre")
    press(page, "Enter")
    tab_to(questions.get_by_role("button", name="no", exact=True))
    press(page, "Enter")
    expect(screen.log).to_contain_text("Toll Guard moves 10 feet to 0,2.")
    expect(page.locator(".canvas svg")).to_be_focused()

    press(page, "u")
    expect(screen.log).not_to_contain_text("Toll Guard moves 10 feet to 0,2.")
    assert server.state["creatures"]["guard"]["at"] == [2, 2]
    press(page, "o ArrowDown Enter")
    expect(page.locator(".rulings .who")).to_have_text("Mill Ogre")


def test_the_focus_goes_into_a_dialog_and_comes_back(server, open_screen):
    server.play("add mira ac 16 hp 12 side foes\ncondition mira shaken\nencounter save Keys")
    screen = open_screen(server)
    page = screen.page

    def visit(opener, keys, leave):
        tab_to(opener)
        press(page, keys)
        expect(page.locator("dialog :focus")).to_have_count(1)
        assert page.evaluate(UNREACHABLE) == []
        press(page, leave)
        expect(page.locator("dialog")).to_have_count(0)
        expect(opener).to_be_focused()

    visit(screen.button("Encounters"), "Enter", "Enter")
    visit(screen.button("More"), "Enter Tab Enter", "Escape")
    press(page, "o")
    visit(screen.row("mira").get_by_role("button", name="shaken"), "Enter", "Shift+Tab Enter")
    server.play("encounter forget Keys")


def test_looking_through_a_list_chooses_nothing(server, open_screen):
    server.play("add mira ac 16 hp 12")
    screen = open_screen(server)
    press(screen.page, "m")
    expect(screen.page.locator(".canvas svg")).to_be_focused()
    tab_to(screen.page.get_by_label("Give a condition"), "Shift+Tab")
    press(screen.page, "ArrowDown")
    expect(screen.page.locator("select:open")).to_have_count(1)
    assert server.state["creatures"]["mira"]["conditions"] == []
