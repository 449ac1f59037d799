"""What a familiar does for its master. (Core, Classes: Familiars)"""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.rules.effects.bonds import serves
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.space.space import distance
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure


@procedure("carry a touch spell")
def carry_a_touch_spell(using: Using) -> None:
    """It takes no action, so it can be said on the master's turn."""
    table, actor, name = using.table, using.actor, using.holding.name
    master = next((each for each in table.state.order if serves(actor, each) and each.effects_of("charge")), None)
    if master is None:
        raise Refused(f"The master of {actor.name} holds no touch spell. Cast one without a target first.", name)
    if (distance(table.state, actor, master) or 0) > 5:
        table.breach(f"{actor.name} must be touching {master.name}.", name)
    charge = master.effects_of("charge")[0]
    lift(table, master, [charge])
    lay_on(table, actor, charge)
    table.say("{} now holds the charge of {}.", actor, charge.name, topic=name, heard=ITS_PARTY)
