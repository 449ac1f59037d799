"""One character's panel: what it can bring to a task, and what its last roll leaves to decide."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from roundkeeper.engine.language import quoted
from roundkeeper.systems.cypher.advancement import ADVANCES, XP_PER_ADVANCE
from roundkeeper.systems.cypher.rests import RESTS_A_DAY, minutes_for, worded_time
from roundkeeper.systems.cypher.rolls import Effect, TaskRoll
from roundkeeper.systems.cypher.scene import Character, Scene
from roundkeeper.systems.cypher.slots import skills_known


class Offer(Struct, frozen=True):
    label: str
    command: str
    detail: str = ""


def panel(scene: Scene, actor: Character) -> dict[str, Any]:
    kit = actor.kit
    return {
        "id": actor.id,
        "word": actor.id,
        "undecided": actor.early is None and bool(scene.opponents),
        "skills": [skill for skill in skills_known(scene) if kit.training(skill) or _eased(actor, skill)],
        "helpers": [
            {"id": each.id, "name": each.name} for each in scene.characters if each is not actor and not each.out
        ],
        "verdict": _verdict(actor),
        "unspent": actor.unspent,
        "treated": {each.id: each.treated for each in scene.characters},
        "follow_ups": list(_follow_ups(scene, actor)),
        "abilities": list(_abilities(scene, actor)),
        "rests": list(_rests(scene, actor)),
        "advances": [kind for kind in ADVANCES if kind not in actor.advances and actor.xp >= XP_PER_ADVANCE],
    }


def _eased(actor: Character, skill: str) -> bool:
    return any(skill in skills for skills in actor.kit.assets.values())


def _verdict(actor: Character) -> dict[str, Any] | None:
    last = actor.last_roll
    if not isinstance(last, TaskRoll):
        return None
    plan, outcome = last.plan, last.outcome
    words = {"attack": ("Miss", "Hit"), "defense": ("Struck", "Avoided")}.get(plan.purpose, ("Failure", "Success"))
    damage = plan.damage(outcome)
    success = bool(actor.early) if plan.unseen.value else outcome.success
    text = words[success] + (f" for {damage.value}" if damage.parts else "")
    return {"face": outcome.face, "success": success, "text": text, "effect": actor.effect}


def _follow_ups(scene: Scene, actor: Character) -> Iterator[Offer]:
    last = actor.last_roll
    if last and actor.brownie_points:
        yield Offer("Reroll", f"{actor.id} reroll", "1 brownie point")
    if actor.effect == "intrusion":
        yield Offer("The GM intrudes", f"intrude {actor.id} accept", "free")
    for size in dict.fromkeys(actor.to_spend):
        yield from _effects(scene, actor, size)
    if actor.to_spend:
        yield Offer("Finish faster", f"{actor.id} effect faster")


def _effects(scene: Scene, actor: Character, size: Effect) -> Iterator[Offer]:
    start, major, last = f"{actor.id} effect", size == "major", actor.last_roll
    other = scene.creatures.get(last.plan.other) if isinstance(last, TaskRoll) and size == actor.effect else None
    against, where = (f" against {other.id}", f"against {other.name}") if other else ("", "next task")
    if major:
        yield Offer("An asset", f"{start} asset{against}", where)
        yield from (Offer("Impress", f"{start} impress {foe.id}", foe.name) for foe in scene.opponents if not foe.out)
    else:
        yield Offer("+1", f"{start} bonus{against}", where)
    verb = "double" if major else "extend"
    for bearer in scene.creatures.values():
        for name in bearer.lasting:
            yield Offer(verb.title(), f"{start} {verb} {bearer.id} {quoted(name)}", f"{name} on {bearer.name}")


def _abilities(scene: Scene, actor: Character) -> Iterator[Offer]:
    """Those that are used by themselves. One that adds damage is part of an attack."""
    for name, ability in actor.kit.abilities.items():
        command = f"{actor.id} use {quoted(name)}"
        if ability.heals or ability.assets:
            yield from (Offer(name, f"{command} on {ally.id}", ally.name) for ally in scene.characters if not ally.out)
        elif not ability.damage:
            yield Offer(name, command)


def _rests(scene: Scene, actor: Character) -> Iterator[Offer]:
    for rests in range(1, RESTS_A_DAY - actor.rests_used + 1):
        minutes = minutes_for(scene, actor.rests_used, rests)
        if scene.running and minutes:
            return
        time = worded_time(minutes).replace("minutes", "min")
        yield Offer(f"{rests}d6+{rests * actor.tier}", f"{actor.id} rest {rests}", time)
