from playwright.sync_api import expect


def test_a_saved_encounter_is_forecast_stopped_and_read(server, open_screen):
    server.shelve("guard", "ogre")
    server.play('add "Mill Ogre" as ogre side foes\nencounter save Mill\nclear-table\nadd "Toll Guard" as a side party')
    before = server.state
    screen = open_screen(server)
    screen.button("More").click()
    screen.button("Forecast").click()
    screen.button("Run", "dialog").click()
    expect(screen.page.locator("dialog .problems")).to_contain_text("each of two sides")

    screen.page.get_by_label("What is fought").select_option("Mill")
    screen.page.get_by_label("How many fights").select_option("5000")
    screen.page.keyboard.press("Tab")  # no hand chose those, so the next press would be an echo of the last
    screen.button("Run", "dialog").click()
    expect(screen.page.locator(".forecast table")).to_contain_text("Mill Ogre")
    screen.page.keyboard.press("Tab")  # Stop lies where Run did
    screen.button("Stop").click()
    expect(screen.button("Run", "dialog")).to_be_visible()
    screen.button("Read a fight").click()
    expect(screen.page.locator(".sample")).to_contain_text("Mill Ogre attacks Toll Guard")

    job = server.api.get("/api/forecast").json()
    assert not job["running"]
    assert job["reports"][0]["wins"]["foes"] > 0.5
    assert server.state == before
    server.play("encounter forget Mill")


def test_a_sweep_is_chosen_from_a_list_and_plotted(server, open_screen):
    server.play("add wolf as pet side party\nadd goblin")
    screen = open_screen(server)
    screen.button("More").click()
    screen.button("Forecast").click()
    vary, values = screen.page.get_by_label("What to vary"), screen.page.get_by_label("Values to try")

    for label, usual in (("House rule diagonals", "5-10-5, 5, 10"), ("Number of Goblin", "1, 2, 3, 4, 5, 6")):
        vary.select_option(label=label)
        expect(values).to_have_value(usual)
    vary.select_option(label="Template on Goblin")
    values.fill("none, young")
    screen.page.get_by_label("How many fights").select_option("100")
    screen.button("Run", "dialog").click()

    expect(screen.page.locator("[data-outcome=win] button")).to_have_text(["none", "young"], timeout=60_000)
    screen.button("young", "[data-outcome=win]").click()
    screen.button("Read a fight").click()
    expect(screen.page.locator(".sample")).to_contain_text("Goblin")
    server.api.delete("/api/forecast")


def test_a_bad_request_for_a_forecast_is_refused(server):
    assert server.api.post("/api/forecast", json={"fights": 0}).status_code == 422
    assert server.api.post("/api/forecast", json={"scheduler": "unused"}).status_code == 422
    assert (
        "only the terminal reads files" in server.api.post("/api/forecast", json={"suppose": ["add x.txt as x"]}).text
    )
    assert server.api.get("/api/forecast/fights/x").status_code == 404
