"""The exact weights of one pool's totals, by the cheapest way that its modifiers allow."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import Generic, TypeAlias

from roundkeeper.dice.sums import sum_of, sum_of_ranks
from roundkeeper.dice.tree import Clamp, Explode, KeepMatching, KeepRanked, Modifier, Pool, Reroll, Selector
from roundkeeper.dice.weights import Budget, Outcome, Weights, combined, mixed

Hand: TypeAlias = tuple[int, ...]
"""The values of the dice still kept, ascending."""


def pool_weights(pool: Pool, depth: int, budget: Budget) -> Weights[int]:
    """`depth` is how many dice are followed after each die that explodes."""
    budget.spend(pool.sides * (2 + 30 * len(pool.modifiers)))
    if pool.size == 0:
        return Weights({0: 1})
    unranked = [modifier for modifier in pool.modifiers if not isinstance(modifier, KeepRanked)]
    if len(unranked) < len(pool.modifiers) and not _ranks_can_come_last(pool.modifiers):
        return _by_listing_hands(pool, depth, budget)

    if unranked:
        die = _Fates(pool, depth, budget, lambda value: value, 0, operator.add, steps_per_join=2).of_new_die(unranked)
    else:
        die = Weights(dict.fromkeys(range(1, pool.sides + 1), 1), pool.sides)
    if len(unranked) == len(pool.modifiers):
        return sum_of(die, pool.size, budget)
    ranks = range(pool.size)
    for modifier in pool.modifiers:
        if isinstance(modifier, KeepRanked):
            ranks = ranks[modifier.survivors(len(ranks))]
    return sum_of_ranks(die, pool.size, ranks, budget)


def _before_ranking(modifiers: Sequence[Modifier]) -> list[Modifier]:
    return list(takewhile(lambda modifier: not isinstance(modifier, KeepRanked), modifiers))


def _ranks_can_come_last(modifiers: Sequence[Modifier]) -> bool:
    """True if a known number of dice is ranked, and nothing afterwards changes their order."""
    before = _before_ranking(modifiers)
    return all(isinstance(modifier, Reroll | Clamp) for modifier in before) and all(
        isinstance(modifier, KeepRanked | Clamp) for modifier in modifiers[len(before) :]
    )


def _by_listing_hands(pool: Pool, depth: int, budget: Budget) -> Weights[int]:
    before = _before_ranking(pool.modifiers)
    after = pool.modifiers[len(before) :]
    steps_per_join = 8 + pool.size // 4 + depth // 4

    def fates(ranking: Modifier | None) -> _Fates[Hand]:
        def join(first: Hand, second: Hand) -> Hand:
            hand = tuple(sorted(first + second))
            # A die that is already out of the running for a keep never gets back in.
            return hand[ranking.survivors(len(hand))] if isinstance(ranking, KeepRanked) and ranking.keep else hand

        return _Fates(pool, depth, budget, lambda value: (value,), (), join, steps_per_join)

    pruning, whole = fates(after[0]), fates(None)
    hands = pruning.together([pruning.of_new_die(before)] * pool.size)
    for ranked, run in groupby(after, key=lambda modifier: isinstance(modifier, KeepRanked)):
        if ranked:
            for modifier in run:
                assert isinstance(modifier, KeepRanked)
                hands = _after_ranking(hands, modifier, budget)
        else:
            fate = whole.by_value(list(run))
            branches = ((whole.together([fate[value] for value in hand]), ways) for hand, ways in hands.ways.items())
            hands = mixed(branches, hands.out_of, budget)

    totals: Counter[int] = Counter()
    for hand, ways in hands.ways.items():
        totals[sum(hand)] += ways
    return Weights(totals, hands.out_of)


def _after_ranking(hands: Weights[Hand], ranking: KeepRanked, budget: Budget) -> Weights[Hand]:
    budget.spend(10 * len(hands.ways), hands.bits)
    kept: Counter[Hand] = Counter()
    for hand, ways in hands.ways.items():
        kept[hand[ranking.survivors(len(hand))]] += ways
    return Weights(kept, hands.out_of)


class _Fates(Generic[Outcome]):
    """What becomes of a die under modifiers that look at one die at a time, as a total or as a hand.

    `alone` is the outcome of one kept die, `nothing` of none, and `join` of two outcomes side by side.
    """

    def __init__(
        self,
        pool: Pool,
        depth: int,
        budget: Budget,
        alone: Callable[[int], Outcome],
        nothing: Outcome,
        join: Callable[[Outcome, Outcome], Outcome],
        steps_per_join: int,
    ) -> None:
        self.faces = range(1, pool.sides + 1)
        self.values = [*self.faces, *(modifier.limit for modifier in pool.modifiers if isinstance(modifier, Clamp))]
        self.depth = depth
        self.budget = budget
        self.alone = alone
        self.nothing = Weights({nothing: 1})
        self.join = join
        self.steps_per_join = steps_per_join

    def of_new_die(self, modifiers: Sequence[Modifier]) -> Weights[Outcome]:
        return self.showing(self.faces, self.by_value(modifiers), len(self.faces))

    def by_value(self, modifiers: Sequence[Modifier]) -> dict[int, Weights[Outcome]]:
        """The fate of a die of each value, worked out from the last modifier back to the first."""
        fate = {value: Weights({self.alone(value): 1}) for value in self.values}
        for modifier in reversed(modifiers):
            match modifier:
                case Clamp():
                    fate = {value: fate[modifier.applied_to(value)] for value in fate}
                case KeepMatching(keep, selector):
                    fate |= {value: self.nothing for value in fate if selector.matches(value) != keep}
                case Reroll(selector, once):
                    ends = [face for face in self.faces if once or not selector.matches(face)]
                    fate |= dict.fromkeys(filter(selector.matches, fate), self.showing(ends, fate, len(ends)))
                case Explode(selector):
                    chain = self.added_dice(selector, fate)
                    fate |= {value: self.pair(fate[value], chain) for value in fate if selector.matches(value)}
        return fate

    def added_dice(self, selector: Selector, fate: dict[int, Weights[Outcome]]) -> Weights[Outcome]:
        """The dice that one explosion adds, where they are no more than `depth`."""
        sides = len(self.faces)
        stops = self.showing([face for face in self.faces if not selector.matches(face)], fate, sides)
        goes_on = self.showing([face for face in self.faces if selector.matches(face)], fate, sides)
        chain = stops
        for _ in range(self.depth - 1):
            chain = mixed([(stops, 1), (self.pair(goes_on, chain), 1)], 1, self.budget)
        return chain

    def showing(self, faces: Sequence[int], fate: dict[int, Weights[Outcome]], out_of: int) -> Weights[Outcome]:
        return mixed(((fate[face], 1) for face in faces), out_of, self.budget)

    def pair(self, first: Weights[Outcome], second: Weights[Outcome]) -> Weights[Outcome]:
        return combined(first, second, self.join, self.budget, self.steps_per_join)

    def together(self, dice: list[Weights[Outcome]]) -> Weights[Outcome]:
        so_far = self.nothing
        for joined, die in enumerate(dice):
            # Outcomes only multiply, so each die to come costs about as much as this one, or more.
            self.budget.foresee((len(dice) - joined) * len(so_far.ways) * len(die.ways) * self.steps_per_join)
            so_far = self.pair(so_far, die)
        return so_far
