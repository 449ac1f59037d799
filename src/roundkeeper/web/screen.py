"""The GM screen: one element that hands plain data to the components in static/, and answers their requests."""

from collections.abc import Callable

import msgspec
from msgspec import Struct
from nicegui import ui
from nicegui.events import GenericEventArguments

from roundkeeper.campaign.game import Reply, unforced
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.campaign.replies import Question, shown_question
from roundkeeper.campaign.running import LogEntry
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Begun, Progress
from roundkeeper.engine.wording import Line
from roundkeeper.web import forms
from roundkeeper.web.assets import link_assets
from roundkeeper.web.desk import Desk, RefusedTry
from roundkeeper.web.games import PAGES

LOG_PAGE = 40


class ScreenView(Struct, kw_only=True, rename="camel"):
    table: Struct  # the game's own; screen.js lays its keys beside these
    fault: str
    game: str
    games: dict[str, str]  # the titles, by name
    title: str
    turn: str
    is_own_doing: bool
    real_dice: list[str]
    undo: str | None
    redo: str | None
    log: list[LogEntry]
    has_earlier: bool
    tries: dict[str, RefusedTry]
    so_far: list[Line]  # of the command that waits
    questions: list[Question]


class Setting(Struct):
    """A house rule as it stands."""

    name: str
    summary: str
    values: tuple[str, ...]
    numeric: bool
    span: tuple[int, int]
    value: str


class Screen(ui.element, component="screen.js"):
    """All that a page keeps for itself is whom it looks at, and how far back its log goes."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._campaign = desk.campaign
        self._selected = ""
        self._turn = ""
        self._is_running = False  # a command of this page's own
        self._passed_elsewhere = False  # the turn, when it last changed
        self._log_length = LOG_PAGE
        self._requests: dict[str, Callable[..., object]] = {
            "run": self._run,
            "select": self._select,
            "steps": self._steps,
            "earlier": self._earlier,
            "complete": lambda line: self._campaign.completions(line)[:40],
            "catalogue": lambda: forms.catalogue(self._campaign),
            "begin-form": lambda line: forms.form_begun(self._campaign, line),
            "form": lambda usage, values: forms.form_for(self._campaign, usage, values),
            "search": lambda text: self._campaign.system.rulebook.search(text),
            "rule": lambda term: (
                self._campaign.system.own_entry(self._campaign.state, term)
                or self._campaign.system.rulebook.look_up(term)
            ),
            "chance": self._campaign.chance_of,
            "house": self._house_rules,
            "demo": self._set_up_demo,
        }
        self.on("request", self._answer)
        self.repaint()
        desk.watchers.append(self.repaint)
        self.client.on_delete(lambda: desk.watchers.remove(self.repaint))

    def repaint(self) -> None:
        campaign = self._campaign
        pages, (state, so_far) = PAGES[campaign.system.name], campaign.so_far()
        if pages.turn(state) != self._turn:
            self._turn, self._selected = pages.turn(state), ""
            self._passed_elsewhere = not self._is_running
        table, fault = pages.shown(campaign, state, self._selected)
        view = ScreenView(
            table=table,
            fault=fault,
            game=campaign.system.name,
            games={name: each.title for name, each in PAGES.items()},
            title=self._desk.title,
            turn=self._turn,
            is_own_doing=self._is_running,
            real_dice=sorted(state.real_dice),
            undo=campaign.waiting.command if campaign.waiting else campaign.command_at(campaign.head),
            redo=campaign.command_at(campaign.head + 1),
            log=campaign.log(self._log_length),
            has_earlier=campaign.head > self._log_length,
            tries=self._desk.tries,
            so_far=so_far,
            questions=list(map(shown_question, campaign.questions)),
        )
        # One string: NiceGUI would wrap every nested list and dict to watch it for changes.
        self.props["json"] = msgspec.json.encode(view).decode()
        self.update()

    def _answer(self, event: GenericEventArguments) -> None:
        number, kind, arguments = event.args
        own = PAGES[self._campaign.system.name].requests.get(kind)
        try:
            if own:
                answer = own(self._campaign, *arguments)
            else:  # or none, if the game has just changed
                answer = self._requests[kind](*arguments) if kind in self._requests else None
        except Refused:
            answer = None
        self.run_method("answered", number, msgspec.json.encode(answer).decode())

    def _run(self, command: str, request_id: str, meant_for: str, seen: dict[str, str]) -> Reply:
        """Only a campaign's own file knows the ids that have acted, so a command never goes to another."""
        if meant_for != self._desk.title:
            return Reply(False, f"That was meant for {meant_for}, and the open campaign is now {self._desk.title}.")
        if command == "next" and self._passed_elsewhere and seen.get("turn", self._turn) != self._turn:
            return Reply(False, "That turn had just been passed from another device.")
        if seen.get("question") and not self._is_command(command):
            command = f"answer {seen['question']} {command}"
        self._is_running = True
        try:
            reply = self._desk.run(command, on_screen=True, request_id=f"screen {request_id}")
        finally:
            self._is_running = False
        return msgspec.structs.replace(reply, error=reply.plain_error or reply.error)

    def _is_command(self, line: str) -> bool:
        campaign = self._campaign
        try:
            campaign.language.parse(unforced(split(line)), campaign.state, campaign.shelf)
        except Refused:
            return False
        return True

    def _set_up_demo(self) -> str:
        """Gives what went wrong, if anything did."""
        try:
            PAGES[self._campaign.system.name].set_up_demo(self._campaign)
        except CampaignError as error:
            return str(error)
        finally:
            self._desk.repaint()
        return ""

    def _steps(self, begun: object) -> Progress:
        try:
            return PAGES[self._campaign.system.name].progress(self._campaign, msgspec.convert(begun, Begun))
        except msgspec.ValidationError:
            return Progress(error="That is too long for one command.")

    def _select(self, who: str) -> None:
        self._selected = who
        self.repaint()

    def _earlier(self) -> None:
        self._log_length += 5 * LOG_PAGE
        self.repaint()

    def _house_rules(self) -> list[Setting]:
        state = self._campaign.state
        return [
            Setting(rule.name, rule.summary, rule.values, rule.numeric, rule.span, rule.value(state))
            for rule in self._campaign.system.house.rules
        ]


def add_screen(desk: Desk) -> None:
    @ui.page("/")
    async def gm_screen() -> None:
        link_assets()
        desk.catch_up()
        Screen(desk)
