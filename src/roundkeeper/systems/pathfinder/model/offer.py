"""One entry of a creature's menu."""

from typing import Literal

from msgspec import Struct

from roundkeeper.systems.pathfinder.model.steps import Action

# What must still be picked: one creature, several, an area (a square, or those in it), a square, or whatever the
# steps of its verb ask for.
Needs = Literal["", "target", "targets", "area", "square", "steps"]


class Offer(Struct, frozen=True):
    group: str
    label: str
    command: str  # after the creature's id; `{}` stands for what is picked
    needs: Needs = ""
    detail: str = ""
    spent: bool = False
    action: Action | None = None  # where trying the command would not show it
    about: str = ""  # what it does
    switches: tuple[str, ...] = ()  # words of its own that may be switched on
