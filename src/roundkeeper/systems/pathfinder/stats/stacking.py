"""Which modifiers add up. This is the one place that decides it. (Core, Magic: Bonus Types)"""

from collections.abc import Iterable, Set
from typing import NamedTuple

from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.model.tags import holds

STACKING_TYPES = frozenset({"untyped", "dodge", "circumstance", "racial"})
Tags = frozenset[str]
NO_TAGS: Tags = frozenset()


class Bonus(NamedTuple):
    """A modifier together with where it comes from."""

    label: str
    value: int
    type: str = "untyped"
    origin: str = ""
    when: tuple[str, ...] = ()

    def counts_in(self, tags: Set[str]) -> bool:
        return not self.when or all(holds(tag, tags.__contains__) for tag in self.when)


def stack(bonuses: Iterable[Bonus]) -> list[Part]:
    """Of one type, or from one origin, only the best bonus and the worst penalty count."""
    listed = [bonus for bonus in bonuses if bonus.value]
    best: dict[tuple[str, str, bool], int] = {}
    for index, bonus in enumerate(listed):
        rival = best.setdefault(_group(bonus), index)
        if abs(bonus.value) > abs(listed[rival].value):
            best[_group(bonus)] = index
    return [
        Part(bonus.label, bonus.value, bonus.type, _why_not(bonus, index, listed, best[_group(bonus)]))
        for index, bonus in enumerate(listed)
    ]


def _group(bonus: Bonus) -> tuple[str, str, bool]:
    return bonus.type, (bonus.origin or bonus.label) if bonus.type in STACKING_TYPES else "", bonus.value > 0


def _why_not(bonus: Bonus, index: int, listed: list[Bonus], winner: int) -> str:
    if index == winner:
        return ""
    shared = "source" if bonus.type in STACKING_TYPES else "type"
    return f"does not stack with {listed[winner].value:+d} {listed[winner].label}, of the same {shared}"
