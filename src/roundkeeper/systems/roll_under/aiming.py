"""Whom a skill reaches, and its chance against them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from roundkeeper.engine.audience import THE_GM, Audience
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.roll_under import obstacles
from roundkeeper.systems.roll_under.checks import Difficulty, chance_under, stat_for
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter, Table
from roundkeeper.systems.roll_under.obstacles import Obstacle
from roundkeeper.systems.roll_under.skills import NO_OUTCOME, Outcome, Skill


def _harms(does: Outcome) -> bool:
    hinders = min(does.roll, does.armor, does.damage_bonus, does.next_spell_roll) < 0
    return bool(does.strike or does.shove or does.damage or does.condition or does.counter or hinders)


def needs_other(skill: Skill) -> bool:
    """Whether it makes no sense on its own user."""
    if skill.target is None:
        return skill.opposed or bool(skill.needs) or _harms(skill.does)
    return skill.target in ("enemy", "area")


def against(state: Encounter, actor: Creature, skill: Skill, target: Creature) -> Iterator[Obstacle]:
    yield from obstacles.to_aiming(state, actor, skill, target)
    yield from obstacles.to_stacking(state, skill, target)


def natural_targets(state: Encounter, actor: Creature, skill: Skill) -> list[Creature]:
    """Those of the side that it is meant for."""
    if needs_other(skill):
        return [each for each in state.order if each.side != actor.side and not each.out]
    if skill.target == "self":
        return [actor]
    is_for_anybody = skill.target is None and skill.does == NO_OUTCOME  # only the GM knows what it does
    fitting = (each for each in state.order if is_for_anybody or each.side == actor.side)
    return [each for each in fitting if skill.does.heal or not each.out]


def first_obstacle(state: Encounter, actor: Creature, skill: Skill) -> Obstacle | None:
    """Why it cannot be used on anybody now."""
    if obstacle := next(obstacles.to_using(state, actor, skill), None):
        return obstacle
    each = [next(against(state, actor, skill, target), None) for target in natural_targets(state, actor, skill)]
    if not each:
        return Obstacle("No enemy is in the fight.", "Targets")
    return each[0] if all(each) else None


def aim(table: Table, actor: Creature, skill: Skill, named: Sequence[Creature]) -> list[Creature]:
    """Those whom a use will reach, given those whom the command names."""
    state = table.state
    if skill.target == "self" and any(each is not actor for each in named):
        raise Refused(f"{skill.name} works on its user alone.", "Targets")
    if skill.target in ("ally", "enemy") and len(named) > 1:
        raise Refused(f"{skill.name} has one target.", "Targets")
    if skill.opposed and any(each is actor for each in named):
        raise Refused(f"{actor.name} cannot oppose itself.", "Opposed checks")
    targets = list(named) or _unnamed(table, actor, skill)
    for target in targets:
        obstacles.insist(table, obstacles.to_aiming(state, actor, skill, target))
    if skill.target == "formation":
        targets = [actor, *targets]
    if skill.target == "area":
        targets += [other for each in targets for other in state.engaged_with(each) if other is not actor]
    targets = list({each.id: each for each in targets}.values())
    clashes = [list(obstacles.to_stacking(state, skill, each)) for each in targets]
    if all(clashes):
        obstacles.insist(table, clashes[0])
        return targets
    for target, clash in zip(targets, clashes, strict=True):
        if clash:  # the players are not told with what, which may be a secret
            heard = Audience("{0} is left out: the skill does not stack.") if actor.side == PARTY else THE_GM
            table.say("{} is left out: {}", target, clash[0].message, topic=clash[0].topic, heard=heard)
    return [each for each, clash in zip(targets, clashes, strict=True) if not clash]


def _unnamed(table: Table, actor: Creature, skill: Skill) -> list[Creature]:
    state = table.state
    natural = natural_targets(state, actor, skill)
    if skill.target is None and not needs_other(skill) and skill.does != NO_OUTCOME:
        options = list(dict.fromkeys(each.id for each in (actor, *natural)))
        return [state.creatures[table.ask(actor, "target", phrase("Whom is {} for?", skill.name), options)]]
    if not needs_other(skill) and skill.target != "formation":
        return [actor]
    if skill.target in ("area", "formation"):
        natural = [each for each in natural if not any(obstacles.to_aiming(state, actor, skill, each))]
        if natural:
            return natural
    natural = [each for each in natural if not each.hidden]  # or a refusal would tell a player of them
    if len(natural) != 1:
        raise Refused(f'Say whom {skill.name} is for: {actor.id} use "{skill.name}" on TARGET', "Targets")
    return natural


def resists(actor: Creature, skill: Skill, target: Creature) -> bool:
    return skill.opposed and target is not actor and not target.out


def chance_of_roll(
    actor: Creature, difficulty: Difficulty | None, *, spell: bool, opposed_by: Creature | None = None
) -> Fraction:
    """Before any Reaction that is yet to be taken."""
    if spell and any(effect.gives.counter for effect in actor.effects):
        return Fraction(0)
    stat = stat_for(actor, difficulty, spell=spell).value
    return chance_under(stat, stat_for(opposed_by).value if opposed_by else None)


def chance_of_skill(actor: Creature, skill: Skill, target: Creature, difficulty: Difficulty | None = None) -> Fraction:
    opponent = target if resists(actor, skill, target) else None
    return chance_of_roll(actor, difficulty, spell=skill.spell, opposed_by=opponent)
