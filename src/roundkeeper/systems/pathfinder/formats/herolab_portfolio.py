"""Hero Lab portfolios, which keep each hero's finished stat block beside its build choices."""

import re
import zipfile
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from roundkeeper.files.containers import Unsupported, attribute_at, parse_xml, text_at, unpack
from roundkeeper.files.text import UnreadableFile, decode_text
from roundkeeper.systems.pathfinder.formats.herolab_xml import read_characters
from roundkeeper.systems.pathfinder.formats.records import Record
from roundkeeper.systems.pathfinder.formats.statblock import Reading, read_blocks
from roundkeeper.systems.pathfinder.model.profile import Profile

_NO_BLOCKS = "this portfolio holds no stat blocks; save it again in Hero Lab, or export its stat blocks as text or XML"
_RATING = re.compile(r'<challengerating [^<>]{0,100}?text="CR (\d\d?(?:/\d)?)"')


def is_zipped_portfolio(archive: zipfile.ZipFile) -> bool:
    return any(name.startswith(("herolab/", "statblocks_")) for name in archive.namelist())


def read_zipped_portfolio(archive: zipfile.ZipFile) -> Reading | list[Record]:
    """Later versions: an archive with each block as text, HTML and XML. Only the text says what rides on an attack."""
    names = dict.fromkeys(archive.namelist())
    game = attribute_at(parse_xml(_text_of(archive, "index.xml")), "game", "name") if "index.xml" in names else ""
    blocks = [name for name in names if name.startswith("statblocks_text/") and name.endswith(".txt")]
    is_third_edition = game.startswith("d20")  # its text has another layout, but its XML is Pathfinder's
    if not is_third_edition:
        _check_game(game)
    if is_third_edition or not blocks:
        exports = [name for name in names if name.startswith("statblocks_xml/") and name.endswith(".xml")]
        if not exports:
            raise Unsupported(_NO_BLOCKS)
        return [record for name in exports for record in read_characters(parse_xml(_text_of(archive, name)))]
    reading = Reading()
    for name in blocks:
        read = read_blocks(_text_of(archive, name))
        twin = name.replace("_text/", "_xml/", 1).removesuffix(".txt") + ".xml"
        if read.profiles and read.profiles[0].cr is None and twin in names:
            read.profiles[0] = _rated(read.profiles[0], _text_of(archive, twin))
        reading.profiles += read.profiles
        reading.failures += [f"{name}, {failure}" for failure in read.failures]
    return reading


def read_plain_portfolio(root: Element) -> Reading:
    """Early versions: one XML file, with a text block in each hero and minion."""
    _check_game(attribute_at(root, "game", "game"))
    heroes = [each for each in root.iter() if each.find("statblock") is not None]
    if not heroes:
        raise Unsupported(_NO_BLOCKS)
    reading = Reading()
    for number, hero in enumerate(heroes, 1):
        name = attribute_at(hero, ".", "heroname")
        read = read_blocks(text_at(hero, "statblock"))
        # The block's title is in capitals.
        reading.profiles += [
            replace(each, name=name) if each.name.lower() == name.lower() else each for each in read.profiles
        ]
        reading.failures += [f"{name or f'hero {number}'}, {failure}" for failure in read.failures]
    return reading


def _check_game(game: str) -> None:
    if game and not re.match(r"pathfinder(?!.*(?:2|second))", game, re.I):
        raise Unsupported(f'this portfolio is for "{game[:80]}"; only Pathfinder First Edition ones can be read')


def _text_of(archive: zipfile.ZipFile, name: str) -> str:
    try:
        return decode_text(unpack(archive, name), name)
    except UnreadableFile as error:
        raise Unsupported(str(error)) from None


def _rated(profile: Profile, export: str) -> Profile:
    """A player character's text leaves out the CR that its XML has."""
    if not (rating := _RATING.search(export)):
        return profile
    return replace(profile, cr=rating[1], problems=tuple(p for p in profile.problems if not p.endswith("gives no CR")))
