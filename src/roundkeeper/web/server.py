"""Putting the API and the GM screen together, and serving them."""

import asyncio
import mimetypes
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from nicegui import ui
from starlette.responses import Response
from starlette.types import Scope

from roundkeeper.campaign.collection import usual_campaign
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.engine.errors import Refused
from roundkeeper.folders import data_folder
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.addresses import USUAL_PORT, listen
from roundkeeper.web.api import api_routes
from roundkeeper.web.assets import STATIC
from roundkeeper.web.backup_routes import backup_routes
from roundkeeper.web.campaign_routes import campaign_routes
from roundkeeper.web.desk import Desk
from roundkeeper.web.forecasts import forecast_routes
from roundkeeper.web.games import PAGES
from roundkeeper.web.guard import Guard, gm_key
from roundkeeper.web.openapi.description import add_description
from roundkeeper.web.requests import BadRequest, refuse, refuse_parameter
from roundkeeper.web.screen import add_screen
from roundkeeper.web.seats.door import Door
from roundkeeper.web.seats.routes import seat_routes
from roundkeeper.web.seats.service import SeatService
from roundkeeper.web.seats.sharing import Sharing

CATCH_UP_SECONDS = 1


class CannotServe(Exception):
    pass


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        return listen(host, port, 1) if port else listen(host, USUAL_PORT)
    except Refused as refusal:
        raise CannotServe(f"{refusal} Try another --port or --host.") from None


async def _share(sharing: Sharing) -> None:
    try:
        await sharing.start(None)
        print(f"Seats:     {sharing.origin} (for the links: roundkeeper seats list --qr)", file=sys.stderr, flush=True)
    except Refused as refusal:  # the table can play without phones
        print(f"Not shared. {refusal}", file=sys.stderr, flush=True)


class _Server(uvicorn.Server):
    """Answers the seats' long polls as it stops, instead of waiting for them."""

    def __init__(self, config: uvicorn.Config, door: Door) -> None:
        super().__init__(config)
        self._door = door

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._door.dismiss()
        await super().shutdown(sockets)


def add_api(app: FastAPI, desk: Desk, sharing: Sharing) -> None:
    app.include_router(api_routes(desk))
    app.include_router(seat_routes(desk, sharing))
    app.include_router(forecast_routes(desk))
    app.include_router(campaign_routes(desk))
    app.include_router(backup_routes(desk))
    for pages in PAGES.values():
        pages.add_to(app, desk)
    for refusal in (BadRequest, CampaignError):
        app.add_exception_handler(refusal, refuse)
    app.add_exception_handler(RequestValidationError, refuse_parameter)
    add_description(app)


def _application(desk: Desk, door: Door, link: str | None, key: str, host: str, port: int, share: bool) -> Guard:
    async def keep_up() -> None:
        while True:
            await asyncio.sleep(CATCH_UP_SECONDS)
            desk.catch_up()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(keep_up())
        if share:
            await _share(sharing)
        if link:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, link)
        yield
        watching.cancel()
        await sharing.stop()
        desk.campaign.close()

    app = FastAPI(lifespan=lifespan, docs_url=None, redoc_url=None, openapi_url=None)
    sharing = Sharing(Guard(app, None, host, port, door.answer), port, door.dismiss)
    add_api(app, desk, sharing)
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    app.mount("/static", _Revalidated(directory=STATIC))
    add_screen(desk)
    ui.run_with(
        app,
        title="Roundkeeper",
        favicon="🎲",
        language="en-US",
        tailwind=False,
        reconnect_timeout=10,  # the default drops a page when the server is busy for two seconds
        binding_refresh_interval=None,
        show_welcome_message=False,
    )
    return Guard(app, key, host, port, door.answer)


class _Revalidated(StaticFiles):
    """So that a browser never mixes one release's components with another's."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "no-cache"
        return response


def _link_name(host: str) -> str:
    name = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{name}]" if ":" in name else name


def run_server(
    file: Path | None, host: str, port: int | None, open_browser: bool, game: str | None, share: bool
) -> None:
    path = file or usual_campaign()
    is_first_use = file is None and not path.exists()
    with _listen(host, port) as listener, Campaign(path) as campaign:
        if game and not (reply := campaign.run(f"system {game}")).ok:
            raise CannotServe(reply.error)
        if is_first_use:
            PAGES[campaign.system.name].set_up_demo(campaign)
        key, port = gm_key(data_folder()), listener.getsockname()[1]
        link = f"http://{_link_name(host)}:{port}/?key={quote(key)}"
        desk = Desk(campaign, path.stem)
        door = Door(SeatService(desk, PAGES))
        app = _application(desk, door, link if open_browser else None, key, host, port, share)
        print(
            f"Campaign:  {path}\nGM screen: {link}\nEvery command is saved as it runs. Ctrl+C stops the server.",
            file=sys.stderr,
            flush=True,
        )
        config = uvicorn.Config(app, log_level="warning", ws_per_message_deflate=False, timeout_graceful_shutdown=1)
        with suppress(KeyboardInterrupt):
            _Server(config, door).run([listener])
