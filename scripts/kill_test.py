"""Kill a process while it writes a campaign, many times over, and check that nothing acknowledged is lost.

After each kill the campaign is checked, and so are its newest backup and a copy of the file alone.

The seed fixes the commands and the point of each kill. The instruction that a kill lands on is up to the machine.
"""

import argparse
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from roundkeeper import Campaign, CampaignError
from roundkeeper.campaign.backups import backups_folder, backups_of

# `roundkeeper play`, but with a snapshot and a backup so often that kills land in them.
PLAYER = """
from roundkeeper.campaign import history
from roundkeeper.campaign import keeper
from roundkeeper.cli.launch import launch
history.SNAPSHOT_EVERY, keeper.BACKUP_EVERY = 3, 4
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


def opened(path: Path) -> Model:
    with Campaign(path) as campaign:
        export = json.loads(campaign.exported())
        commands = tuple(entry["command"] for entry in export["entries"])
        model = Model(commands[1 : export["head"]], commands[export["head"] :])
        if campaign.view()["creatures"]["mira"]["hp"] != model.hp:
            raise Lost(f"the state in {path.name} does not follow from its commands")
    return model


def stored(path: Path) -> Model:
    model = opened(path)
    if not is_whole(path):
        raise Lost(f"{path} is damaged")
    return model


def copy_of(file: Path, folder: Path) -> Path:
    """As a user copies a campaign: the one file, without what lies beside it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return Path(shutil.copyfile(file, folder / file.name))


def is_whole(path: Path) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as database:
        return bool(database.execute("PRAGMA integrity_check").fetchone()[0] == "ok")
    return False


def check_copy(copy: Path, possible: list[Model], in_commit: bool) -> bool:
    """Whether it is half written, as after a kill between two pages of one commit. Then it may be refused.

    A copy that opens must hold every acknowledged command.
    """
    is_torn = in_commit and not is_whole(copy)
    try:
        model = opened(copy)
    except CampaignError:
        if is_torn:
            return True
        raise
    if in_commit and model not in possible:  # the new command may be written, and the position not yet
        model, is_torn = possible[0] if model.standing == possible[0].standing else model, True
    if model not in possible or not (is_torn or is_whole(copy)):
        raise Lost("a copy of the file alone does not hold the commands that were acknowledged")
    return is_torn


def run(folder: Path, kills: int, seed: int) -> Counter[str]:
    path, copies, tally = folder / "killed.roundkeeper", folder / "copies", Counter[str]()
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
            stored(copy_of(backups_of(path)[0], copies))
            copy, in_commit = copy_of(path, copies), Path(f"{path}-journal").exists()
            model, possible = stored(path), models[told : told + 2]  # one more may be stored and not yet told
            if model not in possible:
                raise Lost(f"the file does not hold the {told} commands that were acknowledged")
            tally["kills in a commit"] += in_commit
            tally["copies of the file alone that were half written"] += check_copy(copy, possible, in_commit)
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
    print("Nothing acknowledged was lost. After each kill the campaign, its newest backup and its copy were checked.")


if __name__ == "__main__":
    main()
