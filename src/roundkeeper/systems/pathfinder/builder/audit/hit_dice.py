"""Racial Hit Dice as a class, and the hit points that a block's dice come to."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.content.build_options import ClassFacts, Rate
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.profile import Profile, Size
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES, Modifier, Save
from roundkeeper.systems.pathfinder.stats.printed_figures import printed_modifier
from roundkeeper.systems.pathfinder.stats.training import sheet_of_feats

_DICE = re.compile(r"(\d+)d(\d+)")
_BEHIND_SAVES = {"fort": "con", "ref": "dex", "will": "wis"}


class TypeFacts(Facts, frozen=True, kw_only=True):
    die: int
    bab: Rate
    good_saves: tuple[Save, ...] = ()
    chosen_saves: int = 0
    hp_by_size: dict[Size, int] = {}


class SubtypeFacts(Facts, frozen=True, kw_only=True):
    good_saves: tuple[Save, ...] = ()
    hp_as: str = ""  # the type whose hit points by size it has
    modifiers: tuple[Modifier, ...] = ()


@cache
def creature_subtypes() -> dict[str, SubtypeFacts]:
    return load("creature_subtypes", SubtypeFacts)


@cache
def creature_types() -> dict[str, TypeFacts]:
    return load("creature_types", TypeFacts)


def type_of(profile: Profile) -> TypeFacts:
    return creature_types().get(profile.type, creature_types()["humanoid"])


def subtypes_of(profile: Profile) -> dict[str, SubtypeFacts]:
    """Some blocks print "incorporeal" only among their defenses."""
    words = {*profile.subtypes, *(trait.name for trait in profile.traits)}
    return {name: facts for name, facts in creature_subtypes().items() if name in words}


def hit_points_for_size(profile: Profile) -> int:
    borrowed = (creature_types()[facts.hp_as] for facts in subtypes_of(profile).values() if facts.hp_as)
    return next(borrowed, type_of(profile)).hp_by_size.get(profile.size, 0)


def racial_levels(profile: Profile) -> int:
    return max(0, profile.level - sum(level for _, level in profile.classes))


def possible_saves(profile: Profile) -> list[tuple[Save, ...]]:
    """Each set of good saves that its racial Hit Dice may have. The likeliest comes first."""
    facts = type_of(profile)
    if settled := [each.good_saves for each in subtypes_of(profile).values() if each.good_saves]:
        return settled
    if not (facts.chosen_saves and racial_levels(profile)):
        return [facts.good_saves]
    leanings = {save: _leaning(profile, save) for save in SAVES}
    return sorted(combinations(SAVES, facts.chosen_saves), key=lambda saves: -sum(leanings[each] for each in saves))


def _leaning(profile: Profile, save: Save) -> int:
    """Good saves tend to go with high scores, and feats tend to shore up poor ones."""
    return ability_modifiers(profile)[_BEHIND_SAVES[save]] - sheet_of_feats(profile.feats).sum(save)


def ability_modifiers(profile: Profile) -> dict[str, int]:
    return {ability: printed_modifier(profile, ability) for ability in ABILITIES}


def racial_class(profile: Profile, good_saves: tuple[Save, ...]) -> ClassFacts:
    facts = type_of(profile)
    return ClassFacts(kind="npc", die=facts.die, bab=facts.bab, good_saves=good_saves, ranks=0)


def printed_dice(profile: Profile) -> Counter[int]:
    """How many dice of each size."""
    dice: Counter[int] = Counter()
    for count, sides in _DICE.findall(profile.hit_dice):
        dice[int(sides)] += int(count)
    return dice


def dice_text(dice: Counter[int]) -> str:
    return "+".join(f"{count}d{sides}" for sides, count in dice.items())


def flat_bonus(profile: Profile) -> int:
    """The 15 of `3d8+15`."""
    return sum(map(int, re.findall(r"[+-]\d+(?![\dd])", profile.hit_dice)))


def rolled(dice: Counter[int], first_die: int) -> list[Part]:
    """The average, rounded down once. `first_die` is the size of the die that shows its maximum, or 0."""
    rest = dice - Counter([first_die])
    average = sum(count * (sides + 1) for sides, count in rest.items()) // 2
    parts = [
        Part(f"first d{first_die} in full", first_die if dice[first_die] else 0),
        Part(f"average of {dice_text(rest)}", average),
    ]
    return [part for part in parts if part.value]
