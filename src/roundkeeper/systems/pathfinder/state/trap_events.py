"""What can change the traps."""

from roundkeeper.systems.pathfinder.model.traps import TrapFacts
from roundkeeper.systems.pathfinder.state.events import FightEvent
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.state.traps import Trap


class TrapSet(FightEvent, frozen=True, tag="trap-set"):
    which: str
    trap: Trap | None

    def apply(self, state: Fight) -> None:
        state.traps = {which: each for which, each in {**state.traps, self.which: self.trap}.items() if each}


class TrapDefined(FightEvent, frozen=True, tag="trap-defined"):
    name: str
    facts: TrapFacts | None

    def apply(self, state: Fight) -> None:
        state.own_traps = {name: each for name, each in {**state.own_traps, self.name: self.facts}.items() if each}
