"""The folder of character files that the builder works in."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from roundkeeper.files.text import UnreadableFile, read_text
from roundkeeper.folders import files_in, homebrew_files, is_kept_by_windows
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.draft import mark_of
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.formats.character_file import catalog_with, read_build, save_build, write_build
from roundkeeper.systems.pathfinder.formats.character_identity import as_filed, identified, new_id, place_of

_UNNAMED = "unnamed"


class NoSuchCharacter(Exception):
    pass


class ChangedElsewhere(Exception):
    pass


class Filed(NamedTuple):
    id: str  # its file's name, without .toml
    build: Build
    revision: str  # of its choices, so that an edit by hand is never overwritten unseen


class Roster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def ids(self) -> list[str]:
        return sorted(file.stem for file in self.files())

    def files(self) -> list[Path]:
        return [file for file in files_in(self.folder, ".toml") if file.is_file()]

    def file(self, character: str) -> Path:
        """Only what the folder lists is opened, so an id cannot be a path."""
        if character not in self.ids():
            raise NoSuchCharacter(f'No character file is called "{character}".')
        return self.folder / f"{character}.toml"

    def read(self, character: str) -> Filed:
        file = self.file(character)
        build = as_filed(read_build(read_text(file), file.name), file)
        return Filed(character, build, mark_of(build))

    def character(self, filed: Filed, looked_at: int | None = None) -> Character:
        return Character(filed.build, self.catalog_for(filed.build), looked_at, place=place_of(self.file(filed.id)))

    def catalog_for(self, build: Build, shared: list[Path] | None = None) -> Catalog:
        """A build may have come over the network, so its own homebrew must lie within the folder.

        `shared` stands in for the homebrew that every character has.
        """
        shared = homebrew_files() if shared is None else shared
        within = {file.relative_to(self.folder).as_posix(): file for file in self.folder.rglob("*.toml")}
        catalog = catalog_with([*shared, *(within[name] for name in build.homebrew if name in within)])
        catalog.missing = [name for name in build.homebrew if name not in within]
        catalog.faults += [f"{name} is not in {self.folder}." for name in catalog.missing]
        return catalog

    def create(self, build: Build, text: str = "", identity: str = "") -> Filed:
        """`text` is the file that the build was read from, whose comments are kept.

        It is a new character, unless it comes from the file of one that the folder does not hold. `identity` is
        the id that a seat holds ready for it.
        """
        file = self._free(self.folder, build.name)
        if text and not any(self._is_filed_in(build, each) for each in self.ids()):
            build = structs.replace(identified(build, file), filed_as=file.stem)
        else:
            build = build.with_marks_of(Build(id=identity or new_id(), filed_as=file.stem))
        self.folder.mkdir(parents=True, exist_ok=True)
        if text:
            file.write_text(write_build(build, text), encoding="utf-8", newline="")
        else:
            save_build(build, file)
        return self.read(file.stem)

    def with_identity(self, identity: str) -> Filed | None:
        for character in self.ids():
            with suppress(UnreadableFile):
                if (filed := self.read(character)).build.id == identity:
                    return filed
        return None

    def _is_filed_in(self, build: Build, character: str) -> bool:
        try:
            other = self.read(character).build
        except UnreadableFile:
            return False
        return other.id == build.id if build.id else build.called == (other.formerly if other.id else other.called)

    def save(self, character: str, build: Build, revision: str | None) -> Filed:
        """A file takes its character's name once there is one. Whatever `build` says, it keeps its own id."""
        file = self.file(character)
        try:
            filed = self.read(character)
        except UnreadableFile:
            filed = None
        if filed is None or revision not in (None, filed.revision):
            raise ChangedElsewhere(f"{file.name} has been changed elsewhere, so this edit was not saved.")
        build = build.with_marks_of(identified(filed.build, file))
        if build.name.strip() and re.fullmatch(rf"{_UNNAMED}(-\d+)?", character):
            named = self._free(self.folder, build.name)
            save_build(structs.replace(build, filed_as=named.stem), file)
            return self.read(file.rename(named).stem)
        save_build(build, file)
        return self.read(file.stem)

    def remove(self, character: str) -> Path:
        """The file is moved aside, not deleted."""
        file, aside = self.file(character), self.folder / "removed"
        aside.mkdir(exist_ok=True)
        for other in self.files():  # or a copy would pass as the same character, renamed
            with suppress(UnreadableFile):
                build = read_build(read_text(other), other.name)
                if build.filed_as == character and (own := as_filed(build, other)) != build:
                    save_build(own, other)
        return file.rename(self._free(aside, character))

    @staticmethod
    def _free(folder: Path, name: str) -> Path:
        stem = "-".join(re.findall(r"\w+", name.lower()))[:40] or _UNNAMED
        stems = (stem if number == 1 and not is_kept_by_windows(stem) else f"{stem}-{number}" for number in count(1))
        return next(file for each in stems if not (file := folder / f"{each}.toml").exists())
