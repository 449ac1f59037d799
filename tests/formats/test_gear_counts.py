import pytest

from roundkeeper.systems.pathfinder.formats.statblock.gear import belonging


@pytest.mark.parametrize(
    ("printed", "name", "count"),
    [
        ("two +1 scimitars", "+1 scimitar", 2),
        ("Three potions of haste", "potion of haste", 3),
        ("a dozen arrows", "arrow", 12),
        ("two dozen bolts", "bolt", 24),
        ("a pair of masterwork kukris", "masterwork kukri", 2),
        ("pair of boots", "pair of boots", 1),
        ("two-bladed sword", "two-bladed sword", 1),
        ("ten foot pole", "ten foot pole", 1),
        ("nine lives stealer", "nine lives stealer", 1),
    ],
)
def test_a_count_may_be_a_word(printed, name, count):
    found = belonging(printed)
    assert (found.name, found.count) == (name, count)


def test_one_of_two_weapons_is_left_after_a_disarm(game):
    block = """
        Dervish CR 1
        N Medium humanoid (human)
        Init +0
        AC 10, touch 10, flat-footed 10
        hp 9 (2d8)
        Fort +0, Ref +0, Will +0
        Speed 30 ft.
        Melee +1 scimitar +2 (1d6+1/18–20)
        Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10
        Base Atk +1; CMB +1; CMD 11
        Gear two +1 scimitars
    """
    game.add("a", "guard", "side party").add("b", block)
    game.play("dice d20 1 1 1\na disarm b total 12\nb attack a\na disarm b total 12")
    assert "on the ground" in game.refusal("b attack a with scimitar")
    game.play("b pick-up scimitar\nb attack a with scimitar")
