"""The log as players read it. A line names only creatures that were seen when it happened, and are not hidden now."""

from typing import Any, NamedTuple

from roundkeeper.campaign.journal import Entry
from roundkeeper.engine.events import Event, State
from roundkeeper.engine.muster import shown_name
from roundkeeper.engine.phrases import Phrase, creatures_in
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.seats.rules import SeatRules
from roundkeeper.web.seats.sight import Sight, party_of

LINES_SHOWN = 60
_COMMANDS_READ = (40, 160, 640)  # until they hold enough lines


class Told(NamedTuple):
    depth: int
    text: str
    tone: str
    about: frozenset[str]


class PlayersLog:
    """Each command is worded once, for all seats."""

    def __init__(self) -> None:
        self._told: dict[Entry, list[Told]] = {}

    def lines(self, campaign: Campaign, sight: Sight) -> list[Told]:
        """At least LINES_SHOWN, if there are so many. Commands are not counted, since some of them are secret."""
        for most in _COMMANDS_READ:
            entries = campaign.last_entries(most)
            switch = max((at for at, entry in enumerate(entries) if entry.command.startswith("system ")), default=-1)
            told = self._worded(campaign, sight.rules, entries[switch + 1 :])
            lines = [line for lines in told.values() for line in lines if sight.unseen.isdisjoint(line.about)]
            if len(lines) >= LINES_SHOWN or len(told) < most:
                break
        self._told = told
        return lines

    def _worded(self, campaign: Campaign, rules: SeatRules[Any], entries: list[Entry]) -> dict[Entry, list[Told]]:
        told: dict[Entry, list[Told]] = {}
        state: State | None = None
        for entry in entries:
            if state is None and entry in self._told:
                told[entry] = self._told[entry]
                continue
            state = state or campaign.history.state_at(entry.depth - 1).fork()
            told[entry] = _play_through(rules, state, entry.depth, campaign.history.events_of(entry))
        return told


def _play_through(rules: SeatRules[Any], state: State, depth: int, events: list[Event]) -> list[Told]:
    names = {who: shown_name(state, who) for who in rules.seen(state)}
    for event in events:
        event.apply(state)
    names |= {who: shown_name(state, who) for who in rules.seen(state)}
    party = party_of(state)
    lines = []
    for said in filter(None, (event.tell_players(party) for event in events)):
        if (about := creatures_in(said.details)) <= names.keys():
            lines.append(Told(depth, Phrase(said.template, said.details).worded(names.__getitem__), said.tone, about))
    return lines
