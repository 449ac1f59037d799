"""A Reaction needs its trigger: what has just happened, and whom the Reaction may answer."""

from collections.abc import Iterator, Sequence

from roundkeeper.systems.roll_under.aiming import needs_other
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter, Opening, Table
from roundkeeper.systems.roll_under.events import OpeningsSet
from roundkeeper.systems.roll_under.house import OFFER_REACTIONS
from roundkeeper.systems.roll_under.obstacles import Obstacle
from roundkeeper.systems.roll_under.skills import Skill, Trigger

_NAMES: dict[Trigger, str] = {"hit": "a hit", "miss": "an enemy's miss", "spell": "an enemy's spell", "fall": "a fall"}


def note(table: Table, trigger: Trigger, subject: Creature, cause: Creature | None) -> None:
    if table.state.running:
        table.emit(OpeningsSet((*table.state.openings, Opening(trigger, subject.id, cause.id if cause else ""))))


def answered(reactor: Creature, skill: Skill, subject: Creature, cause: Creature | None) -> Creature | None:
    """A Reaction answers the enemy who caused its trigger, or helps whoever suffers it."""
    if needs_other(skill):
        return cause if cause and cause.side != reactor.side else None
    if skill.target == "self":
        return subject if subject is reactor else None
    return subject if subject.side == reactor.side else None


def waits(skill: Skill) -> bool:
    """A ward or a counter changes its trigger, so it comes too late afterwards."""
    return bool(skill.does.blunt) if skill.trigger == "hit" else skill.trigger == "spell" and skill.does.counter


def open_to(state: Encounter, actor: Creature, skill: Skill) -> list[Creature]:
    """Those on whom it can be used for a trigger that has just happened."""
    found = (
        answered(actor, skill, state.creatures[each.subject], state.creatures.get(each.cause))
        for each in state.openings
        if each.trigger == skill.trigger and each.subject in state.creatures and not waits(skill)
    )
    return list({each.id: each for each in found if each}.values())


def to_reacting(
    state: Encounter, actor: Creature, skill: Skill, targets: Sequence[Creature] = (), *, attended: bool = True
) -> Iterator[Obstacle]:
    """For one that is typed. Where play does not stop to offer it, a ward or a counter is laid ahead, and waits."""
    is_offered = attended and OFFER_REACTIONS.on(state)
    if skill.trigger is None or (waits(skill) and not is_offered):
        return
    possible = {each.id for each in open_to(state, actor, skill)}
    if not possible or (targets and possible.isdisjoint(each.id for each in targets)):
        when = "It is offered when one comes." if is_offered else "Use it straight after one."
        yield Obstacle(f"{skill.name} answers {_NAMES[skill.trigger]}. {when}", "Reactions")
