"""Bots for the forecast. They only choose: every result comes from a rule function."""

from contextlib import suppress

from roundkeeper.engine.bots import Bots, BotTable, Fate
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.cypher import effects, tasks, turns
from roundkeeper.systems.cypher.planning import Approach, plan_for
from roundkeeper.systems.cypher.pools import STATS
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene

UNARMED_DAMAGE = 2
HARD_TARGET = 9  # from which Effort is worth its cost
TACTICS = (
    "A character attacks the opponent with the least health, with its most damaging weapon. "
    f"Without one it makes a light attack for {UNARMED_DAMAGE}.",
    "An opponent attacks a character at random, who defends with Speed.",
    f"A character applies one level of Effort to a target number of {HARD_TARGET} or more, "
    "while that leaves half of the pool.",
    "A minor effect buys +1 on the next roll, and a major one an asset.",
    "Nobody rests, heals, helps, rerolls or retreats, and the GM never intrudes. The debilitated count as down.",
)


def _is_down(creature: Character | Opponent) -> bool:
    return creature.out or (isinstance(creature, Character) and creature.track == "debilitated")


def _approach(scene: Scene, actor: Character, deed: tasks.Attack | tasks.Defense) -> Approach:
    task, effort = deed.task(actor), Approach(effort=1)
    if not actor.effort or plan_for(scene, actor, task, Approach()).target < HARD_TARGET:
        return Approach()
    left = actor.pools[task.stat] - plan_for(scene, actor, task, effort).cost.value
    return effort if 2 * left >= actor.max_pools[task.stat] else Approach()


def _spend_effect(table: BotTable[Scene], actor: Character) -> None:
    if actor.effect in ("minor", "major") and not actor.out:
        (effects.gain_asset if actor.effect == "major" else effects.gain_bonus)(table, actor)


def _attack(table: BotTable[Scene], actor: Character) -> None:
    foe = min((each for each in table.state.opponents if not each.out), key=lambda each: each.health)
    weapons = actor.kit.weapons
    if weapons:
        deed = tasks.Attack(foe=foe, weapon=max(weapons, key=lambda name: weapons[name].damage))
    else:
        deed = tasks.Attack(foe=foe, damage=UNARMED_DAMAGE, light=True)
    tasks.attack(table, actor, deed, _approach(table.state, actor, deed))
    _spend_effect(table, actor)


def _assail(table: BotTable[Scene], foe: Opponent) -> None:
    victim = table.chance.choice([each for each in table.state.characters if not _is_down(each)])
    deed = tasks.Defense(foe=foe, stat="speed")
    tasks.defend(table, victim, deed, _approach(table.state, victim, deed))
    _spend_effect(table, victim)


def _play_turn(table: BotTable[Scene]) -> None:
    actor = table.state.creatures[table.state.turn]
    with suppress(Refused):  # such as a task already made this round
        if isinstance(actor, Opponent):
            _assail(table, actor)
        elif not _is_down(actor):
            _attack(table, actor)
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


BOTS = Bots[Scene](
    tactics=TACTICS,
    begin=_begin,
    play_turn=_play_turn,
    round=lambda scene: scene.round,
    standing=_standing,
    fates=lambda scene: {who: _fate(each) for who, each in scene.creatures.items()},
    ignored=lambda scene: {
        each.name: list(each.kit.abilities) for each in scene.creatures.values() if each.kit.abilities
    },
)
