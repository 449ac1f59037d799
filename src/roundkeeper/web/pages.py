"""How a game plugs into the GM screen. Its components are in static/NAME/game.js."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic

from fastapi import FastAPI

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.engine.table import S
from roundkeeper.web.desk import Desk
from roundkeeper.web.seats.rules import SeatRules


@dataclass(frozen=True, kw_only=True)
class Pages(Generic[S]):
    title: str
    turn: Callable[[S], str]  # when this changes, a page stops looking at whom the GM had picked
    data: Callable[[Campaign, S, str], dict[str, Any]]  # for the components, given the id that the GM has picked
    requests: dict[str, Callable[..., object]]  # what the components may `ask`; each gets the campaign first
    set_up_demo: Callable[[Campaign], None]  # once the campaign plays this game
    seats: SeatRules[S] | None = None  # without them, a seat is shown nothing
    add_to: Callable[[FastAPI, Desk], None] = field(default=lambda app, desk: None)  # routes and pages of its own
