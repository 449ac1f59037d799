"""Racial Hit Dice as a class, and the hit points that a block's dice come to."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.characters.schema import ClassFacts, Rate
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.spell_facts import Facts
from roundkeeper.systems.pathfinder.content.steps import SAVES, Save
from roundkeeper.systems.pathfinder.creatures.profile import Profile, Size

_DICE = re.compile(r"(\d+)d(\d+)")


class TypeFacts(Facts, frozen=True, kw_only=True):
    die: int
    bab: Rate
    good_saves: tuple[Save, ...] = ()
    chosen_saves: int = 0
    hp_by_size: dict[Size, int] = {}


@cache
def creature_types() -> dict[str, TypeFacts]:
    return load("creature_types", TypeFacts)


def type_of(profile: Profile) -> TypeFacts:
    return creature_types().get(profile.type, creature_types()["humanoid"])


def racial_levels(profile: Profile) -> int:
    return max(0, profile.level - sum(level for _, level in profile.classes))


def possible_saves(profile: Profile) -> list[tuple[Save, ...]]:
    """Each set of good saves that its racial Hit Dice may have. Those that go with its best scores come first."""
    facts = type_of(profile)
    if not (facts.chosen_saves and racial_levels(profile)):
        return [facts.good_saves]
    _, dexterity, constitution, _, wisdom, _ = (10 if score is None else score for score in profile.scores)
    scores = dict(zip(SAVES, (constitution, dexterity, wisdom), strict=True))
    return sorted(combinations(SAVES, facts.chosen_saves), key=lambda saves: -sum(scores[each] // 2 for each in saves))


def racial_class(profile: Profile, good_saves: tuple[Save, ...]) -> ClassFacts:
    facts = type_of(profile)
    return ClassFacts(kind="npc", die=facts.die, bab=facts.bab, good_saves=good_saves, ranks=0)


def printed_dice(profile: Profile) -> Counter[int]:
    """How many dice of each size."""
    dice: Counter[int] = Counter()
    for count, sides in _DICE.findall(profile.hit_dice):
        dice[int(sides)] += int(count)
    return dice


def flat_bonus(profile: Profile) -> int:
    """The 15 of `3d8+15`."""
    return sum(map(int, re.findall(r"[+-]\d+(?![\dd])", profile.hit_dice)))


def rolled(dice: Counter[int], first_die: int) -> list[Part]:
    """The average, rounded down once. `first_die` is the size of the die that shows its maximum, or 0."""
    rest = dice - Counter([first_die])
    names = "+".join(f"{count}d{sides}" for sides, count in rest.items())
    average = sum(count * (sides + 1) for sides, count in rest.items()) // 2
    parts = [
        Part(f"first d{first_die} in full", first_die if dice[first_die] else 0),
        Part(f"average of {names}", average),
    ]
    return [part for part in parts if part.value]
