from pathlib import Path

from roundkeeper.engine.bots import BotTable
from roundkeeper.engine.wording import lines_of
from roundkeeper.systems.pathfinder.analysis.bots.trying import attempt
from roundkeeper.systems.pathfinder.analysis.bots.turn import BOTS
from roundkeeper.systems.pathfinder.rules.attack import attacks
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN

GUARD = (Path(__file__).parent.parent / "creatures" / "guard.txt").read_text(encoding="utf-8")
ARCHER = GUARD.replace("Melee battleaxe +5 (1d8+2/×3)\nRanged javelin +5 (1d6+2)", "Ranged longbow +5/+0 (1d8/×3)")
DRAKE = GUARD.replace(
    "STATISTICS",
    "Special Attacks breath weapon (30-ft. cone, 6d6 fire, Reflex DC 15 half, usable every 1d4 rounds)\nSTATISTICS",
)


def first_turn(game):
    table = BotTable(game.start().campaign.state.fork(), "1", logged=True)
    BOTS.play_turn(table)
    return " ".join(line.text for line in lines_of(table.events, table.state)), table.state.creatures


def test_a_bot_charges_down_a_clear_lane(game):
    game.add("a", "guard", "side party at 0,0").add("b", "dummy", "side foes at 9,0")

    assert "charges 40 feet to 8,0" in first_turn(game)[0]


def test_a_bot_goes_round_a_wall(game):
    game.add("a", "ogre", "side party at 0,0").add("b", "dummy", "side foes at 5,0").play("wall 3,-9 to 3,1")

    log, creatures = first_turn(game)

    assert creatures["a"].at[1] == 2
    assert "attacks Straw Hulk" in log


def test_a_bot_opens_a_door(game):
    game.add("a", "guard", "side party at 2,0").add("b", "dummy", "side foes at 9,0")
    game.play("thin-wall 3,-30 3,30\ndoor 3,0 3,1")

    assert "opens a door" in first_turn(game)[0]


def test_a_bot_goes_round_a_blade_barrier(game):
    game.add("a", "ogre", "side party at 0,0").add("b", "dummy", "side foes at 6,0")
    game.play('force b cast "blade barrier" from 3,-9 to 3,2 cl 11')

    log, creatures = first_turn(game)

    assert creatures["a"].at[1] == 2
    assert "passes through" not in log


def test_a_bot_steps_to_flank(game):
    game.add("a", "guard", "side party at 1,1").add("b", "dummy", "side foes at 1,0")
    game.add("c", "guard", "side party at 0,0")

    assert first_turn(game)[1]["a"].at == (2, 0)


def test_an_archer_steps_out_of_reach_and_shoots_every_arrow(game):
    game.add("a", ARCHER, "side party at 0,0").add("b", "guard", "side foes at 1,0")

    log, _ = first_turn(game)

    assert "steps 5 feet to -1," in log
    assert log.count("with longbow") == 2
    assert "opportunity" not in log


def test_a_mage_burns_a_crowd_and_spares_its_friend(game):
    game.add("a", "tower_mage", "side party at 0,0").add("friend", "dummy", "side party at 9,0")
    game.add("b", "dummy", "side foes at 10,0").add("c", "dummy", "side foes at 11,0").play(
        "damage b 140\ndamage c 140"
    )

    log, creatures = first_turn(game)

    assert "quickened magic missile" in log
    assert "empowered fireball" in log
    assert creatures["friend"].wounds == 0
    assert creatures["b"].wounds > 140 < creatures["c"].wounds


def test_a_priest_heals_a_fallen_friend(game):
    game.add("a", "shrine_priest", "side party at 0,0").add("friend", "guard", "side party at 3,0")
    game.add("b", "dummy", "side foes at 20,0").play("damage friend 22")

    assert first_turn(game)[1]["friend"].hp > 0


def test_a_breath_is_used_without_a_map(game):
    game.add("a", DRAKE, "side party").add("b", "dummy", "side foes count 3")

    log, creatures = first_turn(game)

    assert "uses breath weapon" in log
    assert sum(each.wounds > 0 for each in creatures.values()) == 2


def test_a_refused_attempt_gives_the_action_back(game):
    game.add("a", "ogre", "side party at 0,0").add("b", "dummy", "side foes at 9,0").start()
    table = BotTable(game.campaign.state.fork(), "1")
    a, b = table.state.creatures.values()

    assert not attempt(table, attacks.attack, a, b, PLAIN)
    assert table.state == game.campaign.state
    assert table.state.creatures["a"] is a


def test_spells_that_cannot_be_weighed_are_listed_as_ignored(game):
    ignored = BOTS.ignored(game.add("a", "tower_mage").campaign.state)["Tower Mage"]

    assert {"dimension door", "invisibility", "wall of fire", "staff of fire"} <= set(ignored)
    assert not {"fireball", "haste", "sleep", "wand of magic missile", "potion of cure light wounds"} & set(ignored)
