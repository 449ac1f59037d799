"""A name made of markup and escapes is printed as it is, but for the escapes, in each game."""

import json

import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app

MARKUP = "<img src=x onerror=alert(1)> [red]x[/] {0}"
NAME = f'{MARKUP} "q" \x1b[2J\x9b31m'
IN_MARKDOWN = r"\<img src=x onerror=alert(1)\> \[red\]x\[/\] \{0\}"
GAMES = {  # the rest of a character's file, its side, and a foe
    "pathfinder": (
        'race = "elf"\n[[levels]]\nclass = "fighter"',
        "side party",
        "ac 10 hp 5 attack 1 damage 1d4 side foes",
    ),
    "cypher": ('system = "cypher"\npools = { might = 9, speed = 9, intellect = 9 }', "", "level 2"),
    "roll-under": ('system = "roll-under"\nclass = "fighter"', "", "foe attack 10 hp 5 damage 1d4"),
}


def printed(*arguments, exit_code=0):
    run = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, color=True)
    assert run.exit_code == exit_code, run.output
    assert not {"\x1b", "\x9b"} & set(run.output)
    return run.output


def character(folder, game, name):
    file = folder / "hero.toml"
    file.write_text(f"version = 1\nname = {json.dumps(name)}\n{GAMES[game][0]}", encoding="utf-8")
    return file


@pytest.mark.parametrize("game", GAMES)
def test_in_a_sheet_a_fight_a_forecast_and_the_markdown_log(tmp_path, game):
    file = character(tmp_path, game, MARKUP if game == "roll-under" else NAME)
    script, campaign = tmp_path / "fight.rk", tmp_path / "game.roundkeeper"
    _, side, foe = GAMES[game]
    lines = f"system {game}\nadd hero.toml as hero {side}\nadd foe {foe} named '{MARKUP}'\ndamage hero 1\nshow"
    script.write_text(lines, encoding="utf-8")

    assert MARKUP in printed("sheet", file)
    played = printed("play", script, "--campaign", campaign)
    assert f"{MARKUP} joins the foes as foe" in played
    assert any(line.startswith(MARKUP) and "1 damage" in line for line in played.splitlines())
    assert "[red]x[/]" in printed("forecast", script, "--fights", 2, "--seed", 1)
    log = printed("campaign", "log", campaign)
    assert log.count(IN_MARKDOWN) == log.count("onerror") >= 3


def test_the_roll_under_game_refuses_a_name_with_quotes_or_escapes(tmp_path):
    assert "hero.toml" in printed("sheet", character(tmp_path, "roll-under", NAME), exit_code=1)


def test_a_pdf_takes_a_name_as_text_and_not_as_code(tmp_path):
    """Typst would stop at the `panic`, or at the brackets that are never closed."""
    file = character(tmp_path, "pathfinder", f'{NAME} #panic("run") $ [[')
    printed("sheet", file, "--pdf", tmp_path / "hero.pdf")
    assert b"&lt;img src=x onerror=alert(1)&gt; [red]x[/] {0}" in (tmp_path / "hero.pdf").read_bytes()
