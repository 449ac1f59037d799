import pytest

from roundkeeper.systems.pathfinder.content.conditions import conditions
from tests.systems.pathfinder.sparring import block, duel, swing

STATS = ("ac", "attack", "damage", "ref", "cmd", "speed", "init")


def test_there_are_34_conditions():
    assert len(conditions()) == 34


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("blinded", {"ac": -4, "cmd": -4}),
        ("cowering", {"ac": -4, "cmd": -4}),
        ("dazed", {}),
        ("dazzled", {"attack": -1}),
        ("deafened", {"init": -4}),
        ("disabled", {"speed": -15}),
        ("entangled", {"ac": -2, "attack": -2, "ref": -2, "cmd": -2, "speed": -15, "init": -2}),
        ("exhausted", {"ac": -3, "attack": -3, "damage": -3, "ref": -3, "cmd": -6, "speed": -15, "init": -3}),
        ("fatigued", {"ac": -1, "attack": -1, "damage": -1, "ref": -1, "cmd": -2, "init": -1}),
        ("flat-footed", {"ac": -2, "cmd": -2}),
        ("frightened", {"attack": -2, "ref": -2, "init": -2}),
        ("grappled", {"ac": -2, "attack": -2, "ref": -2, "cmd": -2, "init": -2}),
        ("helpless", {"ac": -7, "ref": -7, "cmd": -7, "init": -7}),
        ("paralyzed", {"ac": -7, "attack": -7, "damage": -7, "ref": -7, "cmd": -14, "init": -7}),
        ("pinned", {"ac": -6, "cmd": -6}),
        ("prone", {"attack": -4}),
        ("shaken", {"attack": -2, "ref": -2, "init": -2}),
        ("sickened", {"attack": -2, "damage": -2, "ref": -2, "init": -2}),
        ("stunned", {"ac": -4, "cmd": -4}),
    ],
)
def test_a_condition_reaches_all_that_depends_on_it(game, name, changes):
    game.add("a", "guard")
    before = {stat: game.stat("a", stat) for stat in STATS}
    game.play(f"condition a {name}")
    assert {stat: change for stat in STATS if (change := game.stat("a", stat) - before[stat])} == changes


@pytest.mark.parametrize(
    "name",
    [
        *("cowering", "dazed", "dead", "dying", "fascinated", "helpless", "nauseated", "panicked", "paralyzed"),
        *("petrified", "pinned", "stable", "stunned", "unconscious"),
    ],
)
def test_a_condition_that_bars_attacks_is_named_in_the_refusal(game, name):
    assert name in duel(game, "guard").play(f"condition a {name}").refusal("a attack b")


@pytest.mark.parametrize("name", ["stunned", "panicked"])
def test_the_stunned_and_the_panicked_drop_their_weapon_but_not_their_shield(game, name):
    assert game.add("a", "guard").play(f"condition a {name}")["a"]["holding"] == ["heavy steel shield"]


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [("shaken", "shaken", "frightened"), ("frightened", "shaken", "panicked"), ("fatigued", "fatigued", "exhausted")],
)
def test_fear_and_fatigue_worsen(game, first, second, result):
    assert game.add("a", "dummy").play(f"condition a {first}\ncondition a {second}")["a"]["conditions"] == [result]
    assert game.play(f"clear a {result}")["a"]["conditions"] == []


@pytest.mark.parametrize(("weapon", "ac"), [("battleaxe", 1), ("javelin", 5)])
def test_the_helpless_are_9_easier_in_melee_and_5_at_range(game, weapon, ac):
    swing(duel(game, "guard"), f"condition b helpless\na attack b with {weapon}")
    assert f"against AC {ac}," in game.transcript[1]


def test_the_invisible_strike_at_2_more_against_no_dexterity(game):
    swing(duel(game, "guard", "guard"), "condition a invisible\na attack b")
    assert "10 + 7 = 17 against AC 16" in game.transcript[1]


def test_the_confused_may_hurt_themselves(game):
    assert duel(game, "dummy", "guard").play("condition b confused\ndice d100 51\ndice d8 3\nnext")["b"]["hp"] == 15


def test_an_attack_ends_fascination(game):
    swing(duel(game, "guard"), "condition b fascinated\na attack b")
    assert game["b"]["conditions"] == []


def test_the_undead_cannot_be_shaken(game):
    assert "immune" in game.add("a", block(kind="Medium undead")).refusal("condition a shaken")
