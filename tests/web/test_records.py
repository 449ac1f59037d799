"""Campaigns, corrections and rewards on the GM screen."""

from playwright.sync_api import expect

from roundkeeper import Campaign


def test_switching_to_a_damaged_campaign_offers_its_backup(first_use, open_screen):
    path = first_use.folder / "Crypt.roundkeeper"
    for command in ("add mira ac 16 hp 12", "damage mira 5"):
        with Campaign(path) as campaign:
            campaign.run(command)
    path.write_bytes(bytes(9000))
    screen = open_screen(first_use)
    screen.button("More").click()
    screen.button("Campaigns…").click()
    screen.page.get_by_label("Switch to Crypt").click()
    expect(screen.page.get_by_role("alert")).to_contain_text("Its newest good backup is")
    screen.button("Open a copy of that backup").click()
    expect(screen.page.locator("h1")).to_contain_text("Crypt restored")
    assert (first_use.state["creatures"]["mira"]["hp"], path.read_bytes()) == (7, bytes(9000))


def test_a_gm_makes_a_campaign_corrects_it_gives_loot_and_finds_it_again(first_use, open_screen):
    screen = open_screen(first_use)
    page = screen.page
    screen.button("More").click()
    screen.button("Campaigns…").click()
    page.get_by_label("Name of the new campaign").fill("The Crypt")
    screen.button("Create", "dialog").click()
    expect(page.locator("h1")).to_contain_text("The Crypt")

    first_use.play("add mira ac 16 hp 12 side party\ndice d6 6\ndamage mira 1d6\nheal mira 1")
    page.get_by_label("Correct: damage mira 1d6").click()
    page.locator("dialog .faces").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("hp: 7 → 10")
    assert first_use.state["creatures"]["mira"]["hp"] == 7
    screen.button("Accept", "dialog").click()
    expect(screen.log).to_contain_text("The GM corrects")

    screen.button("More").click()
    screen.button("XP and loot…").click()
    page.get_by_label("What it is").fill("ring of protection +1")
    page.get_by_label("What it looks like").fill("<i>iron</i> ring")
    screen.button("Add find").click()
    page.get_by_label("Who has ring").select_option("mira")
    screen.button("Wear", "dialog").click()
    expect(page.locator("dialog")).to_contain_text("puts on the <i>iron</i> ring")

    api = first_use.api
    assert api.post("/api/campaigns/import?name=Copy", content=api.get("/api/campaigns/export").content).is_success
    assert api.post("/api/campaigns/open", json={"name": "../campaign"}).status_code == 422
    assert first_use.stranger.get("/api/campaigns/export").status_code == 401
    assert api.post("/api/campaigns/rename", json={"name": "Tomb"}).is_success
    first_use.kill()
    first_use.start()
    assert api.get("/api/campaigns").json()["open"] == "Tomb"
    mira = first_use.state["creatures"]["mira"]
    assert (mira["hp"], mira["ac"]["normal"]) == (10, 17)
