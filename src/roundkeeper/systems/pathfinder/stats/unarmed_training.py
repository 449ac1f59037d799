"""A monk's unarmed dice and AC bonus, which rise in the same steps. (Core, Classes: Monk)"""

from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.stats.sheet import Sheet

_DICE = ("1d6", "1d8", "1d10", "2d6", "2d8", "2d10")  # a step every four levels


def trained_dice(step: int, size: int) -> str:
    return resized(_DICE[min(step, len(_DICE) - 1)], size - MEDIUM)


def steps_lost(sheet: Sheet) -> int:
    """To negative levels."""
    if not sheet.negative_levels:
        return 0
    return max(0, sheet.as_printed.rating("unarmed-training") - sheet.rating("unarmed-training"))


def drained_dice(sheet: Sheet, printed: str) -> str:
    """Dice off the table stay as they are."""
    if not (lost := steps_lost(sheet)):
        return printed
    ladder = [trained_dice(step, sheet.as_printed.size) for step in range(len(_DICE))]
    return ladder[max(0, ladder.index(printed) - lost)] if printed in ladder else printed
