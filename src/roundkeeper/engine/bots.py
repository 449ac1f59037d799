"""How a game's bots plug into the forecast, and the table that they sit at."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from roundkeeper import dice
from roundkeeper.dice.rolling import drawing_from
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Detail
from roundkeeper.engine.phrases import Seated, Why
from roundkeeper.engine.table import Homebrew, Rolled, S, Table
from roundkeeper.engine.totals import NOTHING, Part, Total


class _Bestiary:
    """Only what comes with the program, so that a forecast is the same on every machine."""

    def __init__(self, creatures: Callable[[], Mapping[str, object]]) -> None:
        self._creatures = creatures

    def creature(self, reference: str) -> object:
        if (found := self._creatures().get(reference.casefold())) is None:
            raise Refused(f'Bots know no creature called "{reference}".')
        return found

    def names(self) -> Iterable[str]:
        return ()

    def text(self, path: str) -> str:
        raise Refused("Bots read no files.")

    def homebrew(self) -> Homebrew:
        return Homebrew()

    def characters(self) -> object:
        raise Refused("Bots read no files.")


class BotTable(Table[S]):
    """One whole fight. Nobody is asked and nothing runs twice, so one generator gives every die."""

    played_by_bots = True

    def __init__(
        self, state: S, seed: str, *, logged: bool = False, bestiary: Callable[[], Mapping[str, object]] = dict
    ) -> None:
        super().__init__(state, _Bestiary(bestiary), seed=seed)
        self.chance = random.Random(seed)
        self._draw = drawing_from(self.chance)
        self._logged = logged

    def say(self, template: str, *details: Detail | Seated, **marks: Any) -> None:
        if self._logged:
            super().say(template, *details, **marks)

    def roll(self, who: Seated, why: Why, expression: str, bonus: Total = NOTHING, called: int | None = None) -> Rolled:
        if called is not None:
            return super().roll(who, why, expression, bonus, called)
        shown = dice.roll(expression, self._draw).total
        return Rolled(Total(shown + bonus.value, (Part(expression, shown), *bonus.parts)), shown)


class Fate(NamedTuple):
    """How one creature stands."""

    down: bool  # out of the fight, dead or not
    dead: bool
    health: int  # from 0 up, in the game's own points
    spent: dict[str, int]  # by name, from any starting point: a rise is what was used up


@dataclass(frozen=True, kw_only=True)
class Bots(Generic[S]):
    tactics: tuple[str, ...]
    begin: Callable[[BotTable[S]], None]  # starts the encounter, unless it is running
    play_turn: Callable[[BotTable[S]], None]  # and passes it
    round: Callable[[S], int]
    standing: Callable[[S], set[str]]  # the sides that still have somebody up
    fates: Callable[[S], dict[str, Fate]]
    ignored: Callable[[S], dict[str, list[str]]]  # by a creature's name
    warnings: Callable[[S], list[str]] = lambda state: []  # of a set-up that would mislead
    scenes: Callable[[S], dict[str, str]] = lambda state: {}  # saved fights, each with the command that sets it up
