"""How a game plugs in."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Any, Generic

import msgspec

from roundkeeper.engine import common, hiding
from roundkeeper.engine.bots import Bots
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import SHARED_EVENTS, Event
from roundkeeper.engine.gathering import HiddenSet, IdPassed, Left, Renamed
from roundkeeper.engine.house import HouseRules
from roundkeeper.engine.listing import Listing
from roundkeeper.engine.muster import Muster
from roundkeeper.engine.rulebook import Entry, Rulebook
from roundkeeper.engine.table import S


class System(Generic[S]):
    """A game: its state, events, commands, house rules and rulebook, and its state for scripts and for the terminal."""

    def __init__(
        self,
        name: str,
        state: type[S],
        events: Iterable[type[Event]],
        commands: Iterable[Commands],
        house: HouseRules,
        view: Callable[[S], dict[str, Any]],
        *,
        listing: Callable[[S], Listing],
        rulebook: Rulebook,
        view_of_changes: Callable[[S, S], object] | None = None,
        own_entry: Callable[[S, str], Entry | None] = lambda state, term: None,
        muster: Muster[S] | None = None,
        bots: Bots[S] | None = None,
    ) -> None:
        self.name = name
        self.state = state
        self.house = house
        self.view = view
        # From the states before and after a command: enough of the view to know that all of it can still be made.
        self.view_of_changes = view_of_changes or (lambda before, after: view(after))
        self.listing = listing
        self.rulebook = rulebook
        self.own_entry = own_entry  # of what only one table has, for its GM
        self.muster: Muster[S] = muster or Muster()
        self.bots = bots
        groups = (*commands, hiding.command, common.command, common.house_commands(house, name))
        self.usages = [usage for group in groups for usage in group]
        self.event_kinds = (*SHARED_EVENTS, Left, IdPassed, HiddenSet, Renamed, *events)
        any_event: Any = reduce(or_, self.event_kinds)
        self._events = msgspec.json.Decoder(list[any_event])

    def read_events(self, stored: bytes) -> list[Event]:
        return self._events.decode(stored)
