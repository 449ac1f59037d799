"""Game time, which every game counts in rounds of six seconds."""

import re
from typing import Annotated, Any

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.events import Event
from roundkeeper.engine.slots import Context, Slot
from roundkeeper.engine.table import Table
from roundkeeper.engine.wording import counted

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}
NIGHT = 8 * ROUNDS_IN["hour"]
LONGEST_SPAN = 7000  # days


def _read_span(text: str, context: Context) -> int | None:
    found = re.fullmatch(r"([0-9]{1,6}) (round|minute|hour|day|week)s?", text.lower())
    rounds = int(found[1]) * ROUNDS_IN[found[2]] if found else 0
    return rounds if 0 < rounds <= LONGEST_SPAN * ROUNDS_IN["day"] else None


def _why_not_span(text: str) -> str:
    """Only its first word is given."""
    is_large = re.fullmatch("[0-9]{4,}", text)
    return f"A span is a number of up to six digits and a unit, and {LONGEST_SPAN:,} days at most." if is_large else ""


SPAN = Slot("a span such as 3 rounds or 10 minutes", _read_span, most_words=2, why_not=_why_not_span)
Span = Annotated[int, SPAN]


def word_span(rounds: int, most_units: int = 4) -> str:
    """
    >>> word_span(703), word_span(703, most_units=2), word_span(0)
    ('1 hour 10 minutes 3 rounds', '1 hour 10 minutes', '0 rounds')
    """
    words: list[str] = []
    for unit in ("day", "hour", "minute", "round"):
        count, rounds = divmod(rounds, ROUNDS_IN[unit])
        if count or words:
            words.append(counted(count, unit) if count else "")
    return " ".join(filter(None, words[:most_units])) or "0 rounds"


def tell_passing(table: Table[Any], span: str) -> None:
    is_one = span.startswith("1 ") and len(span.split()) == 2
    table.say("{} {}.", span, "passes" if is_one else "pass", tone="heading", heard=EVERYBODY)


class ClockSet(Event, frozen=True, tag="clock-set"):
    """For a game whose state has a plain `clock`: the rounds since its table began."""

    clock: int

    def apply(self, state: Any) -> None:
        self.copy_onto(state)
