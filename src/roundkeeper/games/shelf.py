"""Where `add` finds a creature: in the campaign, the library, the starter bestiary or the builder, or in a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from roundkeeper.campaign.journal import Journal
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.table import Homebrew
from roundkeeper.files.accents import file_in
from roundkeeper.files.text import read_bytes, read_text, read_texts
from roundkeeper.folders import homebrew_files
from roundkeeper.games.cards import Card
from roundkeeper.games.intake import Offered, Policy
from roundkeeper.games.stored_creatures import StoredCreatures, starter
from roundkeeper.systems.pathfinder.builder.templates import templated
from roundkeeper.systems.pathfinder.content.homebrew import brew_in
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.filed import workable
from roundkeeper.systems.pathfinder.stats.homebrew import as_it_joins

if TYPE_CHECKING:  # most fights never need the builder
    from roundkeeper.games.character_files import CharacterFiles
    from roundkeeper.systems.pathfinder.builder.characters.character import Character


class Shelf:
    def __init__(self, journal: Journal, folder: Path | None = None) -> None:
        """Paths are relative to `folder`. Without one, as for a command from the network, no file is read."""
        self._journal = journal
        self.stored = StoredCreatures(journal)
        self._folder = folder
        self._characters: CharacterFiles | None = None
        self._rehearsed: dict[Path, Character] | None = None

    def for_trial(self, folder: Path | None = None) -> "Shelf":
        """For running rules. What they change in characters is lost with it, unless `write_characters` is called."""
        shelf = Shelf(self._journal, folder)
        shelf._rehearsed = self._rehearsed
        return shelf

    def rehearse(self) -> None:
        """From now on no character file is written. The changes are remembered instead."""
        self._rehearsed = {}

    def store(self, profiles: Sequence[Profile], shared: bool = False, policy: Policy = "keep") -> list[Card]:
        """In the campaign, or if `shared` in the library. Each card's id names exactly that creature in a command."""
        offers = [Offered(profile) for profile in profiles]
        return [each.card for each in self.stored.take(offers, "library" if shared else "campaign", policy)]

    def store_picture(self, name: str, picture: bytes) -> None:
        with self._journal.transaction():
            self._journal.store_picture(name, picture)

    def picture(self, name: str) -> bytes | None:
        return self._journal.picture(name)

    def names(self) -> list[str]:
        return self.stored.names()

    def creature(self, reference: str) -> Profile:
        return as_it_joins(self._as_kept(reference), brew_in(self.homebrew())[0])

    def _as_kept(self, reference: str) -> Profile:
        if (name := reference.removeprefix("starter:")) != reference:
            if found := starter(reference) or starter(name) or templated(name, starter):
                return found
            raise Refused(f'The starter bestiary has no creature called "{name}".')
        if stored := self.stored.profile(reference):
            return stored
        if Path(reference).suffix or self._is_file(reference):
            return self._from_file(reference)
        if found := starter(reference) or templated(reference, lambda name: self.stored.profile(name) or starter(name)):
            return found
        if file := self.characters().named(reference):
            return workable(self.characters().read(file)).profile
        near = did_you_mean(reference, (name.lower() for name in self.names()))
        raise Refused(f'No creature called "{reference}" has been imported.{near}')

    def _from_file(self, reference: str) -> Profile:
        file = self._file(reference)
        reading = read_any(read_bytes(file), reference, folder=file.parent)
        if not reading.profiles:
            raise Refused(next(iter(reading.failures), f"{reference} holds no Pathfinder creature."))
        if len(reading.profiles) > 1:
            raise Refused(f"{reference} holds {len(reading.profiles)} creatures. Import it, then add one by name.")
        return reading.profiles[0]

    def text(self, path: str) -> str:
        return read_text(self._file(path))

    def homebrew(self) -> Homebrew:
        texts, faults = read_texts(homebrew_files())
        return Homebrew(tuple((file.name, text) for file, text in texts.items()), tuple(faults))

    def characters(self) -> "CharacterFiles":
        from roundkeeper.games.character_files import CharacterFiles

        self._characters = self._characters or CharacterFiles(self._folder, self._rehearsed)
        return self._characters

    def write_characters(self) -> None:
        """Those that a command changed. The caller holds the transaction."""
        if (files := self._characters) is None:
            return
        if self._rehearsed is None:
            files.write()
            self._journal.if_it_fails(files.put_back)
        else:
            self._rehearsed |= files.changed

    def _file(self, path: str) -> Path:
        if self._folder is None:
            raise Refused(f'"{path}" looks like a file, and only the terminal reads files. Paste its text instead.')
        return file_in(self._folder, path)

    def _is_file(self, path: str) -> bool:
        try:
            return self._folder is not None and file_in(self._folder, path).is_file()
        except OSError:
            return False
