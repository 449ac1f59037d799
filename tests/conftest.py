import asyncio
import gc
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks

CREATURES = Path(__file__).parent / "creatures"

gc.set_threshold(50_000)  # as the `roundkeeper` command does
_FOLDERS = count()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the files of whoever runs it."""
    folder = tmp_path_factory.mktemp(f"data{next(_FOLDERS)}", numbered=False)  # numbering lists all the others
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def own_event_loop(request):
    """Playwright leaves its loop marked as running, which would stop `asyncio.run` in any later test."""
    if "browser" in request.fixturenames or (playwrights := asyncio._get_running_loop()) is None:
        yield
        return
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(playwrights)


class Game:
    """A table for tests, played with the commands that a GM types."""

    def __init__(self):
        self.campaign = Campaign(seed=1)
        self.attended = False
        self.reply = None
        self.transcript = []

    def add(self, who, block, options=""):
        """Add a creature from a stat block's text, or from tests/creatures by its file's stem."""
        text = dedent(block) if "\n" in block else (CREATURES / f"{block}.txt").read_text(encoding="utf-8")
        (profile,) = read_blocks(text).profiles
        assert not profile.problems
        (card,) = self.campaign.shelf.store([profile], policy="replace")
        return self.play(f'add "{card.id}" as {who} {options}')

    def start(self, how="alert"):
        """Start with everybody acting in the order added."""
        for rank, who in enumerate(list(self.campaign.state.creatures)):
            self.play(f"initiative {who} {50 - rank}")
        return self.play(f"start {how}")

    def play(self, script):
        """Every line must be accepted. The transcript is that of this script alone."""
        self.transcript = []
        for line in dedent(script).strip().splitlines():
            self.reply = self.campaign.run(line, attended=self.attended, folder=CREATURES)
            assert self.reply.ok, f"{line.strip()}: {self.reply.error}"
            if not line.strip().startswith("dice"):
                self.transcript += [each.text for each in self.reply.lines]
        return self

    def refusal(self, line):
        """The message of a command that must be refused by a rule, and must change nothing."""
        before = self.campaign.state
        reply = self.campaign.run(line, attended=self.attended, folder=CREATURES)
        assert not reply.ok, f"{line} was accepted"
        assert "Roundkeeper failed" not in reply.error
        assert self.campaign.state == before
        return reply.error

    @property
    def result(self):
        return self.reply.result

    @property
    def state(self):
        return self.campaign.view()

    def __getitem__(self, who):
        return self.state["creatures"][who]

    def stat(self, who, name):
        """Any statistic that `explain` knows."""
        reply = self.campaign.run(f"explain {who} {name}")
        assert reply.ok, reply.error
        return reply.result["total"]


@pytest.fixture
def game():
    table = Game()
    yield table
    table.campaign.close()
