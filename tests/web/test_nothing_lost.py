"""What is typed is used or kept, and what would be lost is asked about first."""

from pathlib import Path

from playwright.sync_api import expect


def from_menu(screen, label):
    screen.button("More").click()
    screen.button(label, "#more").click()


def test_roll_the_rest_takes_a_die_from_the_command_bar(server, open_screen):
    server.play("add ann ac 10 hp 9 init 0\nadd bo ac 10 hp 9 init 0\ndice real all")
    server.send("start")
    screen = open_screen(server)
    bar = screen.page.get_by_label("Command", exact=True)
    bar.fill("99")
    screen.button("Roll the rest").click()
    expect(screen.page.locator(".notice.refusal")).to_be_visible()
    screen.page.locator(".questions input").first.fill("")
    bar.fill("=77")
    screen.button("Roll the rest").click()
    expect(screen.row("ann").locator(".count")).to_have_value("77")
    expect(bar).to_have_value("")


def test_a_dialog_asks_before_it_drops_typed_text(server, open_screen):
    server.shelve("ogre")
    screen = open_screen(server)
    page, asking = screen.page, screen.page.locator("dialog .unsaved")
    page.keyboard.press("a")
    page.get_by_label("Find a creature").fill("ogre")
    page.locator("dialog").get_by_role("link", name="Ogre").first.click()
    text = page.get_by_role("dialog", name="Review a creature").get_by_label("The creature's text")
    expect(text).not_to_have_value("")
    text.fill(edited := text.input_value().replace("Ogre", "Ogress"))
    for leave in (
        lambda: [page.keyboard.press("Escape") for _ in range(3)],
        lambda: page.mouse.click(5, 400),
        screen.button("Back", "dialog").click,
    ):
        leave()
        screen.button("Keep editing").click()
        expect(asking).to_have_count(0)
        expect(text).to_have_value(edited)
    screen.button("Close").click()
    screen.button("Discard it").click()
    screen.button("Add a character on paper").click()
    page.locator("dialog .fields input").first.fill("Mira")
    page.keyboard.press("Escape")
    expect(asking).to_be_visible()
    page.locator("dialog .fields input").first.fill("")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def test_clearing_and_loading_ask_first_and_say_whose_xp_is_due(server, open_screen):
    server.shelve("ogre")
    server.play("add mira ac 16 hp 9 init 0\nadd ogre\nencounter save Lair\nstart\ndamage ogre 99")
    screen = open_screen(server)
    dialog = screen.page.locator("dialog")
    screen.page.keyboard.press("e")
    screen.page.get_by_label("Load Lair").click()
    expect(dialog).to_contain_text("Staying: Mira.")
    screen.page.keyboard.press("Escape")
    from_menu(screen, "Clear the table")
    expect(dialog).to_contain_text("are due to Mira. They are not given now")
    assert set(server.state["creatures"]) == {"mira", "ogre"}
    screen.button("Clear the table", "dialog").click()
    expect(screen.row("mira")).to_have_count(0)
    server.play("undo\nxp drop\nencounter forget Lair")


def test_a_cypher_character_is_cleared_away_and_brought_back_by_clicks(server, open_screen):
    server.play("system cypher\nclear-table\nadd ysolde might 9 speed 9 intellect 9\nxp 5")
    try:
        screen = open_screen(server)
        from_menu(screen, "Clear the table")
        screen.button("Clear the table", "dialog").click()
        screen.button("Away").click()
        screen.page.get_by_label("Bring back Ysolde").click()
        expect(screen.row("ysolde")).to_have_count(1)
        assert server.state["creatures"]["ysolde"]["xp"] == 5
    finally:
        server.play("clear-table\nsystem pathfinder")


def test_the_builder_saves_as_one_types_and_outlives_a_lost_reply_to_its_naming(server, open_screen):
    made = server.api.post("/api/characters", json={}).json()["id"]
    page = open_screen(server).page
    page.goto(f"{server.url}/characters#{made}")
    page.get_by_role("button", name="Details").click()
    status = page.locator(".step > footer small")
    expect(status).to_have_text("Every change is saved.")
    page.route(f"**/api/characters/{made}?*", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Name").fill("Lost Reply")
    expect(status).to_have_text("This field is saved when you leave it.")
    page.get_by_label("appearance").fill("Tall")
    expect(status).to_have_text("Every change is saved.")
    assert server.api.get("/api/characters/lost-reply").json()["build"]["details"] == {"appearance": "Tall"}
    server.api.delete("/api/characters/lost-reply")


def test_an_export_whose_name_is_taken_is_imported_under_a_free_one(first_use):
    export = first_use.api.get("/api/campaigns/export").content
    replies = [
        first_use.api.post("/api/campaigns/import", params=asked, content=export).json()
        for asked in (*({"file_name": name} for name in ("six.json", "Six.json", "six.v2.json")), {"name": "six"})
    ]
    assert [reply.get("open") for reply in replies] == ["six", "Six 2", "six v2", None]
    assert 'so this one is "Six 2"' in replies[1]["notes"][0]
    assert '"six 3" is free' in replies[3]["error"]


def test_back_from_a_review_finds_the_paste_and_the_search_as_they_were(server, open_screen):
    block = (Path(__file__).parent.parent / "creatures" / "ogre.txt").read_text(encoding="utf-8")
    screen = open_screen(server)
    page = screen.page

    def review(name):
        page.locator("dialog").get_by_role("link", name=name).first.click()
        page.get_by_text("As understood").wait_for()
        screen.button("Back", "dialog").click()

    page.keyboard.press("a")
    page.get_by_label("Find a creature").fill("wolf")
    review("Wolf")
    expect(page.get_by_label("Find a creature")).to_have_value("wolf")
    page.get_by_label("Stat blocks").fill(block)
    review("Mill Ogre")
    page.keyboard.press("Escape")
    screen.button("Keep editing").click()
    expect(page.get_by_label("Stat blocks")).to_have_value(block)
