"""The shape of a player's sheet: display strings only, which the terminal, the PDF and the browser lay out."""

from typing import Literal

from msgspec import Struct

# "front" and "side" are the first page's wide and narrow columns; "back" flows on after them.
Place = Literal["front", "side", "back"]


class Figure(Struct, frozen=True):
    label: str
    value: str  # nothing for a space to write in
    note: str = ""


class Table(Struct, frozen=True):
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    key: int = 1  # the column that a player looks for


class Paragraph(Struct, frozen=True):
    title: str
    text: str = ""
    note: str = ""  # in brackets after the title
    boxes: int = 0  # to tick as it is used


class Section(Struct, frozen=True, kw_only=True):
    """Its figures come first, then its table, then its paragraphs."""

    title: str
    note: str = ""
    boxes: int = 0
    place: Place = "back"
    minor: bool = False  # a part of the section before it
    figures: list[Figure] = []
    table: Table | None = None
    paragraphs: list[Paragraph] = []

    @property
    def is_empty(self) -> bool:
        return not (self.figures or (self.table and self.table.rows) or self.paragraphs or self.boxes)


class Paper(Struct, frozen=True):
    name: str
    subtitle: str
    facts: list[Figure]  # beside the name
    sections: list[Section]
