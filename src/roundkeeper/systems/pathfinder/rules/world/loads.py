"""Carrying capacity. (Core, Additional Rules: Carrying Capacity)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.slots import Amount
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.carrying import FOUR_LEGGED, LOAD, load_limits, load_of

command = Commands("World")


@command("carry <creature> <pounds> [quadruped]")
def carry(table: Table, creature: One, pounds: Amount, quadruped: bool = False) -> None:
    """Say what a creature carries in all. A medium or heavy load slows it, and limits Dexterity and skills."""
    light, medium, heavy = load_limits(creature.sheet.score("str") or 0, creature.sheet.size, quadruped)
    if pounds > 2 * heavy:
        table.breach(f"{creature.name} can lift {2 * heavy} pounds at most, and drag {5 * heavy}.", "carrying capacity")
    lift(table, creature, creature.effects_of(LOAD))
    load = load_of(pounds, (light, medium, heavy))
    table.say(
        "{} pounds is a {} load for {} (light to {}, medium to {}, heavy to {}).",
        pounds,
        load,
        creature,
        light,
        medium,
        heavy,
        topic="carrying capacity",
    )
    table.result |= {"load": load, "limits": [light, medium, heavy]}
    if pounds:
        legs = (FOUR_LEGGED,) if quadruped else ()
        lay_on(table, creature, Effect(name=f"carrying {pounds} lb", kind=LOAD, amount=pounds, grants=legs))
