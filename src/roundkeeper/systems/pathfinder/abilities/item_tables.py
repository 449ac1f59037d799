"""Items whose effect is rolled on a table."""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.abilities.item_areas import fill
from roundkeeper.systems.pathfinder.abilities.item_calling import bring
from roundkeeper.systems.pathfinder.model.effects import Aim
from roundkeeper.systems.pathfinder.model.geometry import Box, line
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift_on
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming, check_targets, shelter_from, within_area
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, cause_of, take_effect
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between, within
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import means_of


@procedure("roll on its table")
def roll_on_its_table(using: Using) -> None:
    table, actor, rows = using.table, using.actor, using.use.outcomes
    if not rows:
        raise Refused(f"The record of {using.holding.name} has no `outcomes`.")
    if using.use.targets:
        if using.target is actor:
            raise Refused(f"Point the {using.holding.name} at another creature.", "targets")
        check_targets(table, actor, [using.target], None)
    with using.paid_for():
        rolled = table.roll(actor, phrase("what the {} does", using.holding.name), "1d100")
        row = next((each for each in rows if rolled.value <= each.up_to), rows[-1])
        if row.use is None:
            table.remind("{} on d%: {}", rolled.total, row.says, topic=using.holding.name)
            return
        table.say("{} on d%: {}", rolled.total, row.says, topic=using.holding.name, heard=ITS_PARTY)
        if row.use.save:
            lift_on(table, actor, "attacking")
        _play(using._replace(use=row.use))


def _aim_of(using: Using, area: Area | None, feet: int) -> Aim:
    """An area goes toward the target, as far as its range allows."""
    fight, actor = using.table.state, using.actor
    if area is None:
        return using.aiming.aim() if using.use.targets else Aim(targets=(actor.id,))
    here, there = box_of(fight, actor), using.target.at if using.aiming.creatures else None
    if not (here and there):
        return using.aiming.aim()
    if area.on_caster:
        return Aim()
    path = line((here.x, here.y), there)
    reached = [each for each in path if not feet or feet_between(fight, here, Box(*each)) <= feet]
    return Aim(square=reached[-1] if reached else there)


def _play(using: Using) -> None:
    table, actor, use, figures, fight = using.table, using.actor, using.use, using.figures, using.table.state
    area, feet = use.area or (area_of(fight, use.spell) if use.spell else None), figures.number(use.feet)
    aim, cause = _aim_of(using, area, feet), using.cause
    if use.targets and feet and not area and not within(fight, actor, using.target, feet):
        table.say("{} is more than {} feet away, and nothing happens.", using.target, feet)
    elif use.summons:
        bring(using._replace(aiming=Aiming(square=using.aiming.square)), use.summons)
    elif use.fills and area:
        fill(using, use.fills, area, aim)
    elif use.spell:
        spell = cause_of(fight, actor, means_of(fight, actor, using.holding, use))
        take_effect(table, actor, spell, aim, using.style, at_once=True)
    elif steps := figures.steps(use.does):
        reached = [fight.creatures[each] for each in aim.targets]
        reached = within_area(fight, actor, area, cause, aim) if area else reached
        resolve(Working(table, cause), steps, reached, shelter_from(fight, actor, area, cause, aim))
    suffer(table, cause, figures.steps(use.to_self), actor)
