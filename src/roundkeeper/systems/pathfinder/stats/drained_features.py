"""What negative levels take from the figures that a sheet's lines hold by level. (Core, Glossary: Energy Drain)"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.build_options import Boon
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.stats.natures import describes
from roundkeeper.systems.pathfinder.stats.printed_states import plain_dashes
from roundkeeper.systems.pathfinder.stats.specialties import named_specialties
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.stats.sheet import Sheet

_RATED = ("resist:", "dr:", "sr")


def _boons_of(profile: Profile) -> Iterator[tuple[Boon, int, bool]]:
    """Each with the level that it rests on, and whether the sheet is known to have it."""
    printed = {each.name for each in profile.traits}
    for name, level in profile.classes:
        boons = bundled().classes[name].boons if name in bundled().classes else ()
        yield from ((boon, level, boon.name in printed) for boon in boons)
    for option in named_specialties(profile):
        classes = {name for boon in option.boons if boon.ability for name in abilities()[boon.ability].of}
        level = sum(its for name, its in profile.classes if name in classes)
        yield from ((boon, level, True) for boon in option.boons)


def _is_by_level(modifier: Modifier) -> bool:
    return set(re.findall("[a-z_]+", str(modifier.value))) - {"min", "max"} == {"cl"}


def lower_by_level(sheet: "Sheet", bonuses: dict[str, list[Bonus]]) -> None:
    """No feature is lost, so none falls below what it first gave. What a record gives follows by itself."""
    recorded = {(each.name, modifier.to) for each in sheet.holdings for modifier in each.ability.modifiers}
    is_hampered = describes(sheet.as_printed, "armored") or describes(sheet.as_printed, "shielded")
    for boon, level, is_had in _boons_of(sheet.profile):
        if level < boon.level or (boon.unless and is_hampered):
            continue
        for each in filter(_is_by_level, boon.modifiers):
            today = max(boon.level, level - sheet.negative_levels)
            full, left = (number_of(each.value, {"cl": cl}) for cl in (level, today))
            if full == left or (boon.name, each.to) in recorded:
                continue
            if each.to.startswith(_RATED) or each.type == "natural":
                _lower_printed(bonuses, each, full, left)
            elif is_had:
                label = f"{boon.name}, at level {today}"
                bonuses.setdefault(each.to, []).append(Bonus(label, left - full, origin=label, when=each.when))


def _lower_printed(bonuses: dict[str, list[Bonus]], modifier: Modifier, full: int, left: int) -> None:
    """Natural armor adds to the body's own. A resistance that is printed otherwise has another source."""
    for held in (held for stat, held in bonuses.items() if plain_dashes(stat) == modifier.to):
        for at, bonus in enumerate(held):
            is_it = bonus.value >= full and bonus.type == "natural" if modifier.to == "ac" else bonus.value == full
            if is_it and not bonus.origin:
                held[at] = bonus._replace(value=bonus.value - full + left)
                return
