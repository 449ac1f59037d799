"""The creatures at a table, as every game keeps them."""

import copy
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from roundkeeper.engine.events import PARTY, Event, Said, State, Who
from roundkeeper.engine.slots import Context, Slot
from roundkeeper.engine.table import Table

_APART = "~"  # no id holds one, so an identity is never taken for an id
V = TypeVar("V")


def rekeyed(records: dict[str, V], old: str, new: str) -> dict[str, V]:
    return {new if key == old else key: value for key, value in records.items()} if old in records else records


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
    identities: dict[str, str] = {}  # by id, where that has passed from one creature to another
    handovers: int = 0  # how often any id has

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin.creatures = {who: creature.fork() for who, creature in self.creatures.items()}
        return twin

    def name_of(self, who: str) -> str:
        return self.creatures[who].name if who in self.creatures else self.departed.get(who, who)

    def identity_of(self, who: str) -> str:
        """Which creature has this id, or had it last. Whatever outlives a removal, such as a seat, holds this.

        A character that comes back has its old identity, under any id. No other creature ever has it.
        """
        return self.identities.get(who, f"{who}{_APART}0")

    def built_from(self, character: str) -> list[str]:
        """The ids of the character whose file has this id, and of its companions."""
        return []

    def new_identity(self, who: str) -> str:
        """One that no creature has had. The event that gives it out counts a handover."""
        return f"{who}{_APART}{self.handovers + 1}"

    def let_go(self, who: str) -> None:
        self.departed = {**self.departed, who: self.creatures.pop(who).name}

    def refile(self, old: str, new: str) -> None:
        """Move all that is kept under an id, which nobody at the table has. Each game adds what it keeps."""
        self.departed = rekeyed(self.departed, old, new)
        self.real_dice -= {old} - set(self.sides().values()) - {PARTY}

    @property
    def order(self) -> list[C]:
        return list(self.creatures.values())


class Left(Event, frozen=True, tag="left"):
    who: str

    def apply(self, state: Gathering[Any]) -> None:
        state.let_go(self.who)

    def tell(self) -> Said:
        return Said("{} leaves the table.", (Who(self.who),))


class IdPassed(Event, frozen=True, tag="id-passed"):
    """What was kept for the id's last holder is filed under its identity, and the next one's is brought out."""

    who: str
    identity: str

    def apply(self, state: Gathering[Any]) -> None:
        state.refile(self.who, state.identity_of(self.who))
        state.refile(self.identity, self.who)
        state.identities = {**state.identities, self.who: self.identity}
        state.handovers += 1


def prepare_id(table: Table[Any], who: str, returning: str = "") -> None:
    """Before a creature joins as `who`, so that it inherits nothing from another that had the id.

    If it has been here before, `returning` is what it is kept under: its last id, or its identity.
    """
    state: Gathering[Any] = table.state
    if returning == who:
        return
    if returning and _APART not in returning:
        identity = state.identity_of(returning)
        table.emit(IdPassed(returning, state.new_identity(returning)))
        returning = identity
    if returning or who in state.departed:
        table.emit(IdPassed(who, returning or state.new_identity(who)))


class HiddenSet(Event, frozen=True, tag="hidden-set"):
    who: str
    hidden: bool

    def apply(self, state: Gathering[Any]) -> None:
        state.creatures[self.who].hidden = self.hidden


class Renamed(Event, frozen=True, tag="renamed"):
    who: str
    name: str

    def apply(self, state: Gathering[Any]) -> None:
        state.creatures[self.who].name = self.name


def _read_several(text: str, context: Context) -> tuple[Participant, ...] | None:
    """One creature, all those of a group or side, or several such with commas between them."""
    state: Gathering[Participant] = context.state
    named = [_named(text.lower(), state)]
    if not named[0]:
        named = [_named(word.strip(), state) for word in text.lower().split(",")]
    return tuple({each.id: each for some in named for each in some}.values()) if all(named) else None


def _named(word: str, state: Gathering[Participant]) -> tuple[Participant, ...]:
    if creature := state.creatures.get(word):
        return (creature,)
    sides = state.sides()
    return tuple(each for each in state.order if word and word in (each.group, sides[each.id], "all"))


def _names_of_several(context: Context) -> set[str]:
    state: Gathering[Participant] = context.state
    return {word for who, side in state.sides().items() for word in (who, state.creatures[who].group, side) if word}


SEVERAL = Slot("a creature, group or side here", _read_several, _names_of_several)
