"""Two tables that differ only in a secret give a seat the same bytes, for as long as the secret has had no open effect.

The same random commands and taps go to both. Whether a step had an open effect is judged from the GM's side, and such
a step is taken back.
"""

import random
import re
from pathlib import Path
from typing import NamedTuple

import msgspec
import pytest

from roundkeeper import Campaign, dice
from roundkeeper.campaign.seats import Seat
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Begun
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.web.desk import Desk
from roundkeeper.web.games import PAGES
from roundkeeper.web.seats.requests import PageRequest
from roundkeeper.web.seats.service import SeatService
from tests.campaign.random_commands import random_command

STEPS = 70
HIDDEN = "lurker"
FOR_THE_GM = "(for the GM alone)"
CREATURES = Path(__file__).parent.parent / "creatures"
BLOCKS = "\n\n".join(
    (CREATURES / f"{name}.txt").read_text("utf-8") for name in ("guard", "shrine_priest", "tower_mage")
)
BLOCKS += """

Doppelganger CR 3
N Medium monstrous humanoid
Init +1; Senses Perception +9
AC 16, touch 12, flat-footed 14 (+2 Dex, +4 natural)
hp 60 (8d10+16)
Fort +4, Ref +5, Will +6
Speed 30 ft.
Melee 2 claws +8 (1d2 plus disease and poison)
Str 18, Dex 14, Con 14, Int 13, Wis 14, Cha 13
Base Atk +4; CMB +8; CMD 20
SPECIAL ABILITIES
Disease (Ex) Filth Fever: Claw—injury; save Fort DC 16; onset 1d3 rounds; frequency 1/round;
effect 1d3 Dex damage; cure 2 saves.
Poison (Ex) Claw—injury; save Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Str; cure 1 save.
"""
PATHFINDER = """
    add "Toll Guard" as ann side party at 2,2 named Ann
    add "Tower Mage" as bo side party at 2,4 named Bo
    add "Shrine Priest" as cy side party at 1,3 named Cy
    add Doppelganger as spy count 2 at 3,3 named "Town Guard"
    define "Grave Rot" bonus "-1 luck attack" lasts "3 rounds" save will dc 12
"""
TABLES = {
    "pathfinder": PATHFINDER,
    "pathfinder without a map": re.sub(r" at \d,\d", "", PATHFINDER),
    "cypher": """
        system cypher
        add ann might 30 speed 30 intellect 30 effort 2
        add bo might 30 speed 30 intellect 30
        weapon ann axe might damage 2
        add spy level 3 health 60 damage 1 count 2 named "Town Guard"
    """,
    "roll-under": """
        system roll-under
        add ann mage level 9 int 16 hp 90
        add bo fighter level 9 str 16 hp 90
        add spy cleric level 9 wis 14 hp 90 armor 1 side foes count 2 named "Town Guard"
        skill "Grave Rot" class cleric cost reaction target enemy duration encounter roll -1 no-stack "Arcane Shield"
    """,
}
LURKERS = {
    "pathfinder": f"add Doppelganger as {HIDDEN} at 3,1 hidden",
    "pathfinder without a map": f"add Doppelganger as {HIDDEN} hidden",
    "cypher": f"add {HIDDEN} level 1 hidden",
    "roll-under": f"add {HIDDEN} mage level 9 int 14 side foes hidden",
}
# What random commands seldom come to.
SCENES = {
    "pathfinder": ["force spy1 full-attack ann", 'apply "Grave Rot" to ann dc 14', 'apply "bestow curse" to ann'],
    "cypher": [
        *('condition ann "Grave Rot" 2 rounds', "ann defend spy1 speed", 'clear ann "Grave Rot"'),
        *("announce ann defend spy1 speed to intellect", "announce party might difficulty 3", "intrude ann", "xp 2"),
    ],
    "roll-under": ['force spy1 use "Grave Rot" on ann', "force spy1 attack ann", "force spy2 cast bo"],
}
SECRET_DEEDS = {
    "pathfinder": ["force lurker move 3,0", "force lurker move 3,1", "force lurker move", "damage lurker 1"],
    "cypher": ["damage lurker 1", "condition lurker dazed 1 round", "check party might difficulty 3 secret"],
    "roll-under": ["force lurker check", "damage lurker 1", "check party secret"],
}
# In the second table, each of these words is replaced.
SECRETS = {
    "a hidden foe": {},
    "a true name": {"spy": "town-guard", "Doppelganger": "Town Guard"},
    "a foe's AC": {
        "AC 16, touch 12, flat-footed 14": "AC 17, touch 13, flat-footed 15",
        "level 3 health": "level 4 health",
        "wis 14 hp 90": "wis 15 hp 90",
    },
    "an affliction's name": {"Filth Fever": "Red Ache", "Grave Rot": "Bone Blight"},
}
NOT_DRAWN = re.compile(r"^(side|dice|house|add|encounter|clear-table|remove|reveal|update|skill|forget|define)\b")


class Step(NamedTuple):
    received: list[bytes]
    open_facts: list[object]


class MarkingDesk(Desk):
    """Few refusals happen to hold a secret, so each is given one."""

    def run(self, *words, **options):
        reply = super().run(*words, **options)
        marked = f"{reply.error} {FOR_THE_GM}"
        return reply if reply.ok else msgspec.structs.replace(reply, error=marked, plain_error=marked)


class Room:
    """Every die is real, so that a secret name seeds none, and each roll is a question that may leak."""

    def __init__(self, game, words):
        self.words, self.campaign = words, Campaign(seed=1)
        self.campaign.shelf.store(read_blocks(self.own(BLOCKS)).profiles)
        self.desk = MarkingDesk(self.campaign, "Test")
        self.service = SeatService(self.desk, PAGES)
        for line in [*self.own(TABLES[game]).strip().splitlines(), "dice real all"]:
            assert (reply := self.desk.run(line)).ok, reply.error
        self.seat = Seat("seat", "Players", "key", ("ann", "bo"))

    def own(self, text):
        for word, other in self.words.items():
            text = re.sub(rf"\b{word}(?![a-z])", other, text, flags=re.IGNORECASE)
        return text

    def role(self, who):
        return who.replace(self.own("spy"), "spy")

    @property
    def view(self):
        return self.service.view(self.seat)

    @property
    def turn(self):
        return self.role(self.campaign.view()["turn"] or "")

    def step(self, line, by_seat, seed):
        head, step = self.campaign.head, Step([], [])
        if by_seat:
            step.received.append(msgspec.json.encode(self.service.run(self.seat, line, None)[1:2]))
        else:
            self.desk.run(self.own(line))
        self.answer_all(step, seed)
        while self.turn == HIDDEN and self.desk.run("next").ok:
            self.answer_all(step, seed)
        step.received.append(msgspec.json.encode(self.view))
        assert not any(FOR_THE_GM.encode() in each for each in step.received), line
        step.open_facts.extend([self.campaign.head > head, self.verdicts(head), self.plain_to_see()])
        return step

    def answer_all(self, step, seed):
        while self.campaign.questions:
            question = self.campaign.questions[0]
            if HIDDEN in f"{question.key} {question.text}".lower():
                assert HIDDEN not in str(self.view).lower() and "omeone" not in str(self.view)
                step.open_facts.extend(["a choice"] * (question.who == HIDDEN and bool(question.options)))
                answer = "no" if "no" in map(str.lower, question.options) else self.choose(question, seed)
            else:
                step.received.append(msgspec.json.encode(self.view))
                options = len([each for each in question.options if each != HIDDEN])
                step.open_facts.append((self.role(question.who), question.dice, question.bonus, options, self.turn))
                answer = self.choose(question, f"{seed} {len(step.received)}")
            assert self.desk.run(f'answer {question.id} "{answer}"').ok or not self.campaign.waiting

    def choose(self, question, seed):
        chance = random.Random(seed)
        if question.options:
            return chance.choice([each for each in question.options if each not in (HIDDEN, "always", "never")])
        if not question.dice:
            return "total 12"
        pools = dice.parse(question.dice).pools
        return " ".join(str(chance.randint(1, sides)) for count, sides in pools for _ in range(count))

    def verdicts(self, since):
        entries = self.campaign.last_entries(self.campaign.head - since)
        events = [event for entry in entries for event in self.campaign.history.events_of(entry)]
        everyone = [who for who in self.campaign.state.sides() if who != HIDDEN]
        found = ((self.role(who), event.verdict_on(who)) for event in events for who in everyone)
        return [each for each in found if each[1] is not None]

    def plain_to_see(self):
        view, sides = self.campaign.view(), self.campaign.state.sides()
        of_foes = ("hp", "health", "at", "conditions")
        of_the_party = (*of_foes, "ac", "saves", "pools", "uses_left", "actions", "initiative", "brownie_points")
        creatures = {
            self.role(who): [creature.get(key) for key in (of_the_party if sides[who] == PARTY else of_foes)]
            for who, creature in view["creatures"].items()
            if who != HIDDEN
        }
        order = [self.role(who) for who in view["order"] if who != HIDDEN]
        return view["round"], self.turn, order, re.sub("(?i)bone blight", "grave rot", str(creatures))

    def back_to(self, head):
        while self.campaign.head > head:
            self.desk.run("undo")


def offers_in(part):
    """Whatever has a command, however a game lays its panel out."""
    if isinstance(part, dict):
        return [part] if isinstance(part.get("command"), str) else offers_in(list(part.values()))
    return [offer for each in part for offer in offers_in(each)] if isinstance(part, list | tuple) else []


def cypher_card(rooms, chance):
    """A Cypher phone spells a deed and asks for its cards, which must be the same at both tables."""
    foe = chance.choice(["town-guard1", "town-guard2"] * 3 + [HIDDEN, "spy1"])
    deeds = [f"attack {foe} with axe", f"defend {foe} speed", "initiative", "move 100", "treat bo might difficulty 2"]
    deed = chance.choice([*deeds, f"task might difficulty 3 against {foe}"]) + chance.choice(["", "", "", " helper bo"])
    one, two = (room.service.answer(room.seat, PageRequest("cards", ["ann", deed])) for room in rooms)
    assert one == two, deed
    return chance.choice(one.cards).command if one.cards else f"ann {deed}"


def tap(rooms, chance):
    """One of the phone's buttons, walked to its end with the same steps at both tables; or a guess at a secret."""
    view = msgspec.to_builtins(rooms[0].view)
    if view["game"] == "cypher" and chance.random() < 0.6:
        return cypher_card(rooms, chance)
    if not (offers := offers_in(chance.choice(view["own"]))):
        return "next"
    offer, picks = chance.choice(offers), []
    line, needs = offer["command"], offer.get("needs", "")
    if (guess := chance.choice([HIDDEN, "spy1", *[""] * 8])) and "{}" in line:
        return line.replace("{}", guess)

    def progress(trying=False):
        one, two = (room.service.progress(room.seat, Begun(line, needs, picks, trying=trying)) for room in rooms)
        assert one == two, (line, picks)
        return one

    while needs and (step := progress().step):
        if step.kind in ("square", "area"):
            picks.append([f"{chance.randint(0, 5)},{chance.randint(0, 5)}"])
            progress(trying=True)
        else:
            picks.append([chance.choice(step.choices).value if step.choices else "3"])
    line = (progress().command or "next") if needs else line
    return chance.choice([line] * 12 + ["next", 'ann use "Grave Rot" on town-guard1'])


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("game", TABLES)
def test_a_secret_without_an_open_effect_changes_no_byte_that_a_seat_receives(game, secret, seed=1):
    chance, rules = random.Random(f"{game} {secret} {seed}"), game.split()[0]
    rooms = plain, other = Room(game, {}), Room(game, SECRETS[secret])
    if secret == "a hidden foe":
        assert other.desk.run(LURKERS[game]).ok
    assert all(
        plain.campaign.language.parse(split(line)[line.startswith("force") :], plain.campaign.state, None)
        for line in SCENES[rules][:2]
    )
    compared = 0
    for number in range(STEPS):
        if secret == "a hidden foe" and number % 3 == 0:
            head, deed = other.campaign.head, chance.choice(SECRET_DEEDS[rules])
            facts, before = other.plain_to_see(), msgspec.json.encode(other.view)
            done = other.step(deed, False, number)
            if done.open_facts[-1] == facts and len(done.open_facts) == 3:
                assert done.received == [before], deed
            else:
                other.back_to(head)
        kind = chance.choice(["tap", "tap", "scene", "random", "random"])
        line = tap(rooms, chance) if kind == "tap" else chance.choice(SCENES[rules])
        if kind == "random" and NOT_DRAWN.match(line := random_command(plain.campaign, chance)):
            continue
        heads = [room.campaign.head for room in rooms]
        one, two = (room.step(line, kind == "tap", number) for room in rooms)
        if one.open_facts == two.open_facts:
            assert one.received == two.received, line
            compared += 1
        else:
            for room, head in zip(rooms, heads, strict=True):
                room.back_to(head)
    assert compared >= STEPS // 3


def received(game, script, face):
    room = Room(game, {})
    views = []
    for line in script:
        assert (reply := room.desk.run(line)).ok, reply.error
        while room.campaign.questions:
            views += [each.text for each in room.view.questions]
            assert room.desk.run(f"answer {room.campaign.questions[0].id} {face}").ok
    return views, room.view, room.campaign


@pytest.mark.parametrize("face", [2, 14, 19, 20])
@pytest.mark.parametrize("in_sight", ["note the guards stay", "remove spy"])
def test_a_hidden_opponent_counts_for_the_order_and_for_no_word_about_initiative(in_sight, face):
    script = [in_sight, "ann initiative effort 1", "bo initiative"]
    asked, view, _ = received("cypher", script, face)
    asked_too, view_too, campaign = received("cypher", ["add lurker level 9 hidden", *script], face)
    assert (asked, view.log, view.own) == (asked_too, view_too.log, view_too.own)
    assert [each.early for each in campaign.state.characters] == [False, False]


@pytest.mark.parametrize(
    ("game", "lurker", "deed"),
    [
        *(("cypher", f"add lurker level {level} hidden", "ann defend lurker speed") for level in (0, 3)),
        *(
            ("roll-under", LURKERS["roll-under"], deed)
            for deed in ("check lurker", "lurker oppose ann", "ann oppose lurker")
        ),
    ],
)
def test_a_check_by_or_against_a_hidden_creature_asks_and_tells_a_phone_nothing(game, lurker, deed):
    asked, view, _ = received(game, [lurker, deed], 12)
    assert (asked, view) == ([], received(game, [], 12)[1])


@pytest.mark.parametrize(
    "recipe", ["damage 1d4 touch", "damage 1d4 ray", 'damage 1d4 ongoing lasts "2 rounds"', "heal 1d4"]
)
def test_a_player_who_uses_an_effect_of_the_gm_is_not_told_its_name(recipe):
    room, step = Room("pathfinder", {}), Step([], [])
    for line in [f'define "Red Ache" {recipe}', "start alert", 'force ann use "Red Ache" spy1', *["next"] * 5]:
        assert (reply := room.desk.run(line)).ok, reply.error
        room.answer_all(step, 3)
        step.received.append(msgspec.json.encode(room.view))
    assert not any(b"red ache" in each.lower() for each in step.received)


@pytest.mark.parametrize("game", TABLES)
def test_a_seat_is_not_sent_the_refusal_that_the_gm_reads(game):
    room = Room(game, {})
    assert room.desk.run("damage ann 500").ok
    room.answer_all(Step([], []), 1)
    outcome = room.service.run(room.seat, "ann attack town-guard1" + " with axe" * (game == "cypher"), None)
    assert FOR_THE_GM in str(room.desk.tries)
    assert outcome.status == 422 and FOR_THE_GM not in f"{outcome} {room.view}"
