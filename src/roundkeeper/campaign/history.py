"""The state after any number of commands, rebuilt from the journal's events. No rule runs here."""

from contextlib import suppress
from typing import Any

import msgspec

from roundkeeper.campaign.journal import CampaignError, Entry, Journal
from roundkeeper.campaign.plugging import Games
from roundkeeper.engine.events import Event, State
from roundkeeper.engine.system import System
from roundkeeper.version import __version__

SNAPSHOT_EVERY = 200
STATES_REMEMBERED = 50
_OR_NEWER = "is damaged, or from a newer Roundkeeper"


class History:
    def __init__(self, journal: Journal, games: Games[Any]) -> None:
        self._journal, self._games = journal, games
        self._recent: dict[int, State] = {}

    def forget(self) -> None:
        self._recent.clear()

    def system_at(self, depth: int) -> System[Any]:
        entry = self._journal.entry(depth)
        return self._system_of(entry) if entry else self._games.usual

    def events_of(self, entry: Entry) -> list[Event]:
        try:
            return self._system_of(entry).read_events(entry.events)
        except (msgspec.DecodeError, TypeError, UnicodeError, RecursionError) as error:
            cause = f"command {entry.depth} cannot be read ({error})"
            raise self._journal.damaged(cause, _OR_NEWER) from None

    def state_at(self, depth: int) -> State:
        if depth not in self._recent:
            self._remember(depth, self.state_of(self.system_at(depth), depth))
        return self._recent[depth]

    def record(self, entry: Entry, state: State) -> None:
        self._journal.append(entry)
        self._recent = {depth: kept for depth, kept in self._recent.items() if depth < entry.depth}
        self._remember(entry.depth, state)
        if entry.depth % SNAPSHOT_EVERY == 0:
            self._journal.keep_snapshot(entry.depth, _shape(self._system_of(entry)), msgspec.json.encode(state))

    def _remember(self, depth: int, state: State) -> None:
        self._recent[depth] = state
        if len(self._recent) > STATES_REMEMBERED:
            del self._recent[next(iter(self._recent))]

    def state_of(self, system: System[Any], depth: int) -> State:
        if depth >= SNAPSHOT_EVERY and (snapshot := self._journal.snapshot(depth, _shape(system))):
            with suppress(msgspec.DecodeError, TypeError, UnicodeError, CampaignError):  # a snapshot is only a cache
                return self._replayed(system, msgspec.json.decode(snapshot[1], type=system.state), snapshot[0], depth)
        return self._replayed(system, system.state(), 0, depth)

    def _replayed(self, system: System[Any], state: State, start: int, depth: int) -> State:
        entries = list(self._journal.entries(start + 1, depth))
        if len(entries) != depth - start:
            raise self._journal.damaged(f"some of commands {start + 1} to {depth} are missing")
        for entry in entries:
            if self._system_of(entry) is system:
                self.replay(entry, state)
        return state

    def replay(self, entry: Entry, state: State) -> None:
        events = self.events_of(entry)
        try:
            for event in events:
                event.apply(state)
        except (LookupError, AttributeError, TypeError, ValueError):
            raise self._journal.damaged(f"command {entry.depth} does not follow from those before it") from None

    def _system_of(self, entry: Entry) -> System[Any]:
        if entry.system not in self._games.systems:
            raise self._journal.damaged(f'it plays "{entry.system}"', _OR_NEWER)
        return self._games.systems[entry.system]


def _shape(system: System[Any]) -> str:
    """A snapshot serves only the release that wrote it, and only a state of the same fields."""
    return f"{system.name} {__version__} {len(system.state.__struct_fields__)}"
