"""Challenge ratings, XP and difficulty. (Core, Gamemastering: Designing Encounters)"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from roundkeeper.systems.pathfinder.model.profile import Profile

HIGHEST_RATING = 40
_FRACTIONS = {"1/8": 50, "1/6": 65, "1/4": 100, "1/3": 135, "1/2": 200}
# From CR 1, the award doubles with every second step.
XP = _FRACTIONS | {str(cr): (400 if cr % 2 else 600) * 2 ** ((cr - 1) // 2) for cr in range(1, HIGHEST_RATING + 1)}
_DIFFICULTIES = ("trivial", "easy", "average", "challenging", "hard", "epic", "beyond epic")


class Challenge(Struct, frozen=True):
    xp: int
    cr: str
    party_level: int | None  # None without a party
    difficulty: str
    unrated: tuple[str, ...]  # foes that print neither CR nor XP


@lru_cache(maxsize=256)
def rating_of(cr: str) -> float | None:
    found = re.fullmatch(r"(\d{1,3})(?:/([1-9]))?", cr)
    return int(found[1]) / int(found[2] or 1) if found else None


def average_party_level(levels: Sequence[int]) -> int:
    rounded = (2 * sum(levels) + len(levels)) // (2 * len(levels))
    return rounded + (len(levels) >= 6) - (len(levels) <= 3)


def challenge(foes: Iterable[Profile], party: Iterable[Profile]) -> Challenge:
    """The rating is the one whose award is nearest. Companions, having no class, do not count among the party."""
    awards = [(foe.name, foe.xp or XP.get(foe.cr or "", 0)) for foe in foes]
    xp = sum(award for _, award in awards)
    cr = min(XP, key=lambda each: abs(XP[each] - xp)) if xp else ""
    members = list(party)
    levels = [each.level for each in members if each.classes or each.on_paper] or [each.level for each in members]
    is_known = levels and not any("level" in each.blanks for each in members)
    level = average_party_level(levels) if is_known else None
    difficulty = ""
    if cr and level is not None:
        above = list(XP).index(cr) - len(_FRACTIONS) + 1 - level
        difficulty = _DIFFICULTIES[max(-2, min(4, above)) + 2]
    return Challenge(xp, cr, level, difficulty, tuple(dict.fromkeys(name for name, award in awards if not award)))
