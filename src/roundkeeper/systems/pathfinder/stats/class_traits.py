"""Class features as a block prints them. What a block leaves out comes from the class's level."""

import re
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier, Score

RAGES = ("rage", "greater rage", "mighty rage")
_RAGE_LEVELS = (1, 11, 20)


class Pool(NamedTuple):
    """Daily uses, rounds or points."""

    name: str
    most: int


def level_in(profile: Profile, class_name: str) -> int:
    return dict(profile.classes).get(class_name, 0)


def detail_of(profile: Profile, *names: str) -> str | None:
    """All that is printed after the traits of these names; None without any of them."""
    details = [trait.detail.lower() for trait in profile.traits if trait.name in names]
    return ", ".join(filter(None, details)) if details else None


def figure_in(detail: str | None, pattern: str, otherwise: int) -> int:
    """The number that stands at the pattern's `#`."""
    found = re.search(pattern.replace("#", "([0-9]{1,3})"), detail or "")
    return int(found[1]) if found else otherwise


def picks_in(profile: Profile, *names: str) -> list[str]:
    """The entries of a list, without their figures: "guarded stance +3, scent" has two."""
    entries = re.sub(r"\[.*?\]|\(.*?\)", "", detail_of(profile, *names) or "").split(",")
    return [name for entry in entries if (name := re.split(r"[+\d×]", entry)[0].strip())]


def printed_modifier(profile: Profile, ability: Score) -> int:
    score = profile.scores[ABILITIES.index(ability)]
    return 0 if score is None else (score - 10) // 2


def times_taken(profile: Profile, feat: str) -> int:
    return sum(each.name == feat for each in profile.feats)


def rage_grade(profile: Profile) -> int:
    """An index into RAGES."""
    level = level_in(profile, "barbarian")
    grades = enumerate(zip(RAGES, _RAGE_LEVELS, strict=True))
    return max(
        (grade for grade, (name, at) in grades if level >= at or detail_of(profile, name) is not None), default=0
    )


def rage_modifiers(profile: Profile) -> tuple[Modifier, ...]:
    bonus = 2 + rage_grade(profile)
    return (
        Modifier(to="str", value=2 * bonus, type="morale"),
        Modifier(to="con", value=2 * bonus, type="morale"),
        Modifier(to="will", value=bonus, type="morale"),
        Modifier(to="ac", value=-2),
    )


def is_printed_raging(profile: Profile) -> bool:
    """A block's AC line gives it away. A derived profile that lists rage among its bonuses holds it by those."""
    is_itemized = any(label in RAGES for label, _ in profile.bonuses)
    return "rage" in dict(profile.ac_parts) and level_in(profile, "barbarian") > 0 and not is_itemized


def rogue_talents(profile: Profile) -> list[str]:
    return picks_in(profile, "rogue talent", "rogue talents", "advanced talent", "advanced talents")
