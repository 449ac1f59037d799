"""The steps of the roll-under game's offers: a target, those in an area, or the hit points of a new level."""

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Choice, Walk, filled
from roundkeeper.systems.roll_under import aiming
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.skills import Skill


def steps(walk: Walk[Encounter]) -> str:
    who, verb, name, *_ = *split(walk.command), "", "", ""
    actor, skill = walk.state.creatures.get(who), walk.state.skill(name) if verb == "use" else None
    if actor is None or (verb == "use" and skill is None):
        raise Refused("That is no longer at the table.")
    if walk.needs == "level":
        return _level_up(walk, actor)
    choices = _targets(walk, actor, skill)
    if walk.needs == "targets":
        return filled(walk.command, " ".join(walk.several("Who is in the area?", choices, walk.command)))
    return filled(walk.command, walk.one("Who is the target?", choices, walk.command))


def _level_up(walk: Walk[Encounter], actor: Creature) -> str:
    level = actor.scores.level + 1
    learned = ", ".join(skill.name for skill in walk.state.class_skills(actor) if skill.level == level)
    prompt = f"Level {level} brings {learned}. " if learned else ""
    gained = walk.number(f"{prompt}How many hit points are gained?", 0, 99, range(1, 11), skip="None")
    return f"{walk.command} hp {gained}" if gained else walk.command


def _targets(walk: Walk[Encounter], actor: Creature, skill: Skill | None) -> list[Choice]:
    """Those whom it is meant for come first, and the others are set aside."""
    state = walk.state
    enemies = [each for each in state.order if each.side != actor.side and not each.out]
    meant = {each.id for each in (aiming.natural_targets(state, actor, skill) if skill else enemies)}
    ids = [each.id for each in state.order if each is not actor or each.id in meant]
    choices = (
        structs.replace(each, aside=each.creature not in meant, detail=_detail(state, actor, skill, each.creature))
        for each in walk.creatures(ids)
    )
    return sorted(choices, key=lambda each: each.aside)


def _detail(state: Encounter, actor: Creature, skill: Skill | None, who: str) -> str:
    target = state.creatures[who]
    if skill and skill.target == "area":
        return _also_caught(state, actor, skill, target)
    if target.side == actor.side:
        return f"{target.hp}/{target.scores.hp} hp"
    return "engaged" if state.are_engaged(actor, target) else ""


def _also_caught(state: Encounter, actor: Creature, skill: Skill, target: Creature) -> str:
    spares = skill.spell and any(effect.gives.spares_allies for effect in actor.effects)
    names = [
        state.name_of(each.id) + " (an ally!)" * (each.side == actor.side)
        for each in state.engaged_with(target)
        if each is not actor and not (spares and each.side == actor.side)
    ]
    return f"also catches {', '.join(names)}" if names else ""
