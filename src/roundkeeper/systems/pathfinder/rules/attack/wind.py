"""Missiles that cross a wall of wind. (Core, Spells: Wind Wall)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.geometry import line
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_WIND, _MISS_CHANCE = "wind-wall", 30


def is_blown_aside(table: Table, attacker: Creature, target: Creature, weapon: Weapon) -> bool:
    """A giant's rock is in no weapon table, and passes."""
    if not (weapon.ranged and weapon.facts and attacker.at and target.at):
        return False
    wind = table.state.squares_of(_WIND)
    if not wind or wind.isdisjoint(line(attacker.at, target.at)):
        return False
    if weapon.facts.ammunition not in ("arrow", "bolt"):
        rolled = table.roll(attacker, phrase("the wind ({} or less)", _MISS_CHANCE), "1d100")
        if rolled.value > _MISS_CHANCE:
            return False
    table.say("The wind blows the missile of {} aside.", attacker, topic="wind wall")
    return True
