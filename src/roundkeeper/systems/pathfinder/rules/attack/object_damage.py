"""The damage of a blow at an object. (Core, Additional Rules: Smashing an Object)"""

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import roll_damage
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.rules.harm.reduction import Words
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags


def roll_object_damage(
    table: Table, attacker: Creature, blow: Blow, victim: Creature | str, tags: Tags = NO_TAGS
) -> tuple[Total, Words]:
    """Before hardness. The victim is the object's name, or its bearer."""
    weapon = blow.weapon
    if weapon.has("harms-only-the-living"):
        table.say("The {} passes through objects and does no harm.", weapon.name)
        return Total(0), frozenset()
    amount, words, _ = roll_damage(table, attacker, blow, Hit(True, tags=tags | {"against:object"}), victim)
    return amount, words
