"""Where `add` finds a creature: in the campaign, the library or the starter bestiary, in that order, or in a file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from roundkeeper.campaign.cards import Card, Heading, card_of, stored_name
from roundkeeper.campaign.journal import CampaignError, Journal
from roundkeeper.campaign.library import CreatureLibrary
from roundkeeper.campaign.shelf_table import ShelfTable
from roundkeeper.campaign.starter import starter_creatures
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.table import Homebrew
from roundkeeper.folders import homebrew_files
from roundkeeper.formats.importing import read_any
from roundkeeper.formats.text import read_bytes, read_text, read_texts
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.systems.pathfinder.templates import templated

if TYPE_CHECKING:  # most fights never need the builder
    from roundkeeper.campaign.character_files import CharacterFiles
    from roundkeeper.systems.pathfinder.characters.character import Character

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Shelf:
    def __init__(self, journal: Journal, folder: Path | None = None) -> None:
        """Paths are relative to `folder`. Without one, as for a command from the network, no file is read."""
        self._journal = journal
        self._own = ShelfTable(journal)
        self._folder = folder
        self._library = CreatureLibrary()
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

    def store(self, profiles: Sequence[Profile], shared: bool = False) -> None:
        """In the campaign, or if `shared` in the library. Each replaces its namesake; a fight keeps its own copy."""
        if shared:
            self._library.store(profiles)
        with self._journal.transaction():
            for profile in profiles:
                name = stored_name(profile)
                if shared:
                    self._own.remove(name)
                else:
                    self._own.take_in(name, msgspec.json.encode(profile))

    def remove(self, name: str) -> bool:
        """The copy that `add` would find. False if that is none of the user's."""
        with self._journal.transaction():
            return self._own.remove(name) or self._library.remove(name)

    def cards(self) -> list[Card]:
        cards = [card_of(profile, "starter") for profile in starter_creatures().values()] + self._library.cards()
        for name, stored in self._own.exported().items():
            try:
                cards.append(card_of(msgspec.json.decode(stored, type=Heading), "campaign"))
            except _UNREADABLE:
                cards.append(Card(name, "", "damaged; import it again", "", "campaign"))
        return list({card.name.casefold(): card for card in cards}.values())

    def store_picture(self, name: str, picture: bytes) -> None:
        with self._journal.transaction():
            self._journal.store_picture(name, picture)

    def picture(self, name: str) -> bytes | None:
        return self._journal.picture(name)

    def names(self) -> list[str]:
        names = list(self._own.exported())
        with suppress(CampaignError):  # `add` says what is wrong with the library
            names += [card.name for card in self._library.cards()]
        return list(dict.fromkeys(names + [each.name for each in starter_creatures().values()]))

    def creature(self, reference: str) -> Profile:
        if stored := self._stored(reference):
            return stored
        if not (Path(reference).suffix or self._is_file(reference)):
            if found := starter_creatures().get(reference.casefold()) or templated(reference, self._named):
                return found
            near = did_you_mean(reference, (name.lower() for name in self.names()))
            raise Refused(f'No creature called "{reference}" has been imported.{near}')
        return self._from_file(reference)

    def _named(self, name: str) -> Profile | None:
        return self._stored(name) or starter_creatures().get(name.casefold())

    def _stored(self, name: str) -> Profile | None:
        stored = self._own.stored(name) or self._library.stored(name)
        try:
            return msgspec.json.decode(stored, type=Profile) if stored else None
        except _UNREADABLE:
            raise Refused(f'The stored copy of "{name}" is damaged. Import it again.') from None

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
        from roundkeeper.campaign.character_files import CharacterFiles

        self._characters = self._characters or CharacterFiles(self._folder, self._rehearsed)
        return self._characters

    def write_characters(self) -> None:
        """Those that a command changed, and the campaign's stored copies of them. The caller holds the transaction."""
        if (files := self._characters) is None:
            return
        if self._rehearsed is None:
            files.write()
            self._journal.if_it_fails(files.put_back)
        else:
            self._rehearsed |= files.changed
        for character in files.changed.values():
            for profile in (character.profile, *character.companions):
                if self._own.stored(name := stored_name(profile)):
                    self._own.take_in(name, msgspec.json.encode(profile))

    def _file(self, path: str) -> Path:
        if self._folder is None:
            raise Refused(f'"{path}" looks like a file, and only the terminal reads files. Paste its text instead.')
        return self._folder / path

    def _is_file(self, path: str) -> bool:
        try:
            return self._folder is not None and (self._folder / path).is_file()
        except OSError:
            return False
