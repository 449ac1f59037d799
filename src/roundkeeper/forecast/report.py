"""Counting outcomes, and what they say."""

import math
import time
from collections import Counter

from msgspec import Struct

from roundkeeper.engine.bots import Fate
from roundkeeper.engine.events import PARTY
from roundkeeper.forecast.fights import MOST_ROUNDS, Matchup, Outcome

Z = 1.96  # for 95% intervals
_GONE = Fate(down=True, dead=False, health=0, spent={})  # such as a summoned creature whose time ran out


class Chance(Struct):
    share: float
    low: float
    high: float


class Side(Struct):
    name: str
    win: Chance
    death: Chance  # of anybody who was alive at the start
    wipe_out: Chance


class Risk(Struct):
    id: str
    name: str
    side: str
    down: float
    dead: float
    health_lost: float
    spent: dict[str, float]  # the mean of each thing


class Report(Struct):
    fights: int
    turns: int
    seconds: float
    seed: int
    varied: str  # what a sweep varies, if there is one
    value: str
    wins: dict[str, float]
    rounds: float | None  # the mean, of the fights that ended
    lengths: dict[int, float]  # the share of all fights that ended in each round
    cut_off: int
    most_rounds: int
    sides: list[Side]
    risks: list[Risk]  # side by side, the likeliest to die first
    tactics: tuple[str, ...]
    ignored: dict[str, list[str]]
    warnings: list[str]


def chance(count: int, fights: int) -> Chance:
    """With Wilson's interval, which stays honest near 0 and 1."""
    middle = (count + Z * Z / 2) / (fights + Z * Z)
    spread = Z * math.sqrt(count * (fights - count) / fights + Z * Z / 4) / (fights + Z * Z)
    return Chance(count / fights, middle - spread if count else 0.0, middle + spread if count < fights else 1.0)


class Tally:
    def __init__(self, matchup: Matchup, value: str = "") -> None:
        self._matchup, self._value = matchup, value
        self._before = {who: fate for who, fate in matchup.bots.fates(matchup.state).items() if not fate.dead}
        self._side_of = matchup.state.sides()
        self._sides = sorted(dict.fromkeys(self._side_of[who] for who in self._before), key=lambda side: side != PARTY)
        self._ignored = matchup.bots.ignored(matchup.state)
        self._warnings = matchup.bots.warnings(matchup.state)
        self._began = time.perf_counter()
        self._seconds = 0.0
        self._counts: Counter[tuple[str, str]] = Counter()  # by what happened, and to which side or creature
        self._spent: dict[str, Counter[str]] = {who: Counter() for who in self._before}
        self._lengths: Counter[int] = Counter()
        self._turns = 0
        self.fights = 0

    def add(self, outcome: Outcome) -> None:
        counts, bereaved = self._counts, set()
        for who, before in self._before.items():
            fate = outcome.fates.get(who, _GONE)
            counts["down", who] += fate.down
            counts["dead", who] += fate.dead
            counts["lost", who] += max(0, before.health - fate.health)
            if fate is not _GONE:
                self._spent[who] += Counter(fate.spent) - Counter(before.spent)
            if fate.dead:
                bereaved.add(self._side_of[who])
        for side in self._sides:
            counts["win", side] += outcome.standing == (side,)
            counts["death", side] += side in bereaved
            counts["wipe-out", side] += side not in outcome.standing
        if len(outcome.standing) < 2:
            self._lengths[outcome.rounds] += 1
        self._turns += outcome.turns
        self._seconds = time.perf_counter() - self._began
        self.fights += 1

    def report(self) -> Report:
        """Once there is a fight to report."""
        fights, counts, matchup, ended = self.fights, self._counts, self._matchup, self._lengths.total()
        sides = [
            Side(side, *(chance(counts[what, side], fights) for what in ("win", "death", "wipe-out")))
            for side in self._sides
        ]
        risks = [
            Risk(
                who,
                matchup.state.name_of(who),
                self._side_of[who],
                counts["down", who] / fights,
                counts["dead", who] / fights,
                counts["lost", who] / fights,
                {what: count / fights for what, count in sorted(self._spent[who].items())},
            )
            for who in self._before
        ]
        return Report(
            fights=fights,
            turns=self._turns,
            seconds=self._seconds,
            seed=matchup.seed,
            varied=matchup.varied,
            value=self._value,
            wins={side.name: side.win.share for side in sides},
            rounds=sum(rounds * count for rounds, count in self._lengths.items()) / ended if ended else None,
            lengths={rounds: count / fights for rounds, count in sorted(self._lengths.items())},
            cut_off=fights - ended,
            most_rounds=MOST_ROUNDS,
            sides=sides,
            risks=sorted(risks, key=lambda risk: (self._sides.index(risk.side), -risk.dead, -risk.down)),
            tactics=matchup.bots.tactics,
            ignored=self._ignored,
            warnings=self._warnings,
        )
