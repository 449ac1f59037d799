"""The domains, arcane school and bloodline that a stat block names."""

import re

from roundkeeper.systems.pathfinder.content.build_options import Option
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.model.profile import Profile

SCHOOLS = "arcane school"
# The builder's lists of options that each labelled line picks from.
_LISTS = {"Domain": ("domain",), "Domains": ("domain",), "Bloodline": ("bloodline", "dragon type", "element")}


def named_specialties(profile: Profile) -> list[Option]:
    named: list[Option] = []
    for label, text in profile.notes:
        words = set(re.findall(r"[a-z]+", text.lower())) if label in _LISTS else ()
        for listed in _LISTS.get(label, ()):
            named += [option for name, option in bundled().options[listed].items() if name in words]
    if any(casting.kind == "prepared" for casting in profile.casting):
        titles = {*dict(profile.classes), *(casting.source for casting in profile.casting)}
        named += [option for option in bundled().options[SCHOOLS].values() if titles.intersection(option.also)]
    return named
