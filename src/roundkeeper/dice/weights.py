"""Chances as whole numbers, the ways to combine them, and the budget that keeps the work short."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from math import gcd, lcm, log10
from typing import Generic, TypeVar

from roundkeeper.dice.limits import MAX_ODDS_DIGITS, MAX_ODDS_STEPS
from roundkeeper.dice.tree import refusal

Outcome = TypeVar("Outcome", bound=Hashable)


class Budget:
    """Work is paid for before it is done, so a refusal does not wait for it. `column` is the part at hand."""

    def __init__(self) -> None:
        self.steps_left = float(MAX_ODDS_STEPS)
        self.column = 1

    def spend(self, operations: float, bits: int = 0, by_bits: int = 0) -> None:
        """Pays for multiplying and adding numbers of these lengths so many times."""
        if (bits + by_bits) * log10(2) > MAX_ODDS_DIGITS:
            raise refusal(self.column, f"exact odds would need fractions past the limit of {MAX_ODDS_DIGITS:,} digits")
        self.steps_left -= operations * (1 + (bits + by_bits) / 1_000 + bits * by_bits / 50_000)
        self.foresee(0)

    def foresee(self, steps: float) -> None:
        """Refuses now if so many steps, still to come, could not be paid for."""
        if self.steps_left < steps:
            raise refusal(
                self.column,
                f"exact odds would take more work than the limit of {MAX_ODDS_STEPS:,} steps; "
                "use fewer or smaller dice, or roll these many times instead",
            )


class Weights(Generic[Outcome]):
    """Each outcome comes up so many `ways` in `out_of`. Explosions that are not followed leave some over."""

    __slots__ = ("out_of", "ways")

    def __init__(self, ways: dict[Outcome, int], out_of: int = 1) -> None:
        self.ways = ways
        self.out_of = out_of

    @property
    def bits(self) -> int:
        return self.out_of.bit_length()


def combined(
    left: Weights[Outcome],
    right: Weights[Outcome],
    join: Callable[[Outcome, Outcome], Outcome],
    budget: Budget,
    steps_per_join: int = 10,
) -> Weights[Outcome]:
    """Two independent things, joined outcome by outcome."""
    budget.spend(steps_per_join * (len(left.ways) * len(right.ways) + 5), left.bits, right.bits)
    ways: dict[Outcome, int] = {}
    for first, first_ways in left.ways.items():
        for second, second_ways in right.ways.items():
            outcome = join(first, second)
            ways[outcome] = ways.get(outcome, 0) + first_ways * second_ways
    return Weights(ways, left.out_of * right.out_of)


def mixed(branches: Iterable[tuple[Weights[Outcome], int]], out_of: int, budget: Budget) -> Weights[Outcome]:
    """One of several branches, each taken so many ways in `out_of`."""
    shares: Counter[Weights[Outcome]] = Counter()
    for branch, share in branches:
        shares[branch] += share
    common = lcm(*{branch.out_of for branch in shares})
    budget.spend(sum(2 * len(branch.ways) + 8 for branch in shares), common.bit_length(), out_of.bit_length())
    ways: dict[Outcome, int] = {}
    for branch, share in shares.items():
        scale = share * (common // branch.out_of)
        for outcome, branch_ways in branch.ways.items():
            ways[outcome] = ways.get(outcome, 0) + scale * branch_ways
    factor = gcd(common * out_of, *ways.values())
    return Weights({outcome: count // factor for outcome, count in ways.items()}, common * out_of // factor)
