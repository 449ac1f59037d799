from pathlib import Path

from playwright.sync_api import expect

CREATURES = Path(__file__).parent.parent / "creatures"


def test_a_file_is_imported_corrected_saved_in_an_encounter_and_loaded(server, open_screen):
    server.play("add hero ac 18 hp 30 level 4\ndamage hero 7")
    screen = open_screen(server)
    page = screen.page
    page.keyboard.press("a")
    page.get_by_label("Files", exact=True).set_input_files(CREATURES / "ogre.txt")
    page.get_by_role("link", name="Mill Ogre").click()
    text = page.get_by_label("The creature's text")
    expect(page.locator(".understood")).to_contain_text("hp 40")
    text.fill(text.input_value().replace("hp 40", "hp 44").replace("Mill Ogre", "Weir Ogre"))
    screen.button("Save as a new creature").click()
    expect(screen.button("Saved")).to_be_visible()
    page.keyboard.press("Escape")

    screen.button("Encounters").click()
    page.get_by_label("The encounter's name").fill("The Weir")
    page.get_by_label("Find a creature").fill("weir")
    page.get_by_label("How many of Weir Ogre").fill("2")
    page.get_by_label("Add Weir Ogre").click()
    expect(page.locator(".encounter")).to_contain_text("for a party of level 3")
    page.get_by_label("Load The Weir").click()
    expect(screen.row("weir-ogre2")).to_contain_text("44/44")
    expect(screen.row("hero")).to_contain_text("23/30")


def test_a_file_that_is_no_creature_is_refused_by_its_name(server):
    reply = server.api.post("/api/import/file?name=map.png", content=b"\x89PNG\r\n\x1a\n\x00\x00\x00")
    assert reply.status_code == 422
    assert "map.png" in reply.json()["failures"][0]


def test_a_creature_is_found_and_removed_through_the_api(server):
    block = (CREATURES / "guard.txt").read_text(encoding="utf-8").replace("Toll Guard", "Lock Keeper")
    server.api.post("/api/import", json={"text": block, "library": True})
    (card,) = server.api.get("/api/creatures", params={"text": "lock keeper"}).json()["creatures"]
    assert card["source"] == "library"
    assert server.api.delete("/api/creatures/Lock Keeper").status_code == 200
    assert server.api.get("/api/creatures/Lock Keeper").status_code == 404


def test_a_wrong_total_is_audited_through_the_api(server):
    block = (CREATURES / "guard.txt").read_text(encoding="utf-8").replace("Base Atk +", "Base Atk +1")
    (audited,) = server.api.post("/api/audit", json={"text": block}).json()["audits"]
    assert "Base Atk" in [each["label"] for each in audited["differences"]]
