"""A game's state in the few words that a terminal shows."""

from msgspec import Struct


class Listing(Struct, frozen=True):
    title: str  # "Round 2"
    headings: tuple[str, ...]
    rows: list[list[object]]  # one for each creature
    turn: str = ""  # the id of whoever acts
    status: str = ""  # about whoever acts, for the foot of the prompt
