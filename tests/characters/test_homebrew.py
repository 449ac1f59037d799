"""The user's own races, classes, feats and items."""

import re
from pathlib import Path

import msgspec
import pytest

from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.random_npc import random_build
from roundkeeper.systems.pathfinder.content import build_options
from roundkeeper.systems.pathfinder.content.catalog import bundled, with_homebrew
from roundkeeper.systems.pathfinder.formats.character_file import read_character

PAGE = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.S)[1]
WARDEN = """
race = "fenfolk"
homebrew = ["marsh.toml"]
gear = [{ name = "heron cloak" }]
levels = [
  { class = "warden", ranks = { swim = 1 }, picks = { ward = "fire", feat = "bog runner" } },
  { class = "warden" },
]
"""
CLASS = '[class.x]\ndie = 8\nbab = "half"\nranks = 2\n'
CASTING = CLASS + 'casting = { kind = "prepared", tradition = "arcane", ability = "int", per_day = %s }'


def test_the_documented_example_makes_a_character(tmp_path):
    (tmp_path / "marsh.toml").write_text(EXAMPLE, encoding="utf-8")
    (tmp_path / "reed.toml").write_text(WARDEN)
    reed = read_character(tmp_path / "reed.toml")
    profile = reed.profile
    assert reed.progress.catalog.faults == []
    assert reed.is_legal
    assert (profile.ac, profile.init, profile.fort, profile.ref, profile.will) == (11, 2, 4, 1, 4)
    assert (profile.resist, profile.other_speeds) == ((("fire", 7),), (("swim", 20),))


def test_a_homebrew_class_can_be_made_at_random():
    catalog = with_homebrew([("marsh.toml", EXAMPLE)])
    warden = Character(random_build("warden", 5, race="fenfolk", seed=1, catalog=catalog), catalog)
    assert warden.faults == []
    assert dict(warden.profile.resist) == {"cold": 10, "fire": 10}


def test_every_key_is_documented():
    kinds = [
        each for each in vars(build_options).values() if isinstance(each, type) and issubclass(each, msgspec.Struct)
    ]
    keys = {key for kind in kinds if kind.__module__ == build_options.__name__ for key in kind.__struct_fields__}
    assert {key for key in keys if f"`{key}`" not in PAGE} == set()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[race.x]\nboons = [{ name = "y", modifers = [] }]', 'race "x": boons 1: "modifers" is no key here. Did you'),
        ('[race.x]\nsize = "big"', 'race "x": size: "big" is not one of'),
        ('[race.x]\nspeed = "30 ft."', 'race "x": speed: expected a whole number, got text in quotes.'),
        ("[race.x]\nscores = { strength = 2 }", '"strength" is not one of cha, con, dex, int, str, wis.'),
        ("[class.x]\ndie = 8", 'class "x": the key "bab" is missing.'),
        (CLASS + 'gold = "lots"', 'class "x": "lots" is not dice'),
        (CLASS + 'class_skills = ["steath"]', 'class "x": "steath" is no skill. Did you mean "stealth"?'),
        (CASTING % "[[1]]", 'class "x": a table of spells needs a row for each of 20 levels'),
        (CASTING % ([[1]] * 20), 'class "x": `spell_list` must be one of'),
        ('[feat.x]\nneeds = { feats = ["doge"] }', 'feat "x": "doge" is no feat. Did you mean "dodge"?'),
        ('[feat.x]\nboons = [{ name = "y", amount = "6 / (cl - 1)" }]', 'feat "x": a formula divides by zero'),
        ('[item.x]\nboons = [{ name = "y", modifiers = [{ to = "str", value = "hd" }] }]', 'item "x": a formula can'),
        ('[item.x]\nboons = [{ name = "y", modifiers = [{ to = "luck", value = 1 }] }]', '"luck" is not a statistic'),
        ("[potion.x]", '"potion" is not one of ability, spell'),
        ("[feat.x]\nsummary = “Hm.”", "(at line 2, column 11). Quotes must be straight"),
        ("version = 2", "is from a newer Roundkeeper"),
        (CLASS + 'proficiencies = ["Martial"]', 'class "x": "Martial" is no proficiency.'),
        ("[feat.x]\nneeds = { ranks = { swimm = 1 } }", 'feat "x": "swimm" is no skill.'),
    ],
)
def test_a_mistake_names_the_file_the_entry_and_the_cause(text, message):
    (fault,) = with_homebrew([("mine.toml", text)]).faults
    assert fault.startswith("mine.toml")
    assert message in fault


def test_a_bad_entry_stops_no_other_and_leaves_its_namesake():
    catalog = with_homebrew([("mine.toml", '[feat.dodge]\nneeds = { feats = ["nothing"] }\n[feat.grit]')])
    assert catalog.feats["dodge"] == bundled().feats["dodge"]
    assert "grit" in catalog.feats
    assert "grit" not in bundled().feats


def test_two_files_may_get_the_same_entry_wrong():
    text = '[feat.grit]\nneeds = { feats = ["nothing"] }'
    catalog = with_homebrew([("a.toml", text), ("b.toml", text)])
    assert sorted(fault[:6] for fault in catalog.faults) == ["a.toml", "b.toml"]
    assert "grit" not in catalog.feats
