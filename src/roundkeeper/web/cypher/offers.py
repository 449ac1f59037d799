"""A character's buttons for all that is not a task, and the steps of those that need a choice."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted, split
from roundkeeper.engine.offers import Choice, Walk, labelled
from roundkeeper.engine.wording import counted
from roundkeeper.systems.cypher.advancement import ADVANCES, POOL_POINTS, XP_PER_ADVANCE, Advance, objection
from roundkeeper.systems.cypher.kit import Ability
from roundkeeper.systems.cypher.planning import cost_of_using
from roundkeeper.systems.cypher.pools import STATS
from roundkeeper.systems.cypher.rests import RESTS_A_DAY, minutes_for, worded_time
from roundkeeper.systems.cypher.rolls import Effect, TaskRoll
from roundkeeper.systems.cypher.scene import Character, Scene

_ADVANCES = {"pools": f"{POOL_POINTS} pool points", "edge": "1 Edge", "effort": "1 Effort", "skill": "A skill"}
_GM_ALLOWS = "the GM allows it"


class Offer(Struct, frozen=True):
    label: str
    command: str
    detail: str = ""
    needs: str = ""  # the name of its steps


def follow_ups(scene: Scene, actor: Character, is_gm: bool) -> Iterator[Offer]:
    """What the last roll leaves to decide."""
    last = actor.last_roll
    if last and actor.brownie_points:
        yield Offer("Reroll", f"{actor.id} reroll", "1 brownie point")
    if is_gm and actor.effect == "intrusion":
        yield Offer("The GM intrudes", f"intrude {actor.id}", "free")
    has_failed = isinstance(last, TaskRoll) and last.plan.purpose in ("task", "move") and not last.outcome.success
    if is_gm and has_failed and actor.may_retry:
        yield Offer("Forbid a retry", f"no-retry {actor.id}")
    for size in dict.fromkeys(actor.to_spend):
        yield from _effects(scene, actor, size, is_gm)
    if actor.to_spend:
        yield Offer("Finish faster", f"{actor.id} effect faster")
        yield Offer("Something else", f"{actor.id} effect other", "" if is_gm else _GM_ALLOWS, "own effect")


def _effects(scene: Scene, actor: Character, size: Effect, is_gm: bool) -> Iterator[Offer]:
    start, major, last = f"{actor.id} effect", size == "major", actor.last_roll
    other = scene.creatures.get(last.plan.other) if isinstance(last, TaskRoll) and size == actor.effect else None
    against, where = (f" against {other.id}", f"against {other.name}") if other else ("", "next task")
    if major:
        yield Offer("An asset", f"{start} asset{against}", where)
        if any(not foe.out for foe in scene.opponents):
            yield Offer("Impress", f"{start} impress", "a foe loses its turn", "foe")
    else:
        yield Offer("+1", f"{start} bonus{against}", where)
    verb = "double" if major else "extend"
    for bearer in scene.creatures.values() if is_gm else ():  # players are not told what effects there are
        for name in bearer.lasting:
            yield Offer(verb.title(), f"{start} {verb} {bearer.id} {quoted(name)}", f"{name} on {bearer.name}")


def upkeep(scene: Scene, actor: Character, is_gm: bool) -> dict[str, list[Offer]]:
    """By heading, where there are any."""
    groups = {
        "Use": list(_abilities(actor)),
        "Rest": list(_rests(scene, actor)),
        "Brownie": list(_brownie_points(scene, actor, is_gm)),
        f"For {XP_PER_ADVANCE} XP": list(_advances(actor)),
    }
    return {heading: offers for heading, offers in groups.items() if offers}


def _abilities(actor: Character) -> Iterator[Offer]:
    """Those that are used by themselves. One that adds damage is part of an attack."""
    for name, ability in actor.kit.abilities.items():
        if not ability.damage:
            cost = cost_of_using(actor, name).value
            detail = f"{cost} {ability.stat.title()}" if cost else "free"
            needs = "ability" if ability.heals or ability.assets else ""
            yield Offer(name, f"{actor.id} use {quoted(name)}", detail, needs)


def _rests(scene: Scene, actor: Character) -> Iterator[Offer]:
    for rests in range(1, RESTS_A_DAY - actor.rests_used + 1):
        minutes = minutes_for(scene, actor.rests_used, rests)
        if scene.running and minutes:
            return
        time = worded_time(minutes).replace("minutes", "min")
        yield Offer(f"{rests}d6+{rests * actor.tier}", f"{actor.id} rest {rests}", time)


def _brownie_points(scene: Scene, actor: Character, is_gm: bool) -> Iterator[Offer]:
    if is_gm:
        yield Offer("Intrude", f"intrude {actor.id}", f"on {actor.name}")
    if len(scene.characters) > 1:
        yield Offer("Nominate", f"{actor.id} nominate", "another player" if is_gm else _GM_ALLOWS, "nominee")


def _advances(actor: Character) -> Iterator[Offer]:
    for kind in ADVANCES if actor.xp >= XP_PER_ADVANCE else ():
        if kind not in actor.advances:
            yield Offer(_ADVANCES[kind], f"{actor.id} advance {kind}", needs="" if kind == "effort" else kind)


def steps(walk: Walk[Scene]) -> str:
    actor = walk.state.creatures.get(next(iter(split(walk.command)), ""))
    if not isinstance(actor, Character) or walk.needs not in _STEPS:
        raise Refused("That cannot be done now.")
    return f"{walk.command} {_STEPS[walk.needs](walk, actor)}".strip()


def _pools(character: Character) -> list[Choice]:
    return [Choice(stat, stat.title(), f"{character.pools[stat]}/{character.max_pools[stat]}") for stat in STATS]


def _ability(walk: Walk[Scene], actor: Character) -> str:
    name = split(walk.command)[-1]
    living = {quoted(each.id): each for each in walk.state.characters if not each.out}
    choices = walk.creatures(each.id for each in living.values())
    target = walk.one(f"Use {name} on whom?", choices, f"{walk.command} on {{}}")
    patient = living[target]
    short = [stat for stat in STATS if patient.pools[stat] < patient.max_pools[stat]]
    if not actor.kit.abilities.get(name, Ability()).heals or len(short) < 2:
        return f"on {target}"
    first = walk.one("Which pool is healed first?", [each for each in _pools(patient) if each.value in short])
    return f"on {target} {' '.join(dict.fromkeys((first, *short)))}"


def _foe(walk: Walk[Scene], actor: Character) -> str:
    return walk.one("Who is impressed?", walk.creatures(foe.id for foe in walk.state.opponents if not foe.out))


def _nominee(walk: Walk[Scene], actor: Character) -> str:
    others = walk.creatures(each.id for each in walk.state.characters if each is not actor)
    return walk.one(f"Whom does {actor.name} nominate for a brownie point?", others)


def _pool_points(walk: Walk[Scene], actor: Character) -> str:
    gained = dict.fromkeys(map(str, STATS), 0)
    for left in range(POOL_POINTS, 0, -1):
        choices = [Choice(stat, stat.title(), str(actor.max_pools[stat] + gained[stat])) for stat in STATS]
        gained[walk.one(f"{counted(left, 'point')} to add. Which pool gets the next?", choices)] += 1
    return " ".join(f"{stat} {points}" for stat, points in gained.items() if points)


def _edge(walk: Walk[Scene], actor: Character) -> str:
    return walk.one("Which Edge rises?", [Choice(stat, stat.title(), f"now {actor.edge[stat]}") for stat in STATS])


def _skill(walk: Walk[Scene], actor: Character) -> str:
    trained = [name for name in actor.kit.skills if actor.kit.training(name)]
    better = labelled(name for name in trained if not objection(actor, Advance(skill=name)))
    picked = walk.one("Specialize in which skill?", better, skip="Train in a new skill") if better else ""
    return picked or walk.text("Which new skill? It cannot be one for combat.")


_STEPS: dict[str, Callable[[Walk[Scene], Character], str]] = {
    "ability": _ability,
    "foe": _foe,
    "nominee": _nominee,
    "pools": _pool_points,
    "edge": _edge,
    "skill": _skill,
    "own effect": lambda walk, actor: walk.text("What does the effect do?"),
}
