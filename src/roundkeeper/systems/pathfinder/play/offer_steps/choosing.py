"""Choosing among the creatures of a fight."""

from collections.abc import Callable, Iterable

from roundkeeper.engine.language import quoted
from roundkeeper.engine.offers import Choice, Walk, filled
from roundkeeper.systems.pathfinder.rules.space.space import distance
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight

_FOR_FRIENDS = ("stabilize", "treat", "mount", "wake", "lay-on-hands")


def choice_of(fight: Fight, actor: Creature, creature: Creature, *, aside: bool = False) -> Choice:
    feet = None if creature is actor else distance(fight, actor, creature)
    facts = ("" if feet is None else f"{feet} ft.", "down" if creature.is_down else "")
    return Choice(quoted(creature.id), creature.name, ", ".join(filter(None, facts)), creature.id, aside=aside)


def nearest_first(fight: Fight, actor: Creature, creatures: Iterable[Creature]) -> list[Creature]:
    """Those who are not on the map come last."""
    return sorted(creatures, key=lambda each: (each is not actor, not each.at, distance(fight, actor, each) or 0))


def choices_for(fight: Fight, actor: Creature, is_likely: Callable[[Creature], bool], with_self: bool) -> list[Choice]:
    """Those whom it is not likely meant for come last, and are set aside."""
    everybody = nearest_first(fight, actor, (each for each in fight.order if with_self or each is not actor))
    found = [choice_of(fight, actor, each, aside=each.dead or not is_likely(each)) for each in everybody]
    return sorted(found, key=lambda each: each.aside)


def foes_first(fight: Fight, actor: Creature) -> list[Choice]:
    return choices_for(fight, actor, lambda each: each.opposes(actor) and not each.is_down, with_self=False)


def friends_first(fight: Fight, actor: Creature) -> list[Choice]:
    return choices_for(fight, actor, lambda each: not each.opposes(actor), with_self=True)


def anybody(fight: Fight, actor: Creature) -> list[Choice]:
    return choices_for(fight, actor, lambda each: True, with_self=True)


def pick_creatures(walk: Walk[Fight], choices: list[Choice], most: int | None) -> list[str]:
    if most == 1:
        return [walk.one("Who is the target?", choices, walk.command)]
    prompt = "Who are the targets?" + (f" Up to {most}." if (most and most < len(choices)) else "")
    return walk.several(prompt, choices, walk.command, most=most)


def at_creatures(walk: Walk[Fight], actor: Creature, verb: str) -> str:
    fight = walk.state
    if verb in _FOR_FRIENDS:
        choices = friends_first(fight, actor)
    elif verb in ("coup-de-grace", "tie-up"):
        choices = choices_for(fight, actor, lambda each: each.opposes(actor) and each.has("helpless"), False)
    else:
        choices = anybody(fight, actor) if verb in ("touch", "perform") else foes_first(fight, actor)
    return filled(walk.command, " ".join(pick_creatures(walk, choices, 1 if walk.needs == "target" else None)))
