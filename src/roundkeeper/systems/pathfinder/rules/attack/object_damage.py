"""The damage of a blow at an object. (Core, Additional Rules: Smashing an Object)"""

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import roll_damage
from roundkeeper.systems.pathfinder.rules.attack.extra_dice import extras_for
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.harm.reduction import Words
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags


def roll_object_damage(
    table: Table, attacker: Creature, blow: Blow, victim: Creature | str, tags: Tags = NO_TAGS
) -> list[tuple[Total, Words]]:
    """The blow and then each energy beside it, which meet hardness apart. The victim is the object or its bearer."""
    weapon = blow.weapon
    if weapon.has("harms-only-the-living"):
        table.say("The {} passes through objects and does no harm.", weapon.name)
        return [(Total(0), frozenset())]
    tags |= {"against:object"}
    extras = extras_for(Situation(table.state, attacker, None, tags | weapon.tags), weapon)
    energies = [each for each in extras if not each.kind.isdisjoint(ENERGIES)]
    amount, words, apart = roll_damage(table, attacker, blow, Hit(True, tags=tags), victim, energies)
    return [(amount, words), *((total, kind) for kind, total in apart.items())]
