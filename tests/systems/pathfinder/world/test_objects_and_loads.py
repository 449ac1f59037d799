import pytest

from roundkeeper.systems.pathfinder.stats.carrying import load_limits


@pytest.fixture
def door(game):
    return game.add("ogre", "ogre").play("object door is strong wooden door")  # hardness 5, 20 hp, DC 23


def test_hardness_comes_off_a_blow(door):
    assert door.play("dice d8 1 1\nogre smash door carefully").result["hp"] == 16


def test_energy_is_halved_before_hardness(door):
    assert door.play("object door takes 21 fire").result["hp"] == 15


@pytest.mark.parametrize(("damage", "success"), [(0, False), (15, True)])
def test_a_half_broken_door_is_two_easier_to_burst(door, damage, success):
    door.play(f"object door takes {damage}\ndice d20 12\nogre burst door")  # Strength +5, Large +4
    assert door.result["success"] is success


def test_an_object_has_hit_points_for_each_inch(game):
    assert game.play("object slab of stone inches 2\nobject slab takes 10").result["hp"] == 28


@pytest.mark.parametrize(
    ("strength", "limits"), [(5, (16, 33, 50)), (10, (33, 66, 100)), (18, (100, 200, 300)), (29, (466, 933, 1400))]
)
def test_loads_follow_the_table(strength, limits):
    assert load_limits(strength) == limits


def test_a_medium_load_slows_its_bearer(game):
    game.add("hulk", "dummy").play("carry hulk 34")
    assert (game.result["load"], game["hulk"]["speed"]) == ("medium", 20)


def test_a_load_follows_todays_strength(game):
    game.add("hulk", "dummy").play("carry hulk 34")
    assert game.play("apply bull's strength to hulk cl 3")["hulk"]["speed"] == 30
    assert game.play("ability-damage hulk str 9 drain")["hulk"]["speed"] == 20
    assert game.play("carry hulk 90")["hulk"]["speed"] == 0
    assert game.play("carry hulk 0")["hulk"]["speed"] == 30
