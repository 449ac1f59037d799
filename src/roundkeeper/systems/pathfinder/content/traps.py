"""The book's sample traps, and the checks that a table's own must pass."""

from functools import cache

from msgspec import structs

from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.spells import automation_with, spells_with, usual_level
from roundkeeper.systems.pathfinder.content.trials import try_steps
from roundkeeper.systems.pathfinder.content.vocabulary import check_known
from roundkeeper.systems.pathfinder.model.bounds import bounds_of
from roundkeeper.systems.pathfinder.model.formulas import dice_of
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import Formula, Step
from roundkeeper.systems.pathfinder.model.traps import TrapFacts

RATINGS = ("1/8", "1/6", "1/4", "1/3", "1/2", *map(str, range(1, 41)))
_MOST_TIMES = 100
_MOST_FEET = 200


@cache
def sample_traps() -> dict[str, TrapFacts]:
    return load("traps", TrapFacts)


def _check_count(what: str, formula: Formula) -> None:
    least, most = bounds_of(dice_of(formula, {}), lambda name: (0, 0))
    if least < 1 or most > _MOST_TIMES:
        raise ValueError(f"{what} must come to between 1 and {_MOST_TIMES}")


def _with_spell(trap: TrapFacts, magic: OwnMagic) -> TrapFacts:
    """A magic device has the least caster level and the least score that its spell takes."""
    check_known("spell", [trap.spell], spells_with(magic))
    spell, effect = spells_with(magic)[trap.spell], automation_with(magic, trap.spell)
    is_own = trap.does or trap.blasts or trap.summons
    if not (is_own or (effect and effect.does)):
        raise ValueError(f"{trap.spell} does nothing by itself that a trap can play, so give it damage or steps")
    level = trap.level or usual_level(spell)
    save = trap.save or (effect and effect.save) or spell.save
    area = trap.area or (effect and effect.area) or spell.area
    caster_level = trap.caster_level or max(1, 2 * level - 1)
    against = [*trap.against, spell.school, spell.subschool, *spell.descriptors, *(effect.against if effect else ())]
    against += ["area" if spell.area else "targeted spells", "fortitude" * (save == "fort" and not spell.objects)]
    on_save = (effect and effect.on_save) or spell.on_save
    return structs.replace(
        trap,
        magic=True,
        level=level,
        caster_level=caster_level,
        does=trap.does if is_own or effect is None else effect.does,
        save=None if save == "none" else save,
        dc=trap.dc or 10 + level + level // 2,
        on_save=on_save if not trap.save and on_save in ("half", "partial") else trap.on_save,
        area=area and structs.replace(area, feet=dice_of(area.feet, {"cl": caster_level})),
        against=tuple(dict.fromkeys(filter(None, against))),
        resistible=spell.resistance,
        lasts=trap.lasts or ("" if spell.lasts in ("instant", "special", "concentration") else spell.lasts),
    )


def completed(trap: TrapFacts, magic: OwnMagic) -> TrapFacts:
    """With what its spell gives. Raises ValueError if it could not be played."""
    if str(trap.cr) not in RATINGS:
        raise ValueError(f'"{trap.cr}" is no CR')
    trap = _with_spell(trap, magic) if trap.spell else trap
    check_known("poison", filter(None, [trap.poison]), afflictions())
    _check_count("its rounds", trap.rounds)
    for summons in trap.summons:
        _check_count("the count of what it summons", summons.count)
    if attack := trap.attack:
        _check_count("the count of its attacks", attack.count)
        dice_of(attack.damage or 0, {})
        try_steps((Step(damage=attack.damage, kind=attack.kind),))
    try_steps((*trap.does, *trap.blasts, Step(lasts=trap.lasts)))
    if trap.area and not (trap.area.feet.isdecimal() and 0 < int(trap.area.feet) <= _MOST_FEET):
        raise ValueError(f"its area must measure from 1 to {_MOST_FEET} feet")
    if trap.save and not trap.dc:
        raise ValueError("a save needs a DC")
    if not (trap.does or trap.blasts or trap.summons or trap.pit or trap.poison or (attack and attack.damage)):
        raise ValueError("it does nothing: give it damage, a pit, a poison, a condition or a spell")
    return trap
