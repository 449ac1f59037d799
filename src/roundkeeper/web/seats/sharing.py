"""A second listener, on the home network, that admits seats alone."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import uvicorn
from starlette.types import ASGIApp

from roundkeeper.engine.errors import Refused
from roundkeeper.folders import data_folder
from roundkeeper.web.addresses import home_addresses, listen

logger = logging.getLogger(__name__)


class Place(msgspec.Struct, frozen=True):
    address: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]

    @property
    def origin(self) -> str:
        return f"http://{self.address}:{self.port}"


def _note_of_place() -> Path:
    return data_folder() / "last-shared.json"


def last_place() -> Place | None:
    """Where the links that the players hold lead."""
    try:
        return msgspec.json.decode(_note_of_place().read_bytes(), type=Place)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return None


def _remember(place: Place) -> None:
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        _note_of_place().write_bytes(msgspec.json.encode(place))
    except OSError as error:  # sharing works even so
        logger.warning("%s cannot be written: %s", _note_of_place(), error)


class _Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C is for the main server, which then stops this one."""
        yield


class Sharing:
    def __init__(self, seats_only: ASGIApp, port: int, dismiss: Callable[[], None]) -> None:
        self._app, self._port, self._dismiss = seats_only, port, dismiss
        self._running: tuple[_Listener, asyncio.Task[None]] | None = None
        self._switching = asyncio.Lock()
        self.origin: str | None = None

    async def start(self, address: str | None, earlier: Place | None = None) -> None:
        """At the `earlier` place as far as it can, so that old links work."""
        addresses = home_addresses()
        if not addresses:
            raise Refused("This computer is on no home network. Join the Wi-Fi, or start a hotspot.")
        if address and address not in addresses:
            raise Refused(f"This computer's addresses on home networks are: {', '.join(addresses)}.")
        address = address or (earlier.address if earlier and earlier.address in addresses else addresses[0])
        async with self._switching:
            await self._stop()
            listener = listen(address, earlier.port if earlier else self._port)
            config = uvicorn.Config(
                self._app,
                lifespan="off",
                ws="none",
                log_config=None,
                timeout_graceful_shutdown=1,
                limit_concurrency=400,
            )
            server = _Listener(config)
            self._running = server, asyncio.create_task(server.serve([listener]))
            place = Place(*listener.getsockname()[:2])
            self.origin = place.origin
            _remember(place)

    async def stop(self) -> None:
        async with self._switching:
            await self._stop()

    async def _stop(self) -> None:
        if self._running is None:
            return
        (server, serving), self._running, self.origin = self._running, None, None
        while not (server.started or serving.done()):  # one that is told to exit sooner leaves its socket open
            await asyncio.sleep(0.01)
        server.should_exit = True
        while not serving.done():
            self._dismiss()
            await asyncio.wait([serving], timeout=0.1)
