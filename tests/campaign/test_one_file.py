"""The one file is the whole campaign, and nothing that a crash left beside it reaches another file."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from roundkeeper.campaign.backups import backups_of
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.library import CreatureLibrary
from roundkeeper.games.starter import starter_creatures

# Dies with a commit's pages in the file, and its journal beside it.
DIES_IN_A_COMMIT = '''
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("""
    PRAGMA cache_size = 20; BEGIN; UPDATE position SET head = 0;
    INSERT INTO pictures VALUES ('large', zeroblob(500000))
""")
os._exit(0)
'''


def hp_after(path, *lines):
    with Campaign(path) as campaign:
        assert all(campaign.run(line).ok for line in lines)
        return campaign.view()["creatures"].get("mira", {}).get("hp")


@pytest.fixture
def path(tmp_path):
    hp_after(path := tmp_path / "game.roundkeeper", "add mira ac 15 hp 1000")
    return path


def use_log(path):
    """As release 0.1.0 left its files."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = WAL")


def crash_with_log(path, hits):
    """Release 0.1.0 was killed: the latest commands are in the `-wal` alone."""
    live = Path(shutil.copy(path, path.with_name("live")))
    played = Path(shutil.copy(path, path.with_name("played")))
    hp_after(played, *["damage mira 1"] * hits)
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("ATTACH ? AS played", (str(played),))
        for table in ("entries", "position"):
            database.execute(f"INSERT OR REPLACE INTO {table} SELECT * FROM played.{table}")
        for ending in ("", "-wal"):
            shutil.copy(f"{live}{ending}", f"{path}{ending}")


def crash_with_journal(path, hits):
    hp_after(path, *["damage mira 1"] * hits)
    subprocess.run([sys.executable, "-c", DIES_IN_A_COMMIT, path], check=True)
    assert Path(f"{path}-journal").stat().st_size


def test_a_copy_of_the_file_alone_holds_every_command_while_it_is_open(path, tmp_path):
    with Campaign(path) as campaign:
        for hits in range(1, 4):
            assert campaign.run("damage mira 1").ok
            assert hp_after(shutil.copy(path, tmp_path / f"copy {hits}")) == 1000 - hits


def test_it_is_whole_even_while_the_older_release_has_it_open(path, tmp_path):
    with Campaign(path) as campaign, closing(sqlite3.connect(path)) as older:
        older.executescript("PRAGMA journal_mode = WAL; SELECT * FROM position")
        assert campaign.run("damage mira 1").ok
        assert hp_after(shutil.copy(path, tmp_path / "copy")) == 999


@pytest.mark.parametrize("crash", [crash_with_log, crash_with_journal])
def test_what_a_crash_left_is_recovered_and_then_gone(path, crash):
    crash(path, 5)
    with Campaign(path) as campaign:
        assert (campaign.head, campaign.command_at(6)) == (6, "damage mira 1")
        assert list(path.parent.glob("game.roundkeeper-*")) == []


@pytest.mark.parametrize("crash", [crash_with_log, crash_with_journal])
@pytest.mark.parametrize("copy", ["older", "older, of 0.1.0", "another campaign", "none"])
def test_what_a_crash_left_is_not_applied_to_another_file_of_that_name(path, tmp_path, crash, copy):
    other = Path(shutil.copy(path, tmp_path / "other")) if copy != "another campaign" else tmp_path / "other"
    hp = hp_after(other, "add mira ac 9 hp 77") if copy == "another campaign" else 1000
    if copy != "older":
        use_log(other)
    hp_after(path, *["damage mira 1 # " + "." * 900] * 12)
    crash(path, 5)
    if copy == "none":
        path.unlink()
    else:
        shutil.copy(other, path)
    assert hp_after(path) == (None if copy == "none" else hp)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert crash is crash_with_journal or list(tmp_path.glob("*-wal.stale-1"))


def test_what_a_crash_left_is_not_applied_to_a_library_that_was_copied_back(data_folder, tmp_path):
    library, creatures = data_folder / "library.sqlite", list(starter_creatures().values())
    with Campaign() as campaign:
        campaign.shelf.store(creatures[:1], shared=True)
        shutil.copy(library, tmp_path / "older")
        for start in (1, 10):
            campaign.shelf.store(creatures[start : start + 9], shared=True)
    dies = DIES_IN_A_COMMIT.replace("UPDATE position SET head = 0", "DELETE FROM creatures")
    subprocess.run([sys.executable, "-c", dies.replace("pictures", "records"), library], check=True)
    shutil.copy(tmp_path / "older", library)
    with CreatureLibrary().reading() as rows:
        assert [row.name for row in rows.listed()] == [creatures[0].name]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal.")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_closes_the_campaign_with_a_backup(path, name):
    command = [sys.executable, "-m", "roundkeeper", "play", "--json", "--campaign", path]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as player:
        print("damage mira 4", file=player.stdin, flush=True)
        assert json.loads(player.stdout.readline())["ok"]
        player.send_signal(getattr(signal, name))
        assert player.stderr.read() == ""
    assert hp_after(backups_of(path)[0]) == 996
