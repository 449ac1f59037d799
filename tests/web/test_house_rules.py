from playwright.sync_api import expect

CHANGES = {
    "cypher": ("debilitated-can-act", "off"),
    "roll-under": ("offer-reactions", "off"),
    "pathfinder": ("diagonals", "10"),
}


def change_export_and_import(screen, rule, value):
    screen.button("More").click()
    screen.button("House rules").click()
    choice = screen.page.locator(".house label", has_text=rule).locator("select")
    usual = choice.input_value()
    choice.select_option(value)
    expect(screen.log).to_contain_text(f"{rule} is {value}")
    with screen.page.expect_download() as download:
        screen.page.get_by_role("link", name="Export").click()
    choice.select_option(usual)
    expect(screen.log).to_contain_text(f"{rule} is {usual}")
    screen.page.locator(".house input[type=file]").set_input_files(download.value.path())
    expect(screen.page.locator(".house [role=status]")).to_contain_text(f"Changed: {rule}.")
    expect(choice).to_have_value(value)
    screen.page.keyboard.press("Escape")


def test_each_games_house_rules_are_set_exported_and_imported_on_their_page(server, open_screen):
    screen = open_screen(server)
    try:
        for game, (rule, value) in CHANGES.items():
            server.play(f"system {game}")
            expect(screen.log).to_contain_text(f"The game is {game}")
            change_export_and_import(screen, rule, value)
            server.play("undo")
    finally:
        server.send("system pathfinder")


def test_a_file_of_house_rules_is_taken_whole_or_not_at_all(server):
    def send(text):
        return server.api.post("/api/campaigns/house-rules", content=text).json()

    before = server.send("house").json()["result"]
    assert "soon" in send("safe-touch = true\ndeath = 'soon'")["error"]
    assert send("safe-touch = true\ndeath = 13\nstrict = false")["changed"] == {"safe-touch": "on", "death": "13"}
    server.play("undo")
    assert server.send("house").json()["result"] == before
