"""What a four-round fight of ten creatures costs the GM, counted by listeners in the page. See docs/screen.md."""

import json
import re
from pathlib import Path
from random import Random

from roundkeeper import dice
from roundkeeper.web.pathfinder import demo

MOST_INPUTS = 110
MOST_WITH_REAL_DICE = 200
ROUNDS = 4
SET_UP = """
    clear-table
    add brannoc side party
    add sefa side party
    add ilvane side party
    add mother oru as oru side party
    add toll raider as raider count 3
    add marsh hound as hound count 2
    add bridge brute as brute
"""
# By who and in which round: a button, and the rows to click. Any other turn is an attack.
MAGIC = {
    ("oru", 1): ("Bless", "brannoc", "sefa", "ilvane", "oru"),
    ("oru", 3): ("Channel", "brannoc", "sefa", "ilvane", "oru"),
    ("ilvane", 1): ("Magic missile", "brute"),
    ("ilvane", 2): ("Scorching ray", "brute"),
    ("ilvane", 4): ("Fireball", "raider1", "raider2", "raider3"),
}
LISTEN = """async () => {
    const inputs = (window.inputs = { clicks: 0, keys: 0, uncounted: 0 });
    let isFresh = false;
    addEventListener("pointerdown", () => (inputs.clicks++, (isFresh = true)), true);
    addEventListener("keydown", () => (inputs.keys++, (isFresh = true)), true);
    // A field that changes with no key or click of its own, or a click made by a script, would be a free input.
    addEventListener("input", () => ((inputs.uncounted += !isFresh), (isFresh = false)), true);
    addEventListener("click", (event) => (inputs.uncounted += !event.isTrusted), true);
    const loaded = performance.getEntriesByType("resource").map((each) => each.name);
    window.store = (await import(loaded.find((name) => name.endsWith("/store.js")))).store;
}"""
REPAINTED = """async () => {
    const position = () => JSON.stringify([store.data.log.at(-1).depth, store.data.questions]);
    for (const until = Date.now() + 20000; position() === window.seen; await new Promise((go) => setTimeout(go, 5))) {
        if (store.notice?.tone === "refusal" || Date.now() > until) throw Error(store.notice?.text ?? "No change");
    }
    window.seen = position();
    const { round, order, panel, questions } = store.data;
    return JSON.stringify({ round, order, panel, questions });
}"""
SIDES = (2, 3, 4, 6, 8, 20, 100)


def seeded_faces():
    """For each size of die, the faces that it will show."""
    chance = Random(1)
    return {sides: [chance.randint(1, sides) for _ in range(150)] for sides in SIDES}


class Gm:
    """Plays all ten creatures with mouse and keys alone, going by what the screen shows."""

    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.faces, self.turns, self.rolls = seeded_faces(), 0, 0
        self.page.evaluate(LISTEN)
        self.look()

    def look(self):
        self.shown = json.loads(self.page.evaluate(REPAINTED))

    def click(self, locator):
        locator.click(force=True)

    def answer_all(self):
        self.look()
        while self.shown["questions"]:
            self.answer(self.shown["questions"][0])
            self.look()

    def answer(self, question):
        buttons = self.page.locator(".questions form").first.locator("button")
        if "options" in question:
            return self.click(buttons.first)
        pools = dice.parse(question["dice"]).pools
        shown = sum(self.faces[sides].pop(0) for count, sides in pools for _ in range(count))
        self.rolls += 1
        if (face := buttons.filter(has_text=re.compile(f"^{shown}$"))).count():
            return self.click(face)
        return self.page.keyboard.type(f"{shown}\n")

    def next_turn(self):
        self.page.keyboard.press("n")
        self.answer_all()

    def offers(self):
        return [offer for group in self.shown["panel"]["groups"] for offer in group["offers"]]

    def take(self, label, *targets):
        offer = next(each for each in self.offers() if each["label"].lower().startswith(label.lower()))
        self.click(self.screen.button(re.compile(rf"^\s*{label}", re.IGNORECASE), ".panel .menu"))
        if offer.get("needs"):
            self.aim(targets)
        self.answer_all()

    def aim(self, targets):
        self.page.locator(".steps").wait_for()
        kind, ticked = self.page.evaluate("[store.step.kind, store.picked]")
        for target in [each for each in (*targets, *ticked) if (each in targets) != (each in ticked)]:
            self.click(self.screen.row(target).locator(".name"))
        if kind != "one":
            self.page.keyboard.press("Enter")

    def allowed(self, *labels):
        offered = [each for each in self.offers() if each["label"] in labels]
        greyed = offered and self.page.evaluate(
            "import('/static/store.js').then(({ ask, store }) => ask('obstacles', store.data.panel.id))"
        )
        return next(
            (each["label"] for each in offered if not (each.get("obstacle") or greyed.get(each["command"]))), None
        )

    def act(self):
        """Blows are spread over the other side, so that few fall and the fight stays large."""
        panel = self.shown["panel"]
        if self.allowed("Stand up"):
            self.take("Stand up")
        if not self.shown["panel"]["canAct"]:
            return
        self.turns += 1
        foes = [row for row in self.shown["order"] if row["side"] != panel["side"] and not row["down"]]
        target = max(foes, key=lambda row: row["hp"])["id"]
        if held := self.allowed("Escape", "Damage"):
            self.take(held)
        elif magic := MAGIC.get((panel["id"], self.shown["round"])):
            self.take(*magic)
        else:
            self.click(self.screen.row(target).locator(".strike"))
            self.answer_all()

    def fight(self):
        self.next_turn()  # which starts the encounter
        while self.shown["round"] <= ROUNDS:
            self.act()
            self.next_turn()
        inputs = self.page.evaluate("inputs")
        assert inputs.pop("uncounted") == 0
        print(f"{sum(inputs.values())} inputs {inputs} for {self.turns} turns and {self.rolls} real rolls")
        return sum(inputs.values())


def test_four_rounds_of_ten_creatures_take_few_inputs(server, open_screen):
    server.api.post("/api/import", json={"text": Path(demo.__file__).with_name("creatures.txt").read_text("utf-8")})
    server.play(SET_UP)
    # The server has no seed, so its dice are queued. The GM is asked for none of them, as with generated ones.
    server.play("\n".join(f"dice d{sides} {' '.join(map(str, faces))}" for sides, faces in seeded_faces().items()))
    gm = Gm(open_screen(server))
    generated = gm.fight()
    assert gm.turns >= 36
    assert 2 * gm.turns < generated <= MOST_INPUTS
    outcome = server.state
    gm.page.close()

    server.play(f"{SET_UP}dice clear\ndice real all")
    gm = Gm(open_screen(server))
    real = gm.fight()
    assert server.state == outcome
    assert generated + gm.rolls <= real <= MOST_WITH_REAL_DICE
