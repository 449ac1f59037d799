"""Fast sums of many dice. A row is a polynomial: entry i holds the ways of rolling i above the lowest total."""

import operator
from itertools import accumulate, pairwise
from math import comb

from roundkeeper.dice.weights import Budget, Weights, combined


def added(left: Weights[int], right: Weights[int], budget: Budget) -> Weights[int]:
    if _span(left) > 2 * len(left.ways) or _span(right) > 2 * len(right.ways):
        return combined(left, right, operator.add, budget)
    row, other = sorted((_row(left, budget), _row(right, budget)), key=lambda row: -len(_changes(row)))
    changes = _changes(other)
    budget.spend(len(row) * len(changes) + len(other), left.bits, right.bits)
    return _weights(_product(row, changes), min(left.ways) + min(right.ways), left.out_of * right.out_of)


def sum_of(die: Weights[int], size: int, budget: Budget) -> Weights[int]:
    """The total of `size` like dice."""
    if size == 1:
        return die
    row = _row(die, budget)
    length = size * (len(row) - 1) + 1
    if set(row) == {1}:
        budget.spend(3 * length, size * die.bits)
        power = _power_of_ones(len(row), size, length)
    else:
        budget.spend(length * len(die.ways), max(size - 1, 0) * die.bits, die.bits)
        power = _power(row, size, length)
    return _weights(power, size * min(die.ways), die.out_of**size)


def sum_of_ranks(die: Weights[int], size: int, ranks: range, budget: Budget) -> Weights[int]:
    """The total of those of `size` like dice that hold these places in ascending order."""
    if not ranks:
        return Weights({0: 1})
    if len(ranks) == size:
        return sum_of(die, size, budget)
    row = _row(die, budget)
    bits = size * die.bits
    if ranks.stop == size:
        totals = _highest(row, size, len(ranks), bits, budget)
    elif ranks.start == 0:
        totals = _highest(row[::-1], size, len(ranks), bits, budget)[::-1]
    else:
        totals = _middle(row, size, ranks, bits, budget)
    return _weights(totals, len(ranks) * min(die.ways), die.out_of**size)


def _span(weights: Weights[int]) -> int:
    return max(weights.ways) - min(weights.ways) + 1


def _row(weights: Weights[int], budget: Budget) -> list[int]:
    budget.spend(5 * _span(weights))
    return [weights.ways.get(total, 0) for total in range(min(weights.ways), max(weights.ways) + 1)]


def _weights(row: list[int], lowest: int, out_of: int) -> Weights[int]:
    return Weights({total: ways for total, ways in enumerate(row, lowest) if ways}, out_of)


def _changes(row: list[int]) -> list[tuple[int, int]]:
    """Where a row steps up or down, and by how much. A fair die has two such places, whatever its size."""
    return [(place, now - before) for place, (before, now) in enumerate(pairwise([0, *row, 0])) if now != before]


def _add_into(target: list[int], start: int, row: list[int], scale: int) -> None:
    stop = start + len(row)
    target[start:stop] = [old + scale * new for old, new in zip(target[start:stop], row, strict=True)]


def _product(row: list[int], changes: list[tuple[int, int]]) -> list[int]:
    """Multiplies by the row that has these changes: a running sum undoes the taking of differences."""
    steps = [0] * (len(row) + changes[-1][0])
    for place, change in changes:
        _add_into(steps, place, row, change)
    return list(accumulate(steps[:-1]))


def _power(row: list[int], size: int, length: int) -> list[int]:
    """Q = P**n satisfies Q'P = nP'Q, which gives each entry of Q from those before it."""
    terms = [(place, ways) for place, ways in enumerate(row) if place and ways]
    power = [row[0] ** size]
    for k in range(1, length):
        earlier = sum(((size + 1) * place - k) * ways * power[k - place] for place, ways in terms if place <= k)
        power.append(earlier // (k * row[0]))
    return power


def _power_of_ones(sides: int, size: int, length: int) -> list[int]:
    """As `_power`, where P = (1 - x**sides) / (1 - x) leaves three terms, and Q reads the same backwards."""
    power = [1]
    for k in range(1, (length + 1) // 2):
        earlier = (k - 1 + size) * power[k - 1]
        if k >= sides:
            earlier += (k - sides - size * sides) * power[k - sides]
        if k > sides:
            earlier += (size * (sides - 1) + sides + 1 - k) * power[k - sides - 1]
        power.append(earlier // k)
    return power + power[: length // 2][::-1]


def _highest(row: list[int], size: int, kept: int, bits: int, budget: Budget) -> list[int]:
    """Splits by the lowest face kept, and by how many dice beat it. Those dice are a plain sum of higher faces."""
    sides = len(row)
    budget.spend(5 * sides * kept, bits // 2, bits // 2)
    if kept > 1:
        budget.spend(sides**2 * kept * (2 + kept * (len(_changes(row)) + 1) / 6), bits)
    totals = [0] * (kept * (sides - 1) + 1)
    below = 0
    for face, ways in enumerate(row):
        if not ways:
            continue
        settled = _ways_to_settle(size, kept, ways, below)
        if kept == 1 or face == sides - 1:
            excess = settled[:1]
        else:
            higher = _changes([0, *row[face + 1 :]])
            excess = settled[-1:]
            for above in reversed(range(kept - 1)):  # Horner's rule
                excess = _product(excess, higher)
                excess[0] += settled[above]
        _add_into(totals, kept * face, excess, 1)
        below += ways
    return totals


def _ways_to_settle(size: int, kept: int, equal: int, below: int) -> list[int]:
    """For each count of dice above a face: the ways to pick them, and for the rest to fill the keep with that face."""
    dropped = size - kept
    too_many_below = below ** (dropped + 1)
    ways = []
    rest_ways = (equal + below) ** dropped  # of `rest` dice at or under the face, at most `dropped` being under it
    for rest in range(dropped, size):
        rest_ways = rest_ways * (equal + below) - comb(rest, dropped) * too_many_below * equal ** (rest - dropped)
        ways.append(comb(size, rest + 1) * rest_ways)
    return ways[::-1]


def _middle(row: list[int], size: int, ranks: range, bits: int, budget: Budget) -> list[int]:
    """Deals the dice out to the faces from the lowest up, keeping a row of totals for each number dealt."""
    length = len(ranks) * (len(row) - 1) + 1
    budget.spend(len(row) * (size + 1) * (size + 2) / 2 * (length / 2 + 15), bits)
    by_dealt = {0: [1]}
    for face, ways in enumerate(row):
        following = {dealt: [0] * (_counted(ranks, 0, dealt) * face + 1) for dealt in range(size + 1)}
        for dealt, totals in by_dealt.items():
            for more in range(size - dealt + 1):
                gain = face * _counted(ranks, dealt, dealt + more)
                _add_into(following[dealt + more], gain, totals, comb(size - dealt, more) * ways**more)
        by_dealt = following
    return by_dealt[size]


def _counted(ranks: range, start: int, stop: int) -> int:
    return max(0, min(ranks.stop, stop) - max(ranks.start, start))
