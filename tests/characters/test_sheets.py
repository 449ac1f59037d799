"""A character on paper: `roundkeeper sheet`, `roundkeeper npc`, the PDF and the stat block."""

import json
import sys
from pathlib import Path

import pytest
from msgspec import structs
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Details
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.paper import paper
from roundkeeper.systems.pathfinder.builder.characters.random_npc import random_build
from roundkeeper.systems.pathfinder.content.loading import DATA
from roundkeeper.systems.pathfinder.formats.character_file import read_character
from roundkeeper.systems.pathfinder.formats.sheet_pdf import sheet_pdf
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock

FIGHTER = DATA / "ready_made" / "fighter.toml"
BLOCKS = sorted((Path(__file__).parents[1] / "creatures").glob("*.txt"))


def roundkeeper(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def sections(class_name):
    character = read_character(DATA / "ready_made" / f"{class_name}.toml")
    return {section.title: section for section in paper(character).sections}


def test_a_sheet_shows_totals_with_their_parts():
    sheet = sections("fighter")
    assert [each.value for each in sheet["Defense"].figures] == ["18", "11", "17", "15", "+4", "+1", "+1"]
    assert [(each.title, each.text) for each in sheet["Defense"].paragraphs[:2]] == [
        ("AC", "+5 armor, +1 Dex, +2 shield"),
        ("Fortitude", "+2 base, +2 Con"),
    ]
    assert sheet["Offense"].table.rows[0] == ("Longsword", "+5", "1d8+3", "19–20/×2", "S", "melee")
    assert {("Climb •", "+1", "Str", "1"), ("Stealth", "-5", "Dex", "")} <= set(sheet["Skills"].table.rows)


def test_rage_has_a_box_for_each_round():
    assert {each.title: each.boxes for each in sections("barbarian")["Uses"].paragraphs}["Rage"] == 4 + 2


def test_a_sorcerer_ticks_slots_and_a_wizard_ticks_spells():
    known, prepared = sections("sorcerer")["Level 1"], sections("wizard")["Level 1"]
    assert (known.boxes, known.note) == (4, "4 a day, DC 15")
    assert [(each.title, each.note, each.boxes) for each in prepared.paragraphs[:3]] == [
        ("Mage armor", "touch, 1 hour", 1),
        ("Magic missile", "110 ft.", 1),
        ("Sleep", "cast: 1 round, 110 ft., 1 minute, Will DC 15 negates", 1),
    ]


def test_the_text_sheet_goes_to_standard_output_and_faults_to_standard_error(tmp_path):
    file = tmp_path / "mira.toml"
    file.write_text('name = "Mira"\nrace = "dwarf"\nlevels = [{ class = "fighter", picks = { feat = "cleave" } }]')
    run = roundkeeper("sheet", file)
    assert run.exit_code == 0
    assert run.stdout.startswith("Mira\nDwarf fighter 1")
    assert 'Level 1: Cleave needs Str 13, Power Attack. (To waive it: "level 1: cleave")' in run.stderr


def test_the_json_is_that_of_the_imported_stat_block(tmp_path):
    (tmp_path / "block.txt").write_text(roundkeeper("sheet", FIGHTER, "--statblock").stdout, encoding="utf-8")
    (imported,) = json.loads(roundkeeper("import", tmp_path / "block.txt", "--json").stdout)
    built = json.loads(roundkeeper("sheet", FIGHTER, "--json").stdout)
    assert (built["hp"], built["ac"]["normal"]) == (13, 18)
    assert built | {"notes": [], "gear": []} == imported | {"gear": []}


def test_an_npc_is_saved_as_a_character_but_never_over_another(tmp_path):
    file = tmp_path / "npc.toml"
    made = roundkeeper("npc", "rogue", 3, "--seed", 1, "--out", file)
    assert made.stdout == roundkeeper("sheet", file, "--statblock").stdout
    again = roundkeeper("npc", "bard", 1, "--out", file)
    assert (again.exit_code, again.stdout) == (1, "")
    assert "exists already" in again.stderr


def test_a_pdf_is_written(tmp_path):
    pytest.importorskip("typst")
    assert roundkeeper("sheet", FIGHTER, "--pdf", tmp_path / "maren.pdf").exit_code == 0
    assert (tmp_path / "maren.pdf").read_bytes().startswith(b"%PDF-")


def test_a_pdf_never_replaces_the_character(tmp_path):
    file = tmp_path / "maren.toml"
    file.write_bytes(FIGHTER.read_bytes())
    assert roundkeeper("sheet", file, "--pdf", file).exit_code == 1
    assert file.read_bytes() == FIGHTER.read_bytes()


def test_a_pdf_without_the_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    run = roundkeeper("sheet", FIGHTER, "--pdf", tmp_path / "maren.pdf")
    assert (run.exit_code, run.stderr) == (1, 'A PDF needs the pdf extra: pip install "roundkeeper[pdf]"\n')


def test_a_blank_character_with_markup_in_its_name_is_typeset_as_text():
    pytest.importorskip("typst")
    build = Build(name='#panic("x") $ ] *', details=Details(personality="\\ \ud800 @nobody"))
    assert sheet_pdf(Character(build)).startswith(b"%PDF-")


def test_a_druid_of_level_20_is_typeset():
    pytest.importorskip("typst")
    assert sheet_pdf(Character(random_build("druid", 20, seed=1))).startswith(b"%PDF-")


@pytest.mark.parametrize("file", BLOCKS, ids=lambda file: file.stem)
def test_an_imported_creature_is_written_and_read_back_the_same(file):
    def comparable(profile):
        return structs.replace(profile, text="", notes=(), traits=tuple(sorted(profile.traits, key=repr)))

    for profile in read_blocks(file.read_text(encoding="utf-8")).profiles:
        (again,) = read_blocks(write_statblock(profile)).profiles
        assert comparable(again) == comparable(profile)
