"""All that a seat's key opens. The GM's application is never reached from here."""

import asyncio
import logging
import time
from collections import Counter
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from roundkeeper.campaign.seats import SEAT_PATH, Seat
from roundkeeper.engine.offers import Begun
from roundkeeper.web.api import CommandRequest
from roundkeeper.web.guard import page_without_seat, refusal
from roundkeeper.web.replies import Refusal, sent
from roundkeeper.web.requests import BadRequest
from roundkeeper.web.seats import limits
from roundkeeper.web.seats.files import file_called
from roundkeeper.web.seats.requests import PageRequest
from roundkeeper.web.seats.service import SeatService
from roundkeeper.web.seats.view import SeatReply
from roundkeeper.web.seats.visits import NOT_OPENED, Route, Visit, route_for

logger = logging.getLogger(__name__)

CLOSED = "This seat is closed. Ask the GM for a new link."
LONGEST_WAIT = 20  # seconds
_HEADERS = {"cache-control": "no-store", "content-security-policy": "default-src 'none'"}
Body = TypeVar("Body")


class _Closed(Refusal):
    closed: bool = True


class _Unread(Exception):
    """A request's body is refused."""

    def __init__(self, status: int, message: str) -> None:
        self.response = refusal(status, message)


class _Unseated(Exception):
    """While a request waited, its seat was revoked or another campaign was opened."""


def _json(body: object, status: int = 200) -> Response:
    return sent(body, status, _HEADERS)


class Door:
    def __init__(self, service: SeatService) -> None:
        self._service = service
        self._requests = limits.Allowance(*limits.REQUESTS)
        self._commands = limits.Allowance(*limits.COMMANDS)
        self._visits = limits.Allowance(*limits.VISITS)
        self._waiting = Counter[str]()
        self._dismissals = 0

    def dismiss(self) -> None:
        """Answer every long poll now."""
        self._dismissals += 1
        self._service.wake()

    async def answer(self, key: str, request: Request) -> Response | None:
        """None if the key is no seat's."""
        try:
            seat = self._service.desk.campaign.seating.holder_of(key)
            return await self._route(seat, request) if seat else self._without_seat(key, request)
        except _Unseated:
            return self._without_seat(key, request)
        except _Unread as unread:
            return unread.response
        except (ClientDisconnect, asyncio.CancelledError):  # the phone has left, or the server is stopping
            return refusal(503, "The request was cut short.")
        except Exception:  # its words could hold a secret
            logger.exception("A seat's request failed")
            return refusal(503, "The server could not answer that. Tell the GM.")

    def _without_seat(self, key: str, request: Request) -> Response | None:
        """A revoked seat is told to stop trying. One of another campaign gets what a stranger gets, and waits."""
        if not self._service.desk.campaign.seating.was_revoked(key):
            return None
        if request.scope["path"].startswith(SEAT_PATH):
            return page_without_seat(CLOSED)
        return _json(_Closed(False, CLOSED), 401)

    async def _route(self, seat: Seat, request: Request) -> Response:
        method, path = request.method, request.scope["path"]
        if method == "GET" and (file := file_called(path.removeprefix(seat.path))):
            return file
        if not self._requests.spend(seat.id):
            return refusal(429, "Too many requests. Wait a moment.")
        if (method, path) == ("GET", "/api/state"):
            return await self._state(seat, request.query_params.get("after"))
        if (method, path) == ("POST", "/api/commands"):
            return await self._command(seat, request)
        if (method, path) == ("POST", "/api/steps"):
            return _json(self._service.progress(seat, await self._body(seat, request, Begun)))
        if (method, path) == ("POST", "/api/page-requests"):
            return _json(self._service.answer(seat, await self._body(seat, request, PageRequest)))
        if found := route_for(self._service.routes, method, path):
            return await self._visit(seat, request, *found)
        return refusal(403, NOT_OPENED)

    async def _visit(self, seat: Seat, request: Request, route: Route, values: dict[str, str]) -> Response:
        if not self._visits.spend(seat.id):
            return refusal(429, "Too many requests. Wait a moment.")
        body = await self._bytes(seat, request, limits.LARGEST_VISIT)
        self._service.desk.catch_up()
        try:
            return _json(
                route(Visit(self._service.desk, self._service.present(seat), {**request.query_params, **values}, body))
            )
        except BadRequest as error:
            return refusal(error.status, str(error))

    async def _bytes(self, seat: Seat, request: Request, most: int) -> bytes:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise _Unread(413, f"A seat's request holds {most:,} bytes at most.")
        if not self._is_seated(seat):
            raise _Unseated
        return body

    async def _body(self, seat: Seat, request: Request, kind: type[Body]) -> Body:
        try:
            return msgspec.json.decode(await self._bytes(seat, request, limits.LARGEST_BODY), type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise _Unread(422, f"The request's JSON is wrong: {error}.") from None

    def _is_seated(self, seat: Seat) -> bool:
        return seat.key in self._service.desk.campaign.seating.live_keys()

    async def _state(self, seat: Seat, after: str | None) -> Response:
        if self._waiting[seat.id] >= limits.MOST_WAITING and after:
            return refusal(429, "This seat is open on too many pages.")
        self._service.desk.catch_up()
        deadline, dismissals = time.monotonic() + LONGEST_WAIT, self._dismissals
        self._waiting[seat.id] += 1
        try:
            while self._is_seated(seat):
                view, left = self._service.view(seat), deadline - time.monotonic()
                if view.version != after or left <= 0 or dismissals != self._dismissals:
                    return _json(view)
                await self._service.wait_for_change(left)
        finally:
            self._waiting[seat.id] -= 1
        raise _Unseated

    async def _command(self, seat: Seat, request: Request) -> Response:
        if not self._commands.spend(seat.id):
            return refusal(429, "Too many commands. Wait a moment.")
        asked = await self._body(seat, request, CommandRequest)
        status, complaint, log = self._service.run(
            seat, asked.command, None if asked.request_id is None else str(asked.request_id)
        )
        view = self._service.view(seat)
        questions = view.questions if status == 202 else msgspec.UNSET
        reply = SeatReply(
            line=1, ok=complaint is None, error=complaint, result={}, log=list(log), state=view, questions=questions
        )
        return _json(reply, status)
