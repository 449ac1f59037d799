"""The log as players read it. A line names only creatures that were seen when it happened, and are not hidden now."""

from typing import Any, NamedTuple

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.campaign.journal import Entry
from roundkeeper.engine.events import Detail, Event, State, Who
from roundkeeper.engine.totals import Total
from roundkeeper.web.seats.rules import SeatRules
from roundkeeper.web.seats.sight import Sight, party_of, shown_name

COMMANDS_SHOWN = 30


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
        self._catch_up(campaign, sight.rules)
        unseen = sight.state.sides().keys() - sight.seen
        return [line for lines in self._told.values() for line in lines if unseen.isdisjoint(line.about)]

    def _catch_up(self, campaign: Campaign, rules: SeatRules[Any]) -> None:
        entries = campaign.last_entries(COMMANDS_SHOWN)
        switch = max((at for at, entry in enumerate(entries) if entry.command.startswith("system ")), default=-1)
        told: dict[Entry, list[Told]] = {}
        state: State | None = None
        for entry in entries[switch + 1 :]:
            if state is None and entry in self._told:
                told[entry] = self._told[entry]
                continue
            state = state or campaign.history.state_at(entry.depth - 1).fork()
            told[entry] = _play_through(rules, state, entry.depth, campaign.history.events_of(entry))
        self._told = told


def _play_through(rules: SeatRules[Any], state: State, depth: int, events: list[Event]) -> list[Told]:
    names = {who: shown_name(state, who) for who in rules.seen(state)}
    for event in events:
        event.apply(state)
    names |= {who: shown_name(state, who) for who in rules.seen(state)}
    party = party_of(state)

    def worded(detail: Detail) -> str | int:
        return names[detail.id] if isinstance(detail, Who) else detail.value if isinstance(detail, Total) else detail

    lines = []
    for said in filter(None, (rules.tell(event, party) for event in events)):
        about = frozenset(detail.id for detail in said.details if isinstance(detail, Who))
        if about <= names.keys():
            lines.append(Told(depth, said.template.format(*map(worded, said.details)), said.tone, about))
    return lines
