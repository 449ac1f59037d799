"""Playing one fight to its end. Its number and the seed decide every die."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from roundkeeper.dice import DiceError
from roundkeeper.engine.bots import Bots, BotTable, Fate
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import State
from roundkeeper.engine.language import split
from roundkeeper.engine.system import System
from roundkeeper.engine.table import Table
from roundkeeper.engine.wording import Line, lines_of
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.starter import starter_creatures

MOST_ROUNDS = 50


class Outcome(NamedTuple):
    standing: tuple[str, ...]  # several sides if the fight was cut off
    rounds: int
    turns: int
    fates: dict[str, Fate]


def bots_of(system: System[Any]) -> Bots[Any]:
    if system.bots is None:
        raise Refused(f"The game {system.name} has no bots, so it has no forecast.")
    return system.bots


def obey(campaign: Campaign, table: Table[Any], command: str) -> None:
    usage, given = campaign.language.parse(split(command), table.state, campaign.shelf)
    if usage not in campaign.system.usages:
        raise Refused("Only the game's own commands can be supposed.")
    usage.run(table, given)


def supposed(campaign: Campaign, seed: int, supposing: Iterable[str]) -> State:
    """The table as it would stand after some commands. The campaign is left as it is."""
    state, shelf = campaign.state.fork(), campaign.shelf.for_trial()
    for number, command in enumerate(supposing):
        try:
            obey(campaign, Table(state, shelf, seed=f"{seed} supposing {number}"), command)
        except (Refused, DiceError) as refusal:
            raise Refused(f'Supposing "{command}": {refusal}') from None
    return state


class Matchup:
    """A state from which bots can fight on."""

    def __init__(self, system: System[Any], state: State, seed: int, varied: str = "") -> None:
        self.system, self.seed, self.bots = system, seed, bots_of(system)
        self.varied = varied  # what sets it apart from the others of a sweep
        self.state = state.fork()
        self.state.dice = {}  # real faces that wait belong to the real fight
        if len(self.bots.standing(state)) < 2:
            raise Refused("A forecast needs somebody standing on each of two sides. To add one: help add")

    @classmethod
    def at(cls, campaign: Campaign, seed: int, supposing: Iterable[str] = (), varied: str = "") -> "Matchup":
        return cls(campaign.system, supposed(campaign, seed, supposing), seed, varied)

    def outcome(self, number: int) -> Outcome:
        return self._fight(number, logged=False)[1]

    def log(self, number: int) -> list[Line]:
        table, _ = self._fight(number, logged=True)
        return lines_of(table.events, table.state)

    def _fight(self, number: int, logged: bool) -> tuple[BotTable[Any], Outcome]:
        """A fault is worded here, so that it reads the same from this process, a worker or a cluster."""
        table = BotTable(self.state.fork(), f"{self.seed} {number}", bestiary=starter_creatures, logged=logged)
        try:
            return table, self._play(table)
        except Refused:
            raise
        except Exception as error:
            raise Refused(f"Roundkeeper failed in fight {number} of seed {self.seed} ({error!r}).") from error

    def _play(self, table: BotTable[Any]) -> Outcome:
        bots, state = self.bots, table.state
        bots.begin(table)
        first, turns = max(1, bots.round(state)), 0
        while len(standing := bots.standing(state)) > 1 and bots.round(state) < first + MOST_ROUNDS:
            bots.play_turn(table)
            turns += 1
        rounds = min(max(1, bots.round(state) - first + 1), MOST_ROUNDS)
        return Outcome(tuple(sorted(standing)), rounds, turns, bots.fates(state))
