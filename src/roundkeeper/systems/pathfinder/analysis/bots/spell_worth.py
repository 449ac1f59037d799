"""What a spell or an ability would be worth, in hit points: those dealt, given back or saved.

Taking a foe out of the whole fight is worth its hit points, as killing it is.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from roundkeeper import dice
from roundkeeper.systems.pathfinder.analysis.bots.fitness import Fitness, changes_fitness, fitness, fitness_under
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, is_out
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, dice_of, split_span
from roundkeeper.systems.pathfinder.model.steps import Formula, Modifier, Step
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags
from roundkeeper.systems.pathfinder.rules.effects.targeting import figures_of, natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import is_immune
from roundkeeper.systems.pathfinder.rules.harm.reduction import HALF_DIVINE
from roundkeeper.systems.pathfinder.rules.outcomes.powers import is_inured_to
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import immunity_to
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.defenses import saving_bonus
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags

CARE_FOR_ALLIES = 2  # harm to an ally weighs so many times harm to a foe
USUAL_FIGHT = 4  # rounds
LONGEST_FIGHT = 6  # that it plans for
TOUCH_HITS = 0.7
SPELL_DAMAGE = 2  # in a round, for each caster level
NEGATIVE_LEVEL = 8


class Option(NamedTuple):
    worth: float
    take: Callable[[], bool]
    is_quick: bool = False  # it leaves the standard action


@lru_cache(maxsize=1024)
def mean_of(expression: str) -> float:
    return float(dice.odds(expression).mean)


def amount(formula: Formula, cause: Cause, target: Creature) -> float:
    figures = {**SAMPLE_FIGURES, **figures_of(target), "cl": cause.caster_level, "ability": cause.ability}
    return mean_of(dice_of(formula, figures))


def chance_to_roll(needed: float) -> float:
    return min(max(21 - needed, 1), 19) / 20


def is_weighed(step: Step) -> bool:
    if "hp<0" in step.only:  # nobody strikes the fallen
        return False
    return bool(step.damage or step.heal or step.kill or step.negative_levels or step.temp_hp) or changes_fitness(step)


def is_in_need(creature: Creature) -> bool:
    return 3 * creature.hp < creature.sheet.max_hp.value


def rounds_of(span: str, cause: Cause, target: Creature) -> float:
    if span in ("", "permanent"):
        return LONGEST_FIGHT
    formula, unit = split_span(span)
    return amount(formula, cause, target) * unit


def might_of(creature: Creature) -> float:
    """A guess at the damage that it deals in a round."""
    level = max((casting.caster_level or 0 for casting in creature.profile.casting), default=0)
    return max(fitness(creature, NO_TAGS).damage, SPELL_DAMAGE * level, 1)


def _unresisted(points: float, kinds: tuple[str, ...], target: Creature) -> float:
    exposed = points / 2 if HALF_DIVINE in kinds else points
    stopped = (exposed if target.has(f"immune:{kind}") else target.sheet.rating(f"resist:{kind}") for kind in kinds)
    return points - min(exposed, max(stopped, default=0))


class Scales:
    """The fight as one creature weighs it, on one turn. `foes` are in the order that it prefers."""

    def __init__(self, table: Bench, actor: Creature, foes: list[Creature]) -> None:
        self.table, self.fight, self.actor, self.foes = table, table.state, actor, foes

    @cached_property
    def friends(self) -> list[Creature]:
        """The fallen too, and the creature itself."""
        return [each for each in self.fight.creatures.values() if not (each.dead or each.opposes(self.actor))]

    @cached_property
    def fighters(self) -> list[Creature]:
        return [each for each in self.friends if not each.is_down]

    @cached_property
    def rounds_left(self) -> float:
        """Until one side is beaten."""
        winning = sum(max(foe.hp, 0) for foe in self.foes) / sum(map(might_of, self.fighters))
        losing = sum(max(each.hp, 0) for each in self.fighters) / sum(map(might_of, self.foes))
        return min(winning + 0.5, losing + 1.5, LONGEST_FIGHT)

    @cached_property
    def _blows_taken(self) -> float:
        """By each friend, in a round."""
        return sum(might_of(foe) for foe in self.foes if foe.can_act) / len(self.fighters)

    @cached_property
    def threat(self) -> Tags:
        foe = self.foes[0]
        return against_tags(natures(foe)) | {"melee" if foe.arsenal.melee else "ranged"}

    def healing(self, target: Creature, points: float) -> float:
        """Only a friend who is down, or below a third, is worth an action; a foe's gain counts against it."""
        gained = min(points, target.wounds)
        if target.opposes(self.actor):
            return -gained
        return 1.5 * gained if is_in_need(target) else gained / 4

    def harm(self, target: Creature, points: float) -> float:
        weight = -CARE_FOR_ALLIES if not target.opposes(self.actor) else 0 if is_out(target) else 1
        return weight * min(points, max(target.hp, 0) + 5)

    def worth(self, cause: Cause, steps: tuple[Step, ...], target: Creature, times: float = 1) -> float:
        """`times`: how often it is expected to hit."""
        due = Working(self.table, cause).steps_for(steps, target)
        if not due or is_inured_to(target, cause.source, cause.name):
            return 0
        if "language-dependent" in cause.against and (target.sheet.score("int") or 0) < 3:
            return 0
        is_willing = not target.opposes(self.actor) and (cause.harmless or all(step.heal for step in due))
        immunity = immunity_to(cause, target, due)
        if immunity and (immunity == "mind-affecting" or not is_willing):
            return 0
        reaches, fails = (1.0, 1.0) if is_willing else self._chances(cause, due, target)
        power = 1.5 if {"empowered", "maximized"} & set(cause.metamagic) else 1
        harm = healing = lasting = 0.0
        is_under_it = any(effect.cause and effect.cause.name == cause.name for effect in target.effects)
        for step in due:
            chance = reaches * {"failed": fails, "saved": 1 - fails, "always": 1}[step.on]
            if step.heal:
                healing += power * amount(step.heal, cause, target)
            if step.damage:
                share = (reaches + chance) / 2 if cause.on_save == "half" else chance
                harm += times * share * _unresisted(power * amount(step.damage, cause, target), step.kind, target)
            if step.kill:
                harm += min(times, 1) * chance * max(target.hp, 0)
            if step.negative_levels and not target.has("immune:energy drain"):
                harm += times * chance * NEGATIVE_LEVEL * amount(step.negative_levels, cause, target)
            if (step.leaves_effect or step.ability_damage) and not (is_under_it or target.is_down):
                lasting += (1 if is_willing else min(times, 1)) * chance * self._lasting(cause, step, target, fails)
        wounding = self.harm(target, harm)
        if wounding > 0:  # a foe cannot be taken out twice
            lasting *= max(0, 1 - harm / max(target.hp, 1))
        return wounding + self.healing(target, healing) + lasting

    def _chances(self, cause: Cause, steps: list[Step], target: Creature) -> tuple[float, float]:
        """That it gets through at all, and that the save then fails."""
        tags, reaches = against_tags(cause.against), 1.0
        if cause.resistible and (resistance := target.sheet.rating("sr", tags)):
            reaches = min(max(21 + cause.caster_level - resistance, 0), 20) / 20
        if bonus := next((step.cmb for step in steps if step.cmb), ""):
            slips = target.profile.cmd is None or target.has("immune:grapple")
            reaches *= 0 if slips else chance_to_roll((target.profile.cmd or 0) - amount(bonus, cause, target))
        if cause.save is None:
            return reaches, 1
        return reaches, 1 - chance_to_roll(cause.dc - saving_bonus(target.sheet, cause.save, tags).value)

    def _lasting(self, cause: Cause, step: Step, target: Creature, fails: float) -> float:
        states = tuple(name for name in step.conditions if not is_immune(target, name))
        if step.conditions and not states:
            return 0
        shield = amount(step.temp_hp, cause, target) if step.temp_hp else 0
        if not changes_fitness(step):
            return self._shielding(target, shield)
        modifiers = [
            Modifier(to=each.to, value=round(amount(each.value, cause, target)), type=each.type, when=each.when)
            for each in step.modifiers
        ]
        if step.ability and (lost := step.ability_penalty or step.ability_damage):
            modifiers.append(Modifier(to=step.ability, value=-round(amount(lost, cause, target))))
        rounds = rounds_of(step.lasts or cause.lasts, cause, target)
        if step.save_ends == "once":
            rounds = min(rounds, 1 + fails * (min(rounds, USUAL_FIGHT) - 1))
        elif step.save_ends:
            rounds = min(rounds, 1 / max(1 - fails, 0.05))
        if states == ("prone",) or "use" in step.ends_on:
            rounds = 1
        after = fitness_under(target, self.threat, states, tuple(modifiers), step.grants)
        return self.change(target, after, rounds, once="use" in step.ends_on) + self._shielding(target, shield)

    def _shielding(self, target: Creature, points: float) -> float:
        return 0 if target.opposes(self.actor) or points <= 0 else min(points, self._blows_taken) / 2

    def change(self, target: Creature, after: Fitness, rounds: float, *, once: bool = False) -> float:
        """Of leaving a creature so for some rounds. `once`: it counts for one blow."""
        before = fitness(target, self.threat)
        gained, exposure = after.damage - before.damage, after.exposure / before.exposure
        if target.opposes(self.actor):
            return self._crippling(target, before, after, rounds) if target.can_act else 0
        if after.freedom < before.freedom or (gained < 0 and exposure >= 1):
            return -CARE_FOR_ALLIES * max(0, self._crippling(target, before, after, rounds))
        rounds = min(rounds, max(0, self.rounds_left - 1))
        by_weapon = min(1, before.damage / might_of(target))
        a_round = (gained * by_weapon / (3 if once else 1) + (1 - exposure) * self._blows_taken) * before.freedom
        return rounds * a_round + self._shielding(target, after.hp - before.hp)

    def _crippling(self, target: Creature, before: Fitness, after: Fitness, rounds: float) -> float:
        kept = 1 + (after.damage - before.damage) / might_of(target)
        opened = min(max(1 - before.exposure / after.exposure, -1), 1) / 2
        lost = min(before.freedom - after.freedom * kept + opened, 1.25)
        if len(self.fighters) == 1:  # alone, it has to spend a turn to win one
            rounds -= 1
        return lost * max(target.hp, 0) * min(max(rounds, 0) / USUAL_FIGHT, 1)
