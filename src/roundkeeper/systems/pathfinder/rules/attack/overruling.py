"""Whom a blow gets at, once the GM has had a word."""

from roundkeeper.engine.events import Overruled
from roundkeeper.systems.pathfinder.rules.attack.strike import out_of_range
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon


def gets_at(table: Table, attacker: Creature, target: Creature, weapon: Weapon, style: Style) -> bool:
    """It is in range, or this command has already been let through that very obstacle.

    That the GM would overrule is never enough: a lenient table plays a legal command as a strict one does.
    """
    obstacle = out_of_range(table.state, attacker, target, weapon, style)
    return not obstacle or any(isinstance(each, Overruled) and each.message == obstacle[0] for each in table.events)
