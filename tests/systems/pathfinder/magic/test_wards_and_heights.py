"""Globes, antimagic, fire shield, light against darkness, and areas in the air."""

import pytest

from roundkeeper.systems.pathfinder.rules.space.sight import light_at
from tests.systems.pathfinder.sparring import block


@pytest.fixture
def scene(game):
    game.play("add a ac 10 hp 200 ref 0 will 0 level 12 side party at 0,0")
    game.play("add b ac 10 hp 200 ref 0 will 0 level 12 side foes at 8,0")
    return game


@pytest.mark.parametrize(
    ("spell", "aim", "height", "caught"),
    [
        ("fireball", "8,0", 15, True),
        ("fireball", "8,0", 25, False),
        ("fireball", "8,0 height 40", 25, True),
        ("fireball", "11,0 height 40", 20, False),
        ("flame strike", "8,0", 35, True),
        ("flame strike", "8,0", 40, False),
        ("flame strike", "8,0 height 20", 0, False),
        ("lightning bolt", "8,0", 20, False),
        ("lightning bolt", "8,0 height 20", 20, True),
        ("lightning bolt", "4,0 height 10", 20, True),
        ("lightning bolt", "8,0 height 20", 0, False),
        ("cone of cold", "8,0", 20, True),
        ("cone of cold", "8,0", 45, False),
        ("cone of cold", "2,0 height 40", 0, False),
    ],
)
def test_an_area_has_a_height(scene, spell, aim, height, caught):
    scene.play(f'place b 8,0 height {height}\na cast "{spell}" {aim} cl 9 dc 30')
    assert (scene["b"]["hp"] < 200) == caught


def test_a_cloud_leaves_those_above_it_alone(scene):
    scene.play('place b 8,0 height 20\na cast "stinking cloud" 8,0 cl 9 dc 40')
    assert "nauseated" not in scene["b"]["conditions"]


@pytest.mark.parametrize(("globe", "stops_ice"), [("lesser globe", False), ("globe", True)])
def test_a_globe_keeps_low_spells_out_until_it_is_left_or_dispelled(scene, globe, stops_ice):
    scene.play(f'a cast "{globe} of invulnerability" cl 9\nb cast "magic missile" a cl 9')
    assert scene["a"]["hp"] == 200
    scene.play('b cast "ice storm" 0,0 cl 9')
    assert (scene["a"]["hp"] == 200) == stops_ice
    scene.play('heal a 100\nplace a 0,5\ndice d4 1\nb cast "magic missile" a cl 1\nplace a 0,0')
    scene.play('dice d20 20\nb cast "dispel magic" a cl 9\ndice d4 1\nb cast "magic missile" a cl 1')
    assert scene["a"]["hp"] == 196


def test_antimagic_suppresses_spells_and_gear_while_it_is_near(scene):
    scene.add("c", block("+2 flaming longsword +10 (1d8+6)"), "side foes")
    scene.play(
        'place c 6,0\ngive c "ring of protection +2"\nforce b cast "shield of faith" b cl 1\nb cast haste c cl 9'
    )
    armored = scene["c"]["ac"]["normal"]
    scene.play('a cast "antimagic field" cl 12\nb cast fireball 0,0 cl 9 dc 30\nplace c 1,0')
    assert (scene["a"]["hp"], scene["c"]["ac"]["normal"]) == (200, armored - 3)
    scene.play("dice d20 10\ndice d8 1\nc attack a")
    assert scene["a"]["hp"] == 195
    assert "No magic works" in scene.refusal('a cast "mage armor" a cl 1')
    scene.play('a dismiss "antimagic field"')
    assert scene["c"]["ac"]["normal"] == armored


@pytest.mark.parametrize(("roll", "hp"), [(1, 195), (20, 200)])
def test_a_chill_shield_halves_fire_and_a_save_takes_the_rest(scene, roll, hp):
    scene.play(f'a cast "fire shield" choosing chill cl 9\ndice d20 {roll}\ndice d6 2 2 2 2 2')
    scene.play("b cast fireball 0,0 cl 5 dc 15")
    assert scene["a"]["hp"] == hp


@pytest.mark.parametrize(
    ("first", "second", "light"),
    [
        ("b cast darkness", "b cast light b", "dark"),
        ("b cast darkness", "b cast daylight b", "normal"),
        ('b cast "deeper darkness"', "b cast daylight b", "dim"),
        ("b cast daylight b", "b cast darkness", "normal"),
        ("b cast daylight b", 'b cast "deeper darkness" b', "dim"),
    ],
)
def test_light_and_darkness_go_by_level(scene, first, second, light):
    scene.play(f"light dim\n{first} cl 9\n{second} cl 9")
    fight = scene.campaign.state
    assert light_at(fight, fight.creatures["b"].box, None) == light
