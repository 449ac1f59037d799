"""What a campaign uses outside its own file, and so takes along in an export. Bringing it in overwrites nothing."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from roundkeeper.campaign import shared_backups
from roundkeeper.campaign.journal import CampaignError, Journal
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.toml_files import BadToml, parse_toml
from roundkeeper.files.saving import new_file
from roundkeeper.files.text import UnreadableFile, read_text, read_texts
from roundkeeper.folders import characters_folder, data_folder, files_in, homebrew_files, is_kept_by_windows
from roundkeeper.games.character_files import CharacterFiles
from roundkeeper.games.creature_home import Home, spelled
from roundkeeper.games.intake import Intake, Offered, is_same
from roundkeeper.games.library import CreatureLibrary
from roundkeeper.games.shelf_table import ShelfTable
from roundkeeper.systems.pathfinder.formats.character_file import read_build
from roundkeeper.systems.pathfinder.formats.character_identity import as_filed
from roundkeeper.systems.pathfinder.model.profile import Profile

_CHARACTERS, _HOMEBREW = "characters", "homebrew"

logger = logging.getLogger(__name__)


def library_creatures(journal: Journal, played: Sequence[Profile], commands: str) -> dict[str, Profile]:
    """By key, those that were ever at the table, and those that a command names, such as a wild shape."""
    with journal.transaction(writes=False):
        own = {spelled(row.name) for row in ShelfTable(journal).listed() if not row.record.removed}
    try:
        with CreatureLibrary().reading() as rows:
            library = _by_name(Home("library", rows))
    except CampaignError as error:  # each that was at the table is in the commands too, so the campaign is whole
        logger.warning("The export holds none of the library's creatures. %s", error)
        return {}
    names, typed = {spelled(each.name) for each in played}, spelled(commands)
    used: dict[str, Profile] = {}
    for name, namesakes in library.items():
        if name in own:  # `add` finds the campaign's, which is exported anyway
            continue
        keys = [key for key, versions in namesakes.items() if any(_is_among(each, played) for each in versions)]
        if not keys and (name in names or (name in typed and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", typed))):
            keys = list(namesakes)
        used |= {key: namesakes[key][0] for key in keys}
    return used


def _by_name(library: Home) -> dict[str, dict[str, list[Profile]]]:
    """Each creature's versions by its key, the present one first."""
    found: dict[str, dict[str, list[Profile]]] = {}
    for row in library.rows.listed():
        if not row.record.removed and (present := library.profile(row)):
            earlier = [each for each, _ in library.versions(row) if each] if row.record.others else []
            found.setdefault(spelled(row.name), {})[row.key] = [present, *earlier]
    return found


def _is_among(stored: Profile, played: Sequence[Profile]) -> bool:
    return any((stored.text and stored.text == each.text) or is_same(stored, each) for each in played)


def take_creatures(journal: Journal, profiles: Sequence[Profile]) -> None:
    """Into the new campaign, so that the library stays as it is. Those that the library has already are left out."""
    offers = [Offered(each) for each in profiles]
    with suppress(CampaignError), CreatureLibrary().reading() as rows:
        tried = Intake(Home("library", rows), "beside", writes=False).take(offers)
        offers = [offer for offer, taken in zip(offers, tried, strict=True) if taken.outcome != "already there"]
    Intake(Home("campaign", ShelfTable(journal)), "beside", writes=True).take(offers)


def files_for(played: Sequence[Profile], commands: str, folders: Iterable[Path]) -> dict[str, str]:
    """The text of each character's file and of the homebrew in use, by its place in a data folder."""
    found: dict[Path, None] = {}
    for folder in (None, *folders):
        characters = CharacterFiles(folder)
        for profile in played:
            with suppress(Refused):  # no file is known to be this character's
                found |= dict.fromkeys(filter(None, [characters.file_of(profile)]))
    files: dict[str, str] = {}
    for file, text in read_texts(found)[0].items():
        files[next(place for each in _like(file) if (place := f"{_CHARACTERS}/{each.name}") not in files)] = text
        for name in read_build(text, file.name).homebrew:
            with suppress(UnreadableFile, BadToml):  # it is of no use here either, and the character's faults say so
                if parse_toml(homebrew := read_text(file.parent / name), name):
                    files.setdefault(f"{_CHARACTERS}/{name}", homebrew)
    unused = read_texts(homebrew_files())[0]
    while used := [file for file, text in unused.items() if _is_named_in(text, [commands, *files.values()])]:
        files |= {f"{_HOMEBREW}/{file.name}": unused.pop(file) for file in used}
    return files


def _is_named_in(homebrew: str, texts: list[str]) -> bool:
    try:
        groups = parse_toml(homebrew, "").values()
    except BadToml:
        return False
    names = [name.casefold() for group in groups if isinstance(group, dict) for name in _names_in(group)]
    return any(name in text for text in map(str.casefold, texts) for name in names)


def _names_in(group: dict[str, object]) -> Iterator[str]:
    """A class's options lie one level deeper than a feat or a race."""
    for name, entry in group.items():
        yield name
        if isinstance(entry, dict) and all(isinstance(each, dict) for each in entry.values()):
            yield from entry


def take_files(files: dict[str, str]) -> list[str]:
    """Gives what the GM should know: which are new, and which differ from a file that is here."""
    notes = []
    for place, text in files.items():
        file = _within_data_folder(place)
        if (
            file.parent == characters_folder() and (identity := _identity(text, file)) is not None
        ):  # a namesake is another character, and gets a file of its own
            here = read_texts(files_in(characters_folder(), ".toml"))[0].items()
            same = (each for each, held in here if held == text or (identity and _identity(held, each) == identity))
            file = next(same, None) or next(each for each in _like(file) if not os.path.lexists(each))
        label = file.relative_to(data_folder()).as_posix()
        if not os.path.lexists(file):
            file.parent.mkdir(parents=True, exist_ok=True)
            with new_file(file) as stream:
                stream.write(text.encode())
            notes.append(f"Added {label}.")
        elif read_texts([file])[0].get(file) != text:
            number = shared_backups.keep_imported(file, text.encode())
            notes.append(
                f"{label} is here already, and was left as it is. The export's differs, and is its backup {number}."
            )
    return notes


def _identity(text: str, file: Path) -> str | None:
    """None if it is no character, and empty if it has no id."""
    try:
        build = read_build(text, file.name)
    except UnreadableFile:
        return None
    return as_filed(build, file).id if build.name or build.levels else None


def _like(file: Path) -> Iterator[Path]:
    return (file if number == 1 else file.with_stem(f"{file.stem}-{number}") for number in count(1))


def _within_data_folder(place: str) -> Path:
    """Whatever the export says, this is a TOML file among the characters or the homebrew."""
    top, *parts = place.removesuffix(".toml").split("/")
    parts = [re.sub(r'[\x00-\x1f<>:"\\|?*]', "-", part)[:80].strip(". ") for part in parts[-4:]]
    *folders, stem = [f"{part}-1" if is_kept_by_windows(part.split(".")[0]) else part for part in parts if part] or [
        "file"
    ]
    folder = characters_folder().joinpath(*folders) if top == _CHARACTERS else data_folder() / _HOMEBREW
    return folder / f"{stem}.toml"
