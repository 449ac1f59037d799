import tomllib

import pytest
from playwright.sync_api import expect

FIGHTER = """# kept for the winter game
name = "Edda Rusk"
race = "dwarf"
alignment = "LN"

[scores]
assigned = { str = 16, dex = 12, con = 13 }

[[levels]]
class = "fighter"  # no regrets
"""


@pytest.fixture
def folder(server):
    folder = server.folder / "characters"
    for file in folder.glob("*.toml"):
        file.unlink()
    return folder


def create(server, **how):
    return server.api.post("/api/characters", json=how).json()


def test_a_character_is_built_taken_into_a_fight_and_levelled_up_with_its_wounds(server, folder, open_screen):
    screen = open_screen(server)
    page = screen.page
    page.set_viewport_size({"width": 390, "height": 844})

    def press(name, times=1):
        for _ in range(times):
            page.get_by_role("button", name=name).first.click()
            page.wait_for_selector(".builder[aria-busy=false], .screen")

    press("Build a character")
    press("New character")
    press("More Strength", 6)
    press("More Constitution", 4)
    press("Next:")
    press("Dwarf")
    press("Next:")
    press("Fighter d10")
    press("Next:")
    press("More Climb", 2)
    expect(page.get_by_label("Faults")).to_contain_text("Climb has 2 ranks")
    press("Less Climb")
    press("feat Choose")
    press("Power Attack")
    press("Next:")
    press("Battleaxe")
    press("Next:")
    page.get_by_label("Name").fill("Hodda <b>")
    page.get_by_label("Name").blur()
    expect(page.get_by_label("Numbers so far")).to_contain_text("battleaxe +4 (1d8+3/×3)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    press("To the table")
    expect(screen.row("hodda-b")).to_contain_text("Hodda <b>")
    expect(screen.row("hodda-b")).to_contain_text("14/14")

    server.play("damage hodda-b 5")
    page.goto(f"{server.url}/characters#hodda-b")
    press("Level up")
    page.get_by_placeholder("average").fill("7")
    page.get_by_placeholder("average").blur()
    press("To the table")
    expect(screen.row("hodda-b")).to_contain_text("20/25")
    assert tomllib.loads((folder / "hodda-b.toml").read_text(encoding="utf-8"))["levels"][1]["hp"] == 7


def test_the_builder_shows_the_campaigns_money_and_a_potion_bought_there_is_one_more(server, folder, open_screen):
    gear = 'gold = 100\ngear = [{ name = "potion of cure light wounds", count = 2 }]\nmagic_allowed = true\n'
    name = create(server, text=f'name = "Orla"\nrace = "elf"\n{gear}[[levels]]\nclass = "fighter"\n')["id"]
    server.play(f"join {name} as orla\nxp 700 to orla\ncoins 80 gp to orla\norla drink potion")
    server.play('loot "ring of protection +1" looks "tin ring"\ngive "tin ring" to orla')
    screen = open_screen(server)
    page = screen.page
    page.goto(f"{server.url}/characters#{name}")
    expect(page.get_by_label("In the campaign")).to_contain_text("level 1, 700 XP, 80 gp in its purse")
    screen.button("Level up").click()
    screen.button("Equipment").click()
    expect(page.get_by_label("Found in play")).to_have_text("tin ring")
    page.get_by_label("More potion of cure light wounds").click()
    expect(page.get_by_label("Owned")).to_contain_text("2 left")
    expect(page.locator(".step")).to_contain_text("30 gp left")
    screen.button("Take level 2").click()
    expect(screen.log).to_contain_text("Orla pays 50 gp for new gear, and has 30 gp.")
    expect(screen.log).to_contain_text("at level 2")
    server.play('discard "tin ring"')


def test_an_edit_keeps_the_files_comments(server, folder):
    made = create(server, text=FIGHTER)
    made["build"]["scores"]["assigned"]["wis"] = 12
    saved = server.api.put("/api/characters/edda-rusk", json={"build": made["build"], "revision": made["revision"]})
    assert saved.json()["creature"]["saves"]["will"] == 2
    assert (folder / "edda-rusk.toml").read_text(encoding="utf-8").count("#") == 2


def test_an_edit_made_by_hand_meanwhile_is_not_overwritten(server, folder):
    made = create(server, text=FIGHTER)
    by_hand = FIGHTER.replace("LN", "CG")
    (folder / "edda-rusk.toml").write_text(by_hand, encoding="utf-8")
    saved = server.api.put("/api/characters/edda-rusk", json={"build": made["build"], "revision": made["revision"]})
    assert saved.status_code == 409
    assert (folder / "edda-rusk.toml").read_text(encoding="utf-8") == by_hand


def test_a_broken_file_is_named_and_stops_no_other(server, folder):
    create(server, text=FIGHTER)
    (folder / "broken.toml").write_text("name = ", encoding="utf-8")
    broken, whole = server.api.get("/api/characters").json()["characters"]
    assert "broken.toml is not TOML" in broken["error"]
    assert whole["summary"] == "dwarf fighter 1"


def test_a_build_from_the_network_reads_no_homebrew_outside_the_folder(server, folder):
    (server.folder / "outside.toml").write_text("[race.stoneling]\nspeed = 15\n", encoding="utf-8")
    made = create(server, build={"race": "stoneling", "homebrew": ["../outside.toml"]})
    assert "../outside.toml is not in" in made["builder"]["homebrew_faults"][0]
    assert made["creature"]["speed"] == 30


def test_a_removed_character_is_moved_aside(server, folder):
    create(server, text=FIGHTER)
    assert server.api.delete("/api/characters/edda-rusk").status_code == 200
    assert server.api.get("/api/characters/edda-rusk").status_code == 404
    kept = (folder / "removed" / "edda-rusk.toml").read_text(encoding="utf-8")
    assert set(FIGHTER.splitlines()) < set(kept.splitlines())


def test_a_ready_made_druid_brings_no_fault_and_a_random_npc_joins_the_foes(server, folder):
    assert [fault for fault in create(server, ready_made="druid")["faults"] if fault["kind"] != "note"] == []
    npc = create(server, random=["warrior", 3])
    assert server.api.post(f"/api/characters/{npc['id']}/join").json()["commands"] == [f"join {npc['id']}"]
    joined = [(each["name"], each["side"]) for each in server.state["creatures"].values()]
    assert joined == [(npc["creature"]["name"], "foes")]


def test_a_wrong_build_names_the_place(server, folder):
    reply = server.api.post("/api/characters", json={"build": {"levels": [{"class": "monk", "hp": "many"}]}})
    assert reply.status_code == 422
    assert "levels 1, hp" in reply.json()["error"]


def test_a_new_domain_leaves_no_fault_and_twenty_arrows_take_one_tap(server, folder, open_screen):
    cleric = create(server, ready_made="cleric")
    page = open_screen(server).page
    page.goto(f"{server.url}/characters#{cleric['id']}")
    page.get_by_role("button", name="Class", exact=True).click()
    for at, domain in enumerate(("plant", "weather")):
        page.locator(".slot > .head", has_text="domain").nth(at).click()
        page.locator(".choices-list b").get_by_text(domain, exact=True).click()
        page.wait_for_selector(".builder[aria-busy=false]")
    page.get_by_role("button", name="Equipment").click()
    page.get_by_label("Find in the shop").fill("arrow")
    page.get_by_role("button", name="arrow ×20").click()
    expect(page.get_by_label("How many: arrow")).to_have_value("20")
    page.get_by_label("How many: arrow").fill("7")
    page.keyboard.press("Tab")
    page.wait_for_selector(".builder[aria-busy=false]")
    saved = server.api.get(f"/api/characters/{cleric['id']}").json()
    assert saved["build"]["gear"][-1] == {"name": "arrow", "count": 7}
    assert [each for each in saved["faults"] if each["kind"] == "illegal" and each["step"] != "gear"] == []
