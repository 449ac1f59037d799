"""Class features as a block prints them. What a block leaves out comes from the class's level."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier, Score
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

RAGES = ("rage", "greater rage", "mighty rage")
_RAGE_LEVELS = (1, 11, 20)
_KI_STRIKES = {"magic": 4, "cold iron": 7, "silver": 7, "lawful": 10, "adamantine": 16}
_AGAINST_FAVORED = (
    *("attack", "damage", "skill:bluff", "skill:knowledge"),
    *("skill:perception", "skill:sense motive", "skill:survival"),
)
_TWO_WORD_TYPES = ("magical beast", "monstrous humanoid")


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


def bonuses_in(profile: Profile, *names: str) -> dict[str, int]:
    """The entries of a list such as "forest +4, urban +2"."""
    found = re.findall(r"([^,;+]+)\+([0-9]{1,2})", detail_of(profile, *names) or "")
    return {name.strip(): int(value) for name, value in found if name.strip()}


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


def lay_on_hands_pool(profile: Profile) -> Pool | None:
    level, detail = level_in(profile, "paladin"), detail_of(profile, "lay on hands")
    if detail is None and level < 2:
        return None
    usual = (level or profile.level) // 2 + printed_modifier(profile, "cha")
    return Pool("lay on hands", figure_in(detail, "#/day", usual + 2 * times_taken(profile, "extra lay on hands")))


def ki_pool(profile: Profile) -> Pool | None:
    level, detail = level_in(profile, "monk"), detail_of(profile, "ki pool")
    if detail is None and level < 4:
        return None
    usual = level // 2 + printed_modifier(profile, "wis") + 2 * times_taken(profile, "extra ki")
    return Pool("ki", figure_in(detail, "# point", usual))


def ki_strike(profile: Profile) -> set[str]:
    """What its unarmed strikes count as, while it has a point of ki."""
    detail = detail_of(profile, "ki pool") or ""
    return {word for word, level in _KI_STRIKES.items() if word in detail or level_in(profile, "monk") >= level}


def rogue_talents(profile: Profile) -> list[str]:
    return picks_in(profile, "rogue talent", "rogue talents", "advanced talent", "advanced talents")


def enemy_tags(printed: str) -> tuple[str, ...]:
    """
    >>> enemy_tags("humanoids [elves]")
    ('against:humanoid', 'against:elf')
    """
    words = [re.sub("ves$", "f", word) for word in re.findall("[a-z]+", printed)]
    words = [word if word.endswith("ous") else word.removesuffix("s") for word in words]
    phrase = " ".join(words)
    return tuple(f"against:{word}" for word in ([phrase] if phrase in _TWO_WORD_TYPES else words))


def favored_enemies(profile: Profile) -> dict[str, int]:
    listed = bonuses_in(profile, "favored enemy", "favored enemies")
    return {enemy: value for enemy, value in listed.items() if enemy_tags(enemy)}


def favored_enemy_bonuses(profile: Profile) -> Iterator[tuple[str, Bonus]]:
    """They share an origin, so that only the best counts against a creature of two kinds."""
    for enemy, value in favored_enemies(profile).items():
        for stat in _AGAINST_FAVORED:
            when = enemy_tags(enemy) + (() if stat.startswith("skill:") else ("weapon",))
            yield stat, Bonus(f"favored enemy ({enemy})", value, origin="favored enemy", when=when)
