"""The folder of character files that the builder works in."""

import hashlib
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

from roundkeeper.folders import files_in, homebrew_files, is_kept_by_windows
from roundkeeper.formats.character_file import catalog_with, read_build, save_build, write_build
from roundkeeper.formats.text import UnreadableFile, read_text
from roundkeeper.systems.pathfinder.characters.build import Build
from roundkeeper.systems.pathfinder.characters.catalog import Catalog

_UNNAMED = "unnamed"


class NoSuchCharacter(Exception):
    pass


class ChangedElsewhere(Exception):
    pass


class Filed(NamedTuple):
    id: str  # its file's name, without .toml
    build: Build
    revision: str  # of the file's text, so that an edit by hand is never overwritten unseen


class Roster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def ids(self) -> list[str]:
        return sorted(file.stem for file in files_in(self.folder, ".toml") if file.is_file())

    def file(self, character: str) -> Path:
        """Only what the folder lists is opened, so an id cannot be a path."""
        if character not in self.ids():
            raise NoSuchCharacter(f'No character file is called "{character}".')
        return self.folder / f"{character}.toml"

    def read(self, character: str) -> Filed:
        text = read_text(self.file(character))
        revision = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
        return Filed(character, read_build(text, f"{character}.toml"), revision)

    def catalog_for(self, build: Build) -> Catalog:
        """A build may have come over the network, so its own homebrew must lie within the folder."""
        within = {file.relative_to(self.folder).as_posix(): file for file in self.folder.rglob("*.toml")}
        catalog = catalog_with([*homebrew_files(), *(within[name] for name in build.homebrew if name in within)])
        catalog.faults += [f"{name} is not in {self.folder}." for name in build.homebrew if name not in within]
        return catalog

    def create(self, build: Build, text: str = "") -> Filed:
        """`text` is the file that the build was read from, whose comments are kept."""
        file = self._free(self.folder, build.name)
        self.folder.mkdir(parents=True, exist_ok=True)
        if text:
            file.write_text(write_build(build, text), encoding="utf-8", newline="")
        else:
            save_build(build, file)
        return self.read(file.stem)

    def save(self, character: str, build: Build, revision: str | None) -> Filed:
        """A file takes its character's name once there is one."""
        file = self.file(character)
        try:
            is_as_read = revision in (None, self.read(character).revision)
        except UnreadableFile:
            is_as_read = False
        if not is_as_read:
            raise ChangedElsewhere(f"{file.name} has been changed elsewhere, so this edit was not saved.")
        save_build(build, file)
        if build.name.strip() and re.fullmatch(rf"{_UNNAMED}(-\d+)?", character):
            file = file.rename(self._free(self.folder, build.name))
        return self.read(file.stem)

    def remove(self, character: str) -> Path:
        """The file is moved aside, not deleted."""
        file, aside = self.file(character), self.folder / "removed"
        aside.mkdir(exist_ok=True)
        return file.rename(self._free(aside, character))

    @staticmethod
    def _free(folder: Path, name: str) -> Path:
        stem = "-".join(re.findall(r"\w+", name.lower()))[:40] or _UNNAMED
        stems = (stem if number == 1 and not is_kept_by_windows(stem) else f"{stem}-{number}" for number in count(1))
        return next(file for each in stems if not (file := folder / f"{each}.toml").exists())
