"""Shields that do more than add to AC. (Core, Equipment: Tower Shield; Magic Items: Arrow Catching)"""

from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.space.cover import Cover, cover_from
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, box_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_EDGES = {"sheltered:north": (0, -1), "sheltered:east": (1, 0), "sheltered:south": (0, 1), "sheltered:west": (-1, 0)}


def cover_by_shield(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon) -> Cover:
    """Without a map, every foe is taken to be in front of it. A touch spell works through the shield."""
    edges = [step for name, step in _EDGES.items() if target.has(name)]
    if not edges or not target.can_act or (weapon.base == "spell" and not weapon.ranged):
        return ""
    here, there = box_of(fight, attacker), box_of(fight, target)
    if not (here and there):
        return "total cover" if attacker.opposes(target) else ""
    lead = max(_lead(here, there, *edge) for edge in edges)
    return "total cover" if lead > 0 else "cover" if lead == 0 and not here.overlaps(there) else ""


def _lead(here: Box, there: Box, east: int, south: int) -> int:
    """Above 0 where the line between their centers crosses that edge, and 0 where it meets its corner."""
    across = 2 * (here.x - there.x) + here.side - there.side
    down = 2 * (here.y - there.y) + here.side - there.side
    return across * east + down * south - abs(across * south + down * east)


def is_missile(weapon: Weapon) -> bool:
    return weapon.ranged and weapon.facts is not None


def catcher_of(fight: Fight, attacker: Creature, target: Creature, weapon: Weapon) -> Creature | None:
    """Whose shield draws this shot. Its bearer is taken to let the shots of friends pass."""
    if not is_missile(weapon) or target.has("draws-missiles"):
        return None
    for bearer in fight.foes_of(attacker):
        if bearer.has("draws-missiles") and _is_beside(fight, bearer, target) and not bearer.dead:
            shields = (item.armor for item in bearer.gear if item.kind == "shield" and item.guards)
            is_drawn = any(facts and weapon.enhancement <= facts.bonus for facts in shields)
            if is_drawn and cover_from(fight, attacker, bearer, False) != "total cover":
                return bearer
    return None


def _is_beside(fight: Fight, bearer: Creature, other: Creature) -> bool:
    is_mapped = box_of(fight, bearer) and box_of(fight, other)
    return bearer.mount == other.id or (bool(is_mapped) and adjacent(fight, bearer, other))
