"""Trying a table's own record or spell for any holder and any target, since nobody has played it before."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

from msgspec import Struct, structs

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.content.abilities import DICE_KINDS, FIGURES, IN_BRACES, deeds_of
from roundkeeper.systems.pathfinder.content.skills import family_of, skills
from roundkeeper.systems.pathfinder.content.vocabulary import check_known, check_steps, check_tags
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, Ability, Cost
from roundkeeper.systems.pathfinder.model.bounds import Bounds, bounds_of, names_in
from roundkeeper.systems.pathfinder.model.formulas import ANY_FIGURES, SAMPLE_FIGURES, dice_of, number_of, split_span
from roundkeeper.systems.pathfinder.model.spell_effects import OwnSpell
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Affliction, Formula, Modifier, Step
from roundkeeper.systems.pathfinder.model.tags import ALIGNMENTS

T = TypeVar("T")
_USUAL: dict[str, Bounds] = {
    **dict.fromkeys((*ABILITIES, "ability"), (-5, 20)),
    **dict.fromkeys(("cl", "hd", "character_level"), (1, 40)),
    **dict.fromkeys(("bab", "caster_level", "class_level", "n"), (0, 40)),
    "times": (1, 10),
    "multiplier": (1, 5),
    "level": (0, 9),
    "count": (1, 20),
    "speed": (0, 200),
    "hp": (-50, 500),
}
_OTHERWISE: Bounds = (0, 200)
_HARMS = (
    *(*DICE_KINDS, *ALIGNMENTS, CHOICE, "slashing", "piercing", "bludgeoning", "magic", "epic", "silver"),
    *("cold iron", "ghost touch", "half divine", "holy", "unholy", "adamantine", "untyped"),
)
_RANGES = ("personal", "touch", "close", "medium", "long", "unlimited", "special")
_TIMES = ("standard", "swift", "immediate", "full-round")
_TIMELESS = ("instant", "permanent", "concentration", "special")
_SCHOOLS = (
    *("abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy"),
    *("transmutation", "universal"),
)


def parts_of(whole: object, kind: type[T]) -> Iterator[T]:
    """However deep they lie, but for those of an affliction, which come when its source is no longer known."""
    if isinstance(whole, kind):
        yield whole
    if isinstance(whole, Struct) and not isinstance(whole, Affliction):
        whole = structs.astuple(whole)
    for each in whole.values() if isinstance(whole, dict) else whole if isinstance(whole, tuple) else ():
        yield from parts_of(each, kind)


def steps_of(whole: object) -> list[Step]:
    return list(parts_of(whole, Step))


@cache
def _formula_fields(kind: type[Struct]) -> list[str]:
    return [each.name for each in structs.fields(kind) if each.type == Formula]


def _rolled_in(steps: Iterable[Step]) -> Iterator[Formula]:
    for step in steps:
        yield from step.formulas().values()
        if step.lasts not in ("", "permanent"):
            yield split_span(step.lasts)[0]


def formulas_in(ability: Ability) -> list[Formula]:
    found = [
        *(getattr(part, name) for part in parts_of(ability, Struct) for name in _formula_fields(type(part))),
        *ability.figures.values(),
        *_rolled_in(steps_of(ability)),
        *(area.feet for area in parts_of(ability, Area)),
        *(split_span(cost.recharge)[0] for cost in parts_of(ability, Cost) if cost.recharge),
        *IN_BRACES.findall(" ".join((ability.left_to_gm, *(step.remind for step in steps_of(ability))))),
    ]
    return list(filter(None, found))


def figures_read_by(ability: Ability) -> set[str]:
    """Of its holder's."""
    return {name for formula in formulas_in(ability) for name in names_in(formula)} - ability.figures.keys()


def _bounds(ability: Ability, formula: Formula, through: tuple[str, ...] = ()) -> Bounds:
    def figure(name: str) -> Bounds:
        if name in through:
            raise ValueError(f'the figure "{name}" is worked out from itself')
        check_known("figure", [name], (*FIGURES, *ability.figures, *ability.printed))
        own = ability.figures.get(name, (ability.pool or 0) if name == "pool" else None)
        return _USUAL.get(name, _OTHERWISE) if own is None else _bounds(ability, own, (*through, name))

    dice_of(formula, ANY_FIGURES)
    return bounds_of(formula, figure)


def _reads_a_score(ability: Ability, formula: Formula) -> bool:
    own = ability.figures
    return any(_reads_a_score(ability, own[name]) if name in own else name in ABILITIES for name in names_in(formula))


def _try_words(steps: Iterable[Step], modifiers: Iterable[Modifier], against: Iterable[str]) -> None:
    for step in steps:
        check_known("kind of damage", step.kind, _HARMS)
        if affliction := step.affliction:
            later = affliction.does + affliction.later
            check_steps(later)  # they come when the holder's figures are no longer known
            spans = [split_span(span)[0] for span in (affliction.onset, affliction.every) if span]
            _try_as_cast([*spans, *_rolled_in(steps_of(later))])
    for modifier in modifiers:
        number_of(modifier.value, ANY_FIGURES)
        family, _, name = modifier.to.partition(":")
        if family == "skill" and name != CHOICE:
            check_known("skill", [family_of(name)], skills())
        elif family == "resist":
            check_known("kind of damage", [name], _HARMS)
    check_tags((f"against:{word}" for word in against), of_creature=False, of_roll=True)


def try_ability(ability: Ability) -> None:
    """Raises ValueError."""
    for formula in formulas_in(ability):
        _bounds(ability, formula)
    steps = steps_of(ability)
    _try_words(steps, parts_of(ability, Modifier), (word for deed in deeds_of(ability) for word in deed.against))
    if any(each.to in ABILITIES and _reads_a_score(ability, each.value) for each in ability.modifiers):
        raise ValueError("a lasting change to a score cannot be worked out from a score")
    for name, pattern in ability.printed.items():
        try:
            groups = re.compile(pattern).groups
        except re.error as error:
            raise ValueError(f'the pattern of "{name}" cannot be read: {error}') from None
        if groups:
            raise ValueError(f'the pattern of "{name}" needs \\\\ before each bracket')
    choices = {word for deed in deeds_of(ability) for word in deed.choices}
    if not ability.chooses and "any" not in choices:
        check_known("word of its `choices`", filter(None, (step.choice for step in steps)), choices)


def _try_as_cast(formulas: Iterable[Formula]) -> None:
    def figure(name: str) -> Bounds:
        check_known("figure", [name], SAMPLE_FIGURES)
        return _USUAL[name]

    for formula in filter(None, formulas):
        dice_of(formula, ANY_FIGURES)
        bounds_of(formula, figure)


def try_steps(steps: tuple[Step, ...]) -> None:
    """Of something that no creature holds. Raises ValueError."""
    every = steps_of(steps)
    modifiers = [each for step in every for each in step.modifiers]
    check_steps(steps)
    _try_as_cast([*_rolled_in(every), *(each.value for each in modifiers)])
    _try_words(every, modifiers, ())


def try_spell(spell: OwnSpell) -> None:
    """Raises ValueError."""
    check_known("school", [spell.school], _SCHOOLS)
    if not all(0 <= level <= 9 for level in spell.levels.values()):
        raise ValueError("each of its `levels` must be from 0 to 9")
    effect, steps = spell.effect, steps_of(spell)
    numbers: list[Formula] = [spell.targets, *(area.feet for area in (spell.area, effect and effect.area) if area)]
    numbers += (effect.rays, effect.darts, effect.touches, effect.targets) if effect else ()
    if spell.range not in _RANGES:
        if spell.range.isalpha() and spell.range != "cl":
            raise ValueError(f'"{spell.range}" is no range.{did_you_mean(spell.range, _RANGES)}')
        numbers.append(spell.range)
    spans = [span for span, words in ((spell.time, _TIMES), (spell.lasts, _TIMELESS)) if span not in words]
    modifiers = [each for step in steps for each in step.modifiers]
    rolled = [*_rolled_in(steps), *(split_span(span)[0] for span in spans), effect.hit_dice if effect else ""]
    _try_as_cast([*numbers, *rolled, *(each.value for each in modifiers)])
    for formula in filter(None, numbers):
        number_of(formula, {"cl": 9})
    _try_words(steps, modifiers, (*spell.descriptors, *(effect.against if effect else ())))
    if effect and effect.summons:
        raise ValueError("only the bundled spells can have `summons`")
