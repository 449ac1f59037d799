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
