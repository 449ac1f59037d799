"""The effects that a casting has left, and the button by which its caster goes on with it."""

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.abilities import Ability, Held, Use
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.rules.magic.effects import facts_of
from roundkeeper.systems.pathfinder.rules.using.procedures import Using
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight


def left_on(creature: Creature, cause: Cause) -> list[Effect]:
    """By this very casting, of which an earlier one may have been the exact like."""
    own = [each for each in creature.effects if each.cause == cause and each.kind == cause.kind]
    return own[-1:]


def button_for(fight: Fight, cause: Cause, use: Use) -> Held:
    ability = Ability(summary=facts_of(cause.name, fight).summary, use=use)
    return Held(key=f"effect:{cause.name}", own=ability, figures={"cl": cause.caster_level})


def castings_behind(using: Using) -> list[tuple[Effect, Cause]]:
    """The effects that give this button."""
    giving = (each for each in using.actor.effects if any(held.key == using.holding.key for held in each.abilities))
    if found := [(each, each.cause) for each in giving if each.cause]:
        return found
    raise Refused(f"{using.actor.name} has no {using.holding.name} at work.")
