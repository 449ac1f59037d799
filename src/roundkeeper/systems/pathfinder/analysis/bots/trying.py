"""Trying an action that the rules may refuse."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from msgspec import Struct
from msgspec.structs import astuple

from roundkeeper.engine.bots import BotTable
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

Bench = BotTable[Fight]
P = ParamSpec("P")
_SENSELESS = frozenset(("dead", "dying", "stable", "unconscious"))


def is_out(creature: Creature) -> bool:
    """One who is only put to sleep, or knocked out for a time, is still in the fight."""
    if not creature.is_down:  # the petrified are unconscious too
        return False
    causes = [effect for effect in creature.effects if "unconscious" in effect.conditions]
    will_wake = bool(causes) and all(effect.ends for effect in causes) and _SENSELESS.isdisjoint(creature.health)
    return not will_wake or creature.has("petrified")


def attempt(table: Bench, rule: Callable[Concatenate[Table, P], object], /, *args: P.args, **kwargs: P.kwargs) -> bool:
    """Whether the rules allowed it. A refusal changes nothing, and the creatures that a bot holds stay live."""
    fight = table.state
    live, told = dict(fight.creatures), len(table.events)
    saved = [(each, astuple(each)) for each in (fight, *live.values())]
    try:
        rule(table, *args, **kwargs)
    except Refused:
        if len(table.events) > told:
            del table.events[told:]
            for changed, values in saved:
                _restore(changed, values)
            fight.creatures = live
        return False
    return True


def _restore(changed: Struct, values: tuple[object, ...]) -> None:
    for field, value in zip(changed.__struct_fields__, values, strict=True):
        if getattr(changed, field) is not value:
            setattr(changed, field, value)
