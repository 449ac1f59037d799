"""The moments at which somebody may interrupt. Each comes before its fact, unless its name says otherwise.

Listeners run in their stated order. Afterwards the interrupted rule must look at the world again.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar

from msgspec import Struct

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.abilities import Occasion, Trigger
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Bonus, Tags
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
    stops: bool = False  # it has seen a reason to go no farther


class Pushed(Moment):
    """It has been moved to another square against its will."""

    came_from: Box


class Flying(Moment):
    """From one square to the next, above the ground."""

    here: Box
    there: Box
    stopped: bool = False


class Collided(Moment):
    """It has been driven against something."""


class Stalled(Moment):
    """It is in the air, and can no longer move a limb."""


class HoldKept(Moment):
    """It has won the check that maintains a grapple."""

    victim: Creature


class Attacking(Moment):
    target: Creature


class Casting(Moment):
    spell: str
    level: int
    caster_level: int
    counterable: bool
    countered: bool = False


class Drew(Moment):
    """It has drawn a weapon."""


class Rearranged(Moment):
    """It has let a spell go or ended one, or the GM has put it elsewhere."""


class Wounded(Moment):
    amount: int
    words: Tags = NO_TAGS  # of the damage


class Struck(Moment):
    """By damage of these kinds, whether or not any got through. Only for one that `splits`."""

    words: Tags


class Died(Moment):
    pass


class Downed(Moment):
    pass


class TurnBegan(Moment):
    pass


class TurnEnding(Moment):
    pass


class Saving(Moment):
    against: Tags
    bonuses: tuple[Bonus, ...] = ()  # what others lend it
    stand_ins: tuple[Total, ...] = ()  # results that may take the place of a worse roll


class Confirming(Moment):
    """A critical threat."""

    target: Creature
    weapon: Weapon
    tags: Tags
    certain: bool = False  # it needs no roll


class Befalling(Moment):
    """A spell or a power has reached the actor, and its steps come next."""

    saved: bool
    critical: bool
    cause: Cause


class Stopped(Moment):
    """A use that it kept up has ended."""

    key: str


class ItemDestroyed(Moment):
    """One of its things has just been."""


class Entered(Moment):
    """It has been added to the table."""


class EncounterEnded(Moment):
    pass


class Occurring(Moment):
    """An occasion for which the actor has triggers."""

    occasion: Occasion
    triggers: list[tuple[Holding, Trigger]]
    other: Creature | None
    tags: Tags
    figures: dict[str, int]
    decided: bool = False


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


def occur(
    table: Table,
    occasion: Occasion,
    actor: Creature,
    other: Creature | None = None,
    tags: Tags = NO_TAGS,
    weapon: Weapon | None = None,
    **figures: int,
) -> bool:
    """Set off the actor's triggers, and its weapon's. Return whether one decided the occasion.

    This is no interruption, so it does not count toward their depth.
    """
    triggers = actor.sheet.triggers.get(occasion, [])
    if weapon and weapon.holdings:
        own = [
            (each, trigger) for each in weapon.holdings for trigger in each.ability.triggers if trigger.on == occasion
        ]
        triggers = own + triggers
    if weapon and occasion == "hit":
        triggers = [each for each in triggers if each[1].attack in weapon.name]
    figures |= {"multiplier": weapon.multiplier} if weapon else {}
    return set_off(table, actor, triggers, other, tags, figures) if triggers else False


def set_off(
    table: Table,
    actor: Creature,
    triggers: list[tuple[Holding, Trigger]],
    other: Creature | None,
    tags: Tags = NO_TAGS,
    figures: dict[str, int] | None = None,
) -> bool:
    """Only these, which share an occasion: for a rule that judges for itself which are due."""
    moment = Occurring(actor, triggers[0][1].on, triggers, other, tags, figures or {})
    for _, _, listener in _listeners[Occurring]:
        listener(table, moment)
    return moment.decided
