"""The creatures at a table, as every game keeps them."""

import copy
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from roundkeeper.engine.events import Event, Said, State, Who
from roundkeeper.engine.slots import Context, Slot


class Participant(Struct, kw_only=True):
    id: str
    name: str
    group: str = ""  # the id that those added together share, before its number
    hidden: bool = False  # from the players

    def fork(self) -> Self:
        return copy.copy(self)


C = TypeVar("C", bound=Participant)


class Gathering(State, Generic[C], kw_only=True):
    creatures: dict[str, C] = {}
    departed: dict[str, str] = {}  # the names of those removed, for the log

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin.creatures = {who: creature.fork() for who, creature in self.creatures.items()}
        return twin

    def name_of(self, who: str) -> str:
        return self.creatures[who].name if who in self.creatures else self.departed.get(who, who)

    @property
    def order(self) -> list[C]:
        return list(self.creatures.values())


class Left(Event, frozen=True, tag="left"):
    who: str

    def apply(self, state: Gathering[Any]) -> None:
        state.departed = {**state.departed, self.who: state.creatures.pop(self.who).name}

    def tell(self) -> Said:
        return Said("{} leaves the table.", (Who(self.who),))


class HiddenSet(Event, frozen=True, tag="hidden-set"):
    who: str
    hidden: bool

    def apply(self, state: Gathering[Any]) -> None:
        state.creatures[self.who].hidden = self.hidden


def _read_several(text: str, context: Context) -> tuple[Participant, ...] | None:
    """One creature, or all those of a group or side."""
    state: Gathering[Participant] = context.state
    if creature := state.creatures.get(word := text.lower()):
        return (creature,)
    sides = state.sides()
    return tuple(each for each in state.order if word and word in (each.group, sides[each.id], "all")) or None


def _names_of_several(context: Context) -> set[str]:
    state: Gathering[Participant] = context.state
    return {word for who, side in state.sides().items() for word in (who, state.creatures[who].group, side) if word}


SEVERAL = Slot("a creature, group or side here", _read_several, _names_of_several)
