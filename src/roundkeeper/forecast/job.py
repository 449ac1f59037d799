"""A forecast that runs beside the table, in other processes."""

import logging
import threading
from collections.abc import Iterable

from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.fights import Matchup, Outcome
from roundkeeper.forecast.report import Report, Tally
from roundkeeper.forecast.workers import local_workers, usable_cores

logger = logging.getLogger(__name__)


class Progress(Struct):
    running: bool = False
    wanted: int = 0
    reports: list[Report] = []  # of the fights so far; several for a sweep
    error: str | None = None


class Job:
    def __init__(self, matchups: dict[str, Matchup], fights: int) -> None:
        self.matchups = matchups
        self._fights = fights
        self._tallies: list[Tally] = []
        self._counting = threading.Lock()
        self._over = False
        self._error: str | None = None
        threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        with self._counting:
            self._over = True

    def progress(self) -> Progress:
        with self._counting:
            reports = [tally.report() for tally in self._tallies if tally.fights]
            return Progress(not self._over, self._fights * len(self.matchups), reports, self._error)

    def _run(self) -> None:
        try:
            with local_workers(usable_cores(), yielding=True) as play:
                for value, matchup in self.matchups.items():
                    if not self._over:
                        self._count(Tally(matchup, value), play(matchup, self._fights))
        except Refused as refusal:
            self._error = str(refusal)
        except Exception as error:  # the table must go on
            if threading.main_thread().is_alive():  # or else the server is only stopping
                logger.exception("A forecast failed")
            self._error = f"Roundkeeper failed in the forecast: {error!r}"
        finally:
            self._over = True

    def _count(self, tally: Tally, outcomes: Iterable[Outcome]) -> None:
        self._tallies.append(tally)
        for outcome in outcomes:
            with self._counting:
                if self._over:
                    return
                tally.add(outcome)
