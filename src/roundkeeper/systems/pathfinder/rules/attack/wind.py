"""Missiles that cross a wall of wind. (Core, Spells: Wind Wall)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.rules.space.screens import screen_of
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_MISS_CHANCE = 30


def is_blown_aside(table: Table, attacker: Creature, target: Creature, weapon: Weapon) -> bool:
    """A giant's rock is in no weapon table, and passes."""
    fight = table.state
    if not (weapon.ranged and weapon.facts and fight.zones):
        return False
    here, there = box_of(fight, attacker), box_of(fight, target)
    if not (here and there and (wind := screen_of(fight, "missiles")) and wind.shelters(here, there)):
        return False
    if weapon.facts.ammunition not in ("arrow", "bolt"):
        rolled = table.roll(attacker, phrase("the wind ({} or less)", _MISS_CHANCE), "1d100")
        if rolled.value > _MISS_CHANCE:
            return False
    table.say("The wind blows the missile of {} aside.", attacker, topic="wind wall")
    return True
