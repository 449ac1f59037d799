"""An evening with a GM page and two phones. All that the phones receive is searched for its secrets."""

import re

import httpx
import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>[red]'&amp;{0}"
SECRETS = ("crypt walker", "ghoul", "tower mage", "vizier", "ogre", "mayor", "resistance +1", "8641", "perception: ")
SET_UP = f"""
    clear-table
    add "Toll Guard" as mira side party named Mira
    add "Shrine Priest" as oru side party named Oru
    add "Toll Guard" as bram side party named "{MARKUP}"
    add tam ac 17 hp 22 side party
    add "Toll Guard" as ilse side party named Ilse
    add "Crypt Walker" as ghoul count 6 named Shape hidden
    add "Tower Mage" as vizier hidden
    condition vizier invisible
    note the mayor sent them
    check party perception dc 25 secret
    initiative mira 20
    initiative ghoul 18
    initiative vizier 16
    initiative oru 14
    initiative bram 3
    initiative tam 2
    initiative ilse 1
"""


class Phone:
    def __init__(self, browser, link):
        self.context = browser.new_context(viewport={"width": 390, "height": 844})
        self.page = self.context.new_page()
        self.finished, self.faults = [], []
        self.page.on("requestfinished", lambda request: self.finished.append(request))
        for event in ("pageerror", "dialog", "websocket"):
            self.page.on(event, lambda fault: self.faults.append(fault))
        self.page.goto(link)

    def tap(self, within, text):
        self.page.locator(f"#{within} button", has_text=re.compile(f"^{text}")).first.click()

    def shows(self, within, text):
        expect(self.page.locator(f"#{within}")).to_contain_text(text)

    def received(self):
        responses = [request.response() for request in self.finished]
        return "\n".join(f"{each.headers} {each.text()}" for each in responses).lower()


@pytest.fixture
def house(monkeypatch, request):
    monkeypatch.setenv("ROUNDKEEPER_SHARE_ADDRESS", "127.0.0.1")
    server = request.getfixturevalue("first_use")
    server.shelve("guard", "shrine_priest", "crypt_walker", "tower_mage", "ogre")
    server.play(SET_UP)
    return server


def deal_seats(gm, server):
    gm.button("More").click()
    for label in ("Players' phones", "Share on the home network", "A seat for each character"):
        gm.button(label).click()
    expect(gm.page.locator(".seats img")).to_have_count(5)
    expect(gm.page.locator(".seats ul")).to_contain_text(MARKUP)
    gm.page.keyboard.press("Escape")
    return server.api.get("/api/seats").json()


def ambush(gm, server, mira, oru):
    server.play("start alert\nreveal ghoul\ndice real party")
    mira.shows("turn", "Your turn")
    mira.shows("order", MARKUP)
    mira.page.locator("#deeds details[open] button").first.click()
    mira.tap("aim", "Shape 1")
    mira.tap("questions", "15")
    mira.tap("questions", "4")
    oru.shows("log", "Shape 1 takes")
    oru.shows("order", "hurt")

    mira.page.get_by_placeholder("Or type a command").fill("total-defense")
    mira.tap("deeds", "Do it")
    mira.shows("notice", "no standard action left")
    gm.button("Allow it").click()
    expect(gm.log).to_contain_text("The GM overrules")
    mira.page.get_by_text("End turn").dblclick()
    oru.shows("turn", "Shape 1's turn")


def fireball(gm, server, mira, oru):
    server.play("next\n" * 6 + "dice d6 1 1 1 1 1 1 1 1 1")
    mira.shows("turn", "The GM is acting")
    assert server.send("vizier cast fireball mira oru").status_code == 202
    mira.shows("questions", "Mira: Reflex")
    mira.tap("questions", "20")
    expect(mira.page.locator("#questions section")).to_have_count(0)
    gm.type("answer all 2")  # nothing waits on a phone
    oru.shows("log", "Oru takes 9 fire damage")


def beast_and_loot(server, mira):
    mira.context.set_offline(True)
    server.play("""
        dice generated
        add "Mill Ogre" as ogre named Beast
        add guard ac 14 hp 8641 side foes
        opportunities party never
        force ogre grapple bram total 40
        end
        heal mira 3
        pass 10 minutes
        loot "cloak of resistance +1" looks "grey cloak"
        give 1 to mira
        xp 5000
    """)
    mira.context.set_offline(False)
    mira.shows("log", "Mira heals 3")


def test_an_evening_at_the_table_tells_the_phones_no_secret(house, browser, open_screen):
    gm = open_screen(house)
    dealt = deal_seats(gm, house)
    mira, oru = (Phone(browser, seat["link"]) for seat in dealt["seats"][:2])
    as_gm = httpx.get(dealt["sharing"] + "/api/state", headers=house.api.headers, trust_env=False)
    assert as_gm.status_code == 401

    ambush(gm, house, mira, oru)
    fireball(gm, house, mira, oru)
    beast_and_loot(house, mira)

    expect(gm.row("bram")).to_contain_text(MARKUP)
    assert gm.page.locator("img[src=x]").count() == 0
    gm.page.close()
    house.kill()
    house.start()
    house.play("damage oru 1")
    house.api.post("/api/sharing", json={"on": True})
    oru.shows("log", "Oru takes 1 damage")
    house.api.delete(f"/api/seats/{dealt['seats'][1]['id']}")
    oru.shows("notice", "This seat is closed")

    for phone in (mira, oru):
        received = phone.received()
        assert "shape 1 takes" in received
        assert [secret for secret in SECRETS if re.search(rf"\b{re.escape(secret)}", received)] == []
        assert (phone.faults, phone.page.locator("img").count()) == ([], 0)
        phone.context.close()
