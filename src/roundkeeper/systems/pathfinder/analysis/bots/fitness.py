"""How well a creature can fight, now or with one more effect on it. The sheet decides, so nothing counts twice."""

from typing import NamedTuple

from msgspec import structs

from roundkeeper.systems.pathfinder.analysis.bots.arms import line_of
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.defenses import armor_class
from roundkeeper.systems.pathfinder.stats.stacking import Tags

# The share of its turns that a hindrance takes from a creature. Only the worst counts.
DENIALS = {
    "no-actions": 1.0,
    "move-only": 0.9,
    "frightened": 0.9,
    "panicked": 0.9,
    "no-attacks": 0.7,
    "confused": 0.6,
    "sightless": 0.5,
    "immobile": 0.4,
    "single-action": 0.3,
    "prone": 0.3,
    "half-speed": 0.1,
}
DENIED_WITH_ITS_SPELLS = 0.7
HITS_AFTER_A_POINT_OF_AC = 0.91
TYPICAL_BLOW = 15  # what damage reduction is weighed against
_STATS = frozenset(("attack", "damage", "ac", "str", "dex", "con", "size", "concealment"))
_GRANTS = frozenset((*DENIALS, "no-spells", "extra-attack", "mirror image"))


class Fitness(NamedTuple):
    damage: float  # in a round, with weapons
    freedom: float  # from 0 to 1
    exposure: float  # in proportion to the damage that it takes
    hp: int  # at full health


def changes_fitness(step: Step) -> bool:
    """Whether what the step leaves behind is of a kind that is measured here."""
    if "fascinated" in step.conditions or "attacking" in step.ends_on:  # the next blow ends these
        return False
    states = [conditions()[name] for name in step.conditions]
    words = {*step.grants, *step.conditions, *(word for each in states for word in (*each.grants, *each.implies))}
    modifiers = (*step.modifiers, *(modifier for each in states for modifier in each.modifiers))
    return (
        not words.isdisjoint((*_GRANTS, "helpless", "invisible", "afraid"))
        or any(each.to in _STATS or each.to.startswith("dr:") for each in modifiers)
        or bool(step.ability in _STATS and (step.ability_penalty or step.ability_damage))
    )


def _damage(creature: Creature) -> float:
    sheet, arsenal = creature.sheet, creature.arsenal
    routines = [routine for routine in (*arsenal.melee, *arsenal.ranged) if routine]
    if not routines:
        return 0
    worth, best = max(((line_of(sheet, routine).worth, routine) for routine in routines), key=lambda each: each[0])
    if sheet.has("extra-attack"):
        worth += line_of(sheet, (structs.replace(best[0], count=1, iteratives=(0,)),)).worth / 2  # on full attacks
    return worth * (1 if sheet.form else 1.25**sheet.growth)


def _exposure(creature: Creature, threat: Tags) -> float:
    sheet = creature.sheet
    missed = max(sheet.rating("concealment", threat) / 100, sheet.has("invisible") / 2, 0.6 * sheet.has("mirror image"))
    stopped = min(max(sheet.ratings("dr", threat).values(), default=0) / TYPICAL_BLOW, 0.8)
    return HITS_AFTER_A_POINT_OF_AC ** armor_class(sheet, threat).value * max(1 - missed, 0.1) * (1 - stopped)


def freedom_of(creature: Creature) -> float:
    denied = max(share * creature.has(name) for name, share in DENIALS.items())
    return 1 - max(denied, DENIED_WITH_ITS_SPELLS * (creature.has("no-spells") and bool(creature.profile.casting)))


def fitness(creature: Creature, threat: Tags) -> Fitness:
    """`threat`: the tags of the attacks that it expects."""
    sheet = creature.sheet
    return sheet.remember(
        ("bot fitness", threat),
        lambda: Fitness(_damage(creature), freedom_of(creature), _exposure(creature, threat), sheet.max_hp.value),
    )


def fitness_under(
    creature: Creature, threat: Tags, states: tuple[str, ...], modifiers: tuple[Modifier, ...], grants: tuple[str, ...]
) -> Fitness:
    def work_out() -> Fitness:
        effect = Effect(name="supposed", conditions=states, modifiers=modifiers, grants=grants)
        return fitness(structs.replace(creature, effects=(*creature.effects, effect)), threat)

    return creature.sheet.remember(("bot fitness", threat, states, modifiers, grants), work_out)
