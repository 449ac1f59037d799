"""How a game plugs into the GM screen. Its components are in static/NAME/game.js."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, cast

from fastapi import FastAPI
from msgspec import Struct

from roundkeeper.campaign.journal import CampaignError
from roundkeeper.campaign.seats import Seat
from roundkeeper.engine.offers import Begun, Progress, Steps, Walk, pick_targets
from roundkeeper.engine.table import S
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.desk import Desk
from roundkeeper.web.seats.rules import SeatRules
from roundkeeper.web.seats.visits import Link, Route

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Pages(Generic[S]):
    title: str
    turn: Callable[[S], str]  # when this changes, a page stops looking at whom the GM had picked
    data: Callable[[Campaign, S, str], Struct]  # for the components, given the id that the GM has picked
    requests: dict[str, Callable[..., object]] = field(default_factory=dict)  # for `ask`; each gets the campaign first
    steps: Steps[S] = pick_targets  # of its offers, on the screen and on a phone
    set_up_demo: Callable[[Campaign], None]  # once the campaign plays this game
    seats: SeatRules[S] | None = None  # without them, a seat is shown nothing
    seat_routes: Mapping[str, Route] = field(default_factory=dict)  # of its own, which a seat's key opens
    seat_links: Callable[[S, Seat], Iterable[Link]] = field(default=lambda state, seat: ())
    add_to: Callable[[FastAPI, Desk], None] = field(default=lambda app, desk: None)  # routes and pages of its own

    def shown(self, campaign: Campaign, state: S, selected: str) -> tuple[Struct, str]:
        """The table, and a fault. If the table cannot be drawn, an empty one keeps the log and undo in reach."""
        try:
            return self.data(campaign, state, selected), ""
        except Exception as error:
            logger.exception("The table could not be drawn")
            fault = f"Roundkeeper failed to draw the table ({error!r}). Nothing is lost, and commands still work."
            return self.data(campaign, type(state)(), ""), fault

    def progress(self, campaign: Campaign, begun: Begun) -> Progress:
        return Walk(cast(S, campaign.state), campaign.language, campaign.shelf, begun, is_gm=True).progress(self.steps)


def play_demo(campaign: Campaign, script: Path, ids: Mapping[str, str] | None = None) -> None:
    """`ids` are those of its stored creatures, by name: the campaign may hold namesakes."""
    for line in script.read_text(encoding="utf-8").splitlines():
        command = re.sub('(?<=^add ")[^"]+', lambda name: (ids or {}).get(name[0], name[0]), line)
        if not (reply := campaign.run(command)).ok:
            raise CampaignError(f"The demo fight could not be set up: {reply.error}")
