"""The one door for a file of creatures: tells its format by content and hands it to that format's reader."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from roundkeeper.files.containers import Unsupported, open_archive, parse_xml
from roundkeeper.files.text import LARGEST_FILE, UnreadableFile, decode_text
from roundkeeper.folders import homebrew_files
from roundkeeper.systems.pathfinder.formats import (
    combat_manager,
    foundry,
    herolab_portfolio,
    herolab_xml,
    pcgen,
    spreadsheet,
)
from roundkeeper.systems.pathfinder.formats.creature_toml import is_creature_file, read_creatures
from roundkeeper.systems.pathfinder.formats.foundry import CypherOpponent
from roundkeeper.systems.pathfinder.formats.records import NotACreature, Record, read_record
from roundkeeper.systems.pathfinder.formats.statblock import Reading, read_blocks

_XML = re.compile(r"\s*<(?:\?xml|(?:!DOCTYPE )?(?:document|character|monster|arrayof\w+|exportdata)\b)", re.I)
_CHARACTER_KEY = re.compile(r"^[^\S\n]*(?:(?:version|system|name|race|levels)[^\S\n]*=|\[\[levels\]\])", re.M)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

Progress = Callable[[float], None]  # is told the share of the file that is done
_Found = Reading | Sequence[Record | CypherOpponent | str]  # a string is a failure


@dataclass
class FileReading(Reading):
    opponents: list[CypherOpponent] = field(default_factory=list)


def read_any(data: bytes, name: str, progress: Progress | None = None, folder: Path | None = None) -> FileReading:
    """Never raises for bad input. Each failure starts with `name`, which does not decide the format.

    `folder` is where the file lies. Without one, as for an upload, no file that it names is read.
    """
    try:
        found = _open(data, name, folder)
    except UnreadableFile as error:
        return FileReading(failures=[str(error)])
    except Unsupported as error:
        found = [str(error)]
    reading = FileReading(found.profiles, found.failures) if isinstance(found, Reading) else _sorted(found, progress)
    reading.failures = [f"{name}: {failure}" for failure in reading.failures]
    return reading


def _sorted(found: Sequence[Record | CypherOpponent | str], progress: Progress | None) -> FileReading:
    reading = FileReading()
    for done, each in enumerate(found, 1):
        if isinstance(each, str):
            reading.failures.append(each)
        elif isinstance(each, CypherOpponent):
            reading.opponents.append(each)
        else:
            try:
                reading.profiles.append(read_record(each))
            except NotACreature as error:
                reading.failures.append(str(error))
        if progress:
            progress(done / len(found))
    return reading


def _open(data: bytes, name: str, folder: Path | None) -> _Found:
    if len(data) > LARGEST_FILE:
        raise Unsupported(f"too large; the limit is {LARGEST_FILE // 1_000_000} MB")
    if data.startswith(_OLD_OFFICE):
        raise Unsupported("this is an old or locked Office file; save a table as xlsx or CSV, and a document as text")
    if data.startswith(b"PK\x03\x04"):
        return _open_zip(data)
    text = decode_text(data, name)
    if _XML.match(text):
        return _open_xml(text)
    if is_creature_file(text):
        return read_creatures(text)
    if _CHARACTER_KEY.search(text):
        return _open_character(text, name, folder)
    if foundry.is_json(text):
        return foundry.read_actors(text)
    if pcgen.is_saved_character(text):
        raise Unsupported(
            "a saved PCGen character holds build choices and no totals; "
            "open it in PCGen and export it as XML, or as a stat block"
        )
    if separator := spreadsheet.separator_of(text):
        return spreadsheet.read_table(text, separator)
    return read_blocks(text)


def _open_character(text: str, name: str, folder: Path | None) -> Reading:
    from roundkeeper.systems.pathfinder.formats.character_file import (
        character_of,  # most fights never need the builder
        read_build,  # most fights never need the builder
    )

    build = read_build(text, name)
    if build.homebrew and folder is None:
        raise Unsupported(f'this character needs "{build.homebrew[0]}" from beside its file; import it in a terminal')
    character = character_of(build, folder and folder / Path(name).name, homebrew_files())
    if character.obstacle:
        raise Unsupported(character.obstacle)
    if not character.progress.level:
        raise Unsupported(f"{character.profile.name} has no level in a class that is known.")
    return Reading([character.profile])


def _open_zip(data: bytes) -> _Found:
    with open_archive(data) as archive:
        if "xl/workbook.xml" in archive.namelist():
            return spreadsheet.read_workbook(data)
        if herolab_portfolio.is_zipped_portfolio(archive):
            return herolab_portfolio.read_zipped_portfolio(archive)
    raise Unsupported(
        "this archive is neither a Hero Lab portfolio nor an xlsx workbook; "
        "unpack a zip, save a table as xlsx or CSV, or copy a document's text"
    )


def _open_xml(text: str) -> _Found:
    root = parse_xml(text)
    if root.tag == "document" and root.find("public") is not None:
        return herolab_xml.read_characters(root)
    if root.tag == "document" and root.find("portfolio") is not None:
        return herolab_portfolio.read_plain_portfolio(root)
    if root.tag == "character" and root.find("basics") is not None:
        return [pcgen.read_character(root)]
    if monsters := combat_manager.read_monsters(root):
        return monsters
    raise Unsupported(f"this XML (<{root.tag[:40]}>) holds no creature from Hero Lab, PCGen or Combat Manager")
