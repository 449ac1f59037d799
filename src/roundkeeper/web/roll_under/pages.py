"""The roll-under game's data for the GM screen, and its demo."""

from pathlib import Path

from msgspec import Struct

from roundkeeper.engine.clock import word_span
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.sheet import Sheet, sheet_of
from roundkeeper.systems.roll_under.view import away_rows
from roundkeeper.web.pages import Pages, play_demo
from roundkeeper.web.roll_under.order import Row, row_of
from roundkeeper.web.roll_under.panel import Panel, panel
from roundkeeper.web.roll_under.pasting import read_pasted
from roundkeeper.web.roll_under.seat import ROLL_UNDER_SEATS
from roundkeeper.web.roll_under.skill_editor import draft_skill, list_skills
from roundkeeper.web.roll_under.steps import steps


class AwayRow(Struct):
    id: str
    name: str
    summary: str


class TableView(Struct, kw_only=True):
    running: bool
    round: int
    clock: str
    order: list[Row]
    away: list[AwayRow]
    panel: Panel | None
    conditions: dict[str, str]  # what each does
    sheets: list[Sheet]


def _data(campaign: Campaign, state: Encounter, selected: str) -> TableView:
    order = state.order
    shown = state.creatures.get(selected) or state.creatures.get(state.turn) or next(iter(order), None)
    return TableView(
        running=state.running,
        round=state.round,
        clock=word_span(state.clock, 2),
        order=[row_of(state, creature) for creature in order],
        away=[AwayRow(**row) for row in away_rows(state)],
        panel=panel(state, shown, is_gm=True) if shown else None,
        conditions={name: each.summary for name, each in CONDITIONS.items()},
        sheets=[sheet_of(state, creature) for creature in order if creature.class_ != "foe"],
    )


ROLL_UNDER_PAGES = Pages[Encounter](
    title="Roll-under skills",
    turn=lambda state: state.turn,
    data=_data,
    requests={"read-pasted": read_pasted, "skills": list_skills, "draft-skill": draft_skill},
    steps=steps,
    seats=ROLL_UNDER_SEATS,
    set_up_demo=lambda campaign: play_demo(campaign, Path(__file__).with_name("demo.rk")),
)
