"""The GM screen: one element that hands plain data to the components in static/, and answers their requests."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from nicegui import ui
from nicegui.events import GenericEventArguments

from roundkeeper.campaign.replies import question_json
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder import digest
from roundkeeper.web import forms
from roundkeeper.web.desk import Desk
from roundkeeper.web.pathfinder import board, order, panel, sheet

STATIC = Path(__file__).parent / "static"
LOG_PAGE = 40


class Screen(ui.element, component="screen.js"):
    """All that a page keeps for itself is whom it looks at, and how far back its log goes."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._campaign = desk.campaign
        self._selected = ""
        self._turn = ""
        self._log_length = LOG_PAGE
        self._requests: dict[str, Callable[..., object]] = {
            "run": self._run,
            "select": self._select,
            "earlier": self._earlier,
            "complete": lambda line: self._campaign.completions(line)[:40],
            "catalogue": lambda: forms.catalogue(self._campaign),
            "begin-form": lambda line: forms.form_begun(self._campaign, line),
            "form": lambda usage, values: forms.form_for(self._campaign, usage, values),
            "search": digest.search,
            "rule": digest.look_up,
            "shelf": self._campaign.shelf.names,
            "house": self._house_rules,
            "path": lambda who, squares, verb: board.preview_path(self._campaign, who, squares, verb),
            "area": lambda line: board.preview_area(self._campaign, line),
        }
        self.on("request", self._answer)
        self.repaint()
        desk.watchers.append(self.repaint)
        self.client.on_delete(lambda: desk.watchers.remove(self.repaint))

    def repaint(self) -> None:
        campaign = self._campaign
        fight, so_far = campaign.so_far()
        if fight.turn != self._turn:
            self._turn, self._selected = fight.turn, ""
        actor = panel.actor_of(fight, self._selected)
        shown = fight.creatures.get(self._selected, actor)
        data = {
            "title": self._desk.title,
            "running": fight.running,
            "round": fight.round,
            "realDice": sorted(fight.real_dice),
            "undo": campaign.waiting.command if campaign.waiting else campaign.command_at(campaign.head),
            "redo": campaign.command_at(campaign.head + 1),
            "order": order.rows(fight),
            "panel": actor and panel.panel(campaign, fight, actor),
            "sheet": shown and sheet.sheet(fight, shown),
            "board": board.board(fight, actor, shown),
            "log": campaign.log(self._log_length),
            "hasEarlier": campaign.head > self._log_length,
            "soFar": so_far,
            "questions": list(map(question_json, campaign.questions)),
        }
        # One string: NiceGUI would wrap every nested list and dict to watch it for changes.
        self.props["json"] = msgspec.json.encode(data).decode()
        self.update()

    def _answer(self, event: GenericEventArguments) -> None:
        number, kind, arguments = event.args
        try:
            answer = self._requests[kind](*arguments)
        except Refused:
            answer = None
        self.run_method("answered", number, msgspec.json.encode(answer).decode())

    def _run(self, command: str) -> object:
        return self._desk.run(command, on_screen=True)

    def _select(self, who: str) -> None:
        self._selected = who
        self.repaint()

    def _earlier(self) -> None:
        self._log_length += 5 * LOG_PAGE
        self.repaint()

    def _house_rules(self) -> list[dict[str, Any]]:
        state = self._campaign.state
        return [
            msgspec.structs.asdict(rule) | {"value": rule.value(state)} for rule in self._campaign.system.house.rules
        ]


def add_screen(desk: Desk) -> None:
    @ui.page("/")
    async def gm_screen() -> None:
        for sheet_name in sorted(path.name for path in STATIC.glob("*.css")):
            ui.add_head_html(f'<link rel="stylesheet" href="/static/{sheet_name}">')
        desk.catch_up()
        Screen(desk)
