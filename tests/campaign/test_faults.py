"""Damage, a full disk, and errors in Roundkeeper itself: each is named, and costs nothing else."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.campaign import collection, history
from roundkeeper.campaign.backups import backups_of
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.campaign.replies import command_reply
from roundkeeper.cli.main import app
from roundkeeper.games.archive import import_campaign
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.formats.character_file import catalog_with
from roundkeeper.systems.pathfinder.play import view
from roundkeeper.systems.pathfinder.state.events import Healed
from roundkeeper.systems.pathfinder.system import PATHFINDER

PAGE = 4096


def play(campaign, *lines):
    for line in lines:
        reply = campaign.run(line)
        assert reply.ok, reply.error
    return campaign.view()["creatures"]["mira"]["hp"]


def hp_after_restart(path, *lines):
    with Campaign(path) as campaign:
        return play(campaign, *lines)


def edit(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def rewrite(path, change):
    path.write_bytes(change(path.read_bytes()))


def terminal(*words, typed=""):
    return CliRunner().invoke(app, list(map(str, words)), input=typed)


def broken(*arguments):
    raise ZeroDivisionError


@pytest.fixture
def path():
    """Mira has 90 hp in the campaign, and had 97 at its one backup."""
    path = collection.create("Crypt")
    hp_after_restart(path, "add mira ac 15 hp 100", "damage mira 3")
    hp_after_restart(path, "damage mira 7")
    backups_of(path)[0].unlink()  # as if it had been killed
    return path


@pytest.fixture
def campaign(path):
    with Campaign(path) as opened:
        yield opened


DAMAGE = {
    "emptied": lambda path: rewrite(path, lambda whole: b""),
    "cut within its header": lambda path: rewrite(path, lambda whole: whole[:50]),
    "cut short": lambda path: rewrite(path, lambda whole: whole[: 2 * PAGE + 9]),
    "first page zeroed": lambda path: rewrite(path, lambda whole: bytes(PAGE) + whole[PAGE:]),
    "later pages zeroed": lambda path: rewrite(path, lambda whole: whole[:PAGE] + bytes(len(whole) - PAGE)),
    "garbage": lambda path: rewrite(path, lambda whole: bytes(range(256)) * 99),
    "garbage in its schema": lambda path: rewrite(path, lambda whole: whole.replace(b"CREATE TABLE", b"\xff" * 12)),
    "no format": lambda path: edit(path, "PRAGMA user_version = 0"),
    "a newer format": lambda path: edit(path, "PRAGMA user_version = 99"),
    "a bad row": lambda path: edit(path, "UPDATE entries SET events = x'ff' WHERE depth = 2"),
    "bad text": lambda path: edit(path, "UPDATE entries SET command = CAST(x'ff' AS TEXT) WHERE depth = 2"),
    "a lost table": lambda path: edit(path, "DROP TABLE position"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_campaign_offers_its_backup_and_is_left_as_it_is(path, damage):
    DAMAGE[damage](path)
    before, (backup,) = path.read_bytes(), backups_of(path)
    refused = terminal("play", "--campaign", path, typed="damage mira 1")
    assert refused.exit_code == 1
    assert f"Its newest good backup is {backup}" in refused.stderr
    assert hp_after_restart(Path(terminal("campaign", "restore", path).stdout.strip())) == 97
    assert (path.read_bytes(), backups_of(path)) == (before, [backup])


def test_the_log_of_a_crash_is_not_folded_into_a_damaged_campaign(path, tmp_path):
    with closing(sqlite3.connect(path)) as older:  # release 0.1.0 kept such a log
        older.executescript("PRAGMA journal_mode = WAL; UPDATE entries SET events = x'ff' WHERE depth = 2")
        copies = [Path(shutil.copy(f"{path}{ending}", tmp_path)) for ending in ("", "-wal")]
    before = [copy.read_bytes() for copy in copies]
    with pytest.raises(CampaignError, match="command 2 cannot be read"):
        Campaign(copies[0])
    assert [copy.read_bytes() for copy in copies] == before


def test_a_backup_with_a_bad_row_is_not_offered(path):
    hp_after_restart(path)
    newest, good = backups_of(path)
    for file in (path, newest):
        DAMAGE["a bad row"](file)
    with pytest.raises(CampaignError, match=good.name):
        Campaign(path)


def test_a_restored_campaign_replaces_none_and_is_the_one_that_serve_opens(path):
    collection.make_usual(path)
    assert [Path(terminal("campaign", "restore", "crypt").stdout.strip()).stem for _ in range(2)] == [
        "Crypt restored",
        "Crypt restored 2",
    ]
    assert collection.usual_campaign().stem == "Crypt restored"
    assert "has no good backup" in terminal("campaign", "restore", "Crypt restored").stderr


def test_damage_during_play_pushes_out_no_good_backup(campaign, path, monkeypatch):
    monkeypatch.setattr("roundkeeper.campaign.keeper.BACKUP_EVERY", 1)
    good = backups_of(path)[0]
    DAMAGE["a bad row"](path)
    play(campaign, *["damage mira 1"] * 12)
    with pytest.raises(CampaignError, match=good.name):
        Campaign(path)


def test_a_snapshot_that_reads_well_but_does_not_fit_is_passed_over(path, monkeypatch):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 4)
    hp_after_restart(path, "damage mira 1", "damage mira 1")
    edit(path, "UPDATE snapshots SET state = '{}'")
    assert hp_after_restart(path) == 88


def test_a_bad_row_before_the_snapshot_is_named_and_play_goes_on(path, monkeypatch):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 4)
    hp_after_restart(path, "damage mira 1")
    DAMAGE["a bad row"](path)
    with Campaign(path) as campaign:
        assert campaign.log(3)[0].lines[0].text.startswith("Command 2 cannot be told")
        assert "command 2 cannot be read" in campaign.run("undo").error
        with pytest.raises(CampaignError, match="command 2 cannot be read"):
            campaign.exported()
        assert play(campaign, "damage mira 1") == 88


@pytest.mark.parametrize("bad", ["x'7bff'", "CAST(x'ff' AS TEXT)", "7"])
def test_a_bad_stored_creature_is_named_and_stops_no_other(campaign, path, tmp_path, bad):
    campaign.shelf.store([starter_creatures()[name] for name in ("orc", "goblin")])
    edit(path, f"UPDATE shelf SET creature = {bad} WHERE key = 'orc'")
    import_campaign(campaign.exported(), "text", tmp_path / "copy")
    with Campaign(tmp_path / "copy") as copy:
        for each in (campaign, copy):
            assert [card.name for card in each.shelf.stored.cards() if "damaged" in card.kind] == ["Orc"]
            assert each.run("add orc").error == 'The stored copy of "orc" is damaged. Import it again.'
            assert each.run("add goblin").ok


def test_a_bad_row_of_the_library_is_named_and_stops_no_other(campaign, data_folder):
    campaign.shelf.store([starter_creatures()[name] for name in ("orc", "goblin")], shared=True)
    garbled = "cr = x'00', kind = CAST(x'ff' AS TEXT), profile = CAST(x'ff' AS TEXT)"
    edit(data_folder / "library.sqlite", f"UPDATE creatures SET {garbled} WHERE key = 'orc'")
    assert "Goblin" in terminal("creatures", "cr", "0-1").stdout
    assert campaign.run("add orc").error == 'The stored copy of "orc" is damaged. Import it again.'
    assert campaign.run("add goblin").ok


def test_a_bad_homebrew_file_is_named_and_stops_no_other(tmp_path):
    texts = {"binary": b"\0\1\2" * 99, "deep": b"a = " + b"[" * 999, "good": b'[feat.knack]\nsummary = "A knack."'}
    for name, text in texts.items():
        (tmp_path / f"{name}.toml").write_bytes(text)
    catalog = catalog_with(sorted(tmp_path.glob("*.toml")))
    assert sorted(re.findall(r"(\w+)\.toml", " ".join(catalog.faults))) == ["binary", "deep"]
    assert "knack" in catalog.feats


def test_a_damaged_library_stops_no_completion(campaign, data_folder):
    (data_folder / "library.sqlite").write_bytes(b"garbage" * 99)
    assert "add Goblin" in [line.strip() for line in campaign.completions("add gob")]


def test_a_full_disk_refuses_the_command_and_loses_nothing(campaign, path):
    database = campaign._journal._db
    database.execute("PRAGMA max_page_count = 1")  # no page more, and SQLite fails as on a full disk
    replies = [campaign.run(f"damage mira 1 # {'.' * 1900}") for _ in range(5)]
    left = 90 - sum(reply.ok for reply in replies)
    assert "disk is full. Nothing was changed." in replies[-1].error
    assert (play(campaign), hp_after_restart(path)) == (left, left)
    database.execute("PRAGMA max_page_count = 9999")
    assert play(campaign, "damage mira 1") == left - 1


@pytest.mark.parametrize(("owner", "part"), [(view, "creature_view"), (Healed, "tell"), (Healed, "apply")])
def test_an_error_in_a_view_a_sentence_or_an_event_changes_nothing(campaign, monkeypatch, owner, part):
    with monkeypatch.context() as patch:
        patch.setattr(owner, part, broken)
        assert command_reply(campaign, campaign.run("heal mira 5")).error.startswith("Roundkeeper failed")
    assert (campaign.head, play(campaign), play(campaign, "heal mira 1")) == (3, 90, 91)


def test_a_table_that_cannot_be_shown_says_so_and_can_be_undone(campaign, monkeypatch):
    play(campaign, "heal mira 1")
    for owner, part in ((PATHFINDER, "view"), (PATHFINDER, "listing"), (Healed, "tell")):
        monkeypatch.setattr(owner, part, broken)
    assert "failed to show" in campaign.listing().rows[0][0]
    assert [entry.lines[0].text[:24] for entry in campaign.log(2)] == [
        "Mira takes 7 damage (90 ",
        "Command 4 cannot be told",
    ]
    reply = command_reply(campaign, campaign.run("undo"))
    assert reply.ok and "failed to show" in reply.state["error"]


def test_kills_during_writes_lose_nothing_acknowledged():
    script = Path(__file__).parents[2] / "scripts" / "kill_test.py"
    done = subprocess.run([sys.executable, script, "--kills", "3"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert " 3 kills\n" in done.stdout
