"""The manual's examples run: `rk` blocks at a table, `console` blocks in a terminal, and Python as doctests."""

import doctest
import re
import shlex
import shutil
from functools import cache
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from roundkeeper.cli.main import app
from roundkeeper.games.registry import SYSTEMS, language_of
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.formats.character_file import read_build

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
# The files that examples name, beside tests/creatures: the page and the language of each one's block.
FILES = {
    "fight.rk": ("forecast", "rk"),
    "mira.toml": ("characters", "toml"),
    "ilse.toml": ("cypher", "toml"),
    "wren.toml": ("roll-under", "toml"),
    "toad.toml": ("bestiary", "toml"),
    "hound.csv": ("importing", "csv"),
    "rules.toml": ("house-rules", "toml"),
    "homebrew/marsh.toml": ("homebrew", "toml"),
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@cache
def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def each_block(language):
    found = {f"{page.stem}-{at}": block for page in PAGES for at, block in enumerate(blocks(page, language), 1)}
    return pytest.mark.parametrize("block", found.values(), ids=found)


def spans(pattern):
    """The code within sentences and tables, and the lines of `sh` blocks, that start so."""
    for page in PAGES:
        lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
        for span in (*re.findall("`([^`\n]+)`", text_of(page)), *lines):
            if match := re.match(pattern, span):
                yield page.name, match


@pytest.fixture
def folder(data_folder, monkeypatch):
    shutil.copytree(ROOT / "tests" / "creatures", data_folder, dirs_exist_ok=True)
    (data_folder / "homebrew").mkdir()
    for name, (page, language) in FILES.items():
        (data_folder / name).write_text(blocks(DOCS / f"{page}.md", language)[0], encoding="utf-8")
    monkeypatch.chdir(data_folder)
    return data_folder


@each_block("rk")
def test_each_script_in_the_manual_runs_from_an_empty_table(game, data_folder, block):
    (data_folder / "homebrew").mkdir()
    for text in blocks(DOCS / "homebrew.md", "toml"):
        if named := re.match(r"# (homebrew/\w+\.toml)", text):
            (data_folder / named[1]).write_text(text, encoding="utf-8")
    assert game.play(block).campaign.head > 0


@each_block("console")
def test_each_terminal_example_runs_and_prints_what_it_shows(folder, block):
    """A block that shows output has `$` before its commands."""
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:] or block.splitlines():
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        ran = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert (program, ran.exit_code) == ("roundkeeper", 0), f"{command}: {ran.output}"
        assert not shown or ran.stdout.split() == shown.split()


@pytest.mark.parametrize(
    "script",
    [
        "add mira.toml side party; update mira from mira.toml",
        "add toad.toml",
        "house from rules.toml",
        "system cypher; add ilse.toml",
        "system roll-under; add wren.toml",
    ],
)
def test_the_sample_files_are_read_at_the_table(game, folder, script):
    replies = [game.campaign.run(line, folder=folder) for line in script.split(";")]
    assert [reply.error for reply in replies if not reply.ok] == []


def test_the_python_example_prints_what_it_says():
    failed, attempted = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_sample_character_is_legal_and_finished():
    (text,) = blocks(DOCS / "characters.md", "toml")
    character = Character(read_build(text, "characters.md"))
    assert character.faults == []
    assert (character.profile.hp, character.profile.ac) == (15, 18)


@each_page
def test_no_example_escapes_by_its_language(page):
    languages = set(re.findall(r"^```(\w*)\n.*?^```", text_of(page), re.MULTILINE | re.DOTALL))
    assert languages <= {"rk", "console", "sh", "toml", "csv", "text", "python"}
    assert all(block.startswith(">>>") and page.stem == "api" for block in blocks(page, "python"))


def test_each_subcommand_and_option_that_is_named_exists():
    """This covers what cannot run here: servers, clusters, and lines with a placeholder."""
    program = get_command(app)
    for page, match in spans("roundkeeper ([^…]+)$"):
        command, words = program, match[1].split()
        while hasattr(command, "commands") and words and not words[0].startswith("-"):
            assert words[0] in command.commands, f"{page}: {match[0]}"
            command = command.commands[words.pop(0)]
        known = {"--help", *(name for each in command.params for name in (*each.opts, *each.secondary_opts))}
        assert {word for word in words if word.startswith("--")} <= known, f"{page}: {match[0]}"


def test_each_verb_that_a_creature_is_given_exists():
    verbs = {usage.verb for system in SYSTEMS.values() for usage in language_of(system).usages}
    assert [(page, match[1]) for page, match in spans("ID ([a-z-]+)") if match[1] not in verbs] == []


def test_each_script_and_test_that_is_named_exists():
    named = spans(r"(?:.* )?((?:scripts|tests)/[\w/]+\.py)")
    assert [(page, match[1]) for page, match in named if not (ROOT / match[1]).exists()] == []


def anchors(page):
    headings = re.findall("^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_each_link_in_the_manual_leads_to_a_file_and_its_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []
