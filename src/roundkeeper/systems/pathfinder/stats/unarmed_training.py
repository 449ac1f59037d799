"""A monk's unarmed dice and AC bonus, which rise in the same steps. (Core, Classes: Monk)"""

from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.stats.sheet import Sheet

_UNTRAINED = "1d3"
_DICE = ("1d6", "1d8", "1d10", "2d6", "2d8", "2d10")  # a step every four levels


def trained_dice(step: int, size: int) -> str:
    return resized(_DICE[min(step, len(_DICE) - 1)], size - MEDIUM)


def steps_lost(sheet: Sheet) -> int:
    """To negative levels."""
    if not sheet.negative_levels:
        return 0
    return max(0, sheet.as_printed.rating("unarmed-training") - sheet.rating("unarmed-training"))


def _step_of_dice(sheet: Sheet) -> int:
    return max(sheet.rating("unarmed-training"), sheet.rating("unarmed-dice"))


def unarmed_dice(sheet: Sheet, printed: str) -> str:
    """Moved by as many steps as its training and items have since it was printed. Dice off the table stay."""
    before, now, size = _step_of_dice(sheet.as_printed), _step_of_dice(sheet), sheet.as_printed.size
    if not (before or now):
        return printed
    untrained, ladder = resized(_UNTRAINED, size - MEDIUM), [trained_dice(step, size) for step in range(len(_DICE))]
    if printed == untrained:
        return trained_dice(now, size) if sheet.rating("unarmed-dice") else printed
    if printed not in ladder:
        return printed
    if not (now or any("unarmed-training" in (m.to for m in each.ability.modifiers) for each in sheet.holdings)):
        return untrained
    return trained_dice(max(0, ladder.index(printed) + now - before), size)
