"""An entry in the making."""

from msgspec import Struct

from roundkeeper.engine.rulebook import Entry


class Draft(Struct, frozen=True):
    """An entry before it has its place among the others."""

    entry: Entry
    also: tuple[str, ...] = ()  # other names
