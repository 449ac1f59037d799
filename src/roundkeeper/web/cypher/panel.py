"""One character's panel: what it can bring to a task, and what its last roll leaves to decide.

A phone's is made from the table as the players know it.
"""

from msgspec import Struct

from roundkeeper.systems.cypher.kit import TRAININGS, Ability, Training, Weapon
from roundkeeper.systems.cypher.pools import Pools
from roundkeeper.systems.cypher.rolls import Effect, TaskRoll
from roundkeeper.systems.cypher.scene import Announcement, Character, Opponent, Scene, Treated
from roundkeeper.systems.cypher.slots import skills_known
from roundkeeper.web.cypher.offers import Offer, follow_ups, upkeep


class Foe(Struct):
    id: str
    name: str
    level: int | None  # only the GM has it


class Ally(Struct):
    id: str
    name: str
    pools: Pools
    max_pools: Pools
    treated: Treated


class Verdict(Struct):
    face: int
    success: bool | None  # None where the players have only the order to go by
    text: str
    effect: Effect | None


class Panel(Struct, kw_only=True):
    id: str
    word: str
    name: str
    moment: str  # when this changes, what was being set up is forgotten
    running: bool
    attacker: str  # the opponent whose turn it is
    undecided: bool  # its initiative
    announced: Announcement | None
    tasks_left: int
    pools: Pools
    max_pools: Pools
    effort: int
    recovery: int
    skills: dict[str, Training]
    tools: dict[str, tuple[str, ...]]  # each with the skills that it comes with
    abilities: dict[str, Ability]  # that can be part of a task
    weapons: dict[str, Weapon]
    foes: list[Foe]
    party: list[Ally]
    verdict: Verdict | None
    unspent: tuple[Effect, ...]
    follow_ups: list[Offer]
    upkeep: dict[str, list[Offer]]


def panel(scene: Scene, actor: Character, *, is_gm: bool) -> Panel:
    kit, foes = actor.kit, [foe for foe in scene.opponents if not foe.out]
    attacker = scene.turn if isinstance(scene.creatures.get(scene.turn), Opponent) else ""
    return Panel(
        id=actor.id,
        word=actor.id,
        name=actor.name,
        moment=f"{scene.round} {scene.turn if is_gm else attacker}",  # a player plans during the others' turns
        running=scene.running,
        attacker=attacker,
        undecided=actor.early is None and bool(foes),
        announced=actor.announced,
        tasks_left=actor.tasks_left,
        pools=actor.pools,
        max_pools=actor.max_pools,
        effort=actor.effort,
        recovery=actor.recovery,
        skills={skill: TRAININGS[kit.training(skill)] for skill in skills_known(scene) if _matters(actor, skill)},
        tools=kit.assets,
        abilities={name: each for name, each in kit.abilities.items() if not (each.heals or each.extra_tasks)},
        weapons=kit.weapons,
        foes=[Foe(foe.id, foe.name, foe.level if is_gm else None) for foe in foes],
        party=[
            Ally(each.id, each.name, each.pools, each.max_pools, each.treated)
            for each in scene.characters
            if not each.out
        ],
        verdict=_verdict(actor, is_gm),
        unspent=actor.unspent,
        follow_ups=list(follow_ups(scene, actor, is_gm)),
        upkeep=upkeep(scene, actor, is_gm),
    )


def _matters(actor: Character, skill: str) -> bool:
    is_named = actor.announced is not None and actor.announced.skill == skill
    return is_named or bool(actor.kit.training(skill)) or any(skill in each for each in actor.kit.assets.values())


def _verdict(actor: Character, is_gm: bool) -> Verdict | None:
    last = actor.last_roll
    if not isinstance(last, TaskRoll):
        return None
    plan, outcome = last.plan, last.outcome
    if plan.purpose == "initiative" and not is_gm:  # a verdict that the order belied would tell of a hidden opponent
        return Verdict(outcome.face, None, "Initiative", actor.effect)
    words = {"attack": ("Miss", "Hit"), "defense": ("Struck", "Avoided")}.get(plan.purpose, ("Failure", "Success"))
    damage = plan.damage(outcome)
    success = bool(actor.early) if plan.unseen.value else outcome.success
    text = words[success] + (f" for {damage.value}" if damage.parts else "")
    return Verdict(outcome.face, success, text, actor.effect)
