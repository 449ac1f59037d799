"""`roundkeeper sheet`."""

import textwrap
from collections.abc import Callable
from pathlib import Path

from roundkeeper.cli.console import complain, console, print_json, print_table, safe
from roundkeeper.cli.cypher_sheet import print_cypher_sheet
from roundkeeper.cli.roll_under_sheet import print_roll_under_sheet
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.toml_files import BadToml, parse_toml
from roundkeeper.files.text import read_text
from roundkeeper.folders import homebrew_files
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.paper import paper
from roundkeeper.systems.pathfinder.builder.characters.paper_parts import Figure, Paper, Section
from roundkeeper.systems.pathfinder.formats.character_file import read_character
from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from roundkeeper.systems.pathfinder.formats.sheet_pdf import sheet_pdf, unprintable
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.stats.wording import bracketed

_WIDEST = 100
# By a file's `system` key. Each takes the file's text, its name, and whether JSON is wanted.
_GAME_SHEETS: dict[str, Callable[[str, str, bool], None]] = {
    "cypher": print_cypher_sheet,
    "roll-under": print_roll_under_sheet,
}


def print_sheet(file: Path, as_json: bool, statblock: bool, pdf: Path | None) -> None:
    text = read_text(file)
    system = _system_of(text)
    if system not in _GAME_SHEETS:
        _print_pathfinder_sheet(file, as_json, statblock, pdf)
    elif statblock or pdf:
        raise Refused(f"{file}: a {system} sheet is text or JSON. For paper, print it from the GM screen.")
    else:
        _GAME_SHEETS[system](text, str(file), as_json)


def _system_of(text: str) -> str:
    """Text that is not TOML names none, and is refused by whoever reads it next."""
    try:
        return str(parse_toml(text, "").get("system", "")).lower()
    except BadToml:
        return ""


def _print_pathfinder_sheet(file: Path, as_json: bool, statblock: bool, pdf: Path | None) -> None:
    """An unfinished or illegal character still has a sheet."""
    character = read_character(file, homebrew_files())
    for fault in character.progress.catalog.faults:
        complain(fault)
    for each in character.faults:
        complain(f"{file}: {each}" + (f' (To waive it: "{each.key}")' if each.kind == "illegal" else ""))
    if pdf:
        _write_pdf(character, file, pdf)
    if as_json or statblock:
        print_creature(character, as_json)
    elif not pdf:
        _print_paper(paper(character))


def print_creature(character: Character, as_json: bool) -> None:
    if as_json:
        print_json(creature_json(character.profile))
    else:
        print(safe(write_statblock(character.profile)), end="")


def _write_pdf(character: Character, source: Path, out: Path) -> None:
    try:
        if out.exists() and out.samefile(source):
            raise Refused(f"{out} is the character's own file. Give the PDF another name.")
        out.write_bytes(sheet_pdf(character))
    except OSError as error:
        raise Refused(f"{out} cannot be written: {error.strerror}.") from None
    if letters := unprintable(character):
        complain(f"The PDF's fonts may lack {letters[:20]}. The builder's Print uses your system's fonts.")


def _print_wrapped(text: str) -> None:
    console().print(textwrap.fill(safe(text), min(_WIDEST, console().width), subsequent_indent="    "))


def _print_figures(figures: list[Figure]) -> None:
    if written := [bracketed(f"{each.label} {each.value}", each.note) for each in figures if each.value]:
        _print_wrapped("; ".join(written))


def _print_section(section: Section) -> None:
    title = bracketed(section.title if section.minor else section.title.upper(), section.note)
    console().print(("" if section.minor else "\n") + safe(title), style="bold" if section.minor else "bold cyan")
    _print_figures(section.figures)
    if section.table:
        print_table(section.table.headings, section.table.rows)
    for each in section.paragraphs:
        boxes = "[ ]" * each.boxes + " " if each.boxes and each.text else ""
        _print_wrapped(boxes + ": ".join(filter(None, (bracketed(each.title, each.note), each.text))))


def _print_paper(sheet: Paper) -> None:
    console().print(safe(sheet.name), style="bold")
    _print_wrapped(sheet.subtitle)
    _print_figures(sheet.facts)
    for section in sheet.sections:
        _print_section(section)
