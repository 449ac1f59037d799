"""Sharing the fights out on a dask.distributed cluster. Only this module needs the `cluster` extra."""

import asyncio
import hashlib
import logging
import pkgutil
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.fights import Matchup, Outcome
from roundkeeper.forecast.workers import Player, batch_player, in_order
from roundkeeper.version import __version__

CONNECT_SECONDS = 3.0
WORKERLESS_SECONDS = 10.0  # time for a lost last worker to be started again
_POLL_SECONDS = 0.5
_RULES = ("dice", "engine", "systems", "forecast")


@cache
def edition() -> str:
    """The version, and a digest of the rules and their content: a spell may have been added to one copy."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    files = (path for room in _RULES for path in (package / room).rglob("*") if path.suffix in (".py", ".toml"))
    for path in sorted(files, key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__} (rules {digest.hexdigest()[:8]})"


def _play_if_alike(wanted: str, play: Callable[[range], list[Outcome]], numbers: range) -> list[Outcome]:
    """A worker may join after the others were checked."""
    if edition() != wanted:
        raise Refused(f"A worker has Roundkeeper {edition()}, and this is {wanted}. Install the same on both.")
    return play(numbers)


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def check(self) -> None:
        """The scheduler unpacks each task, so it needs Roundkeeper too."""
        client = self._client
        if not client.nthreads():
            raise Refused(f"The scheduler has no workers. Start some with: dask worker {self._address} --nworkers auto")
        # By way of the standard library, which even a process without Roundkeeper can unpack.
        probe = (pkgutil.resolve_name, "roundkeeper.version:__version__")
        versions = {f"The worker {name}": each for name, each in client.run(*probe, on_error="return").items()}
        try:
            versions["The scheduler"] = client.run_on_scheduler(*probe)
        except ImportError as error:
            versions["The scheduler"] = error
        for name, version in versions.items():
            if version != __version__:
                has = f"has Roundkeeper {version}" if isinstance(version, str) else "has no Roundkeeper"
                raise Refused(f"{name} {has}. Install this copy there, with its cluster extra.")
        for name, theirs in client.run(edition).items():
            if theirs != edition():
                raise Refused(f"The worker {name} has other rules or content than this copy. Install this copy there.")

    def play(self, matchup: Matchup, fights: int) -> Generator[Outcome, None, None]:
        """Dask plays a lost worker's batches again elsewhere, and drops those whose futures are let go."""
        play = partial(_play_if_alike, edition(), batch_player(matchup))
        submit = partial(self._client.submit, play, pure=False)
        yield from in_order(fights, submit, self._result, 4 * sum(self._client.nthreads().values()))

    def _result(self, future: Any) -> list[Outcome]:
        from distributed import KilledWorker

        manned = time.monotonic()
        while time.monotonic() < manned + WORKERLESS_SECONDS:
            try:
                outcomes: list[Outcome] = future.result(_POLL_SECONDS)
                return outcomes
            except TimeoutError:
                if self._client.status != "running":
                    raise ConnectionError from None
                if self._client.nthreads():
                    manned = time.monotonic()
            except KilledWorker:
                raise Refused(
                    "One batch of fights was lost with one worker after another, so the forecast stopped."
                ) from None
            except (ImportError, RuntimeError):  # as when a worker that came late cannot unpack it
                self.check()
                raise
        raise Refused("The cluster lost all its workers, so the forecast stopped.")


@contextmanager
def _hushed() -> Iterator[None]:
    """Dask logs a traceback for what is worded here in one line."""
    logging.disable()
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="distributed")
            yield
    finally:
        logging.disable(logging.NOTSET)


async def _knock(dask: Any, address: str) -> None:
    """A client that fails to connect holds up the program's exit, so the address is tried without one."""
    async with dask.rpc(address) as scheduler:
        if (await scheduler.identity())["type"] != "Scheduler":
            raise ConnectionError


@contextmanager
def cluster_workers(address: str) -> Iterator[Player]:
    try:
        import distributed
    except ImportError:
        raise Refused('A scheduler needs the cluster extra: pip install "roundkeeper[cluster]"') from None
    dask: Any = distributed
    with _hushed():
        try:
            asyncio.run(asyncio.wait_for(_knock(dask, address), CONNECT_SECONDS))
            client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise Refused(f"No dask scheduler answers at {address}. `dask scheduler` prints its address.") from None
        except (ValueError, TypeError, RuntimeError, ImportError) as error:
            raise Refused(f'"{address}" will not do as a scheduler, such as tcp://HOST:8786 ({error}).') from None
        try:
            cluster = _Cluster(client, address)
            cluster.check()
            yield cluster.play
        except (OSError, CancelledError):
            raise Refused(f"The scheduler at {address} was lost, so the forecast stopped.") from None
        finally:
            with suppress(OSError):
                client.close(timeout=CONNECT_SECONDS)
