"""Checks published blocks against themselves: their totals on arrival, and their Base Statistics once all has ended.

Usage: check_base_statistics.py FILE...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.content.equipment import identify
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.formats.statblock.precast_mentions import note_of
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES
from roundkeeper.systems.pathfinder.stats.arsenal import arsenal_of
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.checks import initiative_bonus, skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.stats.printed_spells import running_on
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, printed_sheet
from roundkeeper.systems.pathfinder.stats.weapons import attack_bonus, damage_bonus

Figures = dict[str, int | None]
_ATTACK = re.compile(r"([^(),]*?) ?([+-]\d+)[/+\d-]* \(\d+d\d+([+-]\d+)?")


def figures_of(sheet: Sheet) -> Figures:
    totals = {
        "init": initiative_bonus(sheet),
        "ac": armor_class(sheet),
        "touch": armor_class(sheet, TOUCH),
        "flat-footed": armor_class(sheet, DENIED),
        "hp": sheet.max_hp,
        "cmb": maneuver_bonus(sheet),
        "cmd": maneuver_defense(sheet),
        "speed": speed(sheet),
        **{save: saving_bonus(sheet, save) for save in SAVES},
        **{each.name.lower(): skill_bonus(sheet, each.name.lower()) for each in sheet.profile.skills},
    }
    found: Figures = {name: total and total.value for name, total in totals.items()}
    found |= {ability: sheet.score(ability) for ability in ABILITIES}
    found |= {f"{family} {which}": n for family in ("dr", "resist") for which, n in sheet.ratings(family).items()}
    arsenal = arsenal_of(sheet.profile, sheet.gear)
    for kind, routines in (("melee", arsenal.melee), ("ranged", arsenal.ranged)):
        for weapon in (weapon for routine in routines for weapon in routine):
            found.setdefault(f"{kind} {weapon.base} attack", attack_bonus(sheet, weapon).value + weapon.paired)
            found.setdefault(f"{kind} {weapon.base} damage", damage_bonus(sheet, weapon).value)
    return found


def base_figures(profile: Profile, known: Figures) -> Iterator[tuple[str, int]]:
    """Those that the line prints, of the ones that the block has."""
    line = note_of(profile, "Base Statistics").partition("statistics")[2]
    for name in known:
        if found := re.search(rf"\b{re.escape(name)} ([+-]?\d+)", line):
            yield name, int(found[1])
        elif re.search(rf"\b{name.split()[0]} none", line):
            yield name, 0
    for kind in ("melee", "ranged"):
        attacks = _ATTACK.findall(line.partition(f"{kind} ")[2].partition(";")[0])
        by_base = {identify("weapon", name) or identify("natural", name): rest for name, *rest in reversed(attacks)}
        for base, (bonus, damage) in by_base.items():
            if f"{kind} {base} attack" in known:
                yield from ((f"{kind} {base} attack", int(bonus)), (f"{kind} {base} damage", int(damage or 0)))


def misses_on_arrival(profile: Profile) -> list[str]:
    """Against the same block, read as if it were under no spell."""
    printed = printed_sheet(profile)
    now = figures_of(Sheet(profile, printed.gear, printed.effects))
    plain = printed_sheet(replace(profile, precast=()))
    wanted = figures_of(Sheet(plain.profile, plain.gear, plain.effects))
    now |= {name: 0 for name in wanted if name not in now}
    is_for_arrows = {each.to.replace(":", " ") for cast in profile.precast for each in cast.modifiers if each.when}
    return [
        f"{name} {now[name]}, printed {n}" for name, n in wanted.items() if now[name] != n and name not in is_for_arrows
    ]


def main(files: list[str]) -> int:
    profiles = [each for file in files for each in read_blocks(Path(file).read_text(encoding="utf-8")).profiles]
    under = [each for each in profiles if running_on(each)]
    moved = {each.name: misses for each in under if (misses := misses_on_arrival(each))}
    for name, misses in moved.items():
        print(f"{name}, on arrival: {'; '.join(misses)}")
    blocks, figures = [], []
    for profile in (each for each in profiles if note_of(each, "Base Statistics").startswith("without")):
        before, after = figures_of(printed_sheet(profile)), figures_of(printed_sheet(profile).at_rest)
        wanted = dict(base_figures(profile, before))
        wrong = {name: n for name, n in wanted.items() if after.get(name, 0) != n}
        if wrong:
            told = (f"{name} {before[name]} to {after.get(name, 0)}, printed {n}" for name, n in wrong.items())
            print(f"{profile.name}: {'; '.join(told)}")
        blocks.append(not wrong)
        figures += [name not in wrong for name in wanted]
    print(f"{len(under)} of {len(profiles)} blocks are under spells, and {len(moved)} of them lose a total on arrival.")
    print(f"Base Statistics hold in {sum(blocks)} of {len(blocks)} blocks: {sum(figures)} of {len(figures)} figures.")
    return bool(moved)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
