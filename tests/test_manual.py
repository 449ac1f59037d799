import doctest
import re
from pathlib import Path

import pytest

from roundkeeper.formats.character_file import read_build
from roundkeeper.systems.pathfinder.characters.character import Character

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "script",
    [pytest.param(block, id=f"{page.stem}-{at}") for page in PAGES for at, block in enumerate(blocks(page, "rk"), 1)],
)
def test_each_script_in_the_manual_runs_from_an_empty_table(game, script):
    assert game.play(script).campaign.head > 0


def test_the_python_example_prints_what_it_says():
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_sample_character_is_legal_and_finished():
    (text,) = blocks(ROOT / "docs" / "characters.md", "toml")
    character = Character(read_build(text, "characters.md"))
    assert character.faults == []
    assert (character.profile.hp, character.profile.ac) == (15, 18)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_link_in_the_manual_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
