"""The DCs and damage of special abilities and spells, after a change of scores and size."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.profile import Casting, Profile, Trait
from roundkeeper.systems.pathfinder.model.sizes import SIZES, resized
from roundkeeper.systems.pathfinder.model.steps import Power, Score, Step
from roundkeeper.systems.pathfinder.stats.power_records import basis_of
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.weapons import strength_damage

_BLOWS = ("constrict", "rend", "rake", "trample", "powerful charge", "swallow whole", "death roll")
_DAMAGE = re.compile(r"(\d{1,3}d\d{1,3})([+-]\d{1,3}(?![\dd]))?")
_ATTACK_BONUS = re.compile(r"(?<= )[+-]\d{1,3}(?![\dd])")
_DC = re.compile(r"(?<=DC )\d{1,3}")


def with_grown_abilities(before: Sheet, after: Sheet, profile: Profile) -> Profile:
    dcs = {
        dc: dc + (_change(before, after, basis) if (basis := basis_of(before.profile, power, dc)) else 0)
        for power in (*powers_of(before.profile).values(), *before.profile.powers)
        for dc in (power.dc, *(step.affliction.dc for step in power.does if step.affliction))
        if dc
    }
    return replace(
        profile,
        traits=tuple(
            _trait(before, after, replace(each, detail=_in_words(each.detail, dcs))) for each in profile.traits
        ),
        specials=tuple(replace(each, text=_in_words(each.text, dcs)) for each in profile.specials),
        powers=tuple(_power(before, after, each, dcs) for each in profile.powers),
        casting=tuple(_casting(each, _change(before, after, "cha")) for each in profile.casting),
    )


def _change(before: Sheet, after: Sheet, ability: Score) -> int:
    return after.modifier(ability) - before.modifier(ability)


def _in_words(text: str, dcs: dict[int, int]) -> str:
    return _DC.sub(lambda found: str(dcs.get(int(found[0]), found[0])), text)


def _blow(before: Sheet, after: Sheet, text: str) -> str:
    """Its first damage, with the share of Strength that it had."""

    def changed(found: re.Match[str]) -> str:
        flat, old, new = int(found[2] or 0), before.modifier("str"), after.modifier("str")
        halves = next((each for each in (2, 3, 4, 1, 0) if strength_damage(old, each) == flat), 2)
        flat += strength_damage(new, halves) - strength_damage(old, halves)
        return resized(found[1], after.size - before.size) + (f"{flat:+d}" if flat else "")

    return _DAMAGE.sub(changed, text, count=1)


def _trait(before: Sheet, after: Sheet, trait: Trait) -> Trait:
    if trait.name not in _BLOWS:
        return trait
    change = _change(before, after, "str") + SIZES[after.size].modifier - SIZES[before.size].modifier
    detail = _ATTACK_BONUS.sub(lambda found: f"{int(found[0]) + change:+d}", trait.detail)
    return replace(trait, detail=_blow(before, after, detail))


def _power(before: Sheet, after: Sheet, power: Power, dcs: dict[int, int]) -> Power:
    def changed(step: Step) -> Step:
        if step.affliction:
            return replace(step, affliction=replace(step.affliction, dc=dcs.get(step.affliction.dc, 0)))
        return replace(step, damage=_blow(before, after, str(step.damage))) if power.name in _BLOWS else step

    return replace(power, dc=dcs.get(power.dc, 0), does=tuple(map(changed, power.does)))


def _casting(casting: Casting, change: int) -> Casting:
    """Every simple template moves the three mental scores alike, so Charisma stands for them all."""
    lines = tuple(
        replace(line, spells=tuple(replace(each, dc=each.dc and each.dc + change) for each in line.spells))
        for line in casting.lines
    )
    concentration = None if casting.concentration is None else casting.concentration + change
    return replace(casting, lines=lines, concentration=concentration)
