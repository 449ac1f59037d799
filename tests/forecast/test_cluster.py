"""Against a real scheduler and real workers, which these tests start on 127.0.0.1."""

import json
import multiprocessing
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pytest
from typer.testing import CliRunner

import roundkeeper
from roundkeeper.cli.main import app
from roundkeeper.engine.errors import Refused
from roundkeeper.forecast import cluster
from roundkeeper.forecast.fights import Matchup
from roundkeeper.forecast.workers import local_workers, play_here
from roundkeeper.games.campaign import Campaign

distributed = pytest.importorskip("distributed")

# The homebrew effect is known only to the state.
SCRIPT = """
    add goblin as friend side party
    add goblin
    define "slow burn" damage 1d2 fire ongoing lasts 3 rounds
    apply "slow burn" to goblin
"""
NO_DASHBOARD = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
WORKER = """
import asyncio, sys, distributed
async def work():
    async with distributed.Worker(sys.argv[1], host="127.0.0.1", nthreads=2, dashboard_address="127.0.0.1:0") as it:
        await it.finished()
asyncio.run(work())
"""


@pytest.fixture
def matchup():
    with Campaign(seed=3) as campaign:
        assert all(campaign.run(line).ok for line in SCRIPT.splitlines())
        return Matchup.at(campaign, 3)


@pytest.fixture
def forecast(tmp_path):
    (tmp_path / "fight.rk").write_text(SCRIPT, encoding="utf-8")
    return lambda *options: CliRunner().invoke(app, ["forecast", str(tmp_path / "fight.rk"), "--seed", "3", *options])


@pytest.fixture
def client():
    """Of a scheduler that has no workers yet."""
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", **NO_DASHBOARD) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def workers_of(client, count):
    environment = os.environ | {"PYTHONPATH": str(Path(roundkeeper.__file__).parent.parent)}
    command = [sys.executable, "-c", WORKER, client.scheduler.address]
    workers = [subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(count)]
    try:
        client.wait_for_workers(count, timeout=60)
        yield workers
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()


@pytest.mark.long
def test_a_cluster_plays_the_same_fights_though_it_loses_a_worker(client, matchup, forecast, monkeypatch):
    address = client.scheduler.address
    with workers_of(client, 2) as (first, second):
        with cluster.cluster_workers(address) as play:
            outcomes = play(matchup, 100)
            played = list(islice(outcomes, 10))
            first.kill()
            played += outcomes
        assert len(client.nthreads()) == 1
        assert played == list(play_here(matchup, 100))

        there, here = (
            json.loads(forecast("--fights", "25", "--json", *where).stdout) | {"seconds": 0}
            for where in (("--scheduler", address), ("--workers", "1"))
        )
        assert there == here

        monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.4)
        with pytest.raises(Refused, match="lost all its workers"), cluster.cluster_workers(address) as play:
            for _ in play(matchup, 10_000):
                second.kill()


def test_unfit_workers_are_named(client, forecast):
    def complaint_after(change):
        client.run(exec, change, {})
        return forecast("--scheduler", client.scheduler.address).stderr

    assert "has no workers" in forecast("--scheduler", client.scheduler.address).stderr
    with workers_of(client, 1):
        other_content = "from roundkeeper.forecast import cluster; cluster._RULES = ('dice',)"
        assert "other rules or content" in complaint_after(other_content)
        assert "has Roundkeeper 0.0.9" in complaint_after("import roundkeeper.version as v; v.__version__ = '0.0.9'")
        uninstalled = "import sys; sys.modules['roundkeeper'] = sys.modules['roundkeeper.version'] = None"
        assert "has no Roundkeeper" in complaint_after(uninstalled)


def test_a_worker_that_joins_late_with_other_rules_plays_nothing():
    with pytest.raises(Refused, match="Install the same"):
        cluster._play_if_alike("0.0.9", list, range(1))


def test_a_scheduler_that_does_not_answer_is_named(forecast, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = forecast("--scheduler", address)

    assert result.exit_code == 1
    assert f"No dask scheduler answers at {address}" in result.stderr


def test_a_missing_extra_is_named(forecast, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)

    assert "roundkeeper[cluster]" in forecast("--scheduler", "unused").stderr
    assert "no --workers" in forecast("--scheduler", "unused", "--workers", "2").stderr


def test_a_lost_local_worker_stops_the_forecast_with_a_message(matchup):
    others = set(multiprocessing.active_children())

    with pytest.raises(Refused, match="A worker process was lost"), local_workers(1) as play:
        for _ in play(matchup, 10_000):
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
