"""The files behind the built characters at the table. A rule may run twice, so its changes wait for `write`."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from roundkeeper.campaign.roster import Roster
from roundkeeper.engine.errors import Refused
from roundkeeper.folders import characters_folder, files_in, homebrew_files
from roundkeeper.formats.character_file import read_build, read_character, save_build
from roundkeeper.formats.saving import save_whole
from roundkeeper.formats.text import UnreadableFile, read_bytes, read_text
from roundkeeper.systems.pathfinder.characters.build import Build
from roundkeeper.systems.pathfinder.characters.character import Character
from roundkeeper.systems.pathfinder.creatures.profile import Profile


def _describes(build: Build, profile: Profile) -> bool:
    """The file may be levels ahead of the table."""
    classes = Counter(level.class_name.strip().lower() for level in build.levels[: profile.level])
    return (build.name.strip() or "Unnamed") == profile.name and classes == dict(profile.classes)


class CharacterFiles:
    def __init__(self, folder: Path | None, unsaved: dict[Path, Character] | None = None) -> None:
        """The builder's folder is searched, and so is `folder`, which only the terminal gives.

        The `unsaved` characters stand in for their files.
        """
        self._folder = folder
        self._roster = Roster(characters_folder())
        self._earlier: dict[Path, bytes] = {}  # what each file held before it was written
        self.changed = dict(unsaved or {})

    @cached_property
    def _builds(self) -> dict[Path, Build]:
        builds = {}
        for folder in filter(None, (self._roster.folder, self._folder)):
            for file in files_in(folder.resolve(), ".toml"):
                with suppress(UnreadableFile):  # not every TOML file is a character's
                    builds[file] = read_build(read_text(file), file.name)
        return builds

    def file_of(self, profile: Profile, path: str = "") -> Path | None:
        if path:
            return self._named(profile, path)
        if profile.on_paper or profile.text:
            return None
        builds = self._builds | {file: character.build for file, character in self.changed.items()}
        files = [file for file, build in builds.items() if _describes(build, profile)]
        if len(files) > 1:
            files = [file for file in files if self.read(file).profile == profile] or files
        if len(files) > 1:
            raise Refused(f"{' and '.join(file.name for file in files)} each hold a {profile.name}. Rename one.")
        return files[0] if files else None

    def _named(self, profile: Profile, path: str) -> Path:
        if self._folder is None:
            raise Refused(f'"{path}" looks like a file, and only the terminal reads files.')
        file = (self._folder / path).resolve()
        if not _describes(self.read(file).build, profile):
            raise Refused(f"{path} does not hold {profile.name}: the name or the classes differ.")
        return file

    def read(self, file: Path) -> Character:
        if file in self.changed:
            return self.changed[file]
        if file.parent != self._roster.folder.resolve():
            return read_character(file, homebrew_files())
        build = read_build(read_text(file), file.name)
        return Character(build, self._roster.catalog_for(build))

    def change(self, file: Path, character: Character) -> None:
        self.changed[file] = character

    def write(self) -> None:
        """All of them or none."""
        for file, character in self.changed.items():
            try:
                earlier = read_bytes(file)
                save_build(character.build, file)
            except (OSError, UnreadableFile) as error:
                self.put_back()
                raise Refused(f"{file.name} cannot be saved, so the table is unchanged: {error}") from None
            self._earlier[file] = earlier

    def put_back(self) -> None:
        for file, earlier in self._earlier.items():
            with suppress(OSError):  # then it is a level ahead, as after an undo
                save_whole(file, earlier)
