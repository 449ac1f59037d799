"""A bloodline's and a domain's standing numbers, and the summaries on a built character."""

import pytest

from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.formats.character_file import read_build
from roundkeeper.systems.pathfinder.stats.defenses import saving_bonus
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from roundkeeper.web.pathfinder.builder.offers import ready_made_text
from tests.abilities.test_plays import block_for

INFERNAL = "Sorcerer Spells Known (CL 9th) / 1st (6/day)—magic missile / Bloodline infernal"
TOUCH = "Bloodline Spell-Like Abilities (CL 9th) / 6/day—corrupting touch"


def sheet_with(*lines):
    return printed_sheet(block_for("a", [f"> a {line}" for line in lines]))


@pytest.mark.parametrize(
    ("lines", "fire", "fort"),
    [
        ((), 10, 9),
        (("Fort +5, Ref +5, Will +5; +4 vs. poison", "Resist fire 10"), 10, 9),
        ((TOUCH, "Defensive Abilities infernal resistances"), 10, 9),
        ((TOUCH,), 0, 5),  # it prints its powers, and may have traded this one away
    ],
)
def test_a_bloodline_gives_its_resistances_once(lines, fire, fort):
    sheet = sheet_with("Human sorcerer 9", INFERNAL, *lines)
    assert sheet.rating("resist:fire") == fire
    assert saving_bonus(sheet, "fort", frozenset({"against:poison"})).value == fort


@pytest.mark.parametrize(("level", "cold"), [(5, 0), (6, 10), (12, 20), (20, 20)])
def test_a_domain_gives_its_resistance_by_level_and_leaves_totals_alone(level, cold):
    sheet = sheet_with(f"Human cleric {level}", "Cleric Spells Prepared (CL 5th) / 1st—bless / Domains Travel, Water")
    assert (sheet.rating("resist:cold"), sheet.has("immune:cold"), sheet.sum("speed")) == (cold, level == 20, 0)


@pytest.mark.parametrize("name", ["cleric", "paladin", "druid"])
def test_a_built_characters_summaries_raise_no_cards(name):
    sheet = printed_sheet(Character(read_build(ready_made_text(name), name), bundled()).profile)
    deeds = [(each.key, deed) for each in sheet.holdings for deed in (*each.ability.triggers, each.ability.use) if deed]
    assert [key for key, deed in deeds if deed.cued] == []
