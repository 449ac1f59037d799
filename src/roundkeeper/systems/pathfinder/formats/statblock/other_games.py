"""Recognises the stat blocks of games whose figures look like Pathfinder's and mean something else."""

import re

from roundkeeper.systems.pathfinder.formats.statblock.cleaning import Line, plain_signs

_SIGNS = {
    "Pathfinder Second Edition": (
        r" creature -?\d{1,2}$",
        r"^str [+-]\d{1,2},? dex [+-]\d",
        r"^ac \d{1,2}[^\n]{0,60}; fort [+-]\d",
        r"^perception [+-]\d",
        r"^(?:melee|ranged) [^\n]{0,150}\bdamage \d",
    ),
    "D&D Fifth Edition": (
        r"^armou?r class:? \d",
        r"^challenge:? [\d/]{1,4} \(",
        r"passive perception",
        r"(?:weapon|spell) attack:|attack roll:",
        r"^actions$",
        r"proficiency bonus|\bpb \+\d",
        r"^[| ]{0,2}str[ |]{1,3}dex[ |]{1,3}con\b",
    ),
    "D&D 3.5": (
        r"^hit dice: ?\d",
        r"^base attack/grapple",
        r"\bgrp [+-]\d",
        r"\b(?:listen|spot) [+-]\d",
        r"^full attack:",
    ),
    "Starfinder": (r"\beac \d", r"\bkac \d"),
}
_FIRST_EDITION = re.compile(r"\bCM[BD]\b", re.I)


def other_game(lines: list[Line]) -> str | None:
    """The game that a block shows at least two signs of. Only Pathfinder's first edition prints CMB and CMD."""
    text = "\n".join(line.text for line in lines)
    if _FIRST_EDITION.search(text):
        return None
    text = plain_signs(text).lower()
    if re.search(r"^init [+-]\d", text, re.M) and "flat-footed" in text and " grp " not in text:
        return None
    counts = {game: sum(bool(re.search(sign, text, re.M)) for sign in signs) for game, signs in _SIGNS.items()}
    likeliest = max(counts, key=lambda game: counts[game])
    return likeliest if counts[likeliest] > 1 else None
