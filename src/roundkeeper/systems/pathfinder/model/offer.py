"""One entry of the GM screen's menu."""

from typing import Literal

from msgspec import Struct

# What must still be picked: one creature, several, an area (a square, or those in it), a square, or a whole form.
Needs = Literal["", "target", "targets", "area", "square", "form"]


class Offer(Struct, frozen=True):
    group: str
    label: str
    command: str  # after the creature's id; `{}` stands for what is picked
    needs: Needs = ""
    detail: str = ""
    spent: bool = False
