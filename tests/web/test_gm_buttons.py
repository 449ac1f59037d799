"""The GM's rulings by clicks alone."""

from playwright.sync_api import expect

WALLS = "import('/static/store.js').then(({ store }) => store.data.board.terrain.wall)"


def test_a_creature_is_added_hidden_and_ruled_on_without_a_command(server, open_screen):
    server.play("add orc ac 13 hp 9 side foes\nopportunities orc never")
    screen = open_screen(server)
    page, dialog = screen.page, screen.page.get_by_role("dialog")

    screen.button("On paper").click()
    for label, text in {"Name": "Sir Bors", "AC": "high", "Hit points": "20"}.items():
        dialog.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_have_text('AC: "high" is not a number.')
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("17\n")
    expect(screen.row("sir-bors")).to_contain_text("Sir Bors")

    screen.row("orc").locator(".name").click()
    page.get_by_label("More for Orc").click()
    screen.button("Hide from the players", ".rulings").click()
    screen.row("orc").get_by_label("hidden: reveal").click()
    expect(screen.log).to_contain_text("Orc is revealed.")
    screen.row("orc").get_by_label("opportunities: never: ask again").click()
    expect(screen.row("orc")).not_to_contain_text("opportunities")

    screen.button("More", ".top").click()
    screen.button("Damage…", "#more").click()
    dialog.get_by_label("Sir Bors").check()
    dialog.get_by_label("Orc").check()
    dialog.get_by_label("How much").fill("4")
    dialog.get_by_label("Add to Kinds of damage").select_option("fire")
    screen.button("Deal it").click()
    expect(dialog).to_have_count(0)
    assert {who: each["hp"] for who, each in server.state["creatures"].items()} == {"orc": 5, "sir-bors": 16}

    server.play("loot bloodstone count 3")
    screen.button("More", ".top").click()
    screen.button("XP and loot", "#more").click()
    dialog.locator("li", has_text="bloodstone").get_by_text("Price it").click()
    dialog.get_by_label("Worth, each").fill("50")
    page.keyboard.press("Enter")
    page.get_by_label("More for bloodstone").click()
    screen.button("Sell some").click()
    dialog.locator(".command-form").get_by_label("How many").fill("1")
    page.keyboard.press("Enter")
    screen.button("Sell for 100 gp").click()
    expect(screen.log).to_contain_text("Sold for 50 gp: bloodstone.")
    expect(screen.log).to_contain_text("Sold for 100 gp: bloodstone ×2.")


def test_a_quick_stroke_is_a_whole_wall_however_long(server, open_screen):
    server.play("add goblin at 8,0\nadd mira ac 13 hp 9 at 0,8")
    screen = open_screen(server)
    screen.button("Map", ".tabs").click()
    screen.button("Wall").click()
    for _ in range(10):
        screen.page.get_by_label("Zoom out").click()
    corners = [(-10, -10), (15, 15), (50, 15), (50, -10), (-45, -10), (-45, 15), (-5, 15)]
    screen.point_at(*corners[0])
    screen.page.mouse.down()
    for corner in corners[1:]:
        screen.point_at(*corner)
    screen.page.mouse.up()
    expect(screen.log.locator(".entry").nth(-2)).to_contain_text("Painted wall: 190 squares")
    walls = {tuple(each) for each in screen.page.evaluate(WALLS)}
    joined, edge = set(), {corners[0]}
    while edge:
        joined |= edge
        edge = {(x + dx, y + dy) for x, y in edge for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))} & walls - joined
    assert joined == walls >= set(corners)
    assert len(walls) > 250
    assert "total cover" in server.send("odds goblin attack mira with shortbow").text


def test_a_foes_row_attacks_with_what_reaches_and_never_breaks_a_rule(server, open_screen):
    server.play(
        "add goblin at 0,0\nadd mira ac 13 hp 30 init 0 at 5,0\nadd oren ac 13 hp 30 init 0 at 0,5\nwall -3,3 to 3,3"
    )
    server.play("initiative goblin 20\ninitiative party 1\nstart alert\ngoblin draw short bow\ndice real all")
    screen = open_screen(server)
    screen.page.get_by_label("Goblin attacks Oren").click()
    expect(screen.page.locator(".steps")).to_be_visible()
    screen.page.keyboard.press("Escape")
    screen.page.get_by_label("Goblin attacks Mira").click()
    screen.page.locator(".questions").get_by_role("button", name="2", exact=True).click()
    expect(screen.log).to_contain_text("Goblin attacks Mira with short bow: 2 +")
