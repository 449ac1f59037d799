"""What holds whatever is typed. A failure prints the commands that led to it."""

import random
from contextlib import contextmanager
from pathlib import Path

import msgspec
import pytest

from roundkeeper.campaign import history
from roundkeeper.engine.language import quoted
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.play.view import _numbers
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from tests.campaign.random_commands import opening, random_command

MENAGERIE = read_blocks((Path(__file__).parent / "menagerie.txt").read_text(encoding="utf-8")).profiles
COMMANDS = 180
TABLES = [
    pytest.param(seed, on_map, forced, id=f"{seed}-{'map' if on_map else 'mapless'}-{'forced' if forced else 'strict'}")
    for seed, (on_map, forced) in enumerate([(True, False), (True, True), (False, False), (False, True)] * 2)
]


class RandomPlay:
    def __init__(self, seed, on_map, forced, path=None, profiles=MENAGERIE):
        self.chance = random.Random(seed)
        self.forced = forced
        self.campaign = Campaign(path, seed=seed)
        self.cast = self.chance.sample(list(profiles), 5)
        self.campaign.shelf.store(self.cast)
        self.opening = opening([each.name for each in self.cast], self.chance, on_map)
        self.accepted = []
        self.line = ""

    def lines(self, count):
        yield from self.opening
        for _ in range(count):
            line = random_command(self.campaign, self.chance)
            yield f"force {line}" if self.forced and self.chance.random() < 0.7 else line

    def run(self, line, attended=False):
        self.line = line
        reply = self.campaign.run(line, attended=attended)
        while reply.questions:
            reply = self.campaign.run(default_answer(reply.questions[0]))
        assert "Roundkeeper failed" not in (reply.error or "")
        if reply.logged:
            self.accepted.append(line)
        return reply


@contextmanager
def playing(*arguments):
    play = RandomPlay(*arguments)
    try:
        yield play
    finally:
        print(*play.accepted, f"# last tried: {play.line}", sep="\n")
        play.campaign.close()


def stored(state):
    """A copy that shares nothing with the state, so that a change made in place shows."""
    return msgspec.to_builtins(state, order="deterministic")


def default_answer(question):
    """What would have happened if nobody had been asked."""
    if question.options:
        return f"answer {question.id} {quoted(question.options[0])}"
    if question.usual:
        return f"answer {question.id} {question.usual[5]}"
    return f"answer {question.id} roll" if question.dice else "cancel"  # only a person knows a total on paper


def test_the_menagerie_is_understood():
    assert {each.name: each.problems for each in MENAGERIE if each.problems} == {}


@pytest.mark.parametrize(("seed", "on_map", "forced"), TABLES)
def test_a_refusal_changes_nothing_and_undo_gives_the_state_before(seed, on_map, forced):
    with playing(seed, on_map, forced) as play:
        campaign = play.campaign
        before = stored(campaign.state)
        for line in play.lines(COMMANDS):
            logged = play.run(line).logged
            after = stored(campaign.state)
            if logged:
                msgspec.json.encode(campaign.view())
                assert campaign.run("undo").ok
                assert stored(campaign.state) == before
                assert campaign.run("redo").ok
                assert stored(campaign.state) == after
            else:
                assert after == before
            before = after
        assert len(play.accepted) > COMMANDS / 10


@pytest.mark.parametrize(("seed", "on_map", "forced"), TABLES)
def test_replaying_the_journal_gives_the_live_state(seed, on_map, forced, tmp_path, monkeypatch):
    if seed >= len(TABLES) / 2:
        monkeypatch.setattr(history, "SNAPSHOT_EVERY", 7)
    with playing(100 + seed, on_map, forced, tmp_path / "game") as play:
        for line in play.lines(COMMANDS):
            reply = play.run(line)
            if reply.logged and len(play.accepted) % 10 == 0:
                with Campaign(tmp_path / "game") as reopened:
                    assert reopened.state == play.campaign.state
                    assert reopened.view() == play.campaign.view()
                    assert reopened.log(1)[0].lines == reply.lines
                for each in play.campaign.state.creatures.values():
                    unshared = Sheet(each.profile, each.gear, each.effects, each.health)
                    assert _numbers(each.sheet) == _numbers(unshared)
        state = play.campaign.state
        assert msgspec.json.decode(msgspec.json.encode(state), type=type(state)) == state  # or no snapshot would serve


@pytest.mark.parametrize(("seed", "on_map", "forced"), TABLES)
def test_pausing_at_every_question_changes_nothing(seed, on_map, forced, tmp_path):
    with playing(200 + seed, on_map, forced) as play:
        play_with_pauses(play, 200 + seed, tmp_path / "game", COMMANDS)


def play_with_pauses(play, seed, path, count):
    """Play each line twice: with generated dice, and at a table that is asked for every roll and often restarts."""
    chance = random.Random(seed)
    paused = Campaign(path, seed=seed)
    try:
        paused.shelf.store(play.cast)
        paused.run("dice real all")
        play.run("dice generated")
        for line in play.lines(count):
            # A script assumes a blank figure, and off the map who is in reach, where a GM is asked.
            is_asked = not all(each.at for each in play.campaign.state.creatures.values())
            reply = paused.run(line, attended=True)
            while reply.questions:
                is_asked |= any(question.usual for question in reply.questions)
                if chance.random() < 0.1:
                    paused.close()
                    paused = Campaign(path, seed=seed)
                reply = paused.run(default_answer(chance.choice(paused.questions)))
            straight = play.run(line, attended=is_asked)
            if reply.logged or straight.logged:
                assert (reply.error, reply.result, reply.lines) == (straight.error, straight.result, straight.lines)
            assert paused.waiting is None
            assert msgspec.structs.replace(paused.state, real_dice=play.campaign.state.real_dice) == play.campaign.state
    finally:
        paused.close()
