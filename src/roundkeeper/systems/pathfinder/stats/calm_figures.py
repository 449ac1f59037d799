"""The hit points and damage that a block printed raging gives, under Base Statistics, for when it is calm.

Taking the rage away nearly always comes to these. Where it does not, they hold all the same, as printed totals do.
"""

import re
from collections.abc import Iterable

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.printed_states import printed_running

CALM = "Base Statistics, as printed"


def _line(profile: Profile) -> str:
    """Nothing if it takes away more than the rage, or if a template has changed the block since it was printed."""
    if not (profile.text and printed_running(profile)):
        return ""
    line = dict(profile.notes).get("Base Statistics", "").lower().replace("–", "-")
    return line if line.startswith("when not raging,") and "without" not in line else ""


def calm_hit_points(profile: Profile) -> int | None:
    found = re.search(r"\bhp ([0-9]{1,4})\b", _line(profile))
    return int(found[1]) if found else None


def calm_damage(profile: Profile, names: Iterable[str], ranged: bool) -> list[int | None]:
    """What each of its melee or ranged attacks adds to its dice. `names` are in their printed order."""
    rest = _line(profile).partition("ranged " if ranged else "melee ")[2].partition(";")[0]
    bonuses: list[int | None] = []
    for name in names:
        found = rest and re.search(rf"{re.escape(name)}s? [-+/0-9]+ \([0-9]+d[0-9]+([+-][0-9]{{1,3}})?", rest)
        bonuses.append(int(found[1] or 0) if found else None)
        rest = rest[found.end() :] if found else rest
    return bonuses
