"""Sharing the fights out among processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TypeVar

import msgspec

from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.fights import Matchup, Outcome
from roundkeeper.games.registry import SYSTEMS

BATCH = 10  # few enough that progress moves and a cancel is soon obeyed
MOST_FIGHTS = 100_000
MOST_WORKERS = 60  # Windows allows little more

Pending = TypeVar("Pending")
# Plays so many fights, in the order of their numbers. Closing the generator drops those that have not begun.
Player = Callable[[Matchup, int], Generator[Outcome, None, None]]


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


def play_here(matchup: Matchup, fights: int) -> Generator[Outcome, None, None]:
    yield from map(matchup.outcome, range(1, fights + 1))


def batch_player(matchup: Matchup) -> Callable[[range], list[Outcome]]:
    """A pure function that can be sent to another process. The state holds every creature and homebrew effect."""
    return partial(_play_batch, matchup.system.name, msgspec.json.encode(matchup.state), matchup.seed)


def in_order(
    fights: int, submit: Callable[[range], Pending], result: Callable[[Pending], list[Outcome]], ahead: int
) -> Generator[Outcome, None, None]:
    """Only a few batches are handed out `ahead`, so that stopping leaves little to finish."""
    waiting: deque[Pending] = deque()
    for first in range(1, fights + 1, BATCH):
        waiting.append(submit(range(first, min(first + BATCH, fights + 1))))
        if len(waiting) > ahead:
            yield from result(waiting.popleft())
    while waiting:
        yield from result(waiting.popleft())


@contextmanager
def local_workers(workers: int, *, yielding: bool = False) -> Iterator[Player]:
    """`yielding`: they give way to other programs, such as the table's server."""
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _settle_in, (yielding,))

    def play(matchup: Matchup, fights: int) -> Generator[Outcome, None, None]:
        batch = batch_player(matchup)
        return in_order(fights, lambda numbers: pool.submit(batch, numbers), Future.result, 2 * workers)

    try:
        yield play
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
