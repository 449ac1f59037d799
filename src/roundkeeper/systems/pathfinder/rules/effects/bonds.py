"""A familiar or an animal companion, and its master. (Core, Classes: Familiars)"""

from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.state.creature import Creature


def serves(animal: Creature, master: Creature) -> bool:
    """A built animal knows its master. A stat block does not say, so any ally is taken for it."""
    own, its = animal.profile.origin, master.profile.origin
    if own and own.companion:
        return its is not None and not its.companion and (own.id, own.place) == (its.id, its.place)
    return animal is not master and not animal.opposes(master)


def shares_spells(cause: Cause, caster: Creature | None, target: Creature) -> bool:
    return cause.kind == "spell" and caster is not None and target.has("shares-spells") and serves(target, caster)
