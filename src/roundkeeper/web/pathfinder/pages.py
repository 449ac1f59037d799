"""Pathfinder on the GM screen."""

from fastapi import FastAPI
from msgspec import Struct

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.events import PARTY
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.play.menu import offers
from roundkeeper.systems.pathfinder.play.offer_steps.dispatch import steps
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.web.desk import Desk
from roundkeeper.web.pages import Pages
from roundkeeper.web.pathfinder import board, order, panel, sheet
from roundkeeper.web.pathfinder.board import Board
from roundkeeper.web.pathfinder.builder.page import add_builder
from roundkeeper.web.pathfinder.builder.seat_routes import SEAT_ROUTES, links
from roundkeeper.web.pathfinder.creature_routes import creature_routes
from roundkeeper.web.pathfinder.cue_cards import CueCard, Standing, cue_cards, standing
from roundkeeper.web.pathfinder.demo import set_up_demo
from roundkeeper.web.pathfinder.encounters import encounters
from roundkeeper.web.pathfinder.lore import Recollection, recollection
from roundkeeper.web.pathfinder.odds import row_odds
from roundkeeper.web.pathfinder.order import Row
from roundkeeper.web.pathfinder.panel import Panel
from roundkeeper.web.pathfinder.rewards import ledger
from roundkeeper.web.pathfinder.seat import PATHFINDER_SEATS
from roundkeeper.web.pathfinder.sheet import StatBlock
from roundkeeper.web.pathfinder.traps import TrapRow, trap_kinds, trap_rows


class TableView(Struct, kw_only=True):
    running: bool
    round: int
    clock: str
    order: list[Row]
    panel: Panel | None
    sheet: StatBlock | None
    cues: list[CueCard]
    standing: list[Standing]
    board: Board
    traps: list[TrapRow]
    lore: Recollection | None  # of the one whose stat block is shown, unless that is of the party


def _data(campaign: Campaign, fight: Fight, selected: str) -> TableView:
    actor = panel.actor_of(fight, selected)
    shown = fight.creatures.get(selected, actor)
    return TableView(
        running=fight.running,
        round=fight.round,
        clock=word_span(fight.clock, 2),
        order=order.rows(fight),
        panel=panel.panel(fight, actor, offers(fight, actor)) if actor else None,
        sheet=sheet.sheet(fight, shown) if shown else None,
        cues=list(cue_cards(fight)),
        standing=list(standing(fight, actor)) if actor else [],
        board=board.board(fight, actor, shown),
        traps=trap_rows(fight),
        lore=recollection(fight, shown) if shown and shown.side != PARTY else None,
    )


def _add_to(app: FastAPI, desk: Desk) -> None:
    app.include_router(creature_routes(desk))
    add_builder(app, desk)


PATHFINDER_PAGES = Pages[Fight](
    title="Pathfinder",
    turn=lambda fight: fight.turn,
    data=_data,
    requests={
        "drag": board.dragged,
        "encounters": encounters,
        "ledger": ledger,
        "trap-kinds": trap_kinds,
        "odds": row_odds,
        "obstacles": panel.obstacles,
        "spell-notes": panel.spell_notes,
    },
    steps=steps,
    seats=PATHFINDER_SEATS,
    seat_routes=SEAT_ROUTES,
    seat_links=links,
    set_up_demo=set_up_demo,
    add_to=_add_to,
)
