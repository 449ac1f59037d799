"""Where `add` finds a creature: among those imported into the campaign, or in a file."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from roundkeeper.campaign.journal import Journal
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.folders import homebrew_files
from roundkeeper.formats.statblock import read_blocks
from roundkeeper.formats.text import UnreadableFile, read_text
from roundkeeper.systems.pathfinder.creatures.profile import Profile


class Shelf:
    def __init__(self, journal: Journal, folder: Path | None = None) -> None:
        """Paths are relative to `folder`. Without one, as for a command from the network, no file is read."""
        self._journal = journal
        self._folder = folder

    def store(self, profiles: Iterable[Profile]) -> None:
        """A creature imported again replaces its namesake; those already in a fight keep their own copy."""
        with self._journal.transaction():
            for profile in profiles:
                self._journal.shelve(profile.name.replace('"', ""), msgspec.json.encode(profile))

    def store_picture(self, name: str, picture: bytes) -> None:
        with self._journal.transaction():
            self._journal.store_picture(name, picture)

    def picture(self, name: str) -> bytes | None:
        return self._journal.picture(name)

    def names(self) -> list[str]:
        return self._journal.shelf_names()

    def creature(self, reference: str) -> Profile:
        if stored := self._journal.shelved(reference):
            try:
                return msgspec.json.decode(stored, type=Profile)
            except (msgspec.DecodeError, TypeError, UnicodeError):
                raise Refused(f'The stored copy of "{reference}" is damaged. Import it again.') from None
        if not (Path(reference).suffix or self._is_file(reference)):
            near = did_you_mean(reference, (name.lower() for name in self.names()))
            raise Refused(f'No creature called "{reference}" has been imported.{near}')
        if reference.lower().endswith(".toml"):
            return self._character(reference)
        reading = read_blocks(self.text(reference))
        if not reading.profiles:
            raise Refused(f"{reference}: {reading.failures[0]}")
        if len(reading.profiles) > 1:
            raise Refused(f"{reference} holds {len(reading.profiles)} creatures. Import it, then add one by name.")
        return reading.profiles[0]

    def text(self, path: str) -> str:
        try:
            return read_text(self._file(path))
        except UnreadableFile as error:
            raise Refused(str(error)) from None

    def _file(self, path: str) -> Path:
        if self._folder is None:
            raise Refused(f'"{path}" looks like a file, and only the terminal reads files. Paste its text instead.')
        return self._folder / path

    def _character(self, path: str) -> Profile:
        from roundkeeper.formats.character_file import read_character  # most fights never need the builder

        try:
            character = read_character(self._file(path), homebrew_files())
        except UnreadableFile as error:
            raise Refused(str(error)) from None
        if not character.progress.level:
            raise Refused(f"{path}: {character.profile.name} has no level in a class that is known.")
        return character.profile

    def _is_file(self, path: str) -> bool:
        try:
            return self._folder is not None and (self._folder / path).is_file()
        except OSError:
            return False
