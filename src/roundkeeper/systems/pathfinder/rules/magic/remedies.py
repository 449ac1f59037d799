"""Spells whose cure, immunity or effect on the dying needs code. Their data names each as a `special`."""

from functools import partial

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.rules.effects.rolls import check, with_cause
from roundkeeper.systems.pathfinder.rules.effects.targeting import effects_called
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift, settle
from roundkeeper.systems.pathfinder.rules.harm.damage import lose_hit_point
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import RecoverySet
from roundkeeper.systems.pathfinder.state.fight import Table


def _cure(kind: str, table: Table, cause: Cause, target: Creature) -> None:
    """A caster level check against the DC of each such affliction."""
    caster = table.state.creatures.get(cause.source, target)
    suffered = effects_called(target, kind)
    if not suffered:
        table.say("{} suffers no {} that the table knows of.", target, kind)
    for effect in suffered:
        dc = effect.course.dc if effect.course else effect.cause.dc if effect.cause else 0
        bonus = Total.flat("caster level", cause.caster_level)
        if check(table, caster, with_cause("caster level", f"against {effect.name}"), bonus, dc, topic=kind).success:
            table.say("{} is rid of {}.", target, effect.name, tone="good")
            lift(table, target, [effect])


for _kind in ("poison", "disease", "curse"):
    special(f"cure {_kind}")(partial(_cure, _kind))


@special("stabilize")
def stabilize(table: Table, cause: Cause, target: Creature) -> None:
    if target.has("dying"):
        table.emit(RecoverySet(target.id, "tended"))
        settle(table, target)
    else:
        table.say("{} is not dying.", target, heard=ITS_PARTY)


@special("resume dying")
def resume_dying(table: Table, cause: Cause, target: Creature) -> None:
    if target.has("stable") or target.has("dying"):
        table.emit(RecoverySet(target.id, ""))
        lose_hit_point(table, target, cause.name)
    else:
        table.say("{} is neither stable nor dying.", target)


@special("proof for a minute")
def make_proof(table: Table, cause: Cause, target: Creature) -> None:
    """The spell's own steps pass over those who are under this effect."""
    name = f"proof against {cause.name}"
    table.say("{} is {} for a minute.", target, name)
    lay_on(table, target, Effect(name=name, kind="inured", ends=table.state.after(ROUNDS_IN["minute"])))
