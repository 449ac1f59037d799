"""What a creature is, in the words that content uses: "undead", "!evil", "hd<=4", "has:prone"."""

import operator
import re

from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.burden import worn

_AXES = {"G": "good", "E": "evil", "L": "lawful", "C": "chaotic"}
_COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_SOFT_ARMOR = ("padded", "leather", "studded leather", "hide")


def natures(creature: Creature) -> set[str]:
    """Its alignment, type and subtypes."""
    profile = creature.profile
    alignment = profile.alignment if len(profile.alignment) <= 2 else ""
    return {profile.type, *profile.subtypes, *(_AXES[letter] for letter in alignment.upper() if letter in _AXES)}


def figures_of(creature: Creature) -> dict[str, int]:
    return {
        "hd": creature.profile.level,
        "hp": creature.hp,
        "speed": creature.profile.speed or 0,
        "bab": creature.profile.bab,
    }


def effects_called(creature: Creature, name: str) -> list[Effect]:
    """By their own name, their spell's, or their kind. A spell with the curse descriptor is a curse."""

    def is_called(effect: Effect) -> bool:
        cause = effect.cause
        if cause and effect.kind in ("spell", "power"):
            return name in (effect.name, cause.name) or (name == "curse" and name in cause.against)
        return name in (effect.name, effect.kind)

    return [effect for effect in creature.effects if is_called(effect)]


def fits(tag: str, target: Creature, source: Creature | None, caster_level: int = 0) -> bool:
    if tag.startswith("!"):
        return not fits(tag[1:], target, source, caster_level)
    if "|" in tag:
        return any(fits(each, target, source, caster_level) for each in tag.split("|"))
    if compared := re.fullmatch(r"(hd|hp|size|int)([<>]=?|=)(cl)?([-+]?\w*)", tag):
        measure, sign, relative, limit = compared.groups()
        figures = figures_of(target) | {"size": target.sheet.size, "int": target.sheet.score("int") or 0}
        bound = SIZE_NAMES.index(limit) if limit in SIZE_NAMES else int(limit or 0)
        if relative:
            bound += caster_level
        return bool(_COMPARISONS[sign](figures[measure], bound))
    match tag:
        case "living":
            return target.is_living
        case "foe" | "ally":
            return source is None or source.opposes(target) == (tag == "foe")
        case "self":
            return target is source
        case "metal-armor":
            return any(item.kind == "armor" and item.base not in _SOFT_ARMOR for item, _ in worn(target.sheet))
    if tag.startswith("under:"):
        return bool(effects_called(target, tag.removeprefix("under:")))
    return target.has(tag.removeprefix("has:")) if tag.startswith("has:") else tag in natures(target)
