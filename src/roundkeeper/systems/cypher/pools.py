"""The three stats, and numbers that come one for each."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

Stat = Literal["might", "speed", "intellect"]
STATS: tuple[Stat, ...] = ("might", "speed", "intellect")  # in the order that damage takes them
Points = Annotated[int, Meta(ge=0)]


class Pools(Struct, frozen=True, forbid_unknown_fields=True):
    might: int = 0
    speed: int = 0
    intellect: int = 0

    @classmethod
    def of(cls, shares: Iterable[tuple[Stat, int]]) -> "Pools":
        return sum((cls(**{stat: points}) for stat, points in shares), cls())

    def __getitem__(self, stat: Stat) -> int:
        points: int = getattr(self, stat)
        return points

    def __add__(self, other: "Pools") -> "Pools":
        return Pools(*(self[stat] + other[stat] for stat in STATS))

    def __sub__(self, other: "Pools") -> "Pools":
        return Pools(*(self[stat] - other[stat] for stat in STATS))

    @property
    def total(self) -> int:
        return self.might + self.speed + self.intellect

    def by_stat(self) -> dict[str, int]:
        return structs.asdict(self)

    def portion(self, points: int, order: Iterable[Stat]) -> "Pools":
        """So many points, taken from these pools in order, as far as they reach."""
        shares = []
        for stat in dict.fromkeys(order):
            shares.append((stat, min(points, self[stat])))
            points -= shares[-1][1]
        return Pools.of(shares)

    def worded(self) -> str:
        return ", ".join(f"{self[stat]} {stat.title()}" for stat in STATS if self[stat]) or "nothing"
