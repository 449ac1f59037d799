"""All that a seat's key opens. The GM's application is never reached from here."""

import asyncio
import logging
import time
from collections import Counter

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response

from roundkeeper.campaign.seats import Seat
from roundkeeper.web.api import CommandRequest
from roundkeeper.web.assets import STATIC
from roundkeeper.web.guard import refusal
from roundkeeper.web.seats import limits
from roundkeeper.web.seats.service import SeatService

logger = logging.getLogger(__name__)

LONGEST_WAIT = 20  # seconds
_FILES = {
    "": ("seat/page.html", "text/html"),
    "base.css": ("base.css", "text/css"),
    **{f"{name}.js": (f"{name}.js", "text/javascript") for name in ("theme", "once", "typing", "ticks")},
    **{f"{name}.css": (f"seat/{name}.css", "text/css") for name in ("page", "spells")},
    **{
        f"{name}.js": (f"seat/{name}.js", "text/javascript")
        for name in ("page", "line", "parts", "asked", "deeds", "map", "spells")
    },
}
_HEADERS = {"cache-control": "no-store", "content-security-policy": "default-src 'self'; img-src data:"}


def _json(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, _HEADERS, "application/json")


class Door:
    def __init__(self, service: SeatService) -> None:
        self._service = service
        self._requests = limits.Allowance(*limits.REQUESTS)
        self._commands = limits.Allowance(*limits.COMMANDS)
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
            return await self._route(seat, request) if seat else None
        except (ClientDisconnect, asyncio.CancelledError):  # the phone has left, or the server is stopping
            return refusal(503, "The request was cut short.")
        except Exception:  # its words could hold a secret
            logger.exception("A seat's request failed")
            return refusal(503, "The server could not answer that. Tell the GM.")

    async def _route(self, seat: Seat, request: Request) -> Response:
        if not self._requests.spend(seat.id):
            return refusal(429, "Too many requests. Wait a moment.")
        method, path = request.method, request.scope["path"]
        if (method, path) == ("GET", "/api/state"):
            return await self._state(seat, request.query_params.get("after"))
        if (method, path) == ("POST", "/api/commands"):
            return await self._command(seat, request)
        name = path.removeprefix(seat.path)
        if method == "GET" and name in _FILES:
            return FileResponse(STATIC / _FILES[name][0], headers=_HEADERS, media_type=_FILES[name][1])
        return refusal(403, "A seat's key does not open this.")

    def _is_seated(self, seat: Seat) -> bool:
        return seat in self._service.desk.campaign.seating.all()

    async def _state(self, seat: Seat, after: str | None) -> Response:
        if self._waiting[seat.id] >= limits.MOST_WAITING and after:
            return refusal(429, "This seat is open on too many pages.")
        self._service.desk.catch_up()
        deadline, dismissals = time.monotonic() + LONGEST_WAIT, self._dismissals
        self._waiting[seat.id] += 1
        try:
            while self._is_seated(seat):
                view, left = self._service.view(seat), deadline - time.monotonic()
                if view["version"] != after or left <= 0 or dismissals != self._dismissals:
                    return _json(view)
                await self._service.wait_for_change(left)
        finally:
            self._waiting[seat.id] -= 1
        return refusal(401, "This seat was revoked.")

    async def _command(self, seat: Seat, request: Request) -> Response:
        if not self._commands.spend(seat.id):
            return refusal(429, "Too many commands. Wait a moment.")
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.LARGEST_BODY:
                return refusal(413, f"A seat's request holds {limits.LARGEST_BODY:,} bytes at most.")
        try:
            asked = msgspec.json.decode(body, type=CommandRequest)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return refusal(422, f"The request's JSON is wrong: {error}.")
        if not self._is_seated(seat):
            return refusal(401, "This seat was revoked.")
        status, complaint, log = self._service.run(
            seat, asked.command, None if asked.request_id is None else str(asked.request_id)
        )
        view = self._service.view(seat)
        reply = {"line": 1, "ok": complaint is None, "error": complaint, "result": {}, "log": log, "state": view}
        return _json(reply | {"questions": view["questions"]} if status == 202 else reply, status)
