"""All that a campaign knows of the games. `roundkeeper.games` hands it over."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from roundkeeper.campaign.journal import Journal
from roundkeeper.engine.commands import Commands, Usage
from roundkeeper.engine.events import Event
from roundkeeper.engine.language import Given, Language
from roundkeeper.engine.system import System
from roundkeeper.engine.table import Library, Table

FETCHED = "fetched"  # its key on a stored tape, where those of answers end in a number
Recovery = Callable[[Table[Any], Given, Sequence[Event]], None]


class Shelving(Library, Protocol):
    def for_trial(self, folder: Path | None = None) -> Self: ...

    def write_characters(self) -> None: ...


class Fetching(Library, Protocol):
    """The library of one run of one command."""

    def abandon(self) -> None: ...

    def for_the_tape(self, events: Sequence[Event]) -> dict[str, Any]: ...


class Keeping(Protocol):
    """What one stored command fetched."""

    events: Sequence[Event]

    def forget_characters(self) -> bool:
        """Whether it held any."""

    def follow(self, is_undone: bool) -> None:
        """Its command was undone or redone, and so is what it did to files."""

    def recovery_for(self, usage: Usage, given: Given) -> Recovery | None:
        """What runs in place of a rule whose file was not kept."""


AnyShelf = TypeVar("AnyShelf", bound=Shelving)


@dataclass(frozen=True)
class Games(Generic[AnyShelf]):
    systems: Mapping[str, System[Any]]
    usual: System[Any]
    steering: Commands  # these run no rule
    language_of: Callable[[System[Any]], Language]
    shelf: Callable[[Journal], AnyShelf]
    fetcher: Callable[..., Fetching]  # of a shelf; in a correction also of what was kept
    kept: Callable[[str, Sequence[Event], bytes], Keeping]  # of a command, its events and its tape
