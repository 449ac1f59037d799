"""What the party has recalled of one kind of creature."""

from typing import Literal

from roundkeeper.systems.pathfinder.model.effects import Stored

Rarity = Literal["common", "usual", "rare"]


class Try(Stored, frozen=True, kw_only=True):
    total: int
    is_trained: bool


class Lore(Stored, frozen=True, kw_only=True):
    rarity: Rarity
    tries: dict[str, Try] = {}  # by identity
    told: tuple[str, ...] = ()  # the facts that the GM has given out
