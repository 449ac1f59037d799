"""Changing the figures of a creature that is already at the table."""

from typing import Annotated

from msgspec import Struct, structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount, number_from
from roundkeeper.systems.cypher.advancement import HIGHEST_EFFORT, HIGHEST_TIER
from roundkeeper.systems.cypher.events import FiguresSet, ThreatSet
from roundkeeper.systems.cypher.harm import set_pools
from roundkeeper.systems.cypher.pools import STATS, Pools
from roundkeeper.systems.cypher.scene import Creature, Table
from roundkeeper.systems.cypher.slots import Foe, Player, Positive, Steps

command = Commands("Sheets")


class CharacterChanges(Struct, frozen=True, kw_only=True):
    might: Positive | None = None
    speed: Positive | None = None
    intellect: Positive | None = None
    tier: Annotated[int, number_from(1, HIGHEST_TIER)] | None = None
    effort: Annotated[int, number_from(0, HIGHEST_EFFORT)] | None = None
    might_edge: Amount | None = None
    speed_edge: Amount | None = None
    intellect_edge: Amount | None = None
    xp: Amount | None = None


class OpponentChanges(Struct, frozen=True, kw_only=True):
    level: Steps | None = None
    health: Positive | None = None
    damage: Amount | None = None


def _announced(table: Table, who: Creature, changes: Struct, example: str) -> dict[str, int]:
    changed = {name: value for name, value in structs.asdict(changes).items() if value is not None}
    if not changed:
        raise Refused(f"Say what changes, such as: set {who.id} {example}")
    table.say("{} now has {}.", who, ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in changed.items()))
    return changed


def _still_wounded(left: int, most: int, new_most: int) -> int:
    """Wounds stay as they are, but a new figure neither empties nor refills anything."""
    return left and max(1, left + new_most - most)


@command(
    "set <who> [might <might>] [speed <speed>] [intellect <intellect>] [tier <tier>] [effort <effort>] "
    "[edge might <might_edge>] [edge speed <speed_edge>] [edge intellect <intellect_edge>] [xp <xp>]"
)
def change_character(table: Table, who: Player, changes: CharacterChanges) -> None:
    """Change a character's full pools, tier, Effort, Edge or XP. Its wounds stay."""
    new = _announced(table, who, changes, "speed 14")
    most = Pools(*(new.get(stat, who.max_pools[stat]) for stat in STATS))
    edge = Pools(*(new.get(f"{stat}_edge", who.edge[stat]) for stat in STATS))
    set_pools(table, who, Pools(*(_still_wounded(who.pools[stat], who.max_pools[stat], most[stat]) for stat in STATS)))
    effort, tier, xp = new.get("effort", who.effort), new.get("tier", who.tier), new.get("xp", who.xp)
    table.emit(FiguresSet(who.id, most, edge, effort, tier, xp))


@command("set <foe> [level <level>] [health <health>] [damage <damage>]")
def change_opponent(table: Table, foe: Foe, changes: OpponentChanges) -> None:
    """Change an opponent's level, full health or damage. Its wounds stay."""
    new = _announced(table, foe, changes, "level 4")
    most = new.get("health", foe.max_health)
    health = _still_wounded(foe.health, foe.max_health, most)
    table.emit(ThreatSet(foe.id, new.get("level", foe.level), health, most, new.get("damage", foe.damage)))
