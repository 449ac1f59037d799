"""Exporting, importing and going back to a backup, by clicks."""

import re

from playwright.sync_api import expect

from roundkeeper.web.guard import LARGEST_BODY


def test_a_campaign_is_exported_imported_and_restored_by_clicks(first_use, open_screen):
    api = first_use.api
    for filler in (b"\0", b"\1"):  # together larger than any other request may be
        name = api.post("/api/pictures", content=b"\x89PNG" + filler * (LARGEST_BODY * 4 // 10)).json()["picture"]
        first_use.play(f"backdrop {name} wide 30")
    first_use.play("backdrop none\nend")
    screen = open_screen(first_use)
    page = screen.page

    def open_campaigns():
        screen.button("More").click()
        screen.button("Campaigns…").click()

    open_campaigns()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert download.value.path().stat().st_size > LARGEST_BODY
    page.get_by_label("Name of the new campaign").fill("Marsh")
    page.locator("dialog input[type=file]").set_input_files(download.value.path())
    expect(page.locator("dialog")).to_have_count(0)
    first_use.play("add pip ac 10 hp 3\nnote <i>late</i>")

    open_campaigns()
    screen.button("Backups…").click()
    page.get_by_label("Restore backup 1…").click()
    expect(page.locator(".chosen")).to_contain_text(re.compile(r"Commands \(2\).*note <i>late</i>.*Pip", re.S))
    screen.button("Restore this backup").click()
    expect(page.get_by_role("alert")).to_contain_text("This is the campaign Marsh restored.")
    assert "pip" not in first_use.state["creatures"]
    assert api.get(f"/api/pictures/{name}").status_code == 200
    assert api.post("/api/backups/restore", json={"file": "../gm-key", "number": 1}).status_code == 422
