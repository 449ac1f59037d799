"""Lays out spells that a tool lists one by one, as a stat block prints them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from roundkeeper.systems.pathfinder.formats.statblock.hero_lab import spoken


class Spell(NamedTuple):
    name: str
    line: str  # a spell level, or how often a spell-like ability is used: "2", "3/day", "At will"
    dc: str = ""
    copies: int = 1
    is_domain: bool = False


def spell_list(heading: str, caster_level: str, spells: Iterable[Spell], slots: Mapping[str, str]) -> str:
    """`slots` gives what follows a level in brackets, such as "4/day"."""
    lines: dict[str, Counter[Spell]] = {}
    for spell in spells:
        lines.setdefault(spell.line, Counter())[spell._replace(copies=1)] += spell.copies
    rows = (
        f"{_opening(line, slots.get(line))}—{', '.join(_entry(*each) for each in lines[line].items())}"
        for line in sorted(lines, reverse=True)
    )
    return f"{heading} (CL {caster_level}) {' '.join(rows)}" if lines else ""


def _opening(line: str, slots: str | None) -> str:
    if line.isdecimal() and line != "0":
        line += {"1": "st", "2": "nd", "3": "rd"}.get(line, "th")
    return f"{line} ({slots})" if slots else line


def _entry(spell: Spell, copies: int) -> str:
    remarks = ", ".join(filter(None, [str(copies) if copies > 1 else "", spell.dc and f"DC {spell.dc}"]))
    return spoken(spell.name).lower() + ("[D]" if spell.is_domain else "") + (f" ({remarks})" if remarks else "")
