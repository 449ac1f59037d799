"""Slipping past foes, and through their spaces. (Core, Skills: Acrobatics)"""

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.rules.actions import mark, marked, unmark
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.rolls import skill_check
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Table
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_defense


def _difficulty(fight: Fight, mover: Creature, foe: Creature, defense: Total, full_speed: bool) -> Total:
    tried = {each for each in mover.budget.marks if each.startswith("tumbled at ")}
    dc = defense.plus("each foe before", 2 * len(tried - {f"tumbled at {foe.id}"}))
    for kind in fight.terrain_at(mover.at) if mover.at and not mover.height else ():
        if kind != WALL:
            dc = dc.plus(kind, terrains()[kind].skills.get("acrobatics", 0))
    if mover.has("prone"):
        dc = dc.plus("prone", 5)
    return dc.plus("at full speed", 10) if full_speed else dc


def _slips(table: Table, mover: Creature, foe: Creature, full_speed: bool, through: bool) -> bool:
    if (defense := maneuver_defense(foe.sheet)) is None:
        return True
    dc = _difficulty(table.state, mover, foe, filled(table, foe, defense), full_speed)
    if through:
        dc = dc.plus("through its space", 5)
    success = skill_check(table, mover, "acrobatics", dc, f"{'through' if through else 'past'} {foe.name}").success
    mark(table, mover, f"tumbled at {foe.id}")
    if success:
        mark(table, mover, f"passed {foe.id}", f"tumbled {'through' if through else 'past'} {foe.id}")
    elif marked(mover, f"tumbled past {foe.id}"):
        unmark(table, mover, f"passed {foe.id}")  # failing to get through provokes, whatever went before
    return success


def tumble_past(
    table: Table, mover: Creature, foes: list[Creature], blockers: list[Creature], full_speed: bool
) -> tuple[list[Creature], bool]:
    """One check for each foe that threatens or blocks. Return those provoked, and whether the way is open."""
    blocking = {each.id for each in blockers}
    provoked = [foe for foe in foes if foe.id not in blocking and not _slips(table, mover, foe, full_speed, False)]
    for foe in blockers:
        if not marked(mover, f"tumbled through {foe.id}") and not _slips(table, mover, foe, full_speed, True):
            return [*provoked, foe], False
    return provoked, True
