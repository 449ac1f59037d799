"""What a bot takes a skill to be worth, in hit points: those dealt, healed or saved."""

from collections.abc import Sequence
from functools import lru_cache

from roundkeeper import dice
from roundkeeper.systems.roll_under import aiming
from roundkeeper.systems.roll_under.conditions import CONDITIONS, Condition
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.skills import Skill

CARE_FOR_ALLIES = 2  # harm to an ally weighs so many times harm to a foe
HITS = 0.6  # the share of blows that land
_ROUNDS = {"instant": 0, "round": 1, "sustain": 2, "encounter": 3, "lasting": 3}


@lru_cache(maxsize=256)
def _mean(expression: str) -> float:
    return float(dice.odds(expression).mean) if expression else 0


def _dealt(actor: Creature, target: Creature, damage: float) -> float:
    return min(max(0, damage + actor.damage_bonus.value - target.armor.value), target.hp)


def worth_of_attack(actor: Creature, foe: Creature) -> float:
    chance = aiming.chance_of_roll(actor, None, spell=actor.class_ == "mage")
    return float(chance) * _dealt(actor, foe, _mean(actor.scores.damage))


def _gain(state: Encounter, skill: Skill, target: Creature) -> float:
    """To its bearer, from what the skill leaves on it."""
    does, blow = skill.does, _mean(target.scores.damage)
    if target.out or any(effect.name == skill.name for effect in target.effects):
        return 0
    is_new = does.condition and does.condition not in target.conditions
    condition = CONDITIONS[does.condition] if is_new else Condition("")
    is_mage, is_apart = target.class_ == "mage", not state.engaged_with(target)
    barred = {"acting": True, "spells": is_mage, "closing": is_apart and not is_mage}.get(condition.bars, False)
    armor = max(does.armor + condition.armor, -target.armor.value)
    a_round = (does.roll + condition.roll) * blow / 20
    a_round += HITS * (does.damage_bonus + condition.damage + armor - barred * blow)
    shaping = HITS * _mean(does.next_spell) + does.next_spell_roll * blow / 20
    return _ROUNDS[skill.duration] * a_round + HITS * (_mean(does.next_hit) + _mean(does.blunt)) + is_mage * shaping


def _worth_on(state: Encounter, actor: Creature, skill: Skill, target: Creature) -> float:
    does, gain = skill.does, _gain(state, skill, target)
    if does.strike or does.damage:
        gain -= _dealt(actor, target, _mean(does.damage) + does.strike * _mean(actor.scores.damage))
    if 2 * target.hp < target.scores.hp:
        gain += (3 if target.out else 1.5) * min(_mean(does.heal), target.scores.hp - target.hp)
    if does.cleanse and target.conditions:
        gain += HITS * _mean(target.scores.damage)
    weight = -1 if target.side != actor.side else CARE_FOR_ALLIES if gain < 0 else 1
    return weight * gain * float(aiming.chance_of_skill(actor, skill, target))


def worth_of_skill(state: Encounter, actor: Creature, skill: Skill, named: Sequence[Creature]) -> float:
    reached = [actor, *named] if skill.target == "formation" else list(named)
    if skill.target == "area":
        reached += [other for each in named for other in state.engaged_with(each) if other is not actor]
    if skill.target == "area" and skill.spell and any(effect.gives.spares_allies for effect in actor.effects):
        reached = [each for each in reached if each.side != actor.side]
    return sum(_worth_on(state, actor, skill, each) for each in {each.id: each for each in reached}.values())
