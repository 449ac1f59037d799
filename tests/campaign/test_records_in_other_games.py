"""Corrections, export and the Markdown log, in Cypher and the roll-under game."""

import pytest

from roundkeeper.campaign import collection
from tests.campaign.test_keeping import play, terminal

MISSES = {
    "cypher": (
        "add ann might 10 speed 10 intellect 10\nadd rat level 3 health 9 hidden\ninitiative ann before\nstart\n"
        "dice d20 7\nann attack rat might damage 4"
    ),
    "roll-under": (
        "add ann fighter str 12 damage 4\nadd rat foe attack 9 hp 9 damage 1 hidden\ninitiative ann 9\n"
        "initiative rat 1\nstart\ndice d20 13\nann attack rat"
    ),
}
FORGOTTEN = {"cypher": "to ann attack rat might damage 4 assets 1", "roll-under": "before bonus ann +1 roll"}
HEALTH = {"cypher": "health", "roll-under": "hp"}
each_game = pytest.mark.parametrize("system", MISSES)


@each_game
def test_a_forgotten_modifier_turns_a_miss_into_a_hit_and_that_can_be_undone(game, system):
    miss = game.play(f"system {system}\n{MISSES[system]}").campaign.head
    game.play(f"next\nnext\ncorrect {miss} {FORGOTTEN[system]}")
    assert game.result["outcome"][-1] == f"Rat {HEALTH[system]}: 9 → 5"
    assert game["rat"][HEALTH[system]] == 9
    assert game.play("correct accept")["rat"][HEALTH[system]] == 5
    assert (game.state["round"], game.state["clock"]) == (2, 1)
    assert game.play("undo")["rat"][HEALTH[system]] == 9


@each_game
def test_an_export_brings_back_the_clock_the_secrets_and_the_house_rules(system, tmp_path):
    night = ("end", "house strict on", "condition ann shaken 1 day", "rest")
    before = play(collection.create("Ford"), f"system {system}", *MISSES[system].splitlines(), *night)
    assert terminal("export", "Ford", "--out", tmp_path / "ford.json").exit_code == 0
    assert terminal("import", tmp_path / "ford.json", "--name", "Copy").exit_code == 0
    assert play(collection.existing("Copy")) == before
    assert (before["clock"], before["creatures"]["rat"]["hidden"]) == (4801, True)
    log = terminal("log", "Copy").output
    assert "A night's rest." in log
    assert "House rule: strict is on." in log
