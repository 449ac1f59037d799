"""A figure that counts only sometimes goes to the statistic that it is printed beside."""

import pytest

from roundkeeper.systems.pathfinder.formats.creature_entries import ENTRIES
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.stats.defenses import armor_class, saving_bonus
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from tests.systems.pathfinder.combat.drill_yard import BLOCK, FIGHTER


def block(saves="Fort +3, Ref +3, Will +1", **changes):
    return BLOCK.format(**FIGHTER | changes, name="Orc").replace("Fort +3, Ref +3, Will +1", saves)


def read(text):
    (profile,) = read_blocks(text).profiles
    assert not profile.problems
    return profile


@pytest.mark.parametrize(
    ("line", "against_poison"),
    [
        ("Fort +3, Ref +1, Will +2 (+6 vs. poison)", [3, 1, 6]),
        ("Fort +3 (+7 vs. poison), Ref +1, Will +2", [7, 1, 2]),
        ("Fort +3 (+7 vs. poison), Ref +1 (+5 vs. poison), Will +2 (+6 vs. poison)", [7, 5, 6]),
        ("Fort +3, Ref +1, Will +2; +2 vs. poison", [5, 3, 4]),
        ("Fort +3, Ref +1, Will +2 (+3 vs. fear); +2 vs. poison", [5, 3, 4]),
        ("Fort +3; +4 vs. poison, Ref +1, Will +2", [7, 1, 2]),
        ("Fort +9 (+2 vs. poison), Ref +1, Will +2", [11, 1, 2]),
        ("Fort +9 (+7 vs. poison), Ref +1, Will +2", [7, 1, 2]),
        ("Fort +5 (-2 vs. poison), Ref +1, Will +2", [3, 1, 2]),
        ("Fort -3 (-1 vs. poison), Ref +1, Will +2", [-1, 1, 2]),
        ("Fort +1 (+4 racial bonus vs. poison), Ref +1, Will +2", [5, 1, 2]),
    ],
)
def test_a_save_keeps_its_own_figure_when_read_and_when_written_and_read_again(line, against_poison):
    profile, entry = read(block(line)), ENTRIES["save_situational"]
    for each in (profile, read(write_statblock(profile))):
        sheet, tags = printed_sheet(each), frozenset({"against:poison"})
        assert [saving_bonus(sheet, save, tags).value for save in ("fort", "ref", "will")] == against_poison
    assert all(entry.read(entry.write(note)) == (note,) for note in profile.save_situational)


def test_a_total_beside_touch_ac_is_of_touch_ac():
    profile = read(block(ac="18, touch 12 (16 vs. giants), flat-footed 16 (+6 armor, +2 Dex)"))
    for sheet in map(printed_sheet, (profile, read(write_statblock(profile)))):
        assert armor_class(sheet, frozenset({"against:giant", "touch"})).value == 16
        assert armor_class(sheet, frozenset({"against:giant"})).value == 18


@pytest.mark.parametrize(
    ("statistic", "printed", "total"),
    [
        ("cmd", "18 (22 vs. trip)", 22),
        ("cmd", "18 (+22 vs. trip)", 22),
        ("cmd", "18 (+4 vs. trip)", 22),
        ("cmd", "18 (16 vs. trip)", 16),
        ("cmb", "+6 (+10 trip)", 10),
        ("cmb", "+6 (+2 trip)", 8),
        ("cmb", "+15 (+9 trip)", 9),
    ],
)
def test_a_maneuvers_bonus_is_not_taken_for_its_total(game, statistic, printed, total):
    game.add("orc", block(**{statistic: printed}))
    assert game.stat("orc", f"{statistic} trip") == total
