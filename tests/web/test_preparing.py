import re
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


def test_a_correction_survives_its_tabs_and_the_old_text_and_a_namesake_joins_as_itself(server, open_screen):
    block = (CREATURES / "guard.txt").read_text(encoding="utf-8").replace("Toll Guard", "Gate Guard")
    screen = open_screen(server)
    page = screen.page
    page.keyboard.press("a")
    page.get_by_label("Stat blocks").fill(block)
    page.get_by_role("link", name="Gate Guard").click()
    text = page.get_by_label("The creature's text")
    expect(text).to_have_value(re.compile("AC 18"))
    assert server.api.get("/api/creatures/Gate Guard").status_code == 404
    text.fill(block.replace("AC 18", "AC 20"))
    screen.button("TOML").click()
    expect(text).to_have_value(re.compile("ac = 20"))
    screen.button("Save to the library").click()
    expect(screen.button("Saved")).to_be_visible()
    screen.button("Back", "dialog").click()
    page.get_by_label("Stat blocks").fill(f"{block}\n\n{block.replace('hp 20', 'hp 33')}")
    expect(page.get_by_text("33 hp")).to_be_visible()
    screen.button("Add to the fight").click()
    expect(screen.row("gate-guard2")).to_contain_text("33/33")
    assert [(each["hp"], each["ac"]["normal"]) for each in server.state["creatures"].values()] == [(20, 20), (33, 18)]


def test_saving_the_table_suggests_a_free_name_and_asks_before_it_saves_over(server, open_screen):
    def saved():
        return server.send("encounters").json()["result"]

    taken = f"encounter-{len(saved()) + 2}"
    server.play(f"encounter add orc to {taken}\nadd wolf")
    screen = open_screen(server)
    screen.button("Encounters").click()
    name = screen.page.get_by_label("The encounter's name")
    expect(name).to_have_value(f"Encounter {len(saved()) + 2}")
    name.fill(taken.upper())
    screen.button("Save the table").click()
    expect(screen.button("Save over it")).to_be_visible()
    assert saved()[taken]["xp"] == 135
    screen.button("Save over it").click()
    expect(screen.page.locator(".encounter.chosen")).to_contain_text("1 × Wolf")
    server.play(f"encounter forget {taken}")


def test_a_namesake_is_replaced_and_taken_back_through_the_api(server):
    block = (CREATURES / "guard.txt").read_text(encoding="utf-8").replace("Toll Guard", "Weir Keeper")
    texts = [block.replace("hp 20", f"hp {hp}") for hp in (21, 22, 23)]
    server.api.post("/api/import", json={"text": "\n\n".join(texts[:2])})
    assert server.api.delete("/api/creatures/Weir Keeper").status_code == 409
    reply = server.api.post("/api/import", json={"text": texts[2], "in_place_of": {"0": "campaign:weir-keeper-2"}})
    assert [(each["outcome"], each["figures"]) for each in reply.json()["stored"]] == [("replaced", "23 hp, AC 18")]
    assert server.api.post("/api/creatures/campaign:weir-keeper-2/restore", json={}).json()["creature"]["hp"] == 22


def test_typing_searches_and_a_pasted_block_is_read_all_the_same(server, open_screen):
    screen = open_screen(server)
    page = screen.page
    page.keyboard.press("a")
    expect(page.get_by_label("Find a creature")).to_be_focused()
    page.keyboard.type("goblin")
    page.get_by_label("How many of Goblin", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(screen.row("goblin2")).to_be_visible()

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", (CREATURES / "ogre.txt").read_text(encoding="utf-8"))
    screen.button("Add creatures").click()
    page.keyboard.press("ControlOrMeta+v")
    page.get_by_label("How many of Mill Ogre").press("Enter")
    expect(screen.row("mill-ogre")).to_contain_text("40/40")
