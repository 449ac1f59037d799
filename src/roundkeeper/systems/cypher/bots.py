"""Bots for the forecast. They only choose: every result comes from a rule function."""

from collections.abc import Iterator
from contextlib import suppress

from roundkeeper.engine.bots import Bots, BotTable, Fate
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.cypher import abilities, effects, rests, tasks, turns
from roundkeeper.systems.cypher.kit import Ability
from roundkeeper.systems.cypher.planning import Approach, plan_for
from roundkeeper.systems.cypher.pools import STATS, Stat
from roundkeeper.systems.cypher.rolls import Plan
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene

UNARMED_DAMAGE = 2
TACTICS = (
    "A character attacks the opponent with the least health. "
    f"Without a weapon it makes a light attack for {UNARMED_DAMAGE}.",
    "An opponent attacks a character at random, who defends with Speed.",
    "A character picks the weapon, the Effort and the abilities for damage or more tasks that save the most points, "
    "less their cost. It never empties a pool for them. Skills and assets count where they apply unasked.",
    "It heals whoever has an empty pool, if it has the ability. With an empty pool, it takes the day's first rest.",
    "A minor effect buys +1 on the next roll, and a major one an asset.",
    "Nobody helps, treats wounds, rerolls or retreats, and the GM never intrudes.",
    "The debilitated count as down: they stop fighting, and no opponent finishes them off. So a character dies only "
    "of one blow that empties its last two pools. Judge the danger by wipe-out and down, not by any death.",
)


def _is_down(creature: Character | Opponent) -> bool:
    return creature.out or (isinstance(creature, Character) and creature.track == "debilitated")


def _chance(plan: Plan) -> float:
    return min(max(21 + plan.bonus.value - plan.target, 0), 20) / 20 if plan.target else 1


def _can_pay(actor: Character, stat: Stat, price: int) -> bool:
    return price <= 0 or price < actor.pools[stat]


def _attacks(actor: Character, foe: Opponent) -> list[tasks.Attack]:
    armed = [tasks.Attack(foe=foe, weapon=name) for name in actor.kit.weapons]
    return armed or [tasks.Attack(foe=foe, damage=UNARMED_DAMAGE, light=True)]


def _dealt(plan: Plan, foe: Opponent) -> float:
    return _chance(plan) * min(max(plan.amount.value, 0), foe.health)


def _points_for_damage(scene: Scene, foe: Opponent) -> float:
    """How many pool points a point of damage saves, by ending the fight sooner."""
    dealt = sum(
        max(_dealt(plan_for(scene, each, deed.task(each), Approach()), foe) for deed in _attacks(each, foe))
        for each in scene.characters
        if not _is_down(each)
    )
    taken = sum(each.damage * min(3 * each.level - 1, 20) / 20 for each in scene.opponents if not each.out)
    return taken / max(dealt, 0.25)


def _is_for_attacks(ability: Ability, stat: Stat) -> bool:
    is_apart = ability.heals or ability.extra_tasks or (ability.cost and ability.stat != stat)
    return bool(ability.damage) and not is_apart


def _ways_to_attack(scene: Scene, actor: Character, foe: Opponent) -> Iterator[tuple[Plan, tasks.Attack, Approach]]:
    efforts = [(aim, levels - aim) for levels in range(actor.effort + 1) for aim in range(levels + 1)]
    for deed in _attacks(actor, foe):
        task = deed.task(actor)
        boosts = [(name,) for name, ability in actor.kit.abilities.items() if _is_for_attacks(ability, task.stat)]
        for using in [(), *boosts]:
            for aim, force in efforts:
                approach = Approach(effort=aim, damage_effort=force, using=using)
                plan = plan_for(scene, actor, task, approach)
                if _can_pay(actor, plan.stat, plan.cost.value):
                    yield plan, deed, approach


def _spend_effect(table: BotTable[Scene], actor: Character) -> None:
    if actor.effect in ("minor", "major") and not actor.out:
        (effects.gain_asset if actor.effect == "major" else effects.gain_bonus)(table, actor)


def _attack(table: BotTable[Scene], actor: Character) -> float:
    """Gives the pool points that such an attack is expected to save."""
    foe = min((each for each in table.state.opponents if not each.out), key=lambda each: each.health)
    rate = _points_for_damage(table.state, foe)

    def worth(plan: Plan) -> float:
        return rate * _dealt(plan, foe) - plan.cost.value

    plan, deed, approach = max(_ways_to_attack(table.state, actor, foe), key=lambda way: worth(way[0]))
    expected = worth(plan)
    tasks.attack(table, actor, deed, approach)
    _spend_effect(table, actor)
    return expected


def _price(actor: Character, ability: Ability) -> int:
    return max(0, ability.cost - actor.edge[ability.stat])


def _fight(table: BotTable[Scene], actor: Character) -> None:
    expected = _attack(table, actor)
    for name, ability in actor.kit.abilities.items():
        price = _price(actor, ability)
        pays = not ability.damage and price < ability.extra_tasks * expected and _can_pay(actor, ability.stat, price)
        if pays and len(_standing(table.state)) > 1:
            abilities.use(table, actor, name)
            while actor.tasks_left and len(_standing(table.state)) > 1:
                _attack(table, actor)


def _emptiest_first(character: Character) -> tuple[Stat, ...]:
    return tuple(sorted(STATS, key=lambda stat: character.pools[stat]))


def _mend(table: BotTable[Scene], actor: Character) -> bool:
    """Whether healing or resting took its task."""
    hurt = [each for each in table.state.characters if each.track in ("impaired", "debilitated")]
    for name, ability in actor.kit.abilities.items():
        is_a_cure = ability.heals and not ability.damage and _can_pay(actor, ability.stat, _price(actor, ability))
        if hurt and is_a_cure and not _is_down(actor):
            patient = min(hurt, key=lambda each: each.pools.total)
            abilities.use(table, actor, name, patient, _emptiest_first(patient))
            return True
    if actor.track in ("impaired", "debilitated") and not actor.rests_used:
        rests.rest(table, actor, 1, _emptiest_first(actor))
        return True
    return False


def _assail(table: BotTable[Scene], foe: Opponent) -> None:
    victim = table.chance.choice([each for each in table.state.characters if not _is_down(each)])
    deed = tasks.Defense(foe=foe, stat="speed")
    plans = [plan_for(table.state, victim, deed.task(victim), Approach(effort=n)) for n in range(victim.effort + 1)]
    losses = {
        effort: plan.cost.value + (1 - _chance(plan)) * max(plan.amount.value, 0)
        for effort, plan in enumerate(plans)
        if _can_pay(victim, plan.stat, plan.cost.value)
    }
    tasks.defend(table, victim, deed, Approach(effort=min(losses, key=losses.__getitem__)))
    _spend_effect(table, victim)


def _play_turn(table: BotTable[Scene]) -> None:
    actor = table.state.creatures[table.state.turn]
    with suppress(Refused):  # such as a task already made this round
        if isinstance(actor, Opponent):
            _assail(table, actor)
        elif not _mend(table, actor) and not _is_down(actor):
            _fight(table, actor)
    if len(_standing(table.state)) > 1:
        turns.next_turn(table)


def _begin(table: BotTable[Scene]) -> None:
    if not table.state.running:
        turns.start(table)


def _standing(scene: Scene) -> set[str]:
    return {side for who, side in scene.sides().items() if not _is_down(scene.creatures[who])}


def _fate(creature: Character | Opponent) -> Fate:
    if isinstance(creature, Opponent):
        return Fate(creature.out, creature.out, creature.health, {})
    pools = {stat.title(): -creature.pools[stat] for stat in STATS}
    return Fate(_is_down(creature), creature.out, -sum(pools.values()), pools)


def _ignored_by(creature: Character | Opponent) -> list[str]:
    stats = {weapon.stat for weapon in creature.kit.weapons.values()} or {STATS[0]}

    def is_used(ability: Ability) -> bool:
        if ability.damage:
            return any(_is_for_attacks(ability, stat) for stat in stats)
        return bool(ability.heals or ability.extra_tasks)

    known = creature.kit.abilities
    return [name for name, ability in known.items() if isinstance(creature, Opponent) or not is_used(ability)]


BOTS = Bots[Scene](
    tactics=TACTICS,
    begin=_begin,
    play_turn=_play_turn,
    round=lambda scene: scene.round,
    standing=_standing,
    fates=lambda scene: {who: _fate(each) for who, each in scene.creatures.items()},
    ignored=lambda scene: {each.name: names for each in scene.creatures.values() if (names := _ignored_by(each))},
)
