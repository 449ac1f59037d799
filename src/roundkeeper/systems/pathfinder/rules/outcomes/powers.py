"""Putting a use or a trigger to work, once its figures are known."""

from collections.abc import Sequence

from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table


def cause_from(owner: Creature, power: Power) -> Cause:
    against = list(power.against)
    if power.area:
        against.append("area")
    if power.save == "fort" and not any(step.damage for step in power.does):
        against.append("fortitude")
    return Cause(
        name=power.name,
        source=owner.id,
        caster_level=owner.profile.level,
        save=power.save,
        dc=power.dc,
        on_save=power.on_save,
        against=tuple(against),
    )


def is_inured(target: Creature, owner: Creature, power: Power) -> bool:
    return is_inured_to(target, owner.id, power.name)


def is_inured_to(target: Creature, owner: str, power: str) -> bool:
    return any(effect.reminder == power for effect in target.effects_of("inured", owner))


def inure(table: Table, target: Creature, owner: Creature, power: Power) -> None:
    name = f"safe from the {power.name} of {owner.name}"
    lay_on(
        table,
        target,
        Effect(
            name=name, kind="inured", source=owner.id, reminder=power.name, ends=table.state.after(ROUNDS_IN["day"])
        ),
    )


def put_to_work(working: Working, owner: Creature, power: Power, targets: Sequence[Creature]) -> None:
    open_to_it = [target for target in targets if not (power.once_saved and is_inured(target, owner, power))]
    saved = resolve(working, power.does, open_to_it)
    for target in open_to_it:
        if power.once_saved and saved.get(target.id, True):
            inure(working.table, target, owner, power)
