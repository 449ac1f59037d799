"""The tables that an entry can name. Each is built from what the rules themselves use, so it cannot drift.

A key is `NAME`, or `NAME:A,B` for some of the rows.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction

from roundkeeper.engine.rulebook import EntryTable
from roundkeeper.systems.pathfinder.content.actions import actions
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.content.equipment import armors, naturals, weapons
from roundkeeper.systems.pathfinder.content.skills import skills
from roundkeeper.systems.pathfinder.content.spells import METAMAGIC
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.content.world import common_objects, hazards, materials
from roundkeeper.systems.pathfinder.model.abilities import name_in
from roundkeeper.systems.pathfinder.model.house import HOUSE
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES, SIZES, resized
from roundkeeper.systems.pathfinder.model.steps import BONUS_TYPES
from roundkeeper.systems.pathfinder.play.digest import phrases
from roundkeeper.systems.pathfinder.rules.harm.reduction import enhanced
from roundkeeper.systems.pathfinder.rules.space.cover import AC_BONUS, REFLEX_BONUS
from roundkeeper.systems.pathfinder.stats.carrying import load_limits
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES
from roundkeeper.systems.pathfinder.stats.stacking import STACKING_TYPES
from roundkeeper.systems.pathfinder.stats.training import giver_of


def table_named(key: str) -> EntryTable:
    name, _, chosen = key.partition(":")
    if name not in _TABLES:
        raise ValueError(f'"{name}" is not a table')
    try:
        table = _TABLES[name](*filter(None, chosen.split(",")))
    except (KeyError, TypeError):
        table = None
    if table is None or not table.rows:
        raise ValueError(f'the table "{name}" has no rows for "{chosen}"')
    return table


def skill_tables(name: str) -> tuple[EntryTable, ...]:
    """Tasks and modifiers are spelled as `check` reads them."""
    skill = skills()[name]
    modifiers = ((modifier, f"{change:+d}") for modifier, change in skill.modifiers.items())
    both = (
        _table("Tasks", ("Task", "DC"), skill.tasks.items()),
        _table("Modifiers", ("Modifier", "To the DC"), modifiers),
    )
    return tuple(table for table in both if table.rows)


def _table(title: str, headings: tuple[str, ...], rows: Iterable[Iterable[object]]) -> EntryTable:
    return EntryTable(title, headings, tuple(tuple(map(_cell, row)) for row in rows))


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return phrases.NONE if value in (None, "") else f"{value:g}" if isinstance(value, float) else str(value)


def _actions(*types: str) -> EntryTable:
    rows = (
        (phrases.spaced(name), action.type, action.provokes, action.command or "do")
        for name, action in actions().items()
        if action.type in types or not types
    )
    return _table("Actions", ("Action", "Type", "Provokes", "Command"), rows)


def _sizes() -> EntryTable:
    rows = (
        (name, f"{size.modifier:+d}", f"{-size.modifier:+d}", size.space, size.reach)
        for name, size in zip(SIZE_NAMES, SIZES, strict=True)
    )
    return _table("Sizes", ("Size", "Attack and AC", "CMB and CMD", "Space (feet)", "Reach, if tall"), rows)


def _weapon_sizes() -> EntryTable:
    every = {weapon.damage for weapon in weapons().values() if weapon.damage}
    in_order = sorted(every, key=lambda dice: [int(number) for number in dice.split("d")])
    rows = ((dice, resized(dice, -1), resized(dice, 1)) for dice in in_order)
    return _table("Weapon damage by size", ("Medium", "Small", "Large"), rows)


def _weapons() -> EntryTable:
    rows = (
        (
            name,
            f"{weapon.proficiency}, {weapon.grip}".removeprefix("none, "),
            f"{phrases.weapon_damage(weapon)} {' or '.join(weapon.types)}".strip(),
            phrases.critical(weapon) if weapon.damage else "",
            weapon.increment or "",
            phrases.weapon_features(weapon),
        )
        for name, weapon in weapons().items()
    )
    return _table("Weapons", ("Weapon", "Kind", "Damage", "Critical", "Range", "Features"), rows)


def _armor(*categories: str) -> EntryTable:
    rows = (
        (name, armor.category, f"{armor.bonus:+d}", armor.max_dex, armor.check_penalty, f"{armor.spell_failure}%")
        for name, armor in armors().items()
        if armor.category in categories
    )
    return _table("Armor", ("Armor", "Kind", "AC", "Most Dexterity", "Check penalty", "Spell failure"), rows)


def _natural_attacks() -> EntryTable:
    rows = ((name, ", ".join(attack.types), attack.secondary) for name, attack in naturals().items())
    return _table("Natural attacks", ("Attack", "Damage type", "Secondary"), rows)


def _loads() -> EntryTable:
    rows = ((strength, *load_limits(strength)) for strength in range(1, 30))
    return _table("Most pounds for a Medium biped", ("Strength", "Light", "Medium", "Heavy"), rows)


def _loads_by_size() -> EntryTable:
    strength = 20  # its heavy load divides evenly at every size

    def times(size: int, quadruped: bool) -> str:
        return f"×{Fraction(load_limits(strength, size, quadruped)[2], load_limits(strength)[2])}"

    rows = ((name, times(size, False), times(size, True)) for size, name in enumerate(SIZE_NAMES))
    return _table("Loads by size", ("Size", "Two legs", "Four legs"), rows)


def _cover() -> EntryTable:
    rows = ((cover, f"{bonus:+d}", f"{REFLEX_BONUS.get(cover, 0):+d}") for cover, bonus in AC_BONUS.items() if cover)
    return _table("Cover", ("Cover", "AC", "Reflex"), rows)


def _enhancements() -> EntryTable:
    gains = ((bonus, enhanced(bonus) - enhanced(bonus - 1)) for bonus in range(1, 11))
    rows = ((f"+{bonus}", ", ".join(sorted(gained)).removeprefix("as ")) for bonus, gained in gains if gained)
    return _table("Magic weapons against damage reduction", ("From", "Counts as"), rows)


def _materials() -> EntryTable:
    rows = ((name, material.hardness, material.hp_per_inch) for name, material in materials().items())
    return _table("Materials", ("Material", "Hardness", "Hit points an inch"), rows)


def _objects() -> EntryTable:
    rows = ((name, thing.hardness, thing.hp, thing.break_dc) for name, thing in common_objects().items())
    return _table("Objects", ("Object", "Hardness", "Hit points", "Break DC"), rows)


def _terrains(*names: str) -> EntryTable:
    return _table("Terrain", ("Terrain", "Effect"), ((name, terrains()[name].summary) for name in names or terrains()))


def _hazards() -> EntryTable:
    rows = (
        (phrases.spaced(name), hazard.every, phrases.hazard_save(hazard), phrases.hazard_effect(hazard))
        for name, hazard in hazards().items()
    )
    return _table("Hazards", ("Hazard", "Every", "Save", "Effect"), rows)


def _afflictions(kind: str) -> EntryTable:
    rows = (
        (
            f"{name} ({affliction.delivery})",
            phrases.affliction_save(affliction),
            phrases.affliction_course(affliction),
            phrases.affliction_effect(affliction) or "see its entry",
        )
        for name, affliction in afflictions().items()
        if affliction.kind == kind
    )
    return _table(f"{kind.capitalize()}s", ("Name", "Save", "Course", "Effect"), rows)


def _conditions() -> EntryTable:
    return _table("Conditions", ("Condition", "Effect"), ((name, each.summary) for name, each in conditions().items()))


def _skills() -> EntryTable:
    rows = (
        (name, ABILITY_NAMES[skill.ability], not skill.trained_only, skill.armor_hinders)
        for name, skill in skills().items()
    )
    return _table("Skills", ("Skill", "Ability", "Untrained", "Armor hinders"), rows)


def _metamagic() -> EntryTable:
    rows = ((name_in(giver_of(f"metamagic:{word}")), f"+{levels}", word) for word, levels in METAMAGIC.items())
    return _table("Metamagic", ("Feat", "Slot", "Cast it"), rows)


def _bonus_types() -> EntryTable:
    rows = (
        (stacks, ", ".join(kind for kind in BONUS_TYPES if (kind in STACKING_TYPES) == stacks))
        for stacks in (True, False)
    )
    return _table("Bonus types", ("Adds to its own type", "Types"), rows)


def _house_rules() -> EntryTable:
    rows = ((rule.name, rule.values[0], rule.summary) for rule in HOUSE.rules)
    return _table("House rules", ("Name", "At first", "Meaning"), rows)


_TABLES: dict[str, Callable[..., EntryTable]] = {
    "actions": _actions,
    "afflictions": _afflictions,
    "armor": _armor,
    "bonus-types": _bonus_types,
    "conditions": _conditions,
    "cover": _cover,
    "enhancements": _enhancements,
    "hazards": _hazards,
    "house-rules": _house_rules,
    "loads": _loads,
    "loads-by-size": _loads_by_size,
    "materials": _materials,
    "metamagic": _metamagic,
    "natural-attacks": _natural_attacks,
    "objects": _objects,
    "sizes": _sizes,
    "skills": _skills,
    "terrains": _terrains,
    "weapon-sizes": _weapon_sizes,
    "weapons": _weapons,
}
