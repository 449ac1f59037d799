"""The spells: a header for each, and for many of them an effect that the rules carry out."""

from functools import cache, lru_cache

from msgspec import structs

from roundkeeper.systems.pathfinder.content.loading import ContentError, load
from roundkeeper.systems.pathfinder.content.spell_lists import usual_lists
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.content.vocabulary import check_known, check_steps, check_tags, named_functions
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, dice_of
from roundkeeper.systems.pathfinder.model.spell_effects import Again, OwnMagic, ZoneFacts
from roundkeeper.systems.pathfinder.model.spell_effects import Automation as Automation
from roundkeeper.systems.pathfinder.model.spell_facts import Facts, SpellFacts


class SummonList(Facts, frozen=True, kw_only=True):
    creatures: tuple[str, ...]


class Staff(Facts, frozen=True, kw_only=True):
    caster_level: int
    spells: dict[str, int]  # with the charges that each costs
    heightened: dict[str, int] = {}


def _check_staff(staff: Staff) -> None:
    if unknown := staff.spells.keys() - spells().keys():
        raise ValueError(f'"{min(unknown)}" is not a spell')


def check_automation(automation: Automation) -> None:
    zone = automation.zone or ZoneFacts()
    steps = automation.does + automation.to_caster + zone.does
    for wall in automation.walls:
        steps += wall.steps
        for formula in filter(None, (wall.high, wall.face, wall.hp, wall.break_dc)):
            dice_of(formula, SAMPLE_FIGURES)
    check_steps(steps + zone.inside)
    check_tags(zone.hedges_out, of_creature=True, of_roll=False)
    check_known("named function", filter(None, [automation.procedure]), named_functions())
    counts = (automation.rays, automation.darts, automation.touches, automation.hit_dice, automation.targets)
    again, weapon = automation.again or Again(), automation.force_weapon
    for formula in filter(None, (*counts, again.times, *((weapon.to_hit, weapon.damage) if weapon else ()))):
        dice_of(formula, SAMPLE_FIGURES)
    if unknown := set(zone.terrain) - {"wall", *terrains()}:
        raise ValueError(f'"{min(unknown)}" is not a terrain')
    if unknown := {step.choice for step in steps} - {"", *automation.choices}:
        raise ValueError(f'"{min(unknown)}" is not among its choices')


@cache
def spells() -> dict[str, SpellFacts]:
    return load("spells", SpellFacts)


@cache
def automations() -> dict[str, Automation]:
    entries = load("spell_effects", Automation, check_automation)
    if unknown := entries.keys() - spells().keys():
        raise ContentError(f'spell_effects, entry "{min(unknown)}": no spell has that name')
    return entries


@lru_cache(32)
def spells_with(magic: OwnMagic | None) -> dict[str, SpellFacts]:
    """With a table's own spells, and each at its level on the table's own lists."""
    if not magic:
        return spells()
    known: dict[str, SpellFacts] = {**spells(), **magic.spells}
    for caster, listed in magic.lists.items():
        for name, facts in known.items():
            if (level := listed.get(name)) != facts.levels.get(caster) and not (level is None and name in magic.spells):
                levels = {of: its for of, its in {**facts.levels, caster: level}.items() if its is not None}
                known[name] = structs.replace(facts, levels=levels)
    return known


def automation_with(magic: OwnMagic | None, spell: str) -> Automation | None:
    return magic.spells[spell].effect if magic and spell in magic.spells else automations().get(spell)


@cache
def spell_kinds() -> dict[str, list[str]]:
    return load("spell_kinds", list[str])


@cache
def summon_lists() -> dict[str, SummonList]:
    return load("summons", SummonList)


def how_many_come(spell: str) -> list[tuple[str, str]]:
    """Its own list and each lower one, with the dice for how many come from it."""
    lists = [each for each in summon_lists() if each.rpartition(" ")[0] == spell.rpartition(" ")[0]]
    within = lists[: lists.index(spell) + 1][::-1]
    return [(name, ("1", "1d3", "1d4+1")[min(2, lower)]) for lower, name in enumerate(within)]


@cache
def staves() -> dict[str, Staff]:
    return load("staves", Staff, _check_staff)


def cheapest_making(spell: str, magic: OwnMagic | None = None) -> tuple[str, int, int]:
    """The class that usually puts a spell into an item, the spell's level for it, and the least caster level."""
    levels = facts.levels if (facts := spells_with(magic).get(spell)) else {}
    usual = usual_lists()
    maker = min(
        (name for name in usual.makers if name in levels),
        key=lambda name: levels[name],
        default=next((name for name in usual.slower_makers if name in levels), usual.arcane),
    )
    level = levels.get(maker, min(levels.values(), default=1))
    return maker, level, max(1, 3 * level - 2 if maker in usual.slower_makers else 2 * level - 1)


def spell_named(printed: str) -> str:
    """The table's spelling of a printed name, which may have lost its apostrophe or gained a space."""
    return printed if printed in spells() else _by_letters().get(_letters(printed), printed)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@cache
def _by_letters() -> dict[str, str]:
    inverted = {
        _letters(" ".join(reversed(name.split(" ", 1)))): name
        for name in spells()
        if name.startswith(("greater ", "lesser ", "mass "))
    }
    return inverted | {_letters(name): name for name in spells()}


# What each metamagic adds to the slot, and its feat.
METAMAGIC = {  # with the levels that each adds to the slot
    "empowered": 2,
    "enlarged": 1,
    "extended": 1,
    "maximized": 3,
    "quickened": 4,
    "silent": 1,
    "stilled": 1,
    "widened": 3,
}


def usual_level(facts: SpellFacts | None, caster_class: str = "") -> int:
    levels = facts.levels if facts else {}
    return next((levels[name] for name in (caster_class, *usual_lists().order) if name in levels), 0)
