"""Kill a process while it writes a campaign, many times over, and check that nothing acknowledged is lost.

The seed fixes the commands and the point of each kill. The instruction that a kill lands on is up to the machine.
"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from roundkeeper import Campaign, CampaignError
from roundkeeper.campaign.backups import backups_folder, backups_of

# `roundkeeper play`, but with a snapshot and a backup so often that kills land in them.
PLAYER = """
from roundkeeper.campaign import campaign, history
from roundkeeper.cli.launch import launch
history.SNAPSHOT_EVERY, campaign.BACKUP_EVERY = 3, 4
launch()
"""
HIT_POINTS = 999_999
COMMANDS_AHEAD = 100  # few enough to fit in any system's pipe
MOST_AWAITED = 20


class Lost(Exception):
    pass


class Model(NamedTuple):
    """What the campaign should hold, worked out without Roundkeeper."""

    standing: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()  # the next to be redone comes first

    def after(self, command: str) -> "Model":
        if command == "undo":
            return Model(self.standing[:-1], (self.standing[-1], *self.undone))
        if command == "redo":
            return Model((*self.standing, self.undone[0]), self.undone[1:])
        return Model((*self.standing, command))

    @property
    def hp(self) -> int:
        return HIT_POINTS - sum(int(command.split()[-1]) for command in self.standing)


def plan(model: Model, chance: random.Random) -> tuple[list[str], list[Model]]:
    """Commands, and the model before each and after the last."""
    commands, models = [], [model]
    for _ in range(COMMANDS_AHEAD):
        draw, damage = chance.random(), f"damage mira {chance.randint(1, 99)}"
        command = "undo" if draw < 0.25 and model.standing else "redo" if draw > 0.6 and model.undone else damage
        commands.append(command)
        models.append(model := model.after(command))
    return commands, models


def acknowledged_before_kill(path: Path, commands: list[str], awaited: int, pause: float) -> int:
    """After `awaited` replies, and then `pause` times as long as a reply has taken."""
    arguments = [sys.executable, "-c", PLAYER, "play", "--json", "--campaign", str(path)]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        assert player.stdin and player.stdout
        try:
            player.stdin.write("\n".join(commands) + "\n")
            player.stdin.flush()
            replies, began = [player.stdout.readline()], time.perf_counter()
            replies += [player.stdout.readline() for _ in range(awaited)]
            time.sleep(pause * (time.perf_counter() - began) / awaited)
            if player.poll() is not None:
                raise Lost("the process stopped by itself")
        finally:
            player.kill()
        replies += player.stdout
    whole = [json.loads(reply) for reply in replies if reply.endswith("\n")]
    if refusals := [reply["error"] for reply in whole if not reply["ok"]]:
        raise Lost(f"a command was refused: {refusals[0]}")
    return len(whole)


def stored(path: Path) -> Model:
    with Campaign(path) as campaign:
        export = json.loads(campaign.exported())
        commands = tuple(entry["command"] for entry in export["entries"])
        model = Model(commands[1 : export["head"]], commands[export["head"] :])
        if campaign.view()["creatures"]["mira"]["hp"] != model.hp:
            raise Lost(f"the state in {path.name} does not follow from its commands")
    with closing(sqlite3.connect(path)) as database:
        if (verdict := database.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise Lost(f"{path.name} is damaged: {verdict}")
    return model


def run(folder: Path, kills: int, seed: int) -> Counter[str]:
    path, copy, tally = folder / "killed.roundkeeper", folder / "copy.roundkeeper", Counter[str]()
    with Campaign(path) as campaign:
        campaign.run(f"add mira ac 15 hp {HIT_POINTS}")
    model = Model()
    for kill in range(1, kills + 1):
        chance = random.Random(f"{seed} {kill}")
        commands, models = plan(model, chance)
        unfinished = set(backups_folder(path).glob("unfinished-*"))
        try:
            told = acknowledged_before_kill(path, commands, chance.randint(4, MOST_AWAITED), chance.uniform(0, 2))
            tally["kills in a backup"] += bool(set(backups_folder(path).glob("unfinished-*")) - unfinished)
            copy.write_bytes(backups_of(path)[0].read_bytes())
            stored(copy)
            model = stored(path)
            if model not in models[told : told + 2]:  # one more may be stored and not yet told
                raise Lost(f"the file does not hold the {told} commands that were acknowledged")
        except (Lost, CampaignError) as error:
            raise Lost(f"Kill {kill}: {error}") from None
        tally["kills"] += 1
        tally["commands acknowledged"] += told
        tally["of them undo or redo"] += sum(command in ("undo", "redo") for command in commands[:told])
        tally["kills between a commit and its reply"] += model != models[told]
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["ROUNDKEEPER_HOME"] = folder
        try:
            tally = run(Path(folder), given.kills, given.seed)
        except Lost as error:
            sys.exit(str(error))
    for what, count in sorted(tally.items()):
        print(f"{count:6,} {what}")
    print("Nothing acknowledged was lost. After each kill the campaign and its newest backup opened.")


if __name__ == "__main__":
    main()
