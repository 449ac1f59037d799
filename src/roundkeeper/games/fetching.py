"""What a command fetches from outside the table is kept with it, so that a correction can run its rule again."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec import Raw, Struct, field, structs

from roundkeeper.campaign.plugging import FETCHED, Recovery
from roundkeeper.engine.commands import Usage
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Event
from roundkeeper.engine.language import Given, split
from roundkeeper.engine.table import Homebrew
from roundkeeper.games.recovering import recovery_for
from roundkeeper.games.shelf import Shelf
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.encounters import EncounterSaved
from roundkeeper.systems.pathfinder.play.updating import Updated
from roundkeeper.systems.pathfinder.state.events import Joined

if TYPE_CHECKING:  # most fights never need the builder
    from roundkeeper.games.kept_characters import KeptFiles

T = TypeVar("T")


class Fetched(Struct, omit_defaults=True):
    creatures: dict[str, Profile | None] = {}  # by reference; None for the one that the command's events hold
    texts: dict[str, str] = {}  # by path
    homebrew: Homebrew | None = None
    characters: Raw = Raw()  # see kept_characters.py


class _Tape(Struct):
    fetched: Fetched | None = field(default=None, name=FETCHED)


def _profile_in(events: Sequence[Event]) -> Profile | None:
    for event in events:
        if isinstance(event, Joined | Updated):
            return event.profile
        if isinstance(event, EncounterSaved) and event.encounter and event.encounter.members:
            return event.encounter.members[-1].profile
    return None


class Kept:
    """What one stored command fetched."""

    def __init__(self, command: str = "", events: Sequence[Event] = (), tape: bytes = b"{}") -> None:
        self.command, self.events = command, events
        try:
            fetched = msgspec.json.decode(tape, type=_Tape).fetched
        except msgspec.DecodeError:
            fetched = None
        self.has_only_events = fetched is None  # as in 0.1.0
        self.fetched = fetched or Fetched()

    def creature(self, reference: str) -> Profile | None:
        if reference in self.fetched.creatures:
            return self.fetched.creatures[reference] or _profile_in(self.events)
        if not (self.has_only_events and (profile := _profile_in(self.events))):
            return None
        # A summons is completed by a later command, which does not name the creature.
        said = f" {' '.join(split(self.command))} ".casefold()
        is_it = f" {reference.casefold()} " in said or profile.name.casefold().endswith(reference.casefold())
        return profile if is_it else None

    def text(self, path: str) -> str | None:
        return self.fetched.texts.get(path)

    def forget_characters(self) -> bool:
        held, self.fetched.characters = self.fetched.characters, Raw()
        return bool(held)

    def follow(self, is_undone: bool) -> None:
        if self.fetched.characters:
            from roundkeeper.games.kept_characters import follow_draft

            follow_draft(self.fetched.characters, is_undone)

    def recovery_for(self, usage: Usage, given: Given) -> Recovery | None:
        return recovery_for(usage, given, self.events) if self.has_only_events else None


class Fetcher:
    """The library of one run of one command.

    It gives what the command's `own` first run fetched, else what the shelf has now, else what the `others` fetched.
    """

    def __init__(
        self,
        shelf: Shelf,
        own: Kept | None = None,
        others: Callable[[], Iterable[Kept]] = tuple,
        outdated: dict[str, Path] | None = None,
    ) -> None:
        """`outdated` is shared by the commands of a correction: see `KeptFiles`."""
        self.shelf = shelf
        self._outdated = {} if outdated is None else outdated
        self._own, self._others = own or Kept(), others
        self._fetched = Fetched()
        self._files: KeptFiles | None = None

    def creature(self, reference: str) -> Profile:
        profile = self._find(lambda kept: kept.creature(reference), lambda: self.shelf.creature(reference))
        if profile.origin and not profile.origin.companion and (file := self._outdated.get(profile.origin.place)):
            profile = self.characters().read(file).profile
        self._fetched.creatures[reference] = profile
        return profile

    def text(self, path: str) -> str:
        self._fetched.texts[path] = self._find(lambda kept: kept.text(path), lambda: self.shelf.text(path))
        return self._fetched.texts[path]

    def homebrew(self) -> Homebrew:
        self._fetched.homebrew = self._fetched.homebrew or self._own.fetched.homebrew or self.shelf.homebrew()
        return self._fetched.homebrew

    def names(self) -> Iterable[str]:
        return self.shelf.names()

    def characters(self) -> "KeptFiles":
        from roundkeeper.games.kept_characters import KeptFiles

        self._files = self._files or KeptFiles(self.shelf.characters(), self._own.fetched.characters, self._outdated)
        return self._files

    def abandon(self) -> None:
        """The run does not stand, and so neither do its changes to characters."""
        if self._files:
            self._files.abandon()

    def for_the_tape(self, events: Sequence[Event]) -> dict[str, Any]:
        """To go beside the command's answers. A sheet that the events hold is not stored twice."""
        held = _profile_in(events) if self._fetched.creatures else None
        fetched = structs.replace(
            self._fetched,
            creatures={name: None if each == held else each for name, each in self._fetched.creatures.items()},
        )
        if self._files:
            fetched.characters = self._files.written()
        return {FETCHED: fetched} if fetched != Fetched() else {}

    def _find(self, in_kept: Callable[[Kept], T | None], on_shelf: Callable[[], T]) -> T:
        if (found := in_kept(self._own)) is not None:
            return found
        try:
            return on_shelf()
        except Refused:
            if (found := next(filter(None, map(in_kept, self._others())), None)) is None:
                raise
            return found
