"""A forecast that runs beside the table, in other processes."""

import logging
import threading
from contextlib import closing

from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.fights import Matchup
from roundkeeper.forecast.report import Report, Tally
from roundkeeper.forecast.workers import play_elsewhere, usable_cores

logger = logging.getLogger(__name__)


class Progress(Struct):
    running: bool = False
    wanted: int = 0
    report: Report | None = None  # of the fights so far
    error: str | None = None


class Job:
    def __init__(self, matchup: Matchup, fights: int) -> None:
        self.matchup = matchup
        self._wanted = fights
        self._tally = Tally(matchup)
        self._counting = threading.Lock()
        self._over = False
        self._error: str | None = None
        threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        with self._counting:
            self._over = True

    def progress(self) -> Progress:
        with self._counting:
            return Progress(
                not self._over, self._wanted, self._tally.report() if self._tally.fights else None, self._error
            )

    def _run(self) -> None:
        try:
            with closing(play_elsewhere(self.matchup, self._wanted, usable_cores())) as outcomes:
                for outcome in outcomes:
                    with self._counting:
                        if self._over:
                            break
                        self._tally.add(outcome)
        except Refused as refusal:
            self._error = str(refusal)
        except Exception as error:  # the table must go on
            logger.exception("A forecast failed")
            self._error = f"Roundkeeper failed in the forecast: {error!r}"
        finally:
            self._over = True
