"""A command that fetched something runs again on what it fetched then."""

import shutil
import tomllib
from pathlib import Path

import pytest

from roundkeeper.campaign.corrections import Retelling
from roundkeeper.campaign.game import Change
from roundkeeper.games.campaign import Campaign

SAMPLES = Path(__file__).parent.parent / "samples" / "v1"


@pytest.fixture
def folder(tmp_path):
    for file in (*SAMPLES.glob("*.toml"), SAMPLES.parent.parent / "creatures" / "ogre.txt"):
        shutil.copy(file, tmp_path)
    return tmp_path


def play(game, script, folder):
    for line in script.splitlines():
        reply = game.campaign.run(line, folder=folder)
        assert reply.ok, f"{line}: {reply.error}"
    return game


def levels_in(file):
    return len(tomllib.loads(file.read_text(encoding="utf-8"))["levels"])


def test_a_forgotten_goblin_makes_two(game):
    game.play("add goblin\ncorrect 1 before add goblin")
    assert "Goblin 2: now there" in game.result["outcome"]
    assert list(game.play("correct accept").state["creatures"]) == ["goblin", "goblin2"]


def test_a_file_that_is_gone_can_be_reworded_and_corrected_twice(game, folder):
    play(game, "add ogre.txt as ogre", folder)
    (folder / "ogre.txt").unlink()
    game.play("correct 1 to add ogre.txt as ogre count 2\ncorrect accept\ncorrect 1 before note so\ncorrect accept")
    assert (game["ogre1"]["hp"], game["ogre2"]["hp"]) == (40, 40)


def test_a_new_command_reads_a_file_only_from_the_terminal(game, folder):
    play(game, "note first\ncorrect 1 before add ogre.txt", folder)
    assert "only the terminal reads files" in game.campaign.run("correct accept").error
    assert play(game, "correct accept", folder)["mill-ogre"]["hp"] == 40


def test_a_level_is_taken_again_without_its_file_or_its_homebrew(game, folder):
    play(game, "add character-homebrew.toml as pc side party\nforce level-up pc choose", folder)
    levelled = game["pc"]
    for file in folder.glob("*.toml"):
        file.unlink()
    game.play("correct 2 before damage pc 3\ncorrect accept")
    assert game["pc"] == levelled | {"hp": levelled["hp"] - 3}


def test_a_forgotten_level_reaches_the_file_only_once_accepted_and_a_later_update_keeps_it(game, folder):
    file = folder / "character-pathfinder.toml"
    play(game, f"add {file.name} as mira side party\nupdate mira from {file.name}", folder)
    play(game, "correct 2 before force level-up mira", folder)
    assert levels_in(file) == 1
    play(game, "correct accept", folder)
    assert (levels_in(file), game.campaign.state.creatures["mira"].profile.level) == (2, 2)


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("wall 3,4", "terrain wall: none → 3,4"),
        ("hide mira", "Mira hidden: no → yes"),
        ("xp 400", "XP Mira: none → 400"),
        ("loot longsword", "finds 1: longsword, now there"),
        ("coins 5 gp", "payments: none → 5 gp to party; purse party: 0 gp → 5 gp"),
        ("house strict on", "house strict: none → on"),
    ],
)
def test_the_summary_has_what_scripts_do_not_see(game, command, line):
    game.play(f"add mira ac 16 hp 12\nnote later\ncorrect 2 before {command}")
    assert "; ".join(game.result["outcome"]) == line


@pytest.mark.parametrize("name", ["pathfinder", "cypher", "roll-under"])
def test_what_0_1_0_read_from_files_is_recovered_from_its_events(name, tmp_path):
    with Campaign(shutil.copy(SAMPLES / f"{name}.roundkeeper", tmp_path)) as campaign:
        first = 1 if name == "pathfinder" else 2
        retelling = Retelling(campaign._game, {first: Change(before=("note earlier",))}, first)
        assert [each.remark for each in retelling.differences if each.remark] == ["Inserted."]
        now, then = campaign.system.view(retelling.state), campaign.view()
        if name == "pathfinder":  # 0.1.0 made a worn find an effect
            then["creatures"]["mira"]["effects"].remove({"name": "grey cloak", "rounds": None})
        assert now == then
