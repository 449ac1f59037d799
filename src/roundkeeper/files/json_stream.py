"""Walks through a JSON text of any length, holding one value at a time."""

import json
import re
from collections.abc import Iterator

LONGEST_VALUE = 100_000_000  # characters
_BLANK = re.compile(r"[ \t\r\n]*")
_LOOK_AHEAD = 16  # characters: a number, a word or an escape may go on in the next piece


class BadJson(ValueError):
    """The message leaves out the file's name."""


class JsonStream:
    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces, self._text, self._at = pieces, "", 0
        self._decoder = json.JSONDecoder()

    def members(self) -> Iterator[str]:
        """The keys of the object that comes next. The caller reads each one's value."""
        for _ in self._within("{", "}"):
            if self._next() != '"':
                raise self._lacks("a key")
            key = json.loads(self.value())
            self._pass(":")
            yield key

    def items(self) -> Iterator[str]:
        """The text of each value in the list that comes next."""
        return (self.value() for _ in self._within("[", "]"))

    def value(self) -> str:
        """The text of the value that comes next."""
        self._next()
        while True:
            try:
                _, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._text) - _LOOK_AHEAD
                if not (is_cut and self._read_on()):
                    raise BadJson("it is cut short" if is_cut else f"its JSON is wrong ({error.msg})") from None
            except (RecursionError, ValueError):
                raise BadJson("it nests too deeply, or a number is too long") from None
            else:
                if end <= len(self._text) - _LOOK_AHEAD or not self._read_on():
                    start, self._at = self._at, end
                    return self._text[start:end]

    def end(self) -> None:
        if self._next():
            raise BadJson("more follows its end")

    def _within(self, opening: str, closing: str) -> Iterator[None]:
        self._pass(opening)
        if self._next() != closing:
            yield
            while self._next() == ",":
                self._pass(",")
                yield
        self._pass(closing)

    def _pass(self, sign: str) -> None:
        if self._next() != sign:
            raise self._lacks(f"`{sign}`")
        self._at += 1

    def _lacks(self, what: str) -> BadJson:
        return BadJson(f"its JSON lacks {what}" if self._next() else "it is empty or cut short")

    def _next(self) -> str:
        """The next sign that is no space; empty at the end."""
        while True:
            self._at = blank.end() if (blank := _BLANK.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def _read_on(self) -> bool:
        if len(self._text) - self._at > LONGEST_VALUE:
            raise BadJson(f"one of its values has more than {LONGEST_VALUE:,} characters")
        if piece := next(filter(None, self._pieces), ""):
            self._text, self._at = self._text[self._at :] + piece, 0
        return bool(piece)
