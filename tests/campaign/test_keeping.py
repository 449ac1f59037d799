"""Backups, export and import, and campaigns by name."""

import json

import pytest
from typer.testing import CliRunner

from roundkeeper.campaign import collection
from roundkeeper.campaign.archive import import_campaign
from roundkeeper.campaign.backups import backups_of
from roundkeeper.campaign.campaign import Campaign
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.cli.main import app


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


def test_opening_backs_up_a_changed_campaign_once(path):
    play(path)
    play(path)
    (backup,) = backups_of(path)
    assert play(backup)["creatures"]["mira"]["hp"] == 12


def test_a_long_game_is_backed_up_and_the_oldest_copies_go(path, monkeypatch):
    monkeypatch.setattr("roundkeeper.campaign.campaign.BACKUP_EVERY", 2)
    play(path, *["note more"] * 24)
    assert [int(each.name[:6]) for each in backups_of(path)] == list(range(13, 3, -1))


def test_a_backup_that_fails_stops_no_game(path):
    path.with_name(f"{path.name}.backups").write_text("in the way")
    assert play(path, "damage mira 2")["creatures"]["mira"]["hp"] == 10


def test_a_damaged_campaign_names_its_newest_good_backup(path):
    play(path, "damage mira 2")
    play(path)
    newest, good = backups_of(path)
    for file in (path, newest):
        file.write_bytes(file.read_bytes()[:5000])
    with pytest.raises(CampaignError, match=good.name):
        Campaign(path)


def test_an_export_round_trips_with_creatures_pictures_and_redo(game, tmp_path):
    game.campaign.shelf.store([game.play("add pip ac 10 hp 3").campaign.state.creatures["pip"].profile])
    game.campaign.shelf.store_picture("map", b"\x89PNG...")
    text = game.play("add mira ac 16 hp 12\ndamage mira 5\nundo").campaign.exported()
    import_campaign(text, "text", tmp_path / "copy")
    with Campaign(tmp_path / "copy") as copy:
        assert (copy.exported(), copy.state) == (text, game.campaign.state)
        assert copy.run("redo").ok
    assert [len(json.loads(text)[key]) for key in ("entries", "creatures", "pictures")] == [3, 1, 1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version": 1', b'"version": 2', "from a newer Roundkeeper"),
        (b'"head": 2', b'"head": 9', "`head` is 9"),
        (b'"damaged","who":"mira"', b'"damaged","who":"x"', "entry 2 cannot be replayed"),
        (b'"pathfinder"', b'"chess"', '"chess" is no game'),
        (b"{", b"[", "not an exported campaign"),
    ],
)
def test_a_bad_export_is_refused_and_leaves_nothing(game, tmp_path, old, new, cause):
    text = game.play("add mira ac 16 hp 12\ndamage mira 5").campaign.exported()
    with pytest.raises(CampaignError, match=cause):
        import_campaign(text.replace(old, new), "text", tmp_path / "copy")
    assert list(tmp_path.iterdir()) == []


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
