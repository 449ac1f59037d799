"""The sizes that dice may reach, and the checks that refuse an expression before a die is thrown."""

from roundkeeper.dice.tree import (
    ARITHMETIC,
    Clamp,
    Explode,
    KeepMatching,
    KeepRanked,
    Negation,
    Node,
    Operation,
    Pool,
    Reroll,
    Selector,
    refusal,
)

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_MODIFIERS = 10
MAX_NUMBER = 1_000_000_000
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_EXPECTED_THROWS = 10_000
# Fair dice within MAX_EXPECTED_THROWS get here less than once in ten billion rolls. It stops a stuck `draw`.
MAX_THROWS = 250_000
# Whole numbers of this size survive any JSON reader.
MAX_TOTAL = 10**15

# Exact odds. A step is about one addition of small numbers in a Python loop.
MAX_ODDS_STEPS = 20_000_000
# Python will not print a number much longer than this.
MAX_ODDS_DIGITS = 4_000
MAX_EXPLOSION_DEPTH = 20
NEGLIGIBLE_CHANCE = 1e-9

_MAX_DIVISOR_CASES = 10_000


def checked_throws(pools: list[Pool]) -> float:
    """About how many dice these pools throw in a roll. Refuses too many."""
    dice, throws = 0, 0.0
    for pool in pools:
        dice += pool.size
        if dice > MAX_DICE:
            raise refusal(pool.column, f"that makes {dice:,} dice, and the limit is {MAX_DICE:,}")
        throws += _expected_throws(pool)
        if throws > MAX_EXPECTED_THROWS:
            raise refusal(
                pool.column,
                f"{pool.text} brings a roll to about {throws:,.0f} throws, and the limit is {MAX_EXPECTED_THROWS:,}",
            )
    return throws


def _expected_throws(pool: Pool) -> float:
    dice = throws = float(pool.size)
    for position, modifier in enumerate(pool.modifiers):
        if not isinstance(modifier, Reroll | Explode):
            continue
        chance = modifier.selector.faces_matched(pool.sides) / pool.sides
        # An earlier modifier may have left every die matching.
        matching = dice * chance if position == 0 else dice
        added = matching if isinstance(modifier, Reroll) and modifier.once else matching / (1 - chance)
        throws += added
        if isinstance(modifier, Explode):
            dice += added
    return throws


def checked_bounds(node: Node) -> tuple[int, int]:
    """Bounds on a total. Refuses a total that may grow too large, and a divisor that may be zero."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        return _pool_bounds(node)
    if not isinstance(node, Operation):
        low, high = checked_bounds(node.inner)
        return (-high, -low) if isinstance(node, Negation) else (low, high)

    left, right = checked_bounds(node.left), checked_bounds(node.right)
    operands = set(right)
    if node.symbol == "/" and right[0] <= 0 <= right[1]:
        divisors = _possible_totals(node.right)
        if divisors is None or 0 in divisors:
            raise refusal(node.column, "this could divide by zero")
        operands = divisors
    corners = [ARITHMETIC[node.symbol](a, b) for a in left for b in operands]
    if max(map(abs, corners)) > MAX_TOTAL:
        raise refusal(node.column, f"the total could pass the limit of {MAX_TOTAL:,}")
    return min(corners), max(corners)


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    fewest = most = pool.size
    low, high = 1, pool.sides
    for modifier in pool.modifiers:
        if isinstance(modifier, KeepRanked):
            fewest, most = (len(range(size)[modifier.survivors(size)]) for size in (fewest, most))
        elif isinstance(modifier, KeepMatching):
            fewest = 0
        elif isinstance(modifier, Clamp):
            low, high = modifier.applied_to(low), modifier.applied_to(high)
        else:
            low, high = min(low, 1), max(high, pool.sides)
            if isinstance(modifier, Explode):
                most = MAX_THROWS
            elif not modifier.once:
                low, high = _without_matching_ends(low, high, modifier.selector)
    return fewest * low, most * high


def _without_matching_ends(low: int, high: int, selector: Selector) -> tuple[int, int]:
    for run in selector.runs:
        if low in run:
            low = run.stop
    for run in reversed(selector.runs):
        if high in run:
            high = run.start - 1
    return low, high


def _possible_totals(node: Node) -> set[int] | None:
    """A set that holds every total of a checked tree, or None when there are too many to list."""
    if isinstance(node, int):
        return {node}
    if isinstance(node, Pool):
        low, high = _pool_bounds(node)
        return set(range(low, high + 1)) if high - low < _MAX_DIVISOR_CASES else None
    if isinstance(node, Operation):
        left, right = _possible_totals(node.left), _possible_totals(node.right)
        if left is None or right is None or len(left) * len(right) > _MAX_DIVISOR_CASES:
            return None
        return {ARITHMETIC[node.symbol](a, b) for a in left for b in right}
    totals = _possible_totals(node.inner)
    return {-total for total in totals} if totals and isinstance(node, Negation) else totals
