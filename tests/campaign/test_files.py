"""A campaign's file: what it keeps, and which files are refused."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from roundkeeper.campaign import history, journal
from roundkeeper.campaign.backups import backups_folder
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.games.campaign import Campaign

HITS = 40


@pytest.fixture
def path(tmp_path):
    """A closed campaign in which Mira has taken 3 and then 4 of her 1,000 hit points."""
    path = tmp_path / "game.roundkeeper"
    with Campaign(path) as campaign:
        play(campaign, "add mira ac 15 hp 1000", "damage mira 3", "damage mira 4")
    return path


def play(campaign, *lines):
    for line in lines:
        reply = campaign.run(line)
        assert reply.ok, reply.error


def hp(campaign):
    return campaign.view()["creatures"]["mira"]["hp"]


def hp_after_restart(path, *lines):
    with Campaign(path) as campaign:
        play(campaign, *lines)
        return hp(campaign)


def edit(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def assert_refused_untouched(path, message):
    def files():
        return {file: file.read_bytes() for file in path.parent.rglob("*") if file.is_file()}

    before = files()
    with pytest.raises(CampaignError, match=message):
        Campaign(path)
    assert files() == before


def start_player(path):
    command = [sys.executable, "-m", "roundkeeper", "play", "--json", "--campaign", str(path)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_closed_campaign_is_one_file_beside_its_backups(path):
    assert sorted(path.parent.iterdir()) == [path, backups_folder(path)]


def test_a_new_campaign_makes_its_folders(tmp_path):
    assert hp_after_restart(tmp_path / "new" / "campaña #1?.db", "add mira ac 15 hp 9") == 9


def test_undo_and_redo_outlive_restarts(path):
    assert [hp_after_restart(path, line) for line in ("undo", "undo", "redo", "redo")] == [997, 1000, 997, 993]


def test_a_new_command_takes_the_place_of_those_undone(path):
    assert hp_after_restart(path, "undo", "undo", "damage mira 100") == 900
    with Campaign(path) as campaign:
        assert campaign.run("redo").error == "There is nothing to redo."
        assert [entry.command for entry in campaign.log(10)] == ["add mira ac 15 hp 1000", "damage mira 100"]


def test_undo_crosses_snapshots_and_those_of_an_abandoned_branch_are_not_used(path, monkeypatch):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 2)
    assert hp_after_restart(path, *["damage mira 1"] * 12) == 981
    assert [hp_after_restart(path, "undo") for _ in range(12)] == list(range(982, 994))
    assert hp_after_restart(path, *["damage mira 10"] * 4) == 953
    assert hp_after_restart(path) == 953


def test_a_damaged_snapshot_is_passed_over(path, monkeypatch):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 2)
    hp_after_restart(path, "damage mira 1")
    edit(path, "UPDATE snapshots SET state = x'7b'")
    assert hp_after_restart(path) == 992


def test_opening_a_campaign_runs_no_command_again(path):
    edit(path, "UPDATE entries SET command = 'a spelling that is gone'")
    assert hp_after_restart(path) == 993


def test_a_killed_process_loses_nothing_that_it_acknowledged(path):
    with start_player(path) as player:
        player.stdin.write("damage mira 1\n" * 500)
        player.stdin.flush()
        replies = [player.stdout.readline() for _ in range(HITS)]
        player.kill()
        replies += [line for line in player.stdout if line.endswith("\n")]
    acknowledged = json.loads(replies[-1])["state"]["creatures"]["mira"]["hp"]
    assert acknowledged <= 993 - HITS
    assert hp_after_restart(path) in (acknowledged, acknowledged - 1)  # one more may be stored and not yet told


def test_two_processes_on_one_file_lose_none_of_each_others_commands(path):
    with start_player(path) as first, start_player(path) as second:
        for player in (first, second):
            player.stdin.write("damage mira 1\n" * HITS)
            player.stdin.close()
        replies = [json.loads(line) for line in first.stdout] + [json.loads(line) for line in second.stdout]
    seen = sorted(reply["state"]["creatures"]["mira"]["hp"] for reply in replies)
    assert seen == list(range(993 - 2 * HITS, 993))
    assert hp_after_restart(path) == 993 - 2 * HITS


def test_opening_a_file_twice_does_not_cost_the_first_opener_its_lock(path):
    with Campaign(path) as campaign:
        Campaign(path).close()
        with start_player(path) as player:
            player.communicate("damage mira 1\n")
        play(campaign, "damage mira 10")
        with start_player(path) as player:
            reply, _ = player.communicate("show\n")
    assert json.loads(reply)["state"]["creatures"]["mira"]["hp"] == 982


def test_one_opener_takes_up_anothers_undo(path):
    with Campaign(path) as first, Campaign(path) as second:
        play(first, "undo", "damage mira 50")
        second.refresh()
        assert hp(second) == 947


def test_a_file_that_stays_locked_refuses_the_command(path, monkeypatch):
    monkeypatch.setattr(journal, "PATIENCE", 0.01)
    with Campaign(path) as campaign, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "cannot be written: database is locked" in campaign.run("damage mira 1").error
        other.rollback()
        play(campaign, "damage mira 2")
        assert hp(campaign) == 991


@pytest.mark.parametrize("content", [b"Dear diary\n", b"SQLite format 3\0", bytes(range(256)) * 40])
def test_a_file_of_another_kind_is_refused(tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    assert_refused_untouched(tmp_path / "notes", "is not a Roundkeeper campaign")


def test_another_programs_database_is_refused(tmp_path):
    edit(tmp_path / "recipes.db", "CREATE TABLE entries (name)")
    assert_refused_untouched(tmp_path / "recipes.db", "is not a Roundkeeper campaign")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(CampaignError, match="is not a file"):
        Campaign(tmp_path)


def test_a_newer_format_is_refused(path):
    edit(path, "PRAGMA user_version = 2")
    assert_refused_untouched(path, r"newer Roundkeeper \(format 2; this one reads 1\)")


def test_a_file_that_was_cut_short_is_refused(path):
    path.write_bytes(path.read_bytes()[:9000])
    assert_refused_untouched(path, "is damaged")


def test_a_file_with_any_page_overwritten_is_refused(path):
    whole, page = path.read_bytes(), 4096
    for start in range(page, len(whole), page):
        path.write_bytes(whole[:start] + b"\xff" * page + whole[start + page :])
        assert_refused_untouched(path, "is damaged")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("DELETE FROM entries WHERE depth = 2", "commands 1 to 3 are missing"),
        ("DELETE FROM position", "which command was the last"),
        ("UPDATE position SET head = 'three'", "which command was the last"),
        ("UPDATE position SET waiting = x'00'", "the waiting command cannot be read"),
        ("UPDATE entries SET events = x'5b' WHERE depth = 2", "command 2 cannot be read"),
        ("""UPDATE entries SET events = '[{"event": "teleported"}]' WHERE depth = 2""", "from a newer Roundkeeper"),
        ("UPDATE entries SET events = '[]' WHERE depth = 1", "command 2 does not follow"),
        ("UPDATE entries SET system = 'chess' WHERE depth = 2", 'plays "chess"'),
        ("DROP TABLE entries", "no such table"),
    ],
)
def test_a_journal_that_makes_no_sense_is_refused(path, statement, message):
    edit(path, statement)
    assert_refused_untouched(path, message)
