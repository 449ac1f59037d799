"""What can lie on a square, besides a wall."""

from functools import cache
from typing import Literal

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts


class Terrain(Facts, frozen=True, kw_only=True):
    summary: str
    cost: int = 1  # squares of movement to enter it
    concealment: int = 0
    undergrowth: bool = False
    cover: bool = False
    # The cover that it gives to one who stands in it; with `cover`, to those behind it too.
    shelter: Literal["", "partial cover", "improved cover"] = ""
    skills: dict[str, int] = {}  # changes to DCs there


@cache
def terrains() -> dict[str, Terrain]:
    return load("terrains", Terrain)
