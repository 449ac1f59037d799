"""Racial traits that count only against certain foes, so that no printed total holds them. (Core, Races)"""

import re
from collections.abc import Iterator

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.class_traits import figure_in
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

HATRED = re.compile(r"bonus on attack rolls against (\w+) and (\w+) humanoids")


def racial_bonuses(profile: Profile) -> Iterator[tuple[str, Bonus]]:
    is_in_ac_line = any("giant" in note.when for note in profile.ac_situational)
    for trait in profile.traits:
        if hated := HATRED.fullmatch(trait.name):
            for subtype in hated.groups():
                when = ("against:humanoid", f"against:{subtype}")
                yield "attack", Bonus("hatred", figure_in(trait.detail, "#", 1), when=when)
        elif trait.name == "defensive training" and not is_in_ac_line:
            yield "ac", Bonus(trait.name, figure_in(trait.detail, "#", 4), "dodge", when=("against:giant",))
