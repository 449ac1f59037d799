"""Who may talk to the server: the keys, and the Host and Origin checks that keep other web pages out."""

import ipaddress
import os
import secrets
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roundkeeper.campaign.seats import SEAT_PATH
from roundkeeper.web.replies import Refusal, sent

KEY_VARIABLE = "ROUNDKEEPER_GM_KEY"
LARGEST_BODY = 20_000_000
_ANY_SIZE = "/api/campaigns/import"  # it goes to the disk as it comes, and whatever exports must import
_A_YEAR = 365 * 24 * 3600
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
]
# The same for a stranger as for a seat of a campaign that is not open.
NO_SEAT = "This link opens no seat just now. If the GM has another campaign open, it comes back by itself."
_TRY_AGAIN_SECONDS = 3
SeatDoor = Callable[[str, Request], Awaitable[Response | None]]  # None for a key that is no seat's


def gm_key(folder: Path) -> str:
    """From the environment, or else one kept in the data folder, so that an open page outlives a restart."""
    if given := os.environ.get(KEY_VARIABLE, "").strip():
        return given
    file = folder / "gm-key"
    try:
        if not (file.exists() and file.read_bytes().strip()):
            folder.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(24), encoding="ascii")
        return file.read_text(encoding="ascii").strip()
    except (OSError, UnicodeError):
        return secrets.token_urlsafe(24)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    """Wraps the whole application, its websocket and static files too. Only the GM's key reaches it.

    Without `key` nothing does, and seats alone are served.
    """

    def __init__(self, app: ASGIApp, key: str | None, host: str, port: int, seats: SeatDoor) -> None:
        self.app = app
        self._key = (key or "").encode()
        self._seats = seats
        self._cookie = f"roundkeeper-{port}"  # browsers share cookies between the ports of one host
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), machine, f"{machine.removesuffix('.local')}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        answer = None
        if scope["path"] != "/api/health":
            answer = self._refuse_strangers(request) or await self._seat(request, receive) or self._turn_away(request)
        if answer and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        await (answer or self.app)(scope, receive, send_with_headers)

    def _refuse_strangers(self, request: HTTPConnection) -> Response | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(400, "This server does not answer to that host name.")
        if (origin := headers.get("origin")) and origin.lower().partition("://")[2] != host:
            return refusal(403, "Pages from other sites may not use this server.")
        return None

    async def _seat(self, request: HTTPConnection, receive: Receive) -> Response | None:
        """A seat has no cookie, so that the TV's page stays a seat even in the GM's own browser."""
        path = request.scope["path"]
        is_page = path.startswith(SEAT_PATH)
        key = path.removeprefix(SEAT_PATH).partition("/")[0] if is_page else _bearer(request)
        is_seat = request.scope["type"] == "http" and key and not self._is_key(key)
        if is_seat and (answer := await self._seats(key or "", Request(request.scope, receive))):
            return answer
        return page_without_seat(NO_SEAT, tries_again=True) if is_page else None

    def _turn_away(self, request: HTTPConnection) -> Response | None:
        headers, bearer = request.headers, _bearer(request)
        if request.scope["path"] == "/" and self._is_key(request.query_params.get("key", "")):
            return self._admit()
        if not self._is_key(request.cookies.get(self._cookie, "") if bearer is None else bearer):
            if request.scope["path"] == "/":
                return PlainTextResponse("Open the link with the key that `roundkeeper serve` printed.", 401)
            return refusal(401, "This needs the key, as: Authorization: Bearer KEY")
        length = headers.get("content-length", "0")
        if not length.isdecimal() or (int(length) > LARGEST_BODY and request.scope["path"] != _ANY_SIZE):
            return refusal(413, f"A request holds {LARGEST_BODY:,} bytes at most.")
        return None

    def _is_ours(self, host: str) -> bool:
        """A name that another site controls could be pointed at this machine; a bare address cannot."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return name in self._names or _is_address(name)

    def _is_key(self, given: str) -> bool:
        return bool(self._key) and secrets.compare_digest(given.encode(errors="replace"), self._key)

    def _admit(self) -> Response:
        """Trade the key in the link for a cookie, so that it does not stay in the address bar."""
        response = RedirectResponse("/", 303)
        response.set_cookie(self._cookie, self._key.decode(), max_age=_A_YEAR, httponly=True, samesite="lax")
        return response


def _bearer(request: HTTPConnection) -> str | None:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def page_without_seat(words: str, *, tries_again: bool = False) -> Response:
    page = (
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
        f'<meta name="color-scheme" content="light dark"><title>Roundkeeper</title><p>{words}</p></html>'
    )
    again = {"refresh": str(_TRY_AGAIN_SECONDS)} if tries_again else {}
    return HTMLResponse(page, 401, {"cache-control": "no-store", **again})


def refusal(status: int, message: str) -> Response:
    return sent(Refusal(False, message), status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
