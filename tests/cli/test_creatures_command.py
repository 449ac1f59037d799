import json
from pathlib import Path

from typer.testing import CliRunner

from roundkeeper.cli.main import app

OGRE = str(Path(__file__).parent.parent / "creatures" / "ogre.txt")


def run(*arguments):
    return CliRunner().invoke(app, list(arguments))


def test_a_creature_is_exported_corrected_and_imported_over_itself(tmp_path):
    run("import", OGRE, "--library")
    exported = run("creatures", "mill", "ogre", "--export", "toml").stdout
    (tmp_path / "ogre.toml").write_text(exported.replace("hp = 40", "hp = 45"), encoding="utf-8")
    assert run("import", str(tmp_path / "ogre.toml"), "--library", "--replace").exit_code == 0
    assert [card["source"] for card in json.loads(run("creatures", "mill", "--json").stdout)] == ["library"]
    assert "hp 45" in run("creatures", "mill ogre", "--export", "statblock").stdout


def test_exporting_a_creature_that_is_not_there_names_a_near_one():
    refused = run("creatures", "gobblin", "--export", "toml")
    assert refused.exit_code == 1
    assert "goblin" in refused.stderr
