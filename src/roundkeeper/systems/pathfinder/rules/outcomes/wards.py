"""Items that stop a spell or a power as it reaches their wearer."""

from collections.abc import Sequence

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.abilities import Occasion
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.costs import count_points, left_in
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_SPELL_LEVELS = 10


def meets(table: Table, occasion: Occasion, cause: Cause, steps: Sequence[Step], target: Creature) -> bool:
    """Return whether a trigger decided it."""
    if occasion not in target.sheet.triggers:
        return False
    words = {*cause.against, cause.kind, *(kind for step in steps for kind in step.kind)}
    words |= {"energy drain" for step in steps if step.negative_levels}
    tags = {f"against:{word}" for word in words}
    tags |= {f"deals:{kind}" for step in steps for kind in step.kind if cause.kind in ("spell", "power")}
    if cause.kind == "spell":
        tags |= {f"spell:{cause.name}", *(f"spell-level<={most}" for most in range(cause.level, _SPELL_LEVELS))}
        tags |= set() if "area" in words else {"aimed"}
    source = table.state.creatures.get(cause.source)
    return occur(table, occasion, target, source, frozenset(tags), spell_level=cause.level)


def past_wards(table: Table, cause: Cause, target: Creature, amount: Total) -> Total:
    """An ability that grants `absorbs:` and the spell's name takes its damage, a point from its pool for each."""
    grant = f"absorbs:{cause.name}"
    for ward in target.sheet.holdings if target.has(grant) else ():
        if grant in ward.ability.grants and (points := min(amount.value, left_in(target, ward))) > 0:
            count_points(table, target, ward, points)
            table.say("The {} of {} absorbs {} damage.", ward.name, target, points, heard=ITS_PARTY)
            amount = amount.plus(ward.name, -points)
    return amount
