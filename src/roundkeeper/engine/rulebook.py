"""A game's rules in short entries, found by what somebody types."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

_LONGEST_TERM = 100
_NEAR = 76  # likeness, out of 100


class EntryTable(Struct, frozen=True):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Entry(Struct, frozen=True):
    title: str
    text: str
    commands: tuple[str, ...] = ()  # short spellings, such as "ID trip TARGET"
    tables: tuple[EntryTable, ...] = ()
    see: tuple[str, ...] = ()  # titles of related entries


class Rulebook(Protocol):
    def look_up(self, term: str) -> Entry | None: ...

    def search(self, text: str, most: int = 12) -> list[str]:
        """Titles, best first."""


class ShortRulebook:
    """For a game with few enough entries that their text can be searched too."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.title.lower(): entry for entry in entries}

    def look_up(self, term: str) -> Entry | None:
        return next((self.entries[title] for title in self._named(term)), None)

    def search(self, text: str, most: int = 12) -> list[str]:
        typed = text.strip().lower()
        mentions = (title for title, entry in self.entries.items() if typed and typed in entry.text.lower())
        return [self.entries[title].title for title in dict.fromkeys((*self._named(text), *mentions))][:most]

    def _named(self, term: str) -> list[str]:
        from rapidfuzz import fuzz, process

        typed = term.strip().lower()[:_LONGEST_TERM]
        starting = sorted((title for title in self.entries if typed and f" {typed}" in f" {title}"), key=len)
        near = process.extract(typed, list(self.entries), scorer=fuzz.ratio, score_cutoff=_NEAR)
        return [*starting, *(title for title, _, _ in near)]
