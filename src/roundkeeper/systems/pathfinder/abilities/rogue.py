"""The talents that ride on a sneak attack. (Core, Classes: Rogue)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.harm.damage import harm_ability
from roundkeeper.systems.pathfinder.rules.moments import Order, SneakAttacked, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import suffer
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.class_traits import figure_in

TOPIC = "rogue talents"
SNEAK_TALENTS = ("bleeding attack", "crippling strike", "slow reactions", "dispelling attack")


@listens(SneakAttacked, Order.CONSEQUENCE)
def apply_talent(table: Table, moment: SneakAttacked) -> None:
    """Only one applies to a blow."""
    rogue, target = moment.actor, moment.target
    talents = [name for name in SNEAK_TALENTS if rogue.has(name) and (target.is_living or name != "bleeding attack")]
    if not talents:
        return
    talent = table.ask(rogue, "rogue talent", phrase("Which talent does {} apply?", rogue), talents)
    cause = Cause(name=talent, source=rogue.id)
    if talent == "bleeding attack":
        points = figure_in(rogue.trait("sneak attack"), "#d", 1)
        if not any(effect.name == talent and effect.cause == cause for effect in target.effects):
            suffer(table, cause, (Step(conditions=("bleed",), each_turn=(Step(on="always", damage=points),)),), target)
    elif talent == "crippling strike":
        harm_ability(table, target, "damage", "str", Total.flat(talent, 2))
    elif talent == "slow reactions":
        suffer(table, cause, (Step(grants=("no-opportunities",), lasts="1 round"),), target)
    else:
        table.remind("Dispelling attack: {} tries to dispel the weakest spell on {}.", rogue, target, topic=TOPIC)
