"""docs/limits.md gives the code's figures, and the limits that all games and files share hold."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.engine.toml_files import BadToml, parse_toml
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.systems.pathfinder.model.formulas import number_of

# For each row in turn: the start of its words, then a module and its constants.
ROWS = """
Characters and words   engine.language LONGEST_LINE MOST_WORDS
A number               engine.slots LARGEST_NUMBER
Seconds                campaign.journal PATIENCE
Commands that          campaign.corrections FURTHEST_BACK
Creatures              engine.limits MOST_CREATURES
Effects                engine.limits MOST_EFFECTS
Characters in a cr     engine.limits LONGEST_NAME
Characters in a roll   systems.roll_under.skills LONGEST_NAME
Real faces             engine.limits MOST_QUEUED_FACES
Days                   engine.clock LONGEST_SPAN
A coordinate           systems.pathfinder.rules.slots MAP_EDGE
Squares                systems.pathfinder.play.board MOST_SQUARES MOST_PAINTED
Feet                   systems.pathfinder.rules.space.areas LARGEST_RADIUS
Rounds                 systems.pathfinder.rules.world.clock MOST_STOPS MOST_VISITS
Interruptions          systems.pathfinder.rules.moments DEEPEST_INTERRUPTION
Characters in a form   systems.pathfinder.model.formulas LONGEST_FORMULA
Characters in an ex    dice.limits MAX_LENGTH
Nested                 dice.limits MAX_NESTING
Dice first             dice.limits MAX_DICE MAX_SIDES
Modifiers              dice.limits MAX_MODIFIERS
Throws expected        dice.limits MAX_EXPECTED_THROWS
Throws in one          dice.limits MAX_THROWS
A written              dice.limits MAX_NUMBER
A possible             dice.limits MAX_TOTAL
`--times`              cli.dice MAX_TIMES MAX_THROWS_IN_ALL
Steps                  dice.limits MAX_ODDS_STEPS MAX_ODDS_DIGITS
Megabytes in a file    files.text LARGEST_FILE
Characters in one      files.json_stream LONGEST_VALUE
Megabytes that         files.containers LARGEST_UNPACKED MOST_MEMBERS
Nesting                engine.limits DEEPEST_NESTING
Tags                   files.containers MOST_TAGS
Characters in TOML     engine.toml_files LARGEST_TOML MOST_TABLES
Actors                 systems.pathfinder.formats.foundry MOST_ACTORS
Rows                   systems.pathfinder.formats.spreadsheet MOST_ROWS MOST_COLUMNS
Stat blocks            systems.pathfinder.formats.statblock.reading MOST_BLOCKS MOST_LINES LONGEST_LINE
Characters that        systems.pathfinder.formats.statblock.fields LONGEST_FIELD \
systems.pathfinder.formats.records LONGEST_VALUE
Megabytes in the GM    web.guard LARGEST_BODY
Bytes                  web.seats.limits LARGEST_BODY
A seat's commands      web.seats.limits COMMANDS
A seat's requests at   web.seats.limits REQUESTS
Bytes in a seat's re   web.seats.limits LARGEST_VISIT
Such requests          web.seats.limits VISITS
A seat's requests th   web.seats.limits MOST_WAITING
Seats                  campaign.seats MOST_SEATS
Fights                 forecast.workers MOST_FIGHTS forecast.fights MOST_ROUNDS forecast.workers MOST_WORKERS
Values                 forecast.sweeps MOST_VALUES
"""
FOES = {
    "pathfinder": "add {} ac 10 hp 9",
    "cypher": "add {} level 3",
    "roll-under": "add {} foe attack 9 hp 9 damage 1d4",
}
EFFECTS = {
    "pathfinder": "bonus rat +1 luck ac named {}",
    "cypher": "condition rat {} 9 rounds",
    "roll-under": "condition rat {}",
}


def constants(names):
    for name in names.split():
        if name.islower():
            module = import_module(f"roundkeeper.{name}")
        else:
            yield from value if isinstance(value := getattr(module, name), tuple) else [value]


def test_the_table_gives_the_codes_figures():
    page = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
    table = [line.split("|")[2:4] for line in page.partition("\n## ")[0].splitlines() if line.startswith("|")][2:]
    for (words, cell), row in zip(table, ROWS.strip().splitlines(), strict=True):
        start, names = re.split("  +", row)
        figures = [int(figure.replace(",", "")) for figure in cell.split(";")]
        figures[0] *= 1_000_000 if start.startswith("Megabytes") else 1
        assert (words.strip()[: len(start)], figures) == (start, list(constants(names)))


@pytest.mark.parametrize("system", FOES)
def test_a_table_is_full_at_500(game, system):
    game.play(f"system {system}\n" + "\n".join(f"{FOES[system].format(who)} count 100" for who in "abcde"))
    assert game.refusal(f"force {FOES[system].format('f')}") == "A table holds 500 creatures at most."


@pytest.mark.parametrize("system", FOES)
def test_a_creature_bears_only_so_many_effects(game, system, monkeypatch):
    monkeypatch.setattr("roundkeeper.engine.limits.MOST_EFFECTS", 3)
    *within, past = map(EFFECTS[system].format, ("dazed", "exposed", "rooted", "shaken"))
    game.play("\n".join([f"system {system}", FOES[system].format("rat"), *within]))
    assert game.refusal(past) == "A creature bears 3 effects at most. Clear some from Rat first."


@pytest.mark.parametrize(("system", "longest"), [("pathfinder", 200), ("cypher", 200), ("roll-under", 60)])
def test_a_name_is_only_so_long(game, system, longest):
    game.play(f"system {system}\n{FOES[system].format('a')} named {'n' * longest}")
    assert str(longest) in game.refusal(f"{FOES[system].format('b')} named {'n' * (longest + 1)}")


@pytest.mark.parametrize(
    ("within", "past", "cause"),
    [
        (f"dice d6{' 1' * 250}\n" * 4, "dice d6 1", "1,000 faces"),
        ("wall 999,-999", "wall 1000,0", "within 999"),
        ("wall 1,1 to 200,200\nterrain fog 1,1 to 200,200\nterrain dim 1,1 to 200,100", "wall 0,0", "100,000 painted"),
        ("pass 7000 days", "pass 7001 days", "7,000 days at most"),
    ],
    ids=["faces", "edge", "painted", "span"],
)
def test_one_past_a_limit_is_refused(game, within, past, cause):
    assert cause in game.play(within).refusal(past)


def test_a_crowd_plays_out_fewer_rounds_of_a_span(game, monkeypatch):
    monkeypatch.setattr("roundkeeper.systems.pathfinder.rules.world.clock.MOST_VISITS", 12)
    game.play("add rat ac 9 hp 99 count 3\nbleed rat1 1\npass 10 rounds")
    assert (game["rat1"]["hp"], game.transcript[-1][-36:]) == (95, "the last 6 rounds passed without it.")


@pytest.mark.parametrize(
    "nested",
    [
        lambda deep: '{"name": "]]\\"[[", "a":' + "[" * (deep - 1) + "]" * (deep - 1) + "}",
        lambda deep: "<document>" * deep + "</document>" * deep,
        lambda deep: "[[creature]]\na = " + "[" * deep + "]" * deep,
        lambda deep: "[[creature]]\n" + " . ".join(['"a"'] * deep) + " = 1",
    ],
    ids=["json", "xml", "toml", "dotted key"],
)
def test_a_file_nests_50_deep(nested):
    assert ["nested" in read_any(nested(deep).encode(), "x").failures[0] for deep in (50, 51)] == [False, True]


@pytest.mark.parametrize("spelling", ['a = "\\"{}"', "a = '{}'", 'a = """\n"{}"""""', "a = '''\n''{}'''", "a = 1 # {}"])
def test_brackets_and_dots_in_toml_text_are_no_nesting(spelling):
    text = spelling.format("[a." * 99)
    assert list(parse_toml(text, "x")) == ["a"]
    with pytest.raises(BadToml, match="nested too deeply"):
        parse_toml(f"{text}\nb = {'[' * 51}{']' * 51}", "x")


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        ("engine.toml_files.LARGEST_TOML", "[[creature]]"),
        ("engine.toml_files.MOST_TABLES", "[[creature]]\n" * 2),
        ("systems.pathfinder.formats.statblock.reading.MOST_LINES", "a\nb\nc\nd"),
        ("systems.pathfinder.formats.statblock.reading.LONGEST_LINE", "four"),
        ("systems.pathfinder.formats.statblock.reading.MOST_BLOCKS", "Rat CR 1\nAC 12\nhp 4\n\n" * 4),
    ],
)
def test_a_text_past_a_limit_is_refused(monkeypatch, limit, text):
    monkeypatch.setattr(f"roundkeeper.{limit}", 3)
    assert re.search("(has|more than) 3 ", read_any(text.encode(), "x").failures[0])


def test_endless_input_is_refused(monkeypatch):
    monkeypatch.setattr("roundkeeper.cli.script.LARGEST_FILE", 1_000_000)
    played = CliRunner().invoke(app, ["play"], input="note fine\n" + "a" * 1_000_001)
    assert (played.exit_code, played.stdout) == (1, "Note: fine\n")
    assert "the limit is 1 MB" in played.stderr


def test_the_longest_formula_may_be_all_nesting():
    assert [number_of(formula, {}) for formula in ("-" * 249 + "1", "(" * 124 + "1" + ")" * 124)] == [-1, 1]
    with pytest.raises(ValueError, match="250 characters at most"):
        number_of("-" * 250 + "1", {})
