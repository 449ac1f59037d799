"""Spell-like abilities that are always at work. (Bestiary: Spell-Like Abilities)"""

from msgspec import structs

from roundkeeper.systems.pathfinder.content.spells import Automation, automation_with
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.steps import SUMMED_STATS
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire, save_dc
from roundkeeper.systems.pathfinder.rules.moments import Entered, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table


@listens(Entered, Order.READIED)
def begin_constants(table: Table, moment: Entered) -> None:
    creature = moment.actor
    for means in repertoire(creature):
        if means.constant:
            keep_up(table, creature, means)


def keep_up(table: Table, creature: Creature, means: Means) -> None:
    """The block's totals already hold the spell's bonuses, so only its senses, wards and states are added."""
    cause = Cause(
        name=means.spell, source=creature.id, kind="spell", level=means.level, caster_level=means.caster_level
    )
    working = Working(table, cause)
    steps = working.steps_for(
        (automation_with(creature.profile.own_magic, means.spell) or Automation()).on_its_subject, creature
    )
    steps = [step for step in steps if not (step.amount or step.ends_on or "foe" in step.only)]
    modifiers = tuple(
        structs.replace(modifier, value=number_of(modifier.value, working.figures(creature)))
        for step in steps
        for modifier in step.modifiers
        if modifier.to not in SUMMED_STATS and not modifier.to.startswith("skill:")
        if not (modifier.to.startswith("speed:") and creature.sheet.as_printed.rating(modifier.to))
    )
    lift(table, creature, [each for each in creature.effects_of("spell", creature.id) if each.name == means.spell])
    figures = {"cl": means.caster_level, "dc": save_dc(creature, means)}
    effect = Effect(
        name=means.spell,
        kind="spell",
        source=creature.id,
        cause=cause,
        conditions=tuple(name for step in steps for name in step.conditions),
        modifiers=modifiers,
        grants=tuple(grant for step in steps for grant in step.grants),
        abilities=tuple(Held(key=key, figures=figures) for step in steps for key in step.gives),
        reminder="Constant. The printed totals hold its bonuses, and keep them if it is dispelled.",
    )
    lay_on(table, creature, effect)
