"""Whether a figure that counts only sometimes is printed as a total or as a bonus."""

import re

from msgspec import structs

from roundkeeper.systems.pathfinder.formats.statblock.traits import situations
from roundkeeper.systems.pathfinder.model.profile import Situational

_GREATEST_USUAL_BONUS = 4
_CALLED_A_BONUS = re.compile(r"([+-] ?\d+) (?:[a-z]+ )?(?:bonus|penalty)\b", re.I)
_SIGNED = re.compile(r"[+-] ?\d+")


def bonuses_beside(usual: int, text: str, *, is_signed: bool = True) -> list[Situational]:
    """What the brackets after a statistic add to it. `is_signed`: its totals are printed with a sign, as a save's are.

    Brackets hold totals, as in `Will +2 (+3 vs. fear)`. A figure is a bonus if it is called one, or if it is as small
    as bonuses are and would be no gain as a total: `Will +9 (+2 vs. fear)`, `CMD 18 (+4 vs. trip)`.
    """
    named = {int(each.replace(" ", "")) for each in _CALLED_A_BONUS.findall(text)}
    signed = {int(each.replace(" ", "")) for each in _SIGNED.findall(text)}

    def bonus(figure: int) -> int:
        if is_signed:
            is_bonus = figure <= usual and usual > 0 and 0 < abs(figure) <= _GREATEST_USUAL_BONUS
        else:
            is_bonus = figure in signed and 2 * figure <= usual
        return figure if is_bonus or figure in named else figure - usual

    return [
        each if each.value is None else structs.replace(each, value=bonus(each.value), when=_subject(each.when))
        for each in situations(text)
    ]


def _subject(when: str) -> str:
    return when.removeprefix("penalty vs. ")
