"""How much one seat may ask of the server."""

import time
from collections.abc import Callable

LARGEST_BODY = 4096
LARGEST_VISIT = 65_536  # for a game's own routes: a character of level 20 takes about a tenth
MOST_WAITING = 8  # long polls at once
COMMANDS = (20, 4.0)  # at once, and a second after that
VISITS = (60, 6.0)
REQUESTS = (200, 40.0)


class Allowance:
    """A bucket of tokens for each seat."""

    def __init__(self, burst: int, a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._a_second, self._clock = burst, a_second, clock
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, who: str) -> bool:
        now = self._clock()
        left, then = self._left.get(who, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._a_second)
        self._left[who] = (left - 1 if left >= 1 else left, now)
        return left >= 1
