"""Serving the seats: each one's view of the game, and its commands."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

from msgspec import structs

from roundkeeper.campaign.seats import Seat
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import Gathering
from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Begun, Progress
from roundkeeper.web.desk import Desk, RefusedTry
from roundkeeper.web.pages import Pages
from roundkeeper.web.seats.commands import ForTheGM, command_for
from roundkeeper.web.seats.log import PlayersLog
from roundkeeper.web.seats.odds import odds_for
from roundkeeper.web.seats.questions import SeatQuestion, questions_for
from roundkeeper.web.seats.refusals import GM_ASKED, refusal_for
from roundkeeper.web.seats.requests import PageRequest, answer_to, progress_for
from roundkeeper.web.seats.sight import Sight
from roundkeeper.web.seats.view import SeatView, digest_of, table_view, with_own
from roundkeeper.web.seats.visits import Route
from roundkeeper.web.seats.wishes import verdict_on, wish_in

NO_PAGES = "This game has no players' pages."
OUTCOMES_KEPT = 500
GM_FIRST = 0.002  # seconds, in which the GM's page gets its update before the seats' views are made


class Outcome(NamedTuple):
    status: int
    error: str | None = None
    log: tuple[str, ...] = ()


class SeatService:
    def __init__(self, desk: Desk, pages: Mapping[str, Pages[Any]]) -> None:
        self.desk = desk
        self._pages = pages
        self._log = PlayersLog()
        self._views: dict[str, SeatView] = {}
        self._tables: dict[object, SeatView] = {}  # by who is seen, and as whom
        self._outcomes: dict[str, Outcome] = {}
        self._change = asyncio.Event()
        desk.watchers.append(self.wake)

    def wake(self) -> None:
        self._views.clear()
        self._tables.clear()
        self._change.set()
        self._change = asyncio.Event()

    async def wait_for_change(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._change.wait(), seconds)
            await asyncio.sleep(GM_FIRST)

    def view(self, seat: Seat) -> SeatView:
        """Its `version` is a digest of what it shows, so that a secret change is no change."""
        if seat.id not in self._views:
            seat = self.present(seat)
            sight = self._sight(seat)
            view = with_own(self._table(sight), sight, self._questions(sight)) if sight else SeatView()
            state = cast(Gathering[Any], self.desk.campaign.state)
            links = self._pages[self.desk.campaign.system.name].seat_links(state, seat)
            view = structs.replace(
                view, seat=seat.called(state), links=list(links), only_watches=self._why_it_watches(seat)
            )
            self._views[seat.id] = structs.replace(view, version=digest_of(view))
        return self._views[seat.id]

    def present(self, seat: Seat) -> Seat:
        """As it is in the game that is played now. A long poll may hold it from before the game changed."""
        campaign = self.desk.campaign
        return (campaign.seating.holder_of(seat.key) or seat).within(campaign.system.name)

    @property
    def routes(self) -> Mapping[str, Route]:
        return self._pages[self.desk.campaign.system.name].seat_routes

    def progress(self, seat: Seat, begun: Begun) -> Progress:
        campaign, sight = self.desk.campaign, self._sight(seat)
        steps = self._pages[campaign.system.name].steps
        return progress_for(campaign, sight, steps, begun) if sight else Progress(error=NO_PAGES)

    def answer(self, seat: Seat, asked: PageRequest) -> object:
        sight = self._sight(seat)
        return sight and answer_to(self.desk.campaign, sight, asked)

    def run(self, seat: Seat, said: str, request_id: str | None) -> Outcome:
        """A repeat gets the first outcome, though by now its turn may have passed."""
        if request_id is None:
            return self._run(seat, said, None)
        request_id = f"seat {seat.id} {request_id}"
        if request_id not in self._outcomes:
            self._outcomes[request_id] = self._run(seat, said, request_id)
            if len(self._outcomes) > OUTCOMES_KEPT:
                del self._outcomes[next(iter(self._outcomes))]
        return self._outcomes[request_id]

    def _run(self, seat: Seat, said: str, request_id: str | None) -> Outcome:
        self.desk.catch_up()
        campaign, sight = self.desk.campaign, self._sight(seat)
        if sight is None:
            return Outcome(422, NO_PAGES)
        if why := self._why_it_watches(self.present(seat)):
            return Outcome(422, why)
        try:
            if sight.own and (words := split(said)) and words[0].lower() == "odds":
                return Outcome(200, None, (odds_for(campaign, sight, words[1:]),))
            command = command_for(campaign, sight, self._turn(), self._questions(sight), said)
        except ForTheGM as refusal:
            if refusal.can_allow:
                self._ask_gm(seat, sight, refusal.command)
            else:
                self.desk.note_try(seat.id, RefusedTry(seat.name, refusal.command, refusal.reason, False))
            return Outcome(422, str(refusal))
        except Refused as refusal:
            return Outcome(422, str(refusal))
        head, is_answer = campaign.head, campaign.waiting is not None
        tried = campaign.waiting.command if campaign.waiting else command
        reply = self.desk.run(command, request_id=request_id)
        if not reply.ok:
            reason = reply.plain_error or reply.error or ""
            if reply.can_force:
                self._ask_gm(seat, sight, tried, reason, is_answer)
            else:
                self.desk.note_try(
                    seat.id, RefusedTry(seat.name, tried, reason, False, wish_in(campaign, sight.rules, tried))
                )
            why = "" if is_answer else refusal_for(campaign.language, sight, said)
            return Outcome(422, f"{why} {GM_ASKED}" if why else "The GM takes it from here.")
        self.desk.note_try(seat.id, None)
        lines = self._log.lines(campaign, self._sight(seat) or sight)
        return Outcome(202 if reply.questions else 200, None, tuple(line.text for line in lines if line.depth > head))

    def _ask_gm(self, seat: Seat, sight: Sight, command: str, met: str = "", is_answer: bool = False) -> None:
        """`met` is the breach that stopped it. One that followed an answer stays named, as no trial may come to it."""
        wish = wish_in(self.desk.campaign, sight.rules, command)

        def judged(known: str = met if is_answer else "") -> RefusedTry:
            return RefusedTry(seat.name, command, *verdict_on(self.desk.campaign, command, known), wish)

        self.desk.note_try(seat.id, judged(met), judged)

    def _why_it_watches(self, seat: Seat) -> str:
        game = self.desk.campaign.system.name
        if not seat.is_foreign_to(game):
            return ""
        dealt, played = self._pages[seat.game].title, self._pages[game].title
        return f"This seat was dealt in {dealt}, and the table now plays {played}, so it only watches."

    def _table(self, sight: Sight) -> SeatView:
        if (seen := tuple(sight.handles.items())) not in self._tables:
            campaign = self.desk.campaign
            self._tables[seen] = table_view(campaign.system.name, sight, self._log.lines(campaign, sight))
        return self._tables[seen]

    def _questions(self, sight: Sight) -> list[SeatQuestion]:
        waiting = self.desk.campaign.waiting
        return questions_for(waiting, sight, digest_of(self._table(sight))) if waiting else []

    def _sight(self, seat: Seat) -> Sight | None:
        rules = self._pages[self.desk.campaign.system.name].seats
        state = cast(Gathering[Any], self.desk.campaign.state)
        if rules is None:
            return None
        own, game = self.present(seat).holds(state), self.desk.campaign.system.name
        seated = [*own, *(who for each in self.desk.campaign.seating.all() for who in each.within(game).holds(state))]
        own += [who for who in rules.summoned_by(state, own) if who not in own]
        return Sight(rules, state, own, self._turn(), {*seated, *rules.summoned_by(state, seated)})

    def _turn(self) -> str:
        return self._pages[self.desk.campaign.system.name].turn(self.desk.campaign.state)
