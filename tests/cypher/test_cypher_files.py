import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app

MANUAL = (Path(__file__).parents[2] / "docs" / "cypher.md").read_text(encoding="utf-8")
(ILSE,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "ilse.toml").write_text(text, encoding="utf-8")
        return f'"{tmp_path / "ilse.toml"}"'

    return write


@pytest.mark.parametrize("example", re.findall(r"```rk\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_run(game, example):
    assert game.play(example).state["creatures"]


def test_a_file_gives_choices_and_the_rest_is_worked_out(table, written):
    sheet = table.play(f"add {written(ILSE)}")["ilse"]
    assert (sheet["name"], sheet["max_pools"]["might"], sheet["effort"]) == ("Ilse Marrow", 17, 2)
    assert sheet["skills"] == {"might defense": "trained", "survival": "specialized", "boating": "trained"}
    assert sheet["assets"] == {"sounding line": ("boating",), "shield": ("speed defense",), "rope": ("climbing",)}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('system = "cypher"', "", 'needs the line system = "cypher"'),
        ("version = 1", "version = 2", "from a newer Roundkeeper"),
        ("armor = 2", "armor = ", "is not TOML"),
        ("armor = 2", "armour = 2", '"armour" is no key here. Did you mean "armor"?'),
        ("speed = 11, ", "", "pools.speed must be at least 1"),
        ('"weathered"', '"wethered"', 'no descriptor is called "wethered". Did you mean "weathered"?'),
        ("damage = 6", 'damage = "six"', '"boat hook": weapons, damage: expected a whole number, got text in quotes'),
        ('heals = "1d6"', 'heals = "1d"', '"second wind": '),
        ("{ effort = true }", "{ pools = { speed = 4 } }", "advance 2: Ilse Marrow has already bought"),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_place(table, written, right, wrong, message):
    error = table.refusal(f"add {written(ILSE.replace(right, wrong))}")
    assert "ilse.toml" in error
    assert message in error


def test_a_table_loads_its_own_traits(table, written):
    file = written('system = "cypher"\n[traits.Owlish]\nkind = "race"\nskills = { Listening = "trained" }')
    assert table.play(f"traits from {file}\ngrant a owlish")["a"]["skills"] == {"listening": "trained"}


def test_a_table_defines_a_trait_by_commands(table):
    table.play("trait role scout\nskill scout tracking trained\nasset scout spyglass\ngrant a scout")
    assert table.play("a task intellect difficulty 5 skill tracking using spyglass").result["difficulty"] == 3


def test_a_file_is_printed_as_a_sheet_or_as_json(written):
    file = written(ILSE).strip('"')
    assert "Effort 2; Armor 2, +1 against cold, +1 against fire" in CliRunner().invoke(app, ["sheet", file]).stdout
    assert json.loads(CliRunner().invoke(app, ["sheet", file, "--json"]).stdout)["armor"] == 2


def test_a_faulty_file_has_no_sheet(written):
    run = CliRunner().invoke(app, ["sheet", written(ILSE.replace("armor = 2", "armour = 2")).strip('"')])
    assert run.exit_code == 1
    assert "armour" in run.stderr
