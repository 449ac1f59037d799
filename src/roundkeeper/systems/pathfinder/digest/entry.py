"""What the digest answers with."""

from msgspec import Struct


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


class Draft(Struct, frozen=True):
    """An entry before it has its place among the others."""

    entry: Entry
    also: tuple[str, ...] = ()  # other names
