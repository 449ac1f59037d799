"""Why a creature cannot do something now. The rules refuse with these, and the screen shows them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from roundkeeper.engine.wording import counted
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter, Table
from roundkeeper.systems.roll_under.events import ActionsSpent, OpeningsSet
from roundkeeper.systems.roll_under.skills import Cost, Skill


class Obstacle(NamedTuple):
    message: str
    topic: str


def insist(table: Table, obstacles: Iterable[Obstacle]) -> None:
    for obstacle in obstacles:
        table.breach(*obstacle)


def close_openings(table: Table) -> None:
    if table.state.openings:
        table.emit(OpeningsSet(()))


def pay(table: Table, actor: Creature, cost: Cost) -> None:
    if cost != "reaction":
        close_openings(table)
    if table.state.running and cost not in actor.spent:
        table.emit(ActionsSpent(actor.id, (*actor.spent, cost)))


def if_out(creature: Creature) -> Iterator[Obstacle]:
    if creature.out:
        yield Obstacle(f"{creature.name} is out of the fight until healed.", "Hit points")


def to_paying(state: Encounter, actor: Creature, cost: Cost) -> Iterator[Obstacle]:
    yield from if_out(actor)
    if condition := actor.barred_from("acting"):
        yield Obstacle(f"{actor.name} is {condition} and cannot act.", "Conditions")
    if state.running and cost != "reaction" and state.turn != actor.id:
        yield Obstacle(f"It is {state.name_of(state.turn)}'s turn. Only a Reaction is taken out of turn.", "Actions")
    elif cost in actor.spent:
        yield Obstacle(f"{actor.name}'s {cost.title()} is spent.", "Actions")


def to_casting(actor: Creature) -> Iterator[Obstacle]:
    if condition := actor.barred_from("spells"):
        yield Obstacle(f"{actor.name} is {condition} and casts no spells.", "Conditions")


def to_closing(state: Encounter, actor: Creature, target: Creature) -> Iterator[Obstacle]:
    if (condition := actor.barred_from("closing")) and not state.are_engaged(actor, target):
        yield Obstacle(f"{actor.name} is {condition} and cannot close in on {target.name}.", "Conditions")


def to_using(state: Encounter, actor: Creature, skill: Skill) -> Iterator[Obstacle]:
    """In the order of the seven steps."""
    if skill.class_ != actor.class_:
        yield Obstacle(f"{skill.name} is a {skill.class_}'s skill, and {actor.name} is a {actor.class_}.", "Classes")
    elif skill.level > actor.scores.level:
        yield Obstacle(f"{skill.name} is learned at level {skill.level}.", "Classes")
    if not state.running:
        yield Obstacle("Skills are used in an encounter. Start one.", "Uses")
    if not actor.uses_left:
        yield Obstacle(f"{actor.name} has no skill use left in this encounter.", "Uses")
    yield from to_paying(state, actor, skill.cost)
    if skill.key in actor.used_once:
        limit = "works once, and does not refresh" if skill.no_refresh else "works once an encounter"
        yield Obstacle(f"{skill.name} {limit}.", "Cooldowns")
    if left := actor.cooldowns.get(skill.key):
        yield Obstacle(f"{skill.name} is cooling down: spend {counted(left, 'use')} on other skills.", "Cooldowns")
    if skill.spell:
        yield from to_casting(actor)


def to_sustaining(state: Encounter, actor: Creature, name: str) -> Iterator[Obstacle]:
    yield from to_paying(state, actor, "bonus")
    if any(each.paid for each in actor.sustaining if each.name == name):
        yield Obstacle(f"{name} is already paid for this turn.", "Sustain")


def to_aiming(state: Encounter, actor: Creature, skill: Skill, target: Creature) -> Iterator[Obstacle]:
    if skill.target in ("ally", "formation") and target.side != actor.side:
        yield Obstacle(f"{skill.name} is for allies, and {target.name} is not one.", "Targets")
    if skill.target == "enemy" and target.side == actor.side:
        yield Obstacle(f"{skill.name} is for an enemy, and {target.name} is not one.", "Targets")
    if skill.target and target is not actor and not skill.does.heal:
        yield from if_out(target)
    distance = "engaged" if state.are_engaged(actor, target) else "apart"
    if skill.needs and skill.needs != distance and target is not actor:
        message = f"{skill.name} needs {actor.name} and {target.name} {skill.needs}, and they are {distance}."
        yield Obstacle(message, "Engaged and apart")
    if skill.does.strike:
        yield from to_closing(state, actor, target)


def to_stacking(state: Encounter, skill: Skill, target: Creature) -> Iterator[Obstacle]:
    for name in dict.fromkeys(effect.name for effect in target.effects):
        if (other := state.skill(name)) and skill.clashes_with(other):
            yield Obstacle(f"{skill.name} does not stack with {name}, which is on {target.name}.", "Stacking")
