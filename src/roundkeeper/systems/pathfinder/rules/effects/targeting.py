"""What a creature is, in the words that content uses: "undead", "!evil", "hd<=4", "has:prone"."""

import operator
import re

from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.tags import COMPARISON, holds
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.natures import describes, natures_of

_COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}


def natures(creature: Creature) -> set[str]:
    return natures_of(creature.profile)


def is_called(creature: Creature, kind: str) -> bool:
    """Each word is one of its natures or is in its block's name, since no subtype marks a golem."""
    return set(kind.split()) <= {*natures(creature), *re.findall(r"[a-z]+", creature.profile.name.lower())}


def is_swayed(cause: Cause, target: Creature) -> bool:
    """Whether an undead creature counts as a humanoid. Which of them once were is told by their size."""
    is_corpse = target.has("type:undead") and not target.has("incorporeal")
    return cause.sways_undead and is_corpse and target.profile.size in ("small", "medium")


def figures_of(creature: Creature) -> dict[str, int]:
    return {
        "hd": creature.profile.level + creature.sheet.sum("more:hit dice"),
        "hp": creature.hp,
        "speed": creature.profile.speed or 0,
        "bab": creature.profile.bab,
    }


def effects_called(creature: Creature, name: str) -> list[Effect]:
    """By their own name, their spell's, or their kind. A spell with the curse descriptor is a curse."""

    def goes_by_it(effect: Effect) -> bool:
        cause = effect.cause
        if cause and cause.kind == name == "curse":  # one that strikes once has no course to run
            return True
        if cause and effect.kind in ("spell", "power"):
            return name in (effect.name, cause.name) or (name == "curse" and name in cause.against)
        return name in (effect.name, effect.kind)

    return [effect for effect in creature.effects if goes_by_it(effect)]


def compares(compared: re.Match[str], figure: int, caster_level: int) -> bool:
    _, sign, relative, limit = compared.groups()
    bound = SIZE_NAMES.index(limit) if limit in SIZE_NAMES else int(limit or 0)
    return bool(_COMPARISONS[sign](figure, bound + (caster_level if relative else 0)))


def fits(tag: str, target: Creature, source: Creature | None, caster_level: int = 0) -> bool:
    return holds(tag, lambda atom: _is_true(atom, target, source, caster_level))


def _is_true(atom: str, target: Creature, source: Creature | None, caster_level: int) -> bool:
    if compared := COMPARISON.fullmatch(atom):
        figures = figures_of(target) | {"size": target.sheet.size, "int": target.sheet.score("int") or 0}
        return compares(compared, figures.get(compared[1], 0), caster_level)
    if atom in ("foe", "ally"):
        return source is None or source.opposes(target) == (atom == "foe")
    if atom.startswith("self:"):
        return source is not None and _is_true(atom.removeprefix("self:"), source, source, caster_level)
    if atom.startswith("named:"):
        return is_called(target, atom.removeprefix("named:"))
    if atom == "same-type":
        return source is None or source.profile.type == target.profile.type
    if atom.startswith("under:"):
        return bool(effects_called(target, atom.removeprefix("under:")))
    return target is source if atom == "self" else describes(target.sheet, atom)
