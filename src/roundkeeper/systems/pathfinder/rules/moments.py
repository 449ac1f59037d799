"""The moments at which somebody may interrupt. Each comes before its fact, unless its name says otherwise.

Listeners run in their stated order. Afterwards the interrupted rule must look at the world again.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar

from msgspec import Struct

from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.stacking import Bonus, Tags
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

DEEPEST_INTERRUPTION = 6


class Order(IntEnum):
    READIED = 1
    POWER = 2
    OPPORTUNITY = 3
    CONSEQUENCE = 4


class Moment(Struct):
    actor: Creature


class Provoking(Moment):
    doing: str  # "stands up"
    only: list[Creature] | None = None  # those who may answer it; otherwise every foe that threatens
    moving: bool = False
    likely: bool = True  # without a map: whether to ask, though the actor has traded blows with nobody


class Leaving(Moment):
    """A square, by any kind of movement."""


class Arrived(Moment):
    came_from: Box | None
    charging: bool = False
    stepped: bool = False


class Attacking(Moment):
    target: Creature


class Casting(Moment):
    spell: str
    level: int
    caster_level: int
    counterable: bool
    countered: bool = False


class Wounded(Moment):
    amount: int


class Downed(Moment):
    pass


class TurnBegan(Moment):
    pass


class Saving(Moment):
    against: Tags
    bonuses: tuple[Bonus, ...] = ()  # what others lend it


class Confirming(Moment):
    """A critical threat."""

    target: Creature
    weapon: Weapon
    certain: bool = False  # it needs no roll


class Befalling(Moment):
    """A spell or a power has reached the actor, and its steps come next."""

    saved: bool
    critical: bool


class SneakAttacked(Moment):
    """The actor's sneak attack has dealt damage."""

    target: Creature


class Entered(Moment):
    """It has been added to the table."""


class EncounterEnded(Moment):
    pass


M = TypeVar("M", bound=Moment)
_listeners: dict[type[Moment], list[tuple[Order, str, Callable[[Table, Any], None]]]] = {}


def listens(kind: type[M], order: Order) -> Callable[[Callable[[Table, M], None]], Callable[[Table, M], None]]:
    def register(listener: Callable[[Table, M], None]) -> Callable[[Table, M], None]:
        _listeners.setdefault(kind, []).append((order, listener.__name__, listener))
        _listeners[kind].sort(key=lambda entry: entry[:2])
        return listener

    return register


def announce(table: Table, moment: Moment) -> None:
    if table.depth >= DEEPEST_INTERRUPTION:
        table.remind("Interruptions go no deeper than {}; any more are the GM's to call.", DEEPEST_INTERRUPTION)
        return
    table.depth += 1
    try:
        for _, _, listener in _listeners.get(type(moment), ()):
            listener(table, moment)
    finally:
        table.depth -= 1
