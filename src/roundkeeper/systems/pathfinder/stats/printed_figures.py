"""Numbers as a block prints them."""

import re

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Score


def figure_in(detail: str | None, pattern: str, otherwise: int) -> int:
    """The number that stands at the pattern's `#`."""
    found = re.search(pattern.replace("#", "([0-9]{1,3})"), detail or "")
    return int(found[1]) if found else otherwise


def printed_modifier(profile: Profile, ability: Score) -> int:
    score = profile.scores[ABILITIES.index(ability)]
    return 0 if score is None else (score - 10) // 2
