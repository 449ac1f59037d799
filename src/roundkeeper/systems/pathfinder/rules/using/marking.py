"""Marks: what an ability gives its holder against one creature alone, as a smite or a quarry does."""

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.model.tags import ALIGNMENTS
from roundkeeper.systems.pathfinder.rules.effects.marks import MARK, MARKS, marks_on
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits, natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.moments import Order, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effect
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table


def check_marking(table: Table, actor: Creature, name: str, target: Creature) -> None:
    if target is actor or target.dead:
        raise Refused(f"{name.capitalize()} takes another creature, and one that is not dead.", name)
    if marks_on(actor, target, name):
        raise Refused(f"{actor.name} already has {name} on {target.name}.", name)
    if not sees(table.state, actor, target):
        table.breach(f"{actor.name} cannot see {target.name}.", name)


def _is_so(table: Table, tag: str, target: Creature, actor: Creature) -> bool:
    """Where the block names no one alignment, the GM says."""
    if tag in ALIGNMENTS and tag not in natures(target) and not 0 < len(target.profile.alignment) <= 2:
        return table.ask(target, "alignment", f"Is {target.name} {tag}?", ("yes", "no")) == "yes"
    return fits(tag, target, actor)


def aimed_at(target: Creature, modifier: Modifier) -> Modifier:
    role = "attacker" if modifier.to == "ac" else "target"
    return structs.replace(modifier, when=(*modifier.when, f"{role}:{target.id}"))


def lay_marks(table: Table, cause: Cause, steps: tuple[Step, ...], actor: Creature, target: Creature) -> None:
    """Without the first of the steps there is none. A mark's grants, too, count against the target alone."""
    fitting = [step for step in steps[:1] if all(_is_so(table, tag, target, actor) for tag in step.only)]
    if not fitting:
        table.say("{} is not {}, so it is wasted.", target, " and ".join(steps[0].only))
        return
    fitting += [step for step in steps[1:] if all(fits(tag, target, actor) for tag in step.only)]
    for step in fitting:
        rounds = Working(table, cause).rounds(step, actor)
        effect = Effect(
            name=f"{cause.name} on {target.name}{', first hit' * ('use' in step.ends_on)}",
            kind=MARK,
            source=target.id,
            modifiers=tuple(aimed_at(target, each) for each in step.modifiers),
            grants=tuple(f"{each}:{target.id}" for each in step.grants),
            cause=structs.replace(cause, choice=target.id),
            afterwards=step.afterwards,
            ends=None if rounds is None else table.state.after(rounds),
            ends_on=step.ends_on,
        )
        lay_on(table, actor, effect)


@listens(TurnBegan, Order.CONSEQUENCE)
def end_marks_on_the_dead(table: Table, moment: TurnBegan) -> None:
    here = table.state.creatures
    for effect in moment.actor.effects:
        if effect.kind in MARKS and (effect.source not in here or here[effect.source].dead):
            end_effect(table, moment.actor, effect)
