"""Where the spells that need more than steps join in. They are in abilities/spells."""

from collections.abc import Callable

from roundkeeper.systems.pathfinder.model.effects import Aim
from roundkeeper.systems.pathfinder.model.spell_effects import Automation
from roundkeeper.systems.pathfinder.rules.moments import Moment
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.state.creature import Creature

Reach = Callable[[Working, Automation, list[Creature]], None]
SPELL_PROCEDURES: dict[str, Reach] = {}


class TookEffect(Moment):
    """The actor's spell has done what its data says."""

    working: Working
    automation: Automation
    aim: Aim
    at_once: bool  # as from a potion, or by the GM's word


def spell_procedure(name: str) -> Callable[[Reach], Reach]:
    """Name a function that brings a spell to its targets, so that its `procedure` can call for it."""
    return lambda function: SPELL_PROCEDURES.setdefault(name, function)
