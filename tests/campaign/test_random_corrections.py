"""Accepting a correction gives the state that playing the corrected commands with the same dice gives."""

import pickle
import random
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import pytest

from roundkeeper.campaign.corrections import Retelling
from roundkeeper.campaign.differences import BOOKKEEPING, differences
from roundkeeper.campaign.game import Attempt
from roundkeeper.campaign.rerun import tape_of
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.questions import Answer
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.fetching import Fetcher
from roundkeeper.systems.pathfinder.formats import character_identity
from tests.campaign.random_commands import opening, random_command
from tests.campaign.test_random_play import MENAGERIE

SAMPLES = Path(__file__).parent.parent / "samples" / "v1"
SEEDS, COMMANDS, CORRECTIONS = 4, 30, 4
NEW_DICE = "the seed of each roll that had no dice"
SKILLS = 'system = "roll-under"\n[[skill]]\nname = "Trip"\nclass = "fighter"\ncost = "action"\n'
OPENINGS = {
    "pathfinder": ["add character-pathfinder.toml as mira side party", 'encounter add "dire rat" to den count 2'],
    "cypher": ["add oru might 8 speed 10 intellect 16", "add imp level 3", "add ogre level 4 health 40"],
    "roll-under": ["add bram fighter level 3 str 16 hp 26", "add troll foe attack 13 hp 34 damage 2d6"],
}
FETCHING = {
    "pathfinder": [
        *("add goblin", "add goblin", "add ogre.txt count 2 hidden", "add character-pathfinder.toml side party"),
        *("update c0 from ogre.txt", "update mira from character-pathfinder.toml", "remove mira", "damage goblin 30"),
        *("xp 9000", "force level-up mira", "level-up choose", "house from house-rules.toml"),
        *("encounter add wolf to den", "encounter load den", "loot longsword", "wall 9,9"),
        'force c1 cast "summon monster i" summon "dire rat"',
    ],
    "cypher": [
        *("traits from traits-cypher.toml", "add character-cypher.toml", "add character-cypher.toml as twin"),
        *("remove twin", "house from cypher-rules.toml", "hide imp"),
    ],
    "roll-under": [
        *("add character-roll-under.toml", "add character-roll-under.toml as twin count 2", "remove twin1"),
        *("skills from skills.toml", "house from roll-under-rules.toml", "hide troll"),
    ],
}


def stocked(folder):
    folder.mkdir()
    for file in (*SAMPLES.glob("*.toml"), SAMPLES.parent.parent / "creatures" / "ogre.txt"):
        shutil.copy(file, folder)
    (folder / "skills.toml").write_text(SKILLS, encoding="utf-8")
    for game in ("cypher", "roll-under"):
        (folder / f"{game}-rules.toml").write_text('strict = "on"', encoding="utf-8")
    return folder


def lay_out(files):
    for file, text in files.items():
        if file.read_bytes() != text:
            file.write_bytes(text)


def without(keys, value):
    if isinstance(value, dict):
        return {key: without(keys, each) for key, each in value.items() if key not in keys}
    return [without(keys, each) for each in value] if isinstance(value, list | tuple) else value


def stored(state, leaving_out=("dice",)):
    copy = pickle.loads(pickle.dumps(state))  # msgspec omits a default only if it is the very same string
    return without(leaving_out, msgspec.to_builtins(copy, order="deterministic"))


class Line(NamedTuple):
    command: str
    tape: dict
    files: dict  # the texts that it found, by path


class Evening:
    def __init__(self, game, seed, folder, fetching):
        self.fetching = fetching
        self.game, self.chance, self.folder = game, random.Random(seed), folder
        self.campaign, self.lines = Campaign(seed=seed), {}
        self.cast = self.chance.sample(MENAGERIE, 3)
        self.campaign.shelf.store(self.cast)
        self.run(f"system {game}")
        arrivals = opening([each.name for each in self.cast], self.chance, seed % 2) if game == "pathfinder" else []
        for command in (*arrivals, *OPENINGS[game], *["start"] * (seed % 3 > 0)):
            assert self.play(command), command
        while len(self.lines) < COMMANDS:
            self.play(self.any_command())

    def files(self):
        return {file: file.read_bytes() for file in self.folder.iterdir()}

    def run(self, command):
        reply = self.campaign.run(command, folder=self.folder)
        assert "Roundkeeper failed" not in (reply.error or ""), command
        return reply

    def play(self, command):
        files = self.files()
        if logged := self.run(command).logged:
            (entry,) = self.campaign.last_entries(1)
            self.lines[entry.depth] = Line(command, tape_of(entry), files)
            print(f"{entry.depth}. {command}")
        return logged

    def any_command(self):
        if self.chance.random() < 0.4:
            return self.chance.choice(self.fetching)
        while (command := random_command(self.campaign, self.chance)).startswith(("start", "dice")):
            pass
        return command

    def propose(self):
        """One change that can be made. Gives the proposal, and by number the lines inserted and the line itself."""
        while True:
            number = self.chance.choice(list(self.lines))
            kind, command = self.chance.choice(["before", "before", "to", "drop", "roll"]), self.any_command()
            change = f"correct {number} {kind} " + {"drop": "", "roll": "1 total 7"}.get(kind, command)
            if (reply := self.run(change)).ok:
                break
        print(change)
        self.present = self.files()
        own, given = self.lines[number], Line(command, {}, self.present)
        first_roll = next((key for key, answer in own.tape.items() if answer.faces), "")
        changed = {
            "before": ([given], own),
            "to": ([], given._replace(tape=own.tape)),
            "drop": ([], None),
            "roll": ([], own._replace(tape=own.tape | {first_roll: Answer(total=7)})),
        }
        return reply.result, {at: ([], line) for at, line in self.lines.items()} | {number: changed[kind]}

    def state_after(self, script, reported):
        """Of a new campaign that is given the script. Two rulings on corrections are taken from the proposal: which
        turns now come, and that `force` overrules nothing new."""
        fresh, levelled = Campaign(), []  # a file stays as a new level-up leaves it
        fresh.shelf.store(self.cast)
        fresh.run(f"system {self.game}")
        for number, (inserted, own) in script.items():
            remarks = [each["remark"] for each in reported if each["number"] == number]
            if own and own.command.startswith(("next", "force")) and any("Dropped" in each for each in remarks):
                own = None
            passes = [Line("next", {}, {}) for remark in remarks if "passes unused" in remark]
            for line in filter(None, (*inserted, own, *passes)):
                lay_out({file: text for file, text in line.files.items() if file not in levelled})
                if "level-up" in line.command and line.files is self.present:
                    levelled = [self.folder / "character-pathfinder.toml"]
                with suppress(Refused), fresh._journal.transaction():
                    fresh._game.carry_out(Attempt(line.command, NEW_DICE, False, False, str(self.folder), line.tape))
        return fresh.state


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", OPENINGS)
def test_accepting_gives_what_playing_the_corrected_commands_gives(game, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(Retelling, "_seed", lambda self, place: NEW_DICE)
    monkeypatch.setattr(character_identity, "new_id", lambda: "same")
    with monkeypatch.context() as patch:
        fetching = FETCHING[game]
        if seed % 4 == 3:  # as 0.1.0 stored them, which leaves no trace of a character's file that changed nothing
            fetching = [each for each in fetching if "character-pathfinder" not in each]
            patch.setattr(Fetcher, "for_the_tape", lambda self, events: {})
        evening = Evening(game, seed, stocked(tmp_path / "files"), fetching)
    campaign, before = evening.campaign, evening.campaign.state
    since = {
        file: text.replace(b"hp 40", b"hp 44").replace(b'"on"', b'"off"') for file, text in evening.files().items()
    }
    for _ in range(CORRECTIONS):
        lay_out(since)
        proposal, script = evening.propose()
        assert evening.run("correct accept").ok
        played = evening.state_after(script, proposal["differences"])
        assert stored(campaign.state) == stored(played), differences(campaign.system, played, campaign.state)
        assert bool(proposal["outcome"]) == (stored(campaign.state, BOOKKEEPING) != stored(before, BOOKKEEPING))
        assert evening.run("undo").ok
        assert campaign.state == before
