"""Whether a spell may be aimed as it is, and whether that is an attack. (Core, Magic: Aiming a Spell)"""

from collections.abc import Sequence

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.content.spells import Automation
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.rules.actions import marked
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.effects.bonds import shares_spells
from roundkeeper.systems.pathfinder.rules.magic.aiming import (
    check_square,
    check_targets,
    figure,
    named_in,
    range_of,
    within_area,
)
from roundkeeper.systems.pathfinder.rules.magic.breaching import undone_at
from roundkeeper.systems.pathfinder.rules.magic.dispelling import dispels
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.summoning import summoned_by
from roundkeeper.systems.pathfinder.rules.magic.walls import check_wall, touches, wall_of
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.screens import walls_on
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

_A_CORNER = Area(shape="burst", feet="5")


def _is_at_a_wall(fight: Fight, cause: Cause, automation: Automation, square: Square) -> bool:
    if dispels(automation):
        return any(touches(wall, square) for _, wall in walls_on(fight))
    return bool(undone_at(fight, cause.name, square))


def check_aim(table: Table, caster: Creature, cause: Cause, aim: Aim, style: Style) -> None:
    fight, facts = table.state, facts_of(cause.name, table.state)
    automation, area = automation_of(fight, cause.name) or Automation(), area_of(fight, cause.name)
    if area and (wall := wall_of(automation, cause.choice)):
        check_wall(table, caster, wall, area, cause, aim, range_of(facts, cause))
        return
    if aim.height is not None and not (area and aim.square):
        raise Refused("A height goes with an area that is aimed at X,Y.", "area")
    if aim.square and (not area or area.on_caster) and _is_at_a_wall(fight, cause, automation, aim.square):
        check_square(table, caster, _A_CORNER, aim.square, 5 if facts.range == "touch" else range_of(facts, cause))
        return
    if aim.far:
        raise Refused(f"Only a wall runs from one square to another, and {cause.name} is none.", "area")
    if automation.summons:
        summoned_by(table, cause.name, aim.summon)
    if aim.square:
        check_square(
            table, caster, area, aim.square, range_of(facts, cause), past_walls=automation.teleports, height=aim.height
        )
    if area is None:
        _check_targets(table, caster, cause, automation, aim, style)
    elif not (area.on_caster or aim.square or aim.targets):
        if facts.lasts == "instant":
            raise Refused("Say where it goes, as X,Y, or name those who are in the area.", "area")
        if caster.at and automation.zone:
            raise Refused("Say where it goes, as X,Y.", "area")


def _check_targets(
    table: Table, caster: Creature, cause: Cause, automation: Automation, aim: Aim, style: Style
) -> None:
    fight, facts = table.state, facts_of(cause.name, table.state)
    targets = named_in(fight, aim)
    others = [each for each in targets if each is not caster]
    if facts.range == "personal" and len(targets) == 1 and others and shares_spells(cause, caster, others[0]):
        check_attack_reach(table, caster, others[0], style)
        return
    if facts.range == "personal" and others and not automation.teleports:
        table.breach(f"{cause.name.capitalize()} affects only its caster.", "range")
    most = automation.darts or automation.rays or automation.targets or facts.targets
    aims_at_a_spell = dispels(automation) and (aim.square or cause.choice)
    needs_no_target = facts.range == "touch" or cause.harmless or automation.teleports or aims_at_a_spell
    if most and not (targets or needs_no_target) and (automation.does or cause.save):
        raise Refused(f"Name the target of {cause.name}.", "targets")
    check_targets(table, caster, targets, range_of(facts, cause), figure(most, cause) if most else None, facts.spread)
    if facts.range == "touch":
        check_touches(table, caster, others)
        cannot_close_in = marked(caster, "step") or caster.budget.move
        for target in others if cannot_close_in else ():
            check_attack_reach(table, caster, target, style)
    elif not automation.rays:
        for target in others:
            if not sees(fight, caster, target):
                table.breach(f"{caster.name} cannot see {target.name}, and so cannot aim a spell at it.", "targets")


def check_touches(table: Table, caster: Creature, targets: Sequence[Creature]) -> None:
    if len(targets) > 1 and any(map(caster.opposes, targets)):
        table.breach("Touching a foe is an attack, so it takes one at a time.", "touch spells")


def reached_by(table: Table, caster: Creature, cause: Cause, aim: Aim) -> list[Creature]:
    area = area_of(table.state, cause.name)
    return within_area(table.state, caster, area, cause, aim) if area else named_in(table.state, aim)


def is_an_attack(table: Table, caster: Creature, cause: Cause, aim: Aim) -> bool:
    """Whether it would affect a foe. One that needs an attack roll counts as an attack when that is made."""
    fight = table.state
    automation = automation_of(fight, cause.name)
    if facts_of(cause.name, fight).range == "touch" or (automation and automation.rays):
        return False
    foes = [each for each in reached_by(table, caster, cause, aim) if caster.opposes(each)]
    if automation is None:
        return bool(foes) and not cause.harmless and bool(cause.save or cause.resistible)
    steps = automation.does + (automation.zone.does if automation.zone else ())
    return any(Working(table, cause).steps_for(steps, foe) for foe in foes)
