"""A second listener, on the home network, that admits seats alone."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from roundkeeper.engine.errors import Refused
from roundkeeper.web.addresses import home_addresses, listen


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

    async def start(self, address: str | None) -> None:
        addresses = home_addresses()
        if not addresses:
            raise Refused("This computer is on no home network. Join the Wi-Fi, or start a hotspot.")
        if address and address not in addresses:
            raise Refused(f"This computer's addresses on home networks are: {', '.join(addresses)}.")
        async with self._switching:
            await self._stop()
            listener = listen(address or addresses[0], self._port)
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
            self.origin = "http://{}:{}".format(*listener.getsockname())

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
