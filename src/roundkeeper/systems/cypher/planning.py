"""Working out a task's difficulty, bonus, cost and damage. Nothing here rolls or changes anything."""

from collections.abc import Iterator

from msgspec import Struct, structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount
from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.cypher.house import ASSET_CAP, FIRST_EFFORT, FURTHER_EFFORT, IMPAIRED_EFFORT, number
from roundkeeper.systems.cypher.kit import TRAININGS, Ability, Training, Weapon
from roundkeeper.systems.cypher.pools import Stat
from roundkeeper.systems.cypher.rolls import Plan, Purpose, not_below_zero
from roundkeeper.systems.cypher.scene import Boon, Character, Creature, Opponent, Scene
from roundkeeper.systems.cypher.slots import Player, SkillName, Steps, Usable

DAMAGE_PER_EFFORT = 3
OPTIONS = (
    "[effort <effort>] [assets <assets>] [skill <skill>] [trained] [specialized] [using <using>]... [cost <cost>] "
    "[bonus <bonus>] [helper <helpers>]... [helped <helped>]... [retry]"
)


class Approach(Struct, frozen=True, kw_only=True):
    """What a player brings to a task."""

    effort: Steps = 0
    damage_effort: Steps = 0
    assets: Steps = 0
    skill: SkillName = ""
    trained: bool = False
    specialized: bool = False
    using: tuple[Usable, ...] = ()
    cost: Amount = 0
    bonus: int = 0
    helpers: tuple[Player, ...] = ()
    helped: tuple[Training, ...] = ()  # by somebody who is not on the table
    retry: bool = False

    @property
    def levels(self) -> int:
        return self.effort + self.damage_effort


class Task(Struct, frozen=True, kw_only=True):
    """What is to be done, whoever does it and however."""

    purpose: Purpose
    stat: Stat
    difficulty: Total
    skill: str = ""  # that applies unless the player names another
    light_weapon: bool = False
    amount: Total = Total(0)
    other: str = ""
    pool: Stat | None = None
    unseen: Total = Total(0)


def armor_of(creature: Creature, kind: str) -> Total:
    """What comes off damage, as a negative number."""
    kit = creature.kit
    return Total(0).plus("Armor", -kit.armor).plus(f"Armor against {kind}", -kit.armor_against.get(kind, 0))


def level_of(foe: Opponent) -> Total:
    return Total.flat(f"level of {foe.name}", foe.level)


def attack_on(foe: Opponent, weapon: Weapon, name: str = "weapon") -> Task:
    return Task(
        purpose="attack",
        stat=weapon.stat,
        difficulty=level_of(foe),
        skill=weapon.skill,
        light_weapon=weapon.light,
        amount=Total.flat(name, weapon.damage) + armor_of(foe, weapon.kind),
        other=foe.id,
    )


def plan_for(scene: Scene, actor: Character, task: Task, approach: Approach) -> Plan:
    skill = approach.skill or task.skill
    abilities = _abilities(actor, task.stat, approach)
    training = max(actor.kit.training(skill), approach.trained, 2 * approach.specialized)
    helps = _helps(approach, skill)
    boons = boons_for(actor, task.other)

    assets = [*_own_assets(actor, task, approach, skill)]
    assets += [name for name, ability in abilities.items() for _ in range(ability.assets)]
    assets += [boon.source for boon in boons for _ in range(boon.assets)]
    assets += [label for label, theirs in helps if theirs > training]
    steps = task.difficulty.plus(TRAININGS[training] + (f" in {skill}" if skill else ""), -training)
    steps += _capped(assets, number(ASSET_CAP, scene))

    bonuses = [Part(label, 1) for label, theirs in helps if theirs <= training]
    bonuses += [Part(boon.source, boon.bonus) for boon in boons if boon.bonus]
    amount = task.amount
    if task.purpose == "attack":
        amount += Total.of(Part(name, ability.damage) for name, ability in abilities.items() if ability.damage)
        amount = amount.plus("Effort", DAMAGE_PER_EFFORT * approach.damage_effort)
    prices = Total.of(Part(name, ability.cost) for name, ability in abilities.items() if ability.cost)
    prices = prices.plus("ability", approach.cost) + effort_cost(scene, approach.levels, actor.track != "hale")
    return Plan(
        purpose=task.purpose,
        stat=task.stat,
        steps=steps.plus("Effort", -approach.effort),
        bonus=Total.of(bonuses).plus("bonus", approach.bonus),
        cost=after_edge(actor, task.stat, prices),
        amount=amount,
        other=task.other,
        pool=task.pool,
        unseen=task.unseen,
        impaired=actor.track != "hale",
    )


def effort_cost(scene: Scene, levels: int, impaired: bool) -> Total:
    if not levels:
        return Total(0)
    cost = Total.flat("first level of Effort", number(FIRST_EFFORT, scene))
    cost = cost.plus("further Effort", (levels - 1) * number(FURTHER_EFFORT, scene))
    return cost.plus("impaired", impaired * levels * number(IMPAIRED_EFFORT, scene))


def after_edge(actor: Character, stat: Stat, prices: Total) -> Total:
    return not_below_zero(prices.plus(f"{stat.title()} Edge", -actor.edge[stat])) if prices.value else prices


def cost_of_using(actor: Character, name: str) -> Total:
    """Of an ability that is used by itself."""
    ability = actor.kit.abilities[name]
    return after_edge(actor, ability.stat, Total(0).plus(name, ability.cost))


def boons_for(actor: Character, other: str) -> list[Boon]:
    return [boon for boon in actor.boons if boon.against in ("", other)]


def with_effort(approach: Approach, effort: int) -> Approach:
    return structs.replace(approach, effort=effort)


def _abilities(actor: Character, stat: Stat, approach: Approach) -> dict[str, Ability]:
    abilities = {name: actor.kit.abilities[name] for name in approach.using if name in actor.kit.abilities}
    for name, ability in abilities.items():
        if ability.heals or ability.extra_tasks or (ability.cost and ability.stat != stat):
            raise Refused(
                f"{name} is no part of a {stat.title()} task.", "Abilities", hint=f"Say: {actor.id} use {name}"
            )
    return abilities


def _helps(approach: Approach, skill: str) -> list[tuple[str, int]]:
    """Each helper, with their training."""
    named = {helper.id: (f"help from {helper.name}", helper.kit.training(skill)) for helper in approach.helpers}
    return [*named.values(), *((f"{training} help", TRAININGS.index(training)) for training in approach.helped)]


def _own_assets(actor: Character, task: Task, approach: Approach, skill: str) -> Iterator[str]:
    if task.light_weapon:
        yield "light weapon"
    yield from (name for name, skills in actor.kit.assets.items() if skill in skills or name in approach.using)
    yield from ["asset"] * approach.assets


def _capped(assets: list[str], cap: int) -> Total:
    excess = f"does not count, as the cap is {cap}"
    return Total.of(Part(name, -1, "asset", excess if at >= cap else "") for at, name in enumerate(assets))
