"""The odds of a d20 that is asked for, and roll-under's `odds`, against every face."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from roundkeeper.games.campaign import Campaign

PATHFINDER = "add a ac 15 hp 30 ref 3\nadd b ac 15 hp 30 ref -9\nadd wolf"
CYPHER = "system cypher\nadd a might 12 speed 12 intellect 9"
ROLL_UNDER = "system roll-under\nadd a fighter str 13 damage 1d3\nadd b foe attack 9 hp 2 damage 1d6 armor 1"


@pytest.fixture
def table():
    with Campaign(seed=1) as campaign:

        def play(script):
            for line in script.splitlines():
                reply = campaign.run(line, attended=True)
                assert reply.ok, reply.error
            return reply

        yield play


@pytest.mark.parametrize(
    ("script", "command"),
    [
        (PATHFINDER, "a save ref dc 15"),
        (PATHFINDER, "wolf check stealth dc 1"),
        (CYPHER, "a task speed difficulty 3"),
        (ROLL_UNDER, "a check hard"),
    ],
    ids=["save", "certain check", "cypher", "roll-under"],
)
def test_a_roll_that_is_asked_for_agrees_with_every_face(table, script, command):
    table(f"{script}\ndice real all")
    successes = 0
    for face in range(1, 21):
        successes += table(f"{command}\nanswer all {face}").result["success"]
        table("undo")

    assert list(table(f"{command}\nodds").result["chances"].values()) == [str(Fraction(successes, 20))]


def test_each_save_of_a_batch_has_its_own_chance_and_damage_has_none(table):
    asked = table(f"{PATHFINDER}\ndice real all\napply fireball to a b dc 15").questions

    assert len(asked) == 3
    assert table("odds").result["chances"] == {asked[0].id: "9/20", asked[1].id: "1/20"}


def test_initiative_has_no_odds(table):
    assert table(f"{PATHFINDER}\ndice real all\nstart\nodds").result["chances"] == {}


def test_a_roll_under_attack_agrees_with_every_face(table):
    table(ROLL_UNDER)
    counted = Counter()
    for face, damage in product(range(1, 21), range(1, 4)):
        reply = table(f"dice d20 {face}\ndice d3 {damage}\nforce a attack b easy")
        hit = reply.result["success"]
        counted.update(chance=hit, damage=hit * (damage - 1), drop="B is out of the fight." in str(reply.lines))
        table("undo\nundo\nundo")

    told = table("odds a attack b easy").result
    assert {name: Fraction(told[name]) * 60 for name in counted} == {"chance": 51, "damage": 51, "drop": 17} == counted


def test_an_opposed_roll_under_check_counts_both_dice(table):
    # It succeeds on 1 to 13. Then 2 to 5 fail to beat one face, and 6 to 13 from two to nine.
    losing = 4 + sum(range(2, 10))

    assert Fraction(table(f"{ROLL_UNDER}\nodds a oppose b").result["chance"]) == Fraction(13 * 20 - losing, 400)
