"""The exact odds of an expression."""

from fractions import Fraction
from typing import NamedTuple

from roundkeeper.dice.limits import MAX_EXPLOSION_DEPTH, NEGLIGIBLE_CHANCE
from roundkeeper.dice.notation import parse
from roundkeeper.dice.pool_odds import pool_weights
from roundkeeper.dice.sums import added
from roundkeeper.dice.tree import ARITHMETIC, Explode, Expression, Negation, Node, Operation, Pool, pools_in
from roundkeeper.dice.weights import Budget, Weights, combined

_STEPS_PER_FRACTION = 25


class Odds(NamedTuple):
    chances: dict[int, Fraction]
    """Every possible total, ascending. With `left_over` they add up to 1."""
    mean: Fraction
    """The mean of the rolls that `chances` covers."""
    depth: int | None
    """How many added dice are followed after each die that explodes; None if nothing explodes."""
    left_over: Fraction
    """The chance of a roll that explodes further than `depth`."""

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more, not counting `left_over`."""
        return sum((chance for reached, chance in self.chances.items() if reached >= total), Fraction(0))


def odds(expression: str | Expression) -> Odds:
    """Works out the chance of every total, or raises DiceError if that is too much work.

    >>> odds("2d20kh1").at_least(11)
    Fraction(3, 4)
    """
    if isinstance(expression, str):
        expression = parse(expression)
    depth = _explosion_depth(expression)
    budget = Budget()
    weights = _weights(expression.root, depth or 0, budget)
    ways, out_of = weights.ways, weights.out_of
    budget.spend(_STEPS_PER_FRACTION * len(ways), weights.bits)
    budget.spend(4 * len(ways), weights.bits // 2, weights.bits // 2)
    # Reducing a fraction is the dear part, and most totals share their chance with a mirror image.
    reduced = {count: Fraction(count, out_of) for count in set(ways.values())}
    followed = sum(ways.values())
    return Odds(
        chances={total: reduced[ways[total]] for total in sorted(ways)},
        mean=Fraction(sum(total * count for total, count in ways.items()), followed),
        depth=depth,
        left_over=Fraction(out_of - followed, out_of),
    )


def _explosion_depth(expression: Expression) -> int | None:
    chances = [
        modifier.selector.faces_matched(pool.sides) / pool.sides
        for pool in pools_in(expression.root)
        for modifier in pool.modifiers
        if isinstance(modifier, Explode)
    ]
    if not chances:
        return None
    depth = 1
    while depth < MAX_EXPLOSION_DEPTH and max(chances) ** (depth + 1) > NEGLIGIBLE_CHANCE:
        depth += 1
    return depth


def _weights(node: Node, depth: int, budget: Budget) -> Weights[int]:
    if isinstance(node, int):
        return Weights({node: 1})
    if isinstance(node, Pool):
        budget.column = node.column
        return pool_weights(node, depth, budget)
    if not isinstance(node, Operation):
        inner = _weights(node.inner, depth, budget)
        return _negated(inner, budget) if isinstance(node, Negation) else inner
    left, right = _weights(node.left, depth, budget), _weights(node.right, depth, budget)
    budget.column = node.column
    if node.symbol in "+-":
        return added(left, right if node.symbol == "+" else _negated(right, budget), budget)
    return combined(left, right, ARITHMETIC[node.symbol], budget)


def _negated(weights: Weights[int], budget: Budget) -> Weights[int]:
    budget.spend(len(weights.ways))
    return Weights({-total: ways for total, ways in weights.ways.items()}, weights.out_of)
