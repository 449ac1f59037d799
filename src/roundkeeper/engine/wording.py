"""Turning events into lines for a reader."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from roundkeeper.engine.errors import hinted
from roundkeeper.engine.events import Detail, Event, State, Tone, Who
from roundkeeper.engine.totals import Part, Total


class Piece(Struct, omit_defaults=True):
    text: str
    name: bool = False
    parts: list[str] = []  # a number's parts, worded


class Line(Struct):
    text: str  # with its hint, for the terminal and scripts
    pieces: list[Piece]  # without, for the screen
    tone: Tone
    topic: str


def word_part(part: Part) -> str:
    kind = f" ({part.type})" if part.type and part.type not in ("untyped", part.label.lower()) else ""
    ignored = f": {part.ignored}" if part.ignored else ""
    return f"{part.value:+d} {part.label}{kind}{ignored}"


def piece_of(detail: Detail, state: State) -> Piece:
    if isinstance(detail, Who):
        return Piece(state.name_of(detail.id), name=True)
    if isinstance(detail, Total):
        return Piece(str(detail.value), parts=[word_part(part) for part in detail.parts])
    return Piece(str(detail))


def lines_of(events: Iterable[Event], state: State) -> list[Line]:
    lines = []
    for event in events:
        if said := event.tell():
            first, *rest = said.template.split("{}")
            pieces = [Piece(first)]
            for detail, text in zip(said.details, rest, strict=True):
                pieces += [piece_of(detail, state), Piece(text)]
            pieces = [piece for piece in pieces if piece.text]
            whole = hinted("".join(piece.text for piece in pieces), said.hint)
            lines.append(Line(whole, pieces, said.tone, said.topic))
    return lines


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def percent(chance: Fraction) -> str:
    """In whole hundredths, a half rounded up. Only what is certain reads as 0% or 100%."""
    shown = int(100 * chance + Fraction(1, 2))
    if chance not in (0, 1) and shown in (0, 100):
        return ">99%" if shown else "<1%"
    return f"{shown}%"


def points(damage: Fraction, places: int = 2) -> str:
    return f"{float(round(damage, places)):g}"
