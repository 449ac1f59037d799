"""The files behind the built characters at the table. A rule may run twice, so its changes wait for `write`."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import structs

from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.slots import composed
from roundkeeper.files.accents import file_in
from roundkeeper.files.saving import save_whole
from roundkeeper.files.text import UnreadableFile, read_bytes, read_text
from roundkeeper.folders import characters_folder, files_in, homebrew_files
from roundkeeper.games.drafts import draft_at
from roundkeeper.games.roster import Roster
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.draft import Draft
from roundkeeper.systems.pathfinder.builder.characters.earlier import build_at
from roundkeeper.systems.pathfinder.formats.character_file import read_build, read_character, save_build
from roundkeeper.systems.pathfinder.formats.character_identity import as_filed, identified, place_of
from roundkeeper.systems.pathfinder.model.identity import agrees, is_same_character, may_be_same_character
from roundkeeper.systems.pathfinder.model.profile import Origin, Profile


def _outline(build: Build, file: Path) -> Profile:
    """Enough to tell who it is, without deriving it."""
    return Profile(
        name=build.called,
        race=build.race.lower(),
        classes=tuple((level.class_name.lower(), 1) for level in build.levels[:1]),
        origin=Origin(id=build.id, place=place_of(file), formerly=build.formerly if build.id else build.called),
    )


class CharacterFiles:
    def __init__(self, folder: Path | None, unsaved: dict[Path, Character] | None = None) -> None:
        """The builder's folder is searched, and so is `folder`, which only the terminal gives.

        The `unsaved` characters stand in for their files.
        """
        self._folder = folder
        self._roster = Roster(characters_folder().resolve())
        self._earlier: dict[Path, bytes] = {}  # what each file held before it was written
        self.changed = dict(unsaved or {})

    @cached_property
    def _builds(self) -> dict[Path, Build]:
        builds = {}
        for folder in filter(None, (self._roster.folder, self._folder)):
            for file in files_in(folder.resolve(), ".toml"):
                with suppress(UnreadableFile):  # not every TOML file is a character's
                    builds[file] = as_filed(read_build(read_text(file), file.name), file)
        return builds

    @cached_property
    def _outlines(self) -> dict[Path, Profile]:
        return {file: _outline(build, file) for file, build in self._builds.items()}

    def candidates(self, profile: Profile) -> list[Path]:
        """The files that may hold the character that a creature is. A companion has none."""
        if profile.on_paper or profile.text or not profile.classes:
            return []
        outlines = self._outlines | {file: _outline(each.build, file) for file, each in self.changed.items()}
        if files := [file for file, outline in outlines.items() if is_same_character(profile, outline)]:
            files = [file for file in files if profile.origin and profile.origin.place == place_of(file)] or files
            return files[:1] if len({file.name for file in files}) == 1 else files
        return self._best_fits(profile, [file for file in outlines if may_be_same_character(profile, outlines[file])])

    def file_of(self, profile: Profile) -> Path | None:
        """Refused if several files could be it."""
        if len(files := self.candidates(profile)) > 1:
            names = " and ".join(file.name for file in files)
            raise Refused(f"{names} could each be {profile.name}. Say which: in the builder, or level-up ID from FILE")
        return files[0] if files else None

    def behind(self, reference: str, profile: Profile) -> Path | None:
        """The file that `profile` was just read from; for a stored copy of a character, the one that it has now."""
        file = self._at(reference) if self._folder else None
        is_its = file and profile.origin and profile.origin.place == place_of(file)
        return file if is_its else self.file_of(profile)

    def _best_fits(self, profile: Profile, files: list[Path]) -> list[Path]:
        """One that cannot be worked out is not ruled out, so that the GM is told why."""
        exact, near = [], []
        for file in files:
            character = self.read(file)
            then = Character(build_at(character, profile.level), character.catalog).profile
            if structs.replace(then, origin=profile.origin, experience=profile.experience) == profile:
                exact.append(file)
            elif character.obstacle or agrees(profile, then):
                near.append(file)
        return exact or near

    def _at(self, path: str) -> Path:
        if self._folder is None:
            raise Refused(f'"{path}" looks like a file, and only the terminal reads files.')
        file = file_in(self._folder, path)
        return file.parent.resolve() / file.name

    def named(self, reference: str) -> Path | None:
        """One of the builder's, by its file's name, or by a character's name that only one has."""
        builds = {file: build for file, build in self._builds.items() if file.parent == self._roster.folder}
        files = [file for file in self._roster.files() if composed(file.stem) == composed(reference)]
        wanted = composed(reference).casefold()
        files = files or [file for file, build in builds.items() if composed(build.called).casefold() == wanted]
        if len(files) > 1:
            stems = " or ".join(file.stem for file in files)
            raise Refused(f'Several characters are called "{reference}". Name the file: {stems}')
        return files[0] if files else None

    def find(self, reference: str) -> Path:
        """Likewise, or by its path."""
        if file := self.named(reference):
            return file
        if Path(reference).suffix:
            return self._at(reference)
        raise Refused(
            f'The builder has no character called "{reference}".{did_you_mean(reference, self._roster.ids())}'
        )

    def read(self, file: Path) -> Character:
        if file in self.changed:
            return self.changed[file]
        if file.parent != self._roster.folder:
            return read_character(file, homebrew_files())
        return self._roster.character(self._roster.read(file.stem))

    def draft(self, reference: str) -> Draft:
        return draft_at(reference)

    def change(self, file: Path, build: Build) -> Character:
        """It gets an id if it has none. A file that would stay as it is, is not written."""
        before = self.read(file)
        if (build := identified(build, file)) != before.build:
            self.changed[file] = Character(build, before.catalog, place=before.place)
        return self.read(file)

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
