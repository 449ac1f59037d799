"""Moving over a creature and holding it inside. (Bestiary: Engulf)"""

from msgspec import structs

from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.attack.stomachs import digestion
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import suffer
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table


def engulf(table: Table, actor: Creature, power: Power, cause: Cause, targets: list[Creature]) -> None:
    for target in targets:
        _engulf_one(table, actor, power, cause, target)
    table.remind("Move {} over those it engulfs, and push aside those who saved.", actor, topic="engulf")


def _engulf_one(table: Table, actor: Creature, power: Power, cause: Cause, target: Creature) -> None:
    """The victim is pinned inside until it escapes, and suffers the power's damage as each of its turns starts."""
    if target.sheet.size > actor.sheet.size or target.has("immune:grapple") or target.has("incorporeal"):
        table.say("{} cannot engulf {}.", actor, target, topic="engulf")
        return
    if actor.effects_of("holding", target.id) or (not target.has("helpless") and saves_against(table, cause, target)):
        return
    table.say("{} engulfs {}, who is pinned and has no air.", actor, target, tone="bad", topic="engulf")
    inside = Effect(name=power.name, kind="held", source=actor.id, conditions=("pinned",), each_turn=digestion(power))
    lay_on(table, actor, Effect(name="engulfing", kind="holding", source=target.id))
    lay_on(table, target, structs.replace(inside, cause=cause))
    suffer(table, cause, tuple(step for step in power.does if not step.damage), target)
    occur(table, "engulf", actor, target)
