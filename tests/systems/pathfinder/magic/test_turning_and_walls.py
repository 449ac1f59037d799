import pytest

MAGE = """
    Mage CR 9
    N Medium humanoid (human)
    Init +0
    AC 10, touch 10, flat-footed 10
    hp 100 (10d6+65)
    Fort +0, Ref +0, Will +0
    Speed 30 ft.
    Spell-Like Abilities (CL 10th)
    At will—spell turning, hold person, magic missile, fireball, wall of fire, dispel magic, rusting grasp
    Str 10, Dex 10, Con 16, Int 16, Wis 10, Cha 16
    Base Atk +5; CMB +5; CMD 15
"""


@pytest.fixture
def mages(game):
    game.add("a", MAGE).add("b", MAGE).play("side a party\nside b foes")
    return game


def test_turning_meets_a_targeted_spell_and_no_area(mages):
    mages.play('a cast "spell turning"\ndice d20 1\ndice d6 1 1 1 1 1 1 1 1 1 1\nb cast fireball a')
    assert (mages["a"]["hp"], mages["b"]["hp"]) == (90, 100)
    mages.play('dice d20 1\nb cast "hold person" a')
    assert ("paralyzed" in mages["a"]["conditions"], "paralyzed" in mages["b"]["conditions"]) == (False, True)


@pytest.mark.parametrize(("roll", "hp"), [(70, 100), (71, 94)])
def test_two_wards_resonate(mages, roll, hp):
    mages.play(f'a cast "spell turning"\nb cast "spell turning"\ndice d100 {roll}\ndice d4 1 1 1 1 1')
    mages.play('b cast "magic missile" a')
    assert mages["a"]["hp"] == hp


@pytest.mark.parametrize(("wall", "victim"), [("13,10", "14,11"), ("7,10", "5,9"), ("10,13", "9,14"), ("10,7", "11,5")])
def test_a_wall_of_fire_is_hot_on_its_far_side_until_it_is_dispelled(mages, wall, victim):
    mages.play(f'place a 10,10\nplace b {victim}\ndice d4 2 3\na cast "wall of fire" {wall}')
    assert (mages["a"]["hp"], mages["b"]["hp"]) == (100, 95)
    mages.play(f'dice d20 20\nforce b cast "dispel magic" {wall}')
    assert mages.campaign.state.zones == ()
