"""A player builds, levels and shops from a seat: only their own character, and within the GM's rules."""

import pytest
from playwright.sync_api import expect

from roundkeeper.games.roster import Roster
from roundkeeper.systems.pathfinder.formats.character_file import read_build
from roundkeeper.web.pathfinder.builder.offers import ready_made_text
from tests.web.test_seats import Room

SECRETS = """
[race.moonspawn]
summary = "The villains."

[item."crown of the lich"]
cost = 1

[feat."dread whisper"]
summary = "The lich's own."

[spell."soul tithe"]
school = "necromancy"
levels = { wizard = 1 }

[item.broken]
cots = 3
"""
LEVEL_2 = {"class": "fighter", "ranks": {"climb": 1, "swim": 1, "ride": 1}, "picks": {"bonus feat": ["dodge"]}}


class Player(Room):
    """Maren the fighter is the seat's. Ilyra the wizard is somebody else's."""

    def __init__(self, folder, owned="maren"):
        self.folder, self.roster = folder, Roster(folder / "characters")
        for class_name in ("fighter", "wizard"):
            self.roster.create(read_build(ready_made_text(class_name), class_name))
        super().__init__("join maren-holdfast as maren\njoin ilyra-vantwill as ilyra", owned)
        if not owned:
            self.seat = self.campaign.seating.deal_to_newcomer("Sam")
        self.name = owned or "new"

    def call(self, method, rest="", **more):
        return self.ask(method, f"/api/characters/{self.name}{rest}", **more)

    @property
    def shown(self):
        return self.call("GET").json()

    def edit(self, change, **more):
        change(build := self.shown["build"])
        return self.call("PUT", json={"build": build, **more})

    def send(self, change=None):
        assert change is None or self.edit(change).status_code == 200
        return self.call("POST", "/join")

    def begin(self, class_name="rogue"):
        return self.ask("POST", "/api/characters", json={"ready_made": class_name}).json()

    def allow(self):
        self.play(f"force {self.desk.tries.pop(self.seat.id).command}")

    def homebrew(self, text, name="plot"):
        (self.folder / "homebrew").mkdir(exist_ok=True)
        (self.folder / "homebrew" / f"{name}.toml").write_text(text, encoding="utf-8")

    @property
    def creature(self):
        return self.campaign.state.creatures[self.name]

    @property
    def links(self):
        return [link["label"] for link in self.view["links"]]


@pytest.fixture
def player(data_folder):
    return Player(data_folder)


@pytest.fixture
def newcomer(data_folder):
    return Player(data_folder, owned="")


def buying(name, **more):
    return lambda build: build["gear"].append({"name": name, **more})


def setting(**values):
    return lambda build: build.update(values)


def level_2(build):
    build["levels"].append(LEVEL_2)


def test_a_purchase_is_paid_told_and_undone_in_the_file_too(player):
    player.play("coins 400 gp to maren")
    before = player.roster.read("maren-holdfast")
    player.edit(buying("masterwork dagger"))
    assert player.roster.read("maren-holdfast") == before
    assert player.send().status_code == 200
    assert "Maren Holdfast, by its player, buys masterwork dagger." in player.log
    assert player.campaign.state.ledger.purses["maren"] < 400_00
    player.play("undo")
    assert player.campaign.state.ledger.purses["maren"] == 400_00
    assert (player.roster.read("maren-holdfast"), player.shown["builder"]["terms"]["changes"]) == (before, [])
    player.play("redo")
    assert player.roster.read("maren-holdfast").build.gear[-1].name == "masterwork dagger"


def test_an_earned_level_is_taken_with_the_houses_hit_points(player):
    assert player.links == ["Shop", "Character sheet"]
    player.play("house hit-points maximum\nxp 2000 to maren")
    assert player.links[0] == "Level up"
    hp = player.creature.profile.hp
    assert player.send(level_2).status_code == 200
    assert (player.creature.profile.level, player.creature.profile.hp) == (2, hp + 10 + 2 + 1)
    assert "Maren Holdfast, by its player, chooses dodge (bonus feat)." in player.log


def test_the_choices_that_the_gms_level_up_left_open_are_the_players(player):
    player.play("xp 2000 to maren")
    player.edit(level_2)
    player.play("level-up maren")
    assert player.send().status_code == 200
    assert "dodge" in [feat.name for feat in player.creature.profile.feats]


@pytest.mark.parametrize(
    ("script", "change", "objection"),
    [
        ("", level_2, "Level 2 takes 2,000 XP, and it has 0."),
        ("", buying("full plate", stowed=True), "short"),
        ("", buying("ring of everything"), "The shop has no price"),
        ("", buying("dagger (+5 vorpal)"), "The shop has no price"),
        ("", buying("crown (worth 1 gp)"), "The shop has no price"),
        ("house shopping ask", buying("torch"), "is for sale"),
        ("house shopping mundane\ncoins 99 gp to maren", buying("potion of cure light wounds"), "is for sale"),
        ("", lambda build: build["gear"].pop(0), "full price of: longsword"),
        ("", lambda build: build["scores"]["assigned"].update(str=14, con=15), "played: ability scores"),
        ("", lambda build: build["details"].update(age=60), "played: ability scores"),
        ("", lambda build: build["picks"].update(ability=["con"]), "played: race"),
        ("", setting(race="half-orc"), "played: race"),
        ("", setting(name="Nobody", alignment="CE"), "played: name, alignment"),
        ("", lambda build: build["levels"][0]["picks"].update(feat=["dodge"]), "played: level 1"),
        ("", lambda build: build["levels"][0].update(ranks={"swim": 1}), "played: level 1"),
        ("", lambda build: build["levels"][0]["ranks"].update(swim=1), "4 skill ranks are spent"),
        ("add orc ac 10 hp 5 init 0 side foes\nstart", buying("torch"), "An encounter is under way."),
    ],
)
def test_what_goes_beyond_the_rules_waits_for_the_gm(player, script, change, objection):
    player.play(script)
    head, filed = player.campaign.head, player.roster.read("maren-holdfast")
    reply = player.send(change)
    assert reply.status_code == 422
    assert objection in reply.json()["error"]
    assert reply.json()["error"].endswith("The GM has been asked.")
    assert (player.campaign.head, player.roster.read("maren-holdfast")) == (head, filed)
    player.allow()
    assert player.roster.read("maren-holdfast").revision != filed.revision


def test_the_gm_allows_only_what_was_asked(player):
    player.send(level_2)
    asked = player.desk.tries[player.seat.id].command
    player.edit(buying("full plate"))
    assert not player.desk.tries
    assert "changed or dropped" in player.desk.run(f"force {asked}").error
    player.send()
    assert player.say(player.desk.tries[player.seat.id].command).status_code == 422
    assert player.creature.profile.level == 1


def test_a_wizard_neither_swaps_prepared_spells_nor_copies_for_nothing(data_folder):
    player = Player(data_folder, "ilyra")

    def change(build):
        build["spells"]["wizard"]["known"].append("alarm")
        build["spells"]["wizard"]["prepared"][-1] = "grease"

    error = player.send(change).json()["error"]
    assert "wizard spells prepared" in error
    assert "The spellbook holds 1 more" in error


@pytest.mark.parametrize("owned", ["maren", ""])
def test_what_is_the_gms_to_say_is_refused_in_words(data_folder, owned):
    player = Player(data_folder, owned)
    build = (player.shown if owned else player.begin())["build"]
    for change in (
        {"gold": 99_999},
        {"xp": 99_999},
        {"track": "fast"},
        {"npc": True},
        {"magic_allowed": True},
        {"waived": ["gear: gold"]},
        {"homebrew": ["../homebrew/plot.toml"]},
        {"scores": {"method": "given", "assigned": {"str": 30}}},
        {"scores": {"points": 50}},
        {"gear": [{"name": "full plate", "found": True}]},
        {"levels": [*build["levels"], {"class": "fighter", "hp": 10}]},
    ):
        reply = player.call("PUT", json={"build": build | change})
        assert (reply.status_code, "GM" in reply.json()["error"]) == (422, True), change
    assert player.shown["build"] == build


def test_a_seat_reaches_only_its_own_character(player):
    assert [each["id"] for each in player.ask("GET", "/api/characters").json()["characters"]] == ["maren"]
    replies = {
        (reply.status_code, reply.text)
        for name in ("ilyra", "ilyra-vantwill", "maren-holdfast", "nobody", "new", "..%2Fgm-key")
        for method, rest in (("GET", ""), ("PUT", ""), ("GET", "/sheet"), ("GET", "/offers"), ("POST", "/join"))
        for reply in [player.ask(method, f"/api/characters/{name}{rest}")]
    }
    assert [status for status, _ in replies] == [403]
    for method, rest in (("DELETE", ""), ("GET", "/file"), ("GET", "/sheet.pdf")):
        assert player.call(method, rest).status_code == 403
    assert player.ask("POST", "/api/characters", json={}).status_code == 403
    assert player.call("POST", "/join", json={"as": "ilyra"}).status_code == 422
    other = player.roster.read("ilyra-vantwill").build
    assert player.send(setting(id=other.id, filed_as=other.filed_as, details={"deity": "Sun"})).status_code == 200
    assert player.roster.read("ilyra-vantwill").build == other
    assert player.roster.read("maren-holdfast").build.id != other.id
    assert player.ask("GET", "/api/characters", player.campaign.seating.add("TV", ()).key).status_code == 403


def test_a_bad_request_is_refused_and_loses_nothing(player):
    player.edit(buying("torch"))
    assert player.call("PUT", content=b"{").status_code == 422
    assert player.edit(setting(levels="many")).status_code == 422
    assert player.edit(setting(name="x" * 500)).status_code == 422
    assert player.edit(setting(name="x" * 200_000)).status_code == 413
    assert player.edit(buying("dagger"), revision="stale").status_code == 409
    assert player.shown["builder"]["terms"]["changes"] == ["buys torch"]
    player.call("DELETE", "/draft")
    assert player.shown["builder"]["terms"]["changes"] == []


def test_a_seat_is_sent_the_same_whatever_the_gm_keeps_secret(data_folder):
    player = Player(data_folder, "ilyra")

    def guess(build):
        build["gear"].append({"name": "crown of the lick"})
        build["levels"][0]["picks"]["feat"] = ["dread whisper"]

    def received():
        player.call("DELETE", "/draft")
        replies = [player.ask("GET", "/api/characters"), *(player.call("GET", rest) for rest in ("/offers", "/sheet"))]
        return [each.text for each in (*replies, player.call("GET", "?level=1"), player.edit(guess), player.send())]

    player.play('loot "cloak of resistance +1" looks "grey cloak"\ngive cloak to ilyra')
    before = received()
    player.homebrew(SECRETS)
    assert received() == before
    assert "grey cloak" in before[3]
    for secret in ("cloak of resistance", str(data_folder), "ilyra-vantwill", "Maren Holdfast"):
        assert secret not in "".join(before[2:])


def test_offered_homebrew_and_a_characters_own_are_there_to_use(player):
    player.homebrew('offered = true\n[item."marsh boots"]\ncost = 2', "shared")
    player.homebrew(SECRETS)
    filed = player.roster.read("maren-holdfast")
    filed.build.levels[0].picks["racial feat"] = ["dread whisper"]
    player.roster.save(filed.id, filed.build, None)
    player.play("join maren-holdfast")
    assert player.send(buying("marsh boots")).status_code == 200
    assert "moonspawn" not in player.call("GET", "/offers").text


def test_a_new_player_builds_a_character_that_joins_the_party_and_the_seat(newcomer):
    assert (newcomer.links, newcomer.view["own"]) == (["Build a character"], [])
    assert "a race, a class and a name" in newcomer.send().json()["error"]
    newcomer.begin("druid")
    assert newcomer.send(setting(name="Wren")).status_code == 200
    assert newcomer.view["own"][0]["id"] == "wren"
    assert len(newcomer.view["own"]) == 2  # with its companion
    assert newcomer.campaign.state.creatures["wren"].side == "party"
    assert newcomer.call("GET").status_code == 403
    newcomer.play("remove wren")
    assert newcomer.call("GET").status_code == 403
    newcomer.play("undo\nundo")
    assert (newcomer.links, newcomer.shown["build"]["name"]) == (["Build a character"], "Wren")


def test_a_new_character_has_the_houses_scores_level_and_gold(newcomer):
    newcomer.play("house ability-scores heroic and starting-level 3 and starting-gold 2500 and hit-points rolled")
    first = newcomer.begin()["build"]
    assert (first["scores"]["method"], first["gold"]) == ("heroic", 2500)
    assert "starts at level 3" in newcomer.send().json()["error"]
    newcomer.edit(lambda build: build["levels"].extend([{"class": "rogue"}] * 2), complete=True)
    rolled = newcomer.shown["build"]
    newcomer.call("DELETE", "/draft")
    newcomer.edit(lambda build: build["levels"].extend([{"class": "rogue"}] * 2), complete=True)
    again = newcomer.shown["build"]
    assert again["scores"]["rolls"] == first["scores"]["rolls"]
    assert [level.get("hp") for level in again["levels"]] == [level.get("hp") for level in rolled["levels"]]
    assert 1 <= again["levels"][2]["hp"] <= 8
    assert newcomer.send().status_code == 200


def test_a_name_that_makes_no_id_joins_too(newcomer):
    newcomer.begin()
    assert newcomer.send(setting(name='7 "Coins" <b>')).status_code == 200
    assert newcomer.view["creatures"][newcomer.view["own"][0]["id"]]["name"] == '7 "Coins" <b>'


def test_an_illegal_newcomer_joins_only_when_the_gm_allows_it(newcomer):
    newcomer.begin()
    reply = newcomer.send(lambda build: build["scores"]["assigned"].update(str=18, con=18))
    assert "and there are 15" in reply.json()["error"]
    assert (newcomer.send().status_code, newcomer.view["own"]) == (422, [])
    newcomer.allow()
    assert len(newcomer.view["own"]) == 1


def test_a_new_player_builds_and_shops_by_taps(server, open_screen, browser):
    screen = open_screen(server)
    screen.button("More").click()
    screen.button("Players' phones").click()
    screen.button("A seat for a new player").click()
    link = screen.page.get_by_label("Open New player").get_attribute("href")
    screen.button("Close").click()
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as context:
        phone = context.new_page()
        phone.goto(link)

        def tap(*names):
            for name in names:
                phone.locator("a:visible, button:visible", has_text=name).first.tap()

        tap("Build a character", "Maren Holdfast", "To the table", "Join the party", "Shop")
        phone.get_by_label("Find in the shop").fill("longbow")
        tap("composite longbow", "To the table", "Ask the GM")
        expect(phone.get_by_role("alert")).to_contain_text("The GM has been asked.")
        expect(screen.page.locator(".notice")).to_contain_text("buys composite longbow")
        screen.button("Allow it").click()
        tap("Back to the table")
        expect(phone.locator("#log")).to_contain_text("buys composite longbow")
