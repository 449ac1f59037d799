"""A table whose dice show what they are told to, and the weighing of every way in which they can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar

from roundkeeper import dice
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import Seated, Why
from roundkeeper.engine.table import Library, Rolled, S, Table
from roundkeeper.engine.totals import NOTHING, Part, Total

Outcome = TypeVar("Outcome", bound=Hashable)
L = TypeVar("L", bound="LoadedTable[Any]")
MOST_ROLLS = 12
MOST_RUNS = 3000

odds_of_dice = lru_cache(maxsize=256)(dice.odds)


class LoadedTable(Table[S]):
    """Works on a fork. Each roll shows the next of `shown`, and after those its highest total.

    If `rollers` are named, everybody else's dice do not count, and show their lowest.
    """

    weighs_odds = True

    def __init__(self, state: S, library: Library, shown: Sequence[int] = (), rollers: Sequence[str] = ()) -> None:
        super().__init__(state.fork(), library, seed="", overrule=True)
        self.rollers = rollers
        self.shown = list(shown)
        self.rolled: list[str] = []

    def roll(self, who: Seated, why: Why, expression: str, bonus: Total = NOTHING, called: int | None = None) -> Rolled:
        if called is not None:
            raise Refused("A total that is called out leaves nothing to chance.")
        at = len(self.rolled)
        if at >= len(self.shown) + 100:
            raise _too_many_rolls()
        if self.rollers and who.id not in self.rollers:
            shown = min(odds_of_dice(expression).chances)
        else:
            self.rolled.append(expression)
            shown = self.shown[at] if at < len(self.shown) else max(odds_of_dice(expression).chances)
        return Rolled(Total(shown + bonus.value, (Part(expression, shown), *bonus.parts)), shown)

    def ask_total(self, who: Seated, why: Why) -> Rolled:
        raise Refused(f"{self.state.name_of(who.id)} is on paper, so its bonus is unknown and it has no odds.")

    def ask_figure(
        self, who: Seated, what: str, text: Why, usual: Sequence[int], allowed: tuple[int, int]
    ) -> int | None:
        raise Refused(f"{self.state.name_of(who.id)}'s {what} is not given yet, so there are no odds.")


def _too_many_rolls() -> Refused:
    return Refused("That can take too many rolls, one after another, for exact odds.")


def mixed(branches: Iterable[tuple[Fraction, dict[Outcome, Fraction]]]) -> dict[Outcome, Fraction]:
    chances: dict[Outcome, Fraction] = defaultdict(Fraction)
    for share, branch in branches:
        for outcome, chance in branch.items():
            chances[outcome] += share * chance
    return dict(chances)


def weigh(
    table_for: Callable[[Sequence[int]], L], rule: Callable[[L], Outcome], story: Callable[[L], Hashable] | None = None
) -> dict[Outcome, Fraction]:
    """The chance of each thing that `rule` can return.

    Its rolls must be held against thresholds, as a d20 or a miss chance is. Then two totals that lead to the same
    odds speak for all those between them, and a d% takes eight runs rather than a hundred.

    Two faces of a d20 or a d% that give the same `story` share all that follows, so a long chain of rolls stays cheap.
    """
    runs = 0

    @cache
    def run(shown: tuple[int, ...]) -> tuple[Outcome, tuple[str, ...], Hashable]:
        nonlocal runs
        runs += 1
        if runs > MOST_RUNS or len(shown) > MOST_ROLLS:
            raise _too_many_rolls()
        table = table_for(shown)
        return rule(table), tuple(table.rolled), story and story(table)

    def after(shown: tuple[int, ...]) -> dict[Outcome, Fraction]:
        outcome, rolled, _ = run(shown)
        if len(rolled) == len(shown):
            return {outcome: Fraction(1)}
        totals, chances = zip(*odds_of_dice(rolled[len(shown)]).chances.items(), strict=True)
        by_story = story is not None and rolled[len(shown)] in ("1d20", "1d100")
        known: dict[Hashable, dict[Outcome, Fraction]] = {}

        def branch(index: int) -> dict[Outcome, Fraction]:
            further = (*shown, totals[index])
            key = run(further) if by_story else index
            if key not in known:
                known[key] = after(further)
            return known[key]

        def between(low: int, high: int) -> list[tuple[Fraction, dict[Outcome, Fraction]]]:
            """From `low`, up to but without `high`."""
            if high - low <= 1 or branch(low) == branch(high):
                return [(sum(chances[low:high], Fraction(0)), branch(low))]
            middle = (low + high) // 2
            return between(low, middle) + between(middle, high)

        last = len(totals) - 1
        return mixed([*between(0, last), (chances[last], branch(last))])

    return after(())
