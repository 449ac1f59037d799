"""Whom a spell or a power affects: immunity, spell resistance, and saves. (Core, Magic: Saving Throw)"""

from collections.abc import Callable, Sequence
from functools import partial

from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.systems.pathfinder.combat.outcomes import Working
from roundkeeper.systems.pathfinder.combat.rolls import check, saving_throw
from roundkeeper.systems.pathfinder.combat.targeting import natures
from roundkeeper.systems.pathfinder.combat.vitals import lift
from roundkeeper.systems.pathfinder.content.steps import ENERGIES, Step
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.effects import Cause
from roundkeeper.systems.pathfinder.fight import Table


def immunity_to(cause: Cause, target: Creature) -> str:
    """Energy is left to the damage rules, since a fiery spell may do more than burn."""
    words = [cause.name, *(word for word in cause.against if word not in ENERGIES)]
    words += ["magic"] * (cause.kind == "spell" and cause.resistible)
    return next((word for word in words if target.has(f"immune:{word}")), "")


def _is_willing(working: Working, steps: list[Step], target: Creature) -> bool:
    source = working.source
    friendly = source is None or not source.opposes(target)
    unhurt = not any(step.damage for step in steps)
    return unhurt and (all(step.heal for step in steps) or (friendly and working.cause.harmless))


def overcomes_resistance(working: Working, target: Creature) -> bool:
    resistance, caster = target.sheet.rating("sr"), working.source
    if not (resistance and caster and working.cause.resistible) or caster is target:
        return True
    bonus = Total.flat("caster level", working.cause.caster_level) + Total.of(caster.sheet.parts("spell-penetration"))
    what = f"caster level against the spell resistance of {target.name}"
    if target.id not in working.resisted:
        outcome = check(working.table, caster, what, bonus, resistance, topic="spell resistance")
        working.resisted[target.id] = not outcome.success
    return not working.resisted[target.id]


def _is_solid_enough(working: Working, steps: list[Step], target: Creature) -> bool:
    """A spell that deals no damage passes through an incorporeal creature half the time."""
    caster, cause = working.source, working.cause
    exempt = "force" in cause.against or any(step.damage for step in steps)
    if exempt or cause.kind != "spell" or not (caster and target.has("incorporeal")) or caster.has("incorporeal"):
        return True
    rolled = working.table.roll(caster, f"{cause.name} against incorporeal {target.name}", "1d100")
    working.table.say("{} is incorporeal: {} on d%, and over 50 is needed.", target, rolled.total, topic="incorporeal")
    return rolled.value > 50


def can_affect(working: Working, all_steps: tuple[Step, ...], target: Creature) -> bool:
    table, cause = working.table, working.cause
    steps = working.steps_for(all_steps, target)
    if not steps:
        if "area" not in cause.against:
            table.say("{} is not affected by {}.", target, cause.name)
        return False
    immunity = immunity_to(cause, target)
    if immunity and (immunity == "mind-affecting" or not _is_willing(working, steps, target)):
        table.say("{} is immune to {} ({}).", target, cause.name, immunity)
        return False
    if _is_willing(working, steps, target):
        return True
    if not overcomes_resistance(working, target):
        table.say("{} resists {}.", target, cause.name)
        return False
    return _is_solid_enough(working, steps, target)


def saves_against(table: Table, cause: Cause, target: Creature, extra: Total = NOTHING) -> bool:
    if cause.save is None:
        return False
    source = table.state.creatures.get(cause.source)
    against = {*cause.against, cause.kind, *(natures(source) if source else ())}
    return saving_throw(table, target, cause.save, cause.dc, cause.name, against, extra).success


def resolve(
    working: Working,
    steps: tuple[Step, ...],
    targets: Sequence[Creature],
    shelter: Callable[[Creature], Total] = lambda target: NOTHING,
) -> dict[str, bool]:
    """Return whether each creature that it reached saved. The saves and the damage are asked for together."""
    table, cause = working.table, working.cause
    reached = table.each(targets, partial(can_affect, working, steps))
    due = [(target, working.steps_for(steps, target)) for target, hit in zip(targets, reached, strict=True) if hit]
    saved: dict[str, bool] = {}

    def roll_save(target: Creature, its_steps: list[Step]) -> None:
        saved[target.id] = not _is_willing(working, its_steps, target) and saves_against(
            table, cause, target, shelter(target)
        )

    rolls: list[Callable[[], object]] = [partial(roll_save, *each) for each in due]
    if cause.on_save == "half":
        damages = {id(step): (step, target) for target, its_steps in due for step in its_steps if step.damage}
        rolls += [partial(working.amount, step.damage, target, "damage", step) for step, target in damages.values()]
    table.each(rolls, lambda roll: roll())
    for target, its_steps in due:
        if not saved[target.id] and cause.kind in ("spell", "power"):
            lift(
                table,
                target,
                [
                    each
                    for each in target.effects
                    if each.cause and _is_repeated_by(cause, each.cause) and each.kind == cause.kind
                ],
            )
        working.befall(its_steps, target, saved[target.id])
    return saved


def _is_repeated_by(new: Cause, old: Cause) -> bool:
    return (new.name, new.choice) == (old.name, old.choice)
