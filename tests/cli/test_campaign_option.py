"""`--campaign` takes a name in the data folder, or a file."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.campaign import collection
from roundkeeper.cli.main import app
from roundkeeper.games.campaign import Campaign

GUARD = Path(__file__).parents[1] / "creatures" / "guard.txt"


def terminal(*words, typed=""):
    return CliRunner().invoke(app, list(map(str, words)), input=typed)


def standing(path):
    with Campaign(path) as campaign:
        return list(campaign.state.creatures)


@pytest.fixture(autouse=True)
def marsh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Campaign(path := collection.create("Marsh")) as campaign:
        assert campaign.run("add mira ac 16 hp 12 attack 5 damage 1d8").ok
    return path


def test_every_subcommand_opens_a_campaign_by_its_name(marsh, tmp_path):
    for words in (["play"], ["import", GUARD], ["creatures"], ["seats", "deal"], ["forecast", "--sample", 1]):
        run = terminal(*words, "--campaign", "marsh", typed="add goblin")
        assert (run.exit_code, run.stderr) == (0, ""), words
    assert (standing(marsh), list(tmp_path.iterdir())) == (["mira", "goblin"], [])


@pytest.mark.parametrize("file", ["marsh.roundkeeper", "./marsh", "games/marsh", "game.db"])
def test_a_word_with_a_dot_or_a_slash_is_a_file(marsh, file):
    terminal("play", "--campaign", file, typed="add goblin")
    assert (standing(file), standing(marsh)) == (["goblin"], ["mira"])


def test_a_new_name_begins_a_campaign_in_the_data_folder(tmp_path):
    terminal("play", "--campaign", "ford", typed="add goblin")
    assert (collection.campaign_names(), list(tmp_path.iterdir())) == (["ford", "Marsh"], [])


def test_a_campaign_file_of_that_very_name_comes_first_and_any_other_file_does_not(marsh):
    Path("marsh").write_text("notes")
    assert terminal("play", "--campaign", "marsh", typed="add orc").stderr == ""
    Campaign("stray").close()
    Path("stray").replace("marsh")
    assert str(marsh) in terminal("play", "--campaign", "marsh", typed="add goblin").stderr
    assert (standing("marsh"), standing(marsh)) == (["goblin"], ["mira", "orc"])


def test_a_subcommand_that_only_looks_makes_no_campaign():
    assert 'No campaign is called "marhs".' in terminal("seats", "list", "--campaign", "marhs").stderr
    assert collection.campaign_names() == ["Marsh"]
