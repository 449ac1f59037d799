"""What keeps a creature in the air, and its Fly check."""

from roundkeeper.systems.pathfinder.rules.effects.rolls import Check, skill_check
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.blanks import marks_in
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus


def can_fly(creature: Creature) -> bool:
    if creature.has("wings-bound") and has_wings(creature):
        return False
    return creature.sheet.rating("speed:fly") > 0 and not (creature.dead or creature.has("helpless") or creature.mount)


def is_aloft(creature: Creature) -> bool:
    """By its own effort. One that is held or carried hangs on another, and the bodiless cannot fall."""
    is_borne = creature.has("whirled") or creature.effects_of("held") or creature.effects_of("swallowed")
    return creature.height > 0 and can_fly(creature) and not (is_borne or creature.has("incorporeal"))


def has_wings(creature: Creature) -> bool:
    """No block says so. A fly speed of its own is taken for wings, unless it is perfect or its flight is magic."""
    body = creature.sheet.form or creature.profile
    is_magic = any(each.name.lower() == "flight" and each.kind != "Ex" for each in body.specials)
    is_bodiless = creature.has("incorporeal") or creature.has("type:swarm") or creature.has("type:elemental")
    return "fly" in dict(body.other_speeds) and body.maneuverability != "perfect" and not (is_magic or is_bodiless)


def fly_check(table: Table, flier: Creature, dc: int, why: str) -> Check:
    """One that cannot fail is not rolled."""
    if flier.has("walks-on-air"):
        return Check(True, dc, 0)
    bonus = skill_bonus(flier.sheet, "fly")
    if not marks_in(bonus) and 1 + bonus.value >= dc:
        return Check(True, 1 + bonus.value, 1 + bonus.value - dc)
    return skill_check(table, flier, "fly", dc, why)
