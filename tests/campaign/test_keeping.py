"""Campaigns by name, and their logs."""

import pytest
from typer.testing import CliRunner

from roundkeeper.campaign import collection
from roundkeeper.campaign.backups import backups_of
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.cli.main import app
from roundkeeper.games.campaign import Campaign


def play(path, *commands):
    with Campaign(path) as campaign:
        assert all(campaign.run(command).ok for command in commands)
        return campaign.view()


def terminal(*words):
    return CliRunner().invoke(app, ["campaign", *map(str, words)])


@pytest.fixture
def path():
    path = collection.create("Crypt")
    play(path, "add mira ac 16 hp 12")
    return path


def test_the_markdown_log_keeps_markup_as_text(game):
    log = game.play("note <b>*loud*</b> [a](b)\npass 1 hour").campaign.log_as_markdown()
    assert log == "# Campaign\n\n- Note: \\<b\\>\\*loud\\*\\</b\\> \\[a\\](b)\n\n## 1 hour passes.\n"


@pytest.mark.parametrize("name", ["", "../up", "a/b", "nul", "x" * 61, "CRYPT"])
def test_a_name_must_be_new_and_fit_a_file(path, name):
    with pytest.raises(CampaignError):
        collection.create(name)


def test_a_campaign_that_is_open_elsewhere_keeps_its_name(path):
    with Campaign(path) as mine, Campaign(path):
        with pytest.raises(CampaignError, match="open in another program"):
            mine.rename("Tomb")
        assert mine.run("damage mira 1").ok


def test_the_terminal_renames_exports_and_imports(path, tmp_path):
    play(path)
    assert terminal("rename", "crypt", "Tomb").exit_code == 0
    assert len(backups_of(collection.existing("Tomb"))) == 1
    assert terminal("export", "tomb", "--out", tmp_path / "Copy.json").exit_code == 0
    assert terminal("export", "tomb", "--out", tmp_path / "Copy.json").exit_code == 1
    assert terminal("import", tmp_path / "Copy.json").exit_code == 0
    assert [line.split()[0] for line in terminal("list").stdout.splitlines()] == ["Copy", "Tomb"]
    assert "joins the party." in terminal("log", "copy").stdout
