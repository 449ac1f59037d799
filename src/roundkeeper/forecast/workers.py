"""Sharing the fights out among processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import lru_cache, partial

import msgspec

from roundkeeper.campaign.history import SYSTEMS
from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.fights import Matchup, Outcome

BATCH = 10  # few enough that progress moves and a cancel is soon obeyed
MOST_FIGHTS = 100_000
MOST_WORKERS = 60  # Windows allows little more


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


def play_here(matchup: Matchup, fights: int) -> Generator[Outcome, None, None]:
    yield from map(matchup.outcome, range(1, fights + 1))


def play_elsewhere(
    matchup: Matchup, fights: int, workers: int, *, yielding: bool = False
) -> Generator[Outcome, None, None]:
    """In the order of their numbers. Closing the generator drops the fights that have not begun.

    `yielding`: the workers give way to other programs, such as the table's server.
    """
    batches = [range(first, min(first + BATCH, fights + 1)) for first in range(1, fights + 1, BATCH)]
    play = partial(_play_batch, matchup.system.name, msgspec.json.encode(matchup.state), matchup.seed)
    pool = ProcessPoolExecutor(
        min(workers, len(batches)), multiprocessing.get_context("spawn"), _settle_in, (yielding,)
    )
    try:
        # Only a few wait at a time: a process cannot exit before all that were handed out are done.
        waiting: deque[Future[list[Outcome]]] = deque()
        for batch in batches:
            waiting.append(pool.submit(play, batch))
            if len(waiting) > 2 * workers:
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()
    except BrokenExecutor:
        raise Refused("A worker process was lost, so the forecast stopped. Run it again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _settle_in(yielding: bool) -> None:
    """A worker leaves Ctrl+C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if yielding and hasattr(os, "nice"):
        os.nice(2)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@lru_cache(maxsize=1)
def _matchup(game: str, state: bytes, seed: int) -> Matchup:
    return Matchup(SYSTEMS[game], msgspec.json.decode(state, type=SYSTEMS[game].state), seed)


def _play_batch(game: str, state: bytes, seed: int, numbers: range) -> list[Outcome]:
    return list(map(_matchup(game, state, seed).outcome, numbers))
