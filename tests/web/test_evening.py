"""An evening with a GM page and two phones. All that the players receive is searched for its secrets."""

import re
import tomllib

import httpx
import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>[red]'&amp;{0}"
SECRETS = (
    *("ghoul", "constrictor", "snake", "tower mage", "vizier", "mayor", "resistance +1", "8641"),
    *("against ac", "against dc", "perception (secret)"),
)
ILSE = """Ilse CR 1/2
Human warrior {level}
N Medium humanoid (human)
Init +0; Senses Perception +0
DEFENSE
AC 14, touch 10, flat-footed 14 (+4 armor)
hp {hp} ({level}d10+{level})
Fort +3, Ref +0, Will +0
OFFENSE
Speed 30 ft.
Melee spear +3 (1d8+3/×3)
STATISTICS
Str 14, Dex 10, Con 12, Int 10, Wis 10, Cha 10
Base Atk +{level}; CMB +3; CMD 13
"""
BUILT = {"mira": ("fighter", "Mira"), "oru": ("cleric", "Oru"), "bram": ("rogue", "Bram")}
PARTY = (*BUILT, "tam", "ilse")
INITIATIVES = "".join(f"initiative {who} {15 - place}\n" for place, who in enumerate(PARTY))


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
        self.page.locator(f"#{within} button", has_text=re.compile(rf"^\s*{text}")).first.click()

    def shows(self, within, text):
        expect(self.page.locator(f"#{within}")).to_contain_text(text)

    def rolls(self, why, face):
        self.shows("questions", why)
        self.tap("questions", f"{face}$")

    def type(self, words):
        self.page.locator("#typing").evaluate("(details) => (details.open = true)")
        self.page.get_by_label("A command").fill(words)
        self.tap("typing", "Do it")

    def received(self):
        responses = [request.response() for request in self.finished if not request.url.endswith((".js", ".css"))]
        return "\n".join(f"{each.headers} {each.text()}" for each in responses)


class Evening:
    """Each method is a scene. What the GM would only type goes through the API, which is quicker."""

    def __init__(self, server, gm, browser):
        self.server, self.gm, self.browser = server, gm, browser
        self.told_bram = []  # the third seat has no page, so it is asked after every command

    def gm_types(self, script):
        """A line that is no command answers the open question, as on the screen."""
        for line in script.strip().splitlines():
            reply = self.server.send(line)
            assert reply.status_code in (200, 202), f"{line}: {reply.text}"
            self.told_bram.append(self.bram.get("/api/state").raise_for_status().text)

    def gm_rolls(self, why, face):
        questions = self.gm.page.locator(".questions")
        expect(questions).to_contain_text(why)
        questions.get_by_role("button", name=str(face), exact=True).click()

    def hit_points(self):
        return [(each["hp"], each["max_hp"]) for each in map(self.server.state["creatures"].get, PARTY)]

    def five_characters(self):
        api = self.server.api
        for kind, name in BUILT.values():
            made = api.post("/api/characters", json={"ready_made": kind}).json()
            api.put(f"/api/characters/{made['id']}", json={"build": made["build"] | {"name": name}})
            assert api.post(f"/api/characters/{made['id']}/join").json()["commands"] == [f"join {made['id']}"]
        api.post("/api/import", json={"text": ILSE.format(level=1, hp=11)})
        self.server.play(
            f'add tam ac 17 hp 12 level 1 perception 0 armed named "{MARKUP}"\nadd ilse side party\ndice real all'
        )

    def three_seats(self):
        for label in ("More", "Players' phones", "Share on the home network"):
            self.gm.button(label).click()
        for count, (_, name) in enumerate(BUILT.values(), 1):
            self.gm.page.locator("dialog").get_by_label(name, exact=True).check()
            self.gm.button("One seat for these").click()
            expect(self.gm.page.locator(".seats img")).to_have_count(count)
        self.gm.page.keyboard.press("Escape")
        dealt = self.server.api.get("/api/seats").json()
        self.seats, shared = dealt["seats"], dealt["sharing"]
        self.mira, self.oru = (Phone(self.browser, seat["link"]) for seat in self.seats[:2])
        headers = {"Authorization": f"Bearer {self.seats[2]['key']}"}
        self.bram = httpx.Client(base_url=shared, headers=headers, trust_env=False)
        assert self.bram.get("/api/state", headers=self.server.api.headers).status_code == 401

    def six_ghouls_ambush(self):
        gm, mira, oru = self.gm, self.mira, self.oru
        self.gm_types(f"""
            add ghoul count 6 named Shape hidden
            note the mayor sent them
            check party perception dc 25 secret
            {INITIATIVES}initiative ghoul 2
            start surprise ghoul
        """)
        mira.shows("turn", "The GM is acting")
        self.gm_types("reveal ghoul")
        gm.button("Bite", ".panel").click()
        gm.row("mira").click()
        self.gm_rolls("attack on Mira", 18)
        self.gm_rolls("damage to Mira", 2)
        expect(gm.page.locator(".questions")).to_contain_text("ghoul fever")
        mira.rolls("Fortitude", 2)
        expect(gm.page.locator(".questions")).to_contain_text("paralysis")
        self.gm_rolls("Fortitude", 20)  # nothing waits on a phone
        oru.shows("log", "Mira takes 3 damage")
        self.gm_types("next\nghoul2 attack ilse\n18\n3\n20\n20" + "\nnext" * 5)

        mira.shows("turn", "Your turn")
        mira.shows("order", MARKUP)
        mira.tap("deeds", "Longsword")
        mira.tap("aim", "Shape 1")
        mira.rolls("attack on Shape 1", 15)
        mira.rolls("damage to Shape 1", 4)
        oru.shows("log", "Shape 1 takes 7 damage")
        oru.shows("order", "badly hurt")
        mira.tap("deeds", "Other")
        mira.tap("deeds", "Total defense")
        mira.shows("notice", "no standard action left")
        gm.button("Allow it").click()
        expect(gm.log).to_contain_text("The GM overrules")
        mira.page.get_by_text("End turn").dblclick()

        oru.shows("turn", "Your turn")
        oru.type("channel harm")
        oru.rolls("channeled positive energy", 6)
        self.gm_types("answer all 2\nnext\nnext\ntam attack ghoul2\n19\n9\ndamage ghoul 7\nend")
        assert [each["conditions"].count("dead") for each in self.server.state["creatures"].values()][5:] == [1] * 6

    def a_search_and_healing(self):
        self.gm_types("clear-table keeping party\ncheck party perception dc 18")
        self.mira.rolls("Perception", 17)
        self.gm_types("""
            answer all 3
            loot wand of cure light wounds (20 charges) from the crypt
            give wand to oru
            oru activate wand until healed
            8
            8
            pass 10 minutes
        """)
        self.mira.shows("log", "Mira heals")
        assert [hp - most for hp, most in self.hit_points()] == [0] * 5

    def a_grappling_beast(self):
        self.gm_types(f"""
            add constrictor snake as snake named Beast
            {INITIATIVES}initiative snake 20
            start alert
            snake attack mira
            18
            1
            yes
            18
            1
            next
        """)
        self.oru.shows("order", "grappled")
        self.mira.tap("deeds", "Escape")
        self.mira.rolls("Mira", 20)
        self.oru.shows("log", "Mira breaks free of Beast")
        self.gm_types("damage snake 40\nheal mira 20")

    def a_guard_that_nobody_prepared(self):
        self.mira.context.set_offline(True)
        self.gm.type("add guard ac 14 hp 8641 init 0 ref 0 attack 9 damage 1d8 side foes")
        self.gm_rolls("Guard: initiative", 19)
        expect(self.gm.row("guard")).to_contain_text("8641")
        self.gm_types("next\n" * 5 + "guard attack tam\n15\n5")
        self.mira.context.set_offline(False)
        self.mira.shows("log", f"{MARKUP} takes 5 damage")

    def an_invisible_caster_and_a_fireball(self):
        self.server.shelve("tower_mage")
        self.gm_types("""
            add tower mage as vizier hidden
            1
            initiative vizier 17
            condition vizier invisible
            reveal vizier
            next
            vizier cast fireball mira ilse
        """)
        self.oru.shows("turn", "Guard's turn")  # the unseen vizier's passes for part of it
        self.mira.shows("questions", "Mira: Reflex")

    def the_laptop_sleeps(self):
        before = self.server.state
        self.gm.outlive_restart(self.server)
        assert self.server.state == before
        self.server.api.post("/api/sharing", json={"on": True})

    def the_fireball_lands(self):
        self.mira.rolls("Reflex", 20)
        expect(self.mira.page.locator("#questions section")).to_have_count(0)
        self.gm_types("2\n9\nend")
        self.oru.shows("log", "Mira takes 4 fire damage")
        self.oru.shows("log", "Ilse takes 9 fire damage")

    def loot(self):
        page = self.gm.page
        self.gm_types("xp for vizier\nxp 500 each\nclear-table keeping party\ncoins 100 gp\nshare")
        for label in ("More", "XP and loot"):
            self.gm.button(label).click()
        page.get_by_label("What it is").fill("cloak of resistance +1")
        page.get_by_label("What it looks like").fill("grey cloak")
        self.gm.button("Add find").click()
        page.get_by_label("Who has cloak of resistance +1").select_option("mira")
        self.gm.button("Wear", "dialog").click()
        self.mira.shows("log", "Mira puts on the grey cloak")

    def five_level_ups(self):
        page, before = self.gm.page, self.hit_points()
        expect(page.get_by_text("has earned level 2")).to_have_count(5)
        page.get_by_label("Choose feats").check()
        self.gm.button("Level up Mira, Oru, Bram").click()
        expect(page.get_by_text("has earned level 2")).to_have_count(2)
        page.get_by_label("HP", exact=True).fill("20")
        self.gm.button("Take level 2").click()
        page.get_by_label("Its new stat block").fill(ILSE.format(level=2, hp=18))
        self.gm.button("Import again").click()
        expect(page.get_by_text("has earned level 2")).to_have_count(0)
        page.keyboard.press("Escape")

        self.mira.shows("log", "Mira has new numbers, at level 2")
        after = self.hit_points()
        assert [most - hp for hp, most in after] == [most - hp for hp, most in before] == [4, 0, 0, 5, 9]
        assert [most for _, most in after] == [22, 19, 17, 20, 18]
        assert self.server.state["creatures"]["mira"]["saves"]["fort"] == 6  # 3, Constitution 2, and the cloak
        files = [tomllib.loads(file.read_text(encoding="utf-8")) for file in self.server.folder.glob("characters/*")]
        # Six ghouls at 400, a snake at 600 and the mage at 4,800 in five shares, and 500 for the story.
        assert [(file["xp"], len(file["levels"])) for file in files] == [(2060, 2)] * 3

    def next_week(self):
        self.the_laptop_sleeps()
        expect(self.gm.row("mira")).to_contain_text("18/22")
        expect(self.gm.row("tam")).to_contain_text(MARKUP)
        self.gm_types("pass 1 day")
        self.mira.rolls("Mira: Fortitude", 20)  # the ghoul's fever, whose name she never learns
        self.oru.shows("log", "Mira rolls Fortitude")
        self.server.api.delete(f"/api/seats/{self.seats[1]['id']}")
        self.oru.shows("notice", "This seat is closed")


def secrets_in(text):
    return [secret for secret in SECRETS if re.search(rf"\b{re.escape(secret)}", text.lower())]


@pytest.fixture
def house(monkeypatch, request):
    monkeypatch.setenv("ROUNDKEEPER_SHARE_ADDRESS", "127.0.0.1")
    server = request.getfixturevalue("first_use")
    server.play("clear-table")
    return server


def test_an_evening_at_the_table_tells_the_players_no_secret(house, browser, open_screen):
    gm, told_gm = open_screen(house), []
    evening = Evening(house, gm, browser)
    evening.five_characters()
    evening.three_seats()
    for scene in (
        evening.six_ghouls_ambush,
        evening.a_search_and_healing,
        evening.a_grappling_beast,
        evening.a_guard_that_nobody_prepared,
        evening.an_invisible_caster_and_a_fireball,
        evening.the_laptop_sleeps,
        evening.the_fireball_lands,
        evening.loot,
        evening.five_level_ups,
        evening.next_week,
    ):
        scene()
        told_gm.append(gm.page.locator("body").text_content())

    assert secrets_in(" ".join(told_gm)) == list(SECRETS)  # so each was there to be leaked
    for received in (evening.mira.received(), evening.oru.received(), "\n".join(evening.told_bram)):
        assert "Shape 1 takes" in received
        assert "Ilse has new numbers" in received
        assert secrets_in(received) == []
    assert gm.page.locator("img[src=x]").count() == 0
    for phone in (evening.mira, evening.oru):
        assert (phone.faults, phone.page.locator("img").count()) == ([], 0)
        phone.context.close()
