"""The bundled abilities, and the checks that any ability must pass."""

import re
from collections.abc import Collection, Iterator
from functools import cache

import msgspec

from roundkeeper.dice import parse
from roundkeeper.engine.toml_files import BadToml, parse_toml
from roundkeeper.systems.pathfinder.content.loading import DATA, ContentError
from roundkeeper.systems.pathfinder.content.spells import METAMAGIC, automation_with, spells_with
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.content.vocabulary import (
    check_grants,
    check_known,
    check_modifiers,
    check_steps,
    check_tags,
    named_functions,
)
from roundkeeper.systems.pathfinder.model.abilities import (
    CHOICE,
    KINDS,
    OF_PROCEDURES,
    PERIODS,
    Ability,
    Cost,
    Deed,
    kind_in,
)
from roundkeeper.systems.pathfinder.model.formulas import dice_of, number_of, split_span
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, ENERGIES, Formula

IN_BRACES = re.compile(r"\{([^{}]*)\}")
# The holder's. `n` is an item's bonus or the number printed after a name, and `times` how often it was taken.
FIGURES = (
    *("enhancement", "ranks"),
    *(*ABILITIES, "cl", "hd", "bab", "speed", "n", "times", "pool", "caster_level", "multiplier", "damage"),
    *("chosen", "spell_level", "class_level", "character_level", "rounds", "sneak_dice"),
)
DICE_KINDS = (*ENERGIES, "force", "positive", "negative", "precision", "nonlethal", "energy")


@cache
def abilities() -> dict[str, Ability]:
    """tests/abilities/test_bundled_records.py puts them through `check_ability`, which would slow every start."""
    loaded: dict[str, Ability] = {}
    files: dict[str, str] = {}
    for path in sorted((DATA / "abilities").glob("*.toml")):
        try:
            entries = parse_toml(path.read_text(encoding="utf-8"), path.name)["ability"]
        except BadToml as error:
            raise ContentError(str(error)) from None
        for key, entry in entries.items():
            try:
                if key in loaded:
                    raise ValueError(f"{files[key]} has it too")
                loaded[key], files[key] = msgspec.convert(entry, Ability), path.name
            except ValueError as error:
                raise ContentError(f'{path.name}, entry "{key}": {error}') from None
    return loaded


def deeds_of(ability: Ability) -> list[Deed]:
    return [*ability.triggers, *([ability.use] if ability.use else [])]


def check_ability(key: str, ability: Ability, keys: Collection[str], magic: OwnMagic | None = None) -> None:
    """Raises ValueError, with the nearest spelling where there is one."""
    check_known("kind of ability", [kind_in(key)], KINDS)
    figures = dict.fromkeys((*FIGURES, *ability.printed), 4)
    for name, formula in ability.figures.items():  # each may name only those before it
        number_of(formula, {known: value for known, value in figures.items() if known != name})
        figures[name] = 4
    for formula in _numbers_in(ability):
        number_of(formula, figures)
    for formula in IN_BRACES.findall(ability.left_to_gm):
        dice_of(formula, figures)
    for name, pattern in ability.printed.items():
        if pattern.count("#") != 1:
            raise ValueError(f'the pattern of "{name}" needs one # for its number')
    try:
        re.compile(ability.paragraph)
    except re.error as error:
        raise ValueError(f"its `paragraph` is no pattern: {error}") from None
    costs = [each.cost for each in (*deeds_of(ability), ability.toggle) if each]
    costs += [ability.borrows] if ability.borrows else []
    check_known("ability", ability.variants.values(), keys)
    refill = [] if ability.per in PERIODS else [ability.per]
    check_known(
        "ability", [*ability.includes, *ability.replaces, *refill, *filter(None, (c.pool for c in costs))], keys
    )
    if ability.attack and not parse(ability.attack.damage).pools:
        raise ValueError("the damage of its attack needs dice")
    check_tags(ability.negative_levels, of_creature=True, of_roll=False)
    check_tags(ability.when, of_creature=True, of_roll=False)
    for extra in ability.dice:
        dice_of(extra.dice, figures)
        check_known("kind of damage", extra.kind, (*DICE_KINDS, CHOICE))
        check_tags(extra.when, of_creature=True, of_roll=True)
    for part in (ability, ability.toggle, ability.aura):
        if part:
            check_modifiers(part.modifiers, figures)
            check_grants(part.grants)
    if ability.toggle:
        check_modifiers(ability.toggle.on_own_turn, figures)
    if ability.aura:
        check_tags(ability.aura.only, of_creature=True, of_roll=False)
    for cost in costs:
        _check_cost(cost, figures)
    for each in (each for each in ability.triggers if each.on in OF_PROCEDURES):
        if each.when or each.to_self or each.optional or each.chance or each.cost != Cost():
            raise ValueError(f'a trigger on "{each.on}" has no `when`, `cost`, `chance`, `optional` or `to_self`')
    for deed in deeds_of(ability):
        check_tags(deed.when, of_creature=True, of_roll=deed is not ability.use)
        check_steps(deed.does + deed.to_self, figures, keys)
    check_known("metamagic word", [ability.metamagic.word] if ability.metamagic else [], METAMAGIC)
    if use := ability.use:
        if use.summons:
            dice_of(use.summons.count, {})
            if use.summons.lasts != "permanent":
                dice_of(split_span(use.summons.lasts)[0], {})
            check_tags(use.summons.serves, of_creature=True, of_roll=False)
        if use.fills:
            check_known("terrain", use.fills.terrain, terrains())
            dice_of(split_span(use.fills.lasts or "1 round")[0], {})
        rows = [each.up_to for each in use.outcomes]
        if rows and (rows != sorted(set(rows)) or rows[-1] != 100):
            raise ValueError("the `up_to` of its outcomes must rise to 100")
        for outcome in use.outcomes:
            check_ability(key, Ability(figures=ability.figures, use=outcome.use), keys, magic)
        check_steps(use.marks + use.afterwards, figures, keys)
        check_known("named function", filter(None, [use.procedure]), named_functions())
        check_known("choice of this use", (*use.from_level, *use.only_for), use.choices)
        check_tags(use.only_for.values(), of_creature=True, of_roll=False)
        if use.check:
            number_of(use.check.dc, figures)
            check_steps(use.check.or_else, figures, keys)
            if not use.check.of or use.spell or use.procedure:
                raise ValueError("a `check` needs a score or a skill, and goes with no `spell` or `procedure`")
        for formula in IN_BRACES.findall(use.hint):
            dice_of(formula, figures)
    if use and use.spell:
        known = [name for name in spells_with(magic) if not use.kept_up or automation_with(magic, name)]
        check_known("spell", use.choices if use.spell == CHOICE else [use.spell], known)


def _check_cost(cost: Cost, figures: dict[str, int]) -> None:
    number_of(cost.points, figures)
    if cost.recharge:
        dice_of(split_span(cost.recharge)[0], figures)


def _numbers_in(ability: Ability) -> Iterator[Formula]:
    yield ability.pool or 0
    yield from (formula for trigger in ability.triggers for formula in (trigger.chance, trigger.feet))
    yield from (deed.save.dc for deed in deeds_of(ability) if deed.save)
    if ability.use:
        yield from (ability.use.targets, ability.use.feet, ability.use.area.feet if ability.use.area else 0)
    if ability.aura:
        yield ability.aura.feet
