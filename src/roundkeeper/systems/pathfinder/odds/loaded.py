"""A table whose dice show what they are told to, and the weighing of every way in which they can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeVar

from roundkeeper import dice
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.table import Library, Rolled, Seated, Table
from roundkeeper.engine.totals import NOTHING, Part, Total
from roundkeeper.systems.pathfinder.fight import Fight

Outcome = TypeVar("Outcome", bound=Hashable)
MOST_ROLLS = 12
MOST_RUNS = 3000

odds_of_dice = lru_cache(maxsize=256)(dice.odds)


class Loaded(Table[Fight]):
    """Works on a fork. Each roll shows the next of `shown`, and after those its highest total."""

    def __init__(self, fight: Fight, library: Library, shown: Sequence[int] = ()) -> None:
        super().__init__(fight.fork(), library, seed="", overrule=True)
        self.shown = list(shown)
        self.rolled: list[str] = []

    def roll(self, who: Seated, why: str, expression: str, bonus: Total = NOTHING, called: int | None = None) -> Rolled:
        if called is not None:
            raise Refused("A total that is called out leaves nothing to chance.")
        at = len(self.rolled)
        if at >= len(self.shown) + 100:
            raise _too_many_rolls()
        self.rolled.append(expression)
        shown = self.shown[at] if at < len(self.shown) else max(odds_of_dice(expression).chances)
        return Rolled(Total(shown + bonus.value, (Part(expression, shown), *bonus.parts)), shown)

    def ask_total(self, who: Seated, why: str) -> Rolled:
        raise Refused(f"{self.state.name_of(who.id)} is on paper, so its bonus is unknown and it has no odds.")


def _too_many_rolls() -> Refused:
    return Refused("That can take too many rolls, one after another, for exact odds.")


def mixed(branches: Iterable[tuple[Fraction, dict[Outcome, Fraction]]]) -> dict[Outcome, Fraction]:
    chances: dict[Outcome, Fraction] = defaultdict(Fraction)
    for share, branch in branches:
        for outcome, chance in branch.items():
            chances[outcome] += share * chance
    return dict(chances)


def weigh(fight: Fight, library: Library, rule: Callable[[Loaded], Outcome]) -> dict[Outcome, Fraction]:
    """The chance of each thing that `rule` can return.

    Its rolls must be held against thresholds, as a d20 or a miss chance is. Then two totals that lead to the same
    odds speak for all those between them, and a d% takes eight runs rather than a hundred.
    """
    runs = 0

    def after(shown: tuple[int, ...]) -> dict[Outcome, Fraction]:
        nonlocal runs
        runs += 1
        if runs > MOST_RUNS or len(shown) > MOST_ROLLS:
            raise _too_many_rolls()
        table = Loaded(fight, library, shown)
        outcome = rule(table)
        if len(table.rolled) == len(shown):
            return {outcome: Fraction(1)}
        totals, chances = zip(*odds_of_dice(table.rolled[len(shown)]).chances.items(), strict=True)
        branch = cache(lambda index: after((*shown, totals[index])))

        def between(low: int, high: int) -> list[tuple[Fraction, dict[Outcome, Fraction]]]:
            """From `low`, up to but without `high`."""
            if high - low <= 1 or branch(low) == branch(high):
                return [(sum(chances[low:high], Fraction(0)), branch(low))]
            middle = (low + high) // 2
            return between(low, middle) + between(middle, high)

        last = len(totals) - 1
        return mixed([*between(0, last), (chances[last], branch(last))])

    return after(())
