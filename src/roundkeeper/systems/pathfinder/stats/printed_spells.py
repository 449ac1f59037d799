"""The spells that a block is printed under, as effects, and the block without their share."""

import re

from msgspec import structs

from roundkeeper import dice
from roundkeeper.systems.pathfinder.content.spells import automation_with, spells_with, usual_level
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import Figures, dice_of, split_span
from roundkeeper.systems.pathfinder.model.profile import Precast, Profile
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import Formula, Modifier, Step
from roundkeeper.systems.pathfinder.model.tags import holds
from roundkeeper.systems.pathfinder.stats.natures import natures_of
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.stacking import STACKING_TYPES, Bonus

IN_ITS_HP = "in-its-hit-points"  # its amount is temporary hit points that the printed total counts
_MARKED_CAST = re.compile(r"(?:(\d) )?(?:already cast|cast already|pre-?cast)|^(?:(\d) )?cast$")
_TIMELESS = ("instant", "permanent", "special", "concentration")
_UNKNOWN = "It is in no table here. If the printed totals hold a share of it, they keep that when it ends."


def running_on(profile: Profile) -> list[Precast]:
    return [each for each in profile.precast if each.running]


def name_of(cast: Precast) -> str:
    return f"{cast.spell} ({cast.choice})" if cast.choice else cast.spell


def copies_marked_cast(note: str) -> int:
    """By the brackets after a spell in its list: `(already cast)`, `(2, 1 already cast)`."""
    found = _MARKED_CAST.search(note.lower())
    return int(found[1] or found[2] or 1) if found else 0


def figures_for(profile: Profile, cast: Precast) -> dict[str, int]:
    level = usual_level(spells_with(profile.own_magic).get(cast.spell))
    own = {"hd": profile.level, "hp": profile.hp, "speed": profile.speed or 0, "bab": profile.bab}
    return own | {"cl": cast.caster_level, "level": level, "ability": level // 2, "count": 1}


def average_of(formula: Formula, figures: Figures) -> int:
    """Nobody saw these dice rolled, so they are taken at their average, as a block's Hit Dice are."""
    expression = dice_of(formula or 0, figures)
    return (dice.roll(expression, lambda _: 1).total + dice.roll(expression, lambda sides: sides).total) // 2


def steps_of(profile: Profile, cast: Precast) -> list[Step]:
    """Those that leave something on one who casts it on itself."""
    automation, natures = automation_with(profile.own_magic, cast.spell), natures_of(profile)
    natures |= {"ally", "self", *["living"] * natures.isdisjoint(("undead", "construct"))}
    return [
        step
        for step in (automation.on_its_subject + automation.to_caster if automation else ())
        if step.leaves_effect and step.on != "saved" and step.choice in ("", cast.choice)
        if all(holds(tag, natures.__contains__) for tag in step.only)
    ]


def rounds_of(profile: Profile, cast: Precast) -> int | None:
    facts = spells_with(profile.own_magic).get(cast.spell)
    if facts is None or facts.lasts in _TIMELESS:
        return None
    formula, unit = split_span(facts.lasts)
    return max(1, average_of(formula, figures_for(profile, cast)) * unit * (1 + cast.extended))


def left_to_gm(profile: Profile, cast: Precast) -> str:
    facts, automation = spells_with(profile.own_magic).get(cast.spell), automation_with(profile.own_magic, cast.spell)
    if not (automation and (steps := steps_of(profile, cast))):
        return f"Not automated. {facts.summary if facts else _UNKNOWN}"
    is_on_its_weapon = cast.choice and not automation.choices  # so its reminder of every other weapon is not due
    return "" if is_on_its_weapon else " ".join(filter(None, (*(step.remind for step in steps), automation.remind)))


def effect_of(profile: Profile, cast: Precast) -> Effect:
    """Without its source and its end, which the table gives it."""
    facts, steps = spells_with(profile.own_magic).get(cast.spell), steps_of(profile, cast)
    figures = figures_for(profile, cast)
    cause = Cause(
        name=cast.spell,
        kind="spell",
        level=figures["level"],
        caster_level=cast.caster_level,
        against=tuple(filter(None, (facts.school, facts.subschool, *facts.descriptors))) if facts else (),
        harmless=True,
        choice=cast.choice,
    )
    amounts = [min(average_of(step.amount, figures), step.at_most or 9999) for step in steps]
    temporary = sum(average_of(step.temp_hp, figures) for step in steps)
    counted = sum(int(each.value) for each in cast.modifiers if each.to == "hp") if temporary else 0
    given = (profile.own_magic or OwnMagic()).given(tuple(key for step in steps for key in step.gives))
    return Effect(
        name=name_of(cast),
        kind="spell",
        cause=cause,
        conditions=tuple(name for step in steps for name in step.conditions),
        modifiers=cast.modifiers,
        grants=(
            *(word for step in steps for word in step.grants),
            *[IN_ITS_HP] * bool(counted),
            *["reminder"] * (not steps),
        ),
        abilities=tuple(structs.replace(each, choice=cast.choice, figures={"cl": cast.caster_level}) for each in given),
        temp_hp=0 if counted else temporary,
        amount=counted or cast.points or max(amounts, default=0),
        each_turn=tuple(each for step in steps for each in step.each_turn),
        afterwards=tuple(each for step in steps for each in step.afterwards),
        ends_on=tuple(each for step in steps for each in step.ends_on),
        reminder=left_to_gm(profile, cast),
    )


def with_points_left(effect: Effect, points: int) -> Effect:
    """Those that its hit points count leave that total as they are lost."""
    modifiers = tuple(
        structs.replace(each, value=points) if each.to == "hp" and IN_ITS_HP in effect.grants else each
        for each in effect.modifiers
    )
    return structs.replace(effect, amount=points, modifiers=modifiers)


def held_in_totals(profile: Profile) -> tuple[Effect, ...]:
    """No printed total is taken to hold a condition, such as being invisible."""
    effects = (effect_of(profile, each) for each in running_on(profile))
    return tuple(structs.replace(each, conditions=(), abilities=()) for each in effects)


def printed_for_spells(profile: Profile) -> set[str]:
    """The traits and immunities that go with them."""
    return {entry for cast in running_on(profile) for entry in cast.entries}


def spell_modifiers(profile: Profile) -> list[Modifier]:
    return kept_with(profile, "precast", lambda: [each for cast in running_on(profile) for each in cast.modifiers])


def without_spells(profile: Profile, bonuses: list[tuple[str, Bonus]]) -> list[tuple[str, Bonus]]:
    """Less the shares that add up: dodge bonuses, notes such as "+2 vs. good", and parts that bear a spell's name."""
    for cast in running_on(profile):
        is_named = any((stat, bonus.label) == ("ac", cast.spell) and bonus.type != "shield" for stat, bonus in bonuses)
        if is_named:
            bonuses = [(stat, bonus) for stat, bonus in bonuses if (stat, bonus.label) != ("ac", cast.spell)]
        for each in cast.modifiers:
            if each.when or (each.to == "ac" and each.type in STACKING_TYPES and not is_named):
                bonuses = _less(bonuses, each)
    return bonuses


def _less(bonuses: list[tuple[str, Bonus]], share: Modifier) -> list[tuple[str, Bonus]]:
    for index, (stat, bonus) in enumerate(bonuses):
        is_rated = stat.startswith("dr:") and bonus.value == share.value  # a block's line omits "against arrows"
        if stat == share.to and (is_rated or (bonus.when == share.when and (share.when or bonus.type == share.type))):
            rest = bonus._replace(value=bonus.value - int(share.value))
            return [*bonuses[:index], *[(stat, rest)] * (rest.value > 0), *bonuses[index + 1 :]]
    return bonuses


def beneath_spells(profile: Profile) -> list[tuple[str, Bonus]]:
    """Its own resistances and the like, which a spell's higher one hides."""
    hidden = (each for cast in running_on(profile) for each in cast.beneath)
    return [(each.to, Bonus("as printed", int(each.value))) for each in hidden]
