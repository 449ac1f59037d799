"""The character files that a command read, as they were then."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Raw, Struct, structs

from roundkeeper.engine.errors import Refused
from roundkeeper.files.text import UnreadableFile
from roundkeeper.folders import characters_folder
from roundkeeper.games.character_files import CharacterFiles
from roundkeeper.games.roster import NoSuchCharacter, Roster
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.draft import Draft
from roundkeeper.systems.pathfinder.content.catalog import Catalog, bundled
from roundkeeper.systems.pathfinder.formats.character_file import save_build
from roundkeeper.systems.pathfinder.formats.character_identity import place_of
from roundkeeper.systems.pathfinder.model.profile import Profile

_SHELVES = ("races", "classes", "feats", "items", "qualities", "options")


class _File(Struct, omit_defaults=True):
    build: Build
    homebrew: Catalog  # only what the bundled one lacks
    place: str
    changed: Build | None = None  # as the command left it


class _Record(Struct, omit_defaults=True):
    """A file's key is its place and its name, since a campaign holds no path."""

    found: dict[str, list[str]] = {}  # the keys that each search gave
    files: dict[str, _File] = {}
    drafts: dict[str, Draft] = {}  # by reference


def follow_draft(kept: Raw, is_undone: bool) -> None:
    """A player's draft leaves its file when it is undone, and returns with redo. What changed there since, stays."""
    roster = Roster(characters_folder())
    with suppress(msgspec.DecodeError, NoSuchCharacter, UnreadableFile, OSError):  # then the file is ahead of the table
        record = msgspec.json.decode(kept, type=_Record)
        for key, each in record.files.items() if record.drafts else ():
            if each.changed:
                old, new = (each.changed, each.build) if is_undone else (each.build, each.changed)
                filed = roster.read(Path(key).stem)
                if filed.build.id == each.changed.id:
                    marks = {name: getattr(filed.build, name) for name in ("id", "filed_as", "formerly")}
                    build = structs.replace(Draft(old, new).rebased(filed.build).build, **marks)
                    save_build(build, roster.file(filed.id))


def _beyond_bundled(catalog: Catalog) -> Catalog:
    def own(shelf: str) -> dict[str, object]:
        usual = getattr(bundled(), shelf)
        return {name: each for name, each in getattr(catalog, shelf).items() if each != usual.get(name)}

    return structs.replace(catalog, faults=[], **{shelf: own(shelf) for shelf in _SHELVES})


def _with_bundled(own: Catalog) -> Catalog:
    return structs.replace(own, **{shelf: getattr(bundled(), shelf) | getattr(own, shelf) for shelf in _SHELVES})


def _who(profile: Profile) -> str:
    """The same at any level, if the sheet says where it came from."""
    if origin := profile.origin:
        return f"{origin.id} {origin.place} {origin.companion}"
    return f"{profile.name} {zlib.crc32(msgspec.json.encode(profile))}"


class KeptFiles:
    """Answers from what is kept, and otherwise from the files. A kept file is never written: that was done then."""

    def __init__(self, files: CharacterFiles, kept: Raw, outdated: dict[str, Path]) -> None:
        """`outdated` has, by place, the files that this correction has changed. What is kept of them is passed over."""
        self._files, self._outdated = files, outdated
        self._before = dict(files.changed), dict(outdated)
        try:
            self._kept = msgspec.json.decode(kept, type=_Record)
        except msgspec.DecodeError:  # nothing is kept
            self._kept = _Record()
        self._kept.files = {key: each for key, each in self._kept.files.items() if each.place not in outdated}
        self._used = _Record()
        self._characters: dict[str, Character] = {}  # of the kept files, as this run leaves them

    def candidates(self, profile: Profile) -> list[Path]:
        return self._search(f"candidates {_who(profile)}", lambda: [*self._files.candidates(profile)])

    def file_of(self, profile: Profile) -> Path | None:
        return next(iter(self._search(f"file of {_who(profile)}", lambda: [self._files.file_of(profile)])), None)

    def behind(self, reference: str, profile: Profile) -> Path | None:
        return next(iter(self._search(f"behind {reference}", lambda: [self._files.behind(reference, profile)])), None)

    def find(self, reference: str) -> Path:
        return self._search(f"find {reference}", lambda: [self._files.find(reference)])[0]

    def read(self, file: Path) -> Character:
        key = self._key(file)
        if kept := self._kept.files.get(key):
            if key not in self._characters:
                self._characters[key] = Character(kept.build, _with_bundled(kept.homebrew), place=kept.place)
            self._used.files[key] = kept
            return self._characters[key]
        character = self._files.read(file)
        if key not in self._used.files:
            self._used.files[key] = _File(character.build, _beyond_bundled(character.catalog), character.place)
        return character

    def draft(self, reference: str) -> Draft:
        self._used.drafts[reference] = self._kept.drafts.get(reference) or self._files.draft(reference)
        return self._used.drafts[reference]

    def change(self, file: Path, build: Build) -> Character:
        key, before = self._key(file), self.read(file)
        if (kept := self._kept.files.get(key)) is None:
            character = self._files.change(file, build)
            self._outdated[character.place] = file
            self._used.files[key].changed = character.build if character.build != self._used.files[key].build else None
            return character
        then = kept.changed or kept.build
        if len(build.levels) > len(then.levels):
            raise Refused(f"{file.name} was not given level {len(build.levels)} then.")
        build = structs.replace(build, id=then.id, filed_as=then.filed_as, formerly=then.formerly)
        self._characters[key] = Character(build, before.catalog, place=before.place)
        return self._characters[key]

    def abandon(self) -> None:
        self._files.changed, outdated = self._before
        self._outdated.clear()
        self._outdated.update(outdated)

    def written(self) -> Raw:
        return Raw(msgspec.json.encode(self._used))

    def _key(self, file: Path) -> str:
        """The path of a file that only the record has is its key."""
        return f"{place_of(file)}/{file.name}" if file.is_absolute() else file.as_posix()

    def _search(self, what: str, in_files: Callable[[], list[Path | None]]) -> list[Path]:
        if what in self._kept.found:
            files = [self._outdated.get(Path(key).parent.name, Path(key)) for key in self._kept.found[what]]
        else:
            files = [Path(key) if (key := self._key(file)) in self._kept.files else file for file in in_files() if file]
        self._used.found[what] = list(map(self._key, files))
        return files
