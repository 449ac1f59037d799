"""How a game lets a forecast vary who fights."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import State
from roundkeeper.engine.table import S, Table


def _cannot_reinforce(table: Table[Any], who: str, count: int) -> None:
    raise Refused(f"This game cannot add more like {table.state.name_of(who)}.")


@dataclass(frozen=True)
class Muster(Generic[S]):
    reinforce: Callable[[Table[S], str, int], None] = _cannot_reinforce  # adds so many like that one, unhurt
    templates: Mapping[str, Callable[[Table[S], str], None]] = field(default_factory=dict)  # each changes one creature


def next_in_line(state: State, who: str) -> tuple[str, str]:
    """A free id and a name for one more of the same: after rat2, they are rat3 and "Rat 3"."""
    stem, taken = who.rstrip("0123456789"), state.sides()
    number = next(number for number in count(2) if f"{stem}{number}" not in taken)
    return f"{stem}{number}", f"{kind_of(state, who)} {number}"


def shown_name(state: State, who: str) -> str:
    """Without the id that tells namesakes apart for the GM."""
    return state.name_of(who).removesuffix(f" ({who})")


def kind_of(state: State, who: str) -> str:
    """Its name, without what tells it from its like."""
    name = shown_name(state, who)
    bare, _, number = name.rpartition(" ")
    return bare if bare and number.isdecimal() else name
