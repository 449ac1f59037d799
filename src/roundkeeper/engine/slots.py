"""The kinds of value that a command's usage can hold."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Annotated, Any

from msgspec import Struct

from roundkeeper import dice
from roundkeeper.engine.table import Library

LARGEST_NUMBER = 999_999
MOST_WORDS = 400  # in a command


class Context(Struct):
    state: Any
    library: Library
    given: dict[str, Any]  # what the line has said so far


class Slot(Struct, frozen=True):
    """`read` gives the value that the words stand for, or None if they stand for none."""

    wanted: str  # "a number"
    read: Callable[[str, Context], Any]
    offers: Callable[[Context], Iterable[str]] = lambda context: ()
    most_words: int = 1
    listed: bool = False  # help spells out the offers
    why_not: Callable[[str], str] = lambda text: ""  # more than `wanted` says about words that it cannot read


def one_of(words: Iterable[str], wanted: str = "") -> Slot:
    """A word from a fixed list. Spaces and underscores may stand for its hyphens."""
    known = {plain(word): word for word in words}
    return Slot(
        wanted or f"one of {', '.join(known.values())}",
        lambda text, context: known.get(plain(text)),
        lambda context: known.values(),
        max(len(word.split()) for word in known),
        listed=not wanted,
    )


def composed(text: str) -> str:
    """macOS may give an accented letter as a letter and a mark."""
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    return composed(text).lower().replace("’", "'").replace("-", " ").replace("_", " ")


def number_from(least: int, most: int = LARGEST_NUMBER) -> Slot:
    def read(text: str, context: Context) -> int | None:
        text = text.replace("−", "-").replace("–", "-")
        return int(text) if re.fullmatch("[+-]?[0-9]{1,7}", text) and least <= int(text) <= most else None

    return Slot("a number" if least == -LARGEST_NUMBER else f"a number from {least} to {most:,}", read)


def _read_dice(text: str, context: Context) -> str | None:
    try:
        return dice.parse(text).text
    except dice.DiceError:
        return None


def _why_not_dice(text: str) -> str:
    try:
        if re.search("d[0-9%]", text.lower()):
            dice.parse(text)
    except dice.DiceError as error:
        return str(error)
    return ""


NUMBER = number_from(-LARGEST_NUMBER)
Amount = Annotated[int, number_from(0)]
Dice = Annotated[str, Slot("a number or dice, such as 7 or 2d6+1", _read_dice, most_words=15, why_not=_why_not_dice)]
Word = Annotated[str, Slot("a name", lambda text, context: text.strip() or None)]
Name = Annotated[str, Slot("a name", lambda text, context: text.strip() or None, most_words=8)]
Words = Annotated[str, Slot("some words", lambda text, context: text.strip() or None, most_words=MOST_WORDS)]
