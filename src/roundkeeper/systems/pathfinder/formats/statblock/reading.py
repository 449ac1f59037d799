"""Puts the steps together: from pasted text to profiles, with an account of all that was not read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from roundkeeper.systems.pathfinder.formats.statblock import (
    attacks,
    defenses,
    gear,
    identity,
    movement,
    spells,
    statistics,
    traits,
)
from roundkeeper.systems.pathfinder.formats.statblock.blocks import TITLE, Block, split_blocks
from roundkeeper.systems.pathfinder.formats.statblock.cleaning import Line, clean_lines, plain_signs
from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field, quoted
from roundkeeper.systems.pathfinder.formats.statblock.fields import LONGEST_FIELD, find_fields
from roundkeeper.systems.pathfinder.formats.statblock.labels import FIGURES, KIND, LABEL, PROSE
from roundkeeper.systems.pathfinder.formats.statblock.layout import restore_lines
from roundkeeper.systems.pathfinder.formats.statblock.other_games import other_game
from roundkeeper.systems.pathfinder.formats.statblock.precast import with_precast
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

MOST_LINES = 500_000
LONGEST_LINE = 500_000  # a paste may have lost its line ends
MOST_BLOCKS = 20_000

_UNNAMED = "Unnamed creature"
_EXPECTED = {
    "cr": "CR", "size": "size and type", "init": "Init", "ac": "AC", "touch": "touch AC",
    "flat_footed": "flat-footed AC", "hp": "hp", "fort": "Fort", "ref": "Ref", "will": "Will", "speed": "Speed",
    "str": "Str", "dex": "Dex", "con": "Con", "int": "Int", "wis": "Wis", "cha": "Cha",
    "bab": "Base Atk", "cmb": "CMB", "cmd": "CMD",
}  # fmt: skip


@dataclass
class Reading:
    profiles: list[Profile] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # one for each block that could not be a creature


class _NoCreature(Exception):
    """Says why a block cannot be played at all."""


def read_blocks(text: str) -> Reading:
    """Reads every stat block in a text. A bad block becomes a failure and never stops the others."""
    rows = re.split(r"\r\n|[\n\r\f\v\x85\u2028\u2029]", text, maxsplit=MOST_LINES)
    if len(rows) > MOST_LINES:
        return Reading(failures=[f"there are more than {MOST_LINES:,} lines; split them into several files"])
    if number := next((number for number, row in enumerate(rows, 1) if len(row) > LONGEST_LINE), 0):
        return Reading(failures=[f"line {number}: a line has {LONGEST_LINE:,} characters at most"])
    lines = restore_lines(clean_lines(rows))
    blocks = split_blocks(lines)
    if len(blocks) > MOST_BLOCKS:
        return Reading(failures=[f"there are more than {MOST_BLOCKS:,} stat blocks; split them into several files"])
    reading = Reading()
    for block in blocks:
        try:
            reading.profiles.append(_profile(block, rows))
        except _NoCreature as cause:
            first = block.lines[0]
            reading.failures.append(f"line {first.number}: {quoted(first.text[:80])} {cause}")
    if not blocks:
        reading.failures.append(_nothing_found(lines))
    return reading


def read_assembled(rows: list[str]) -> Profile:
    """Reads one block that a program laid out: a title, an AC or hp line, and no row wrapped."""
    try:
        return _profile(Block([line._replace(gap=1) for line in clean_lines(rows)], []), rows)
    except _NoCreature as cause:
        raise ValueError(str(cause)) from None


def _nothing_found(lines: list[Line]) -> str:
    if not lines:
        return "line 1: the text is empty, so there is no stat block to read"
    if game := other_game(lines):
        return f"line {lines[0].number}: the text {_wrong_game(game)}"
    return (
        f"line {lines[0].number}: no stat block found in the text that starts {quoted(lines[0].text[:60])}; "
        'one starts with a title such as "Bog Troll CR 5" and has AC and hp lines'
    )


def _wrong_game(game: str) -> str:
    return f"is a {game} stat block; only Pathfinder First Edition blocks can be read"


def _profile(block: Block, rows: list[str]) -> Profile:
    if game := other_game(block.lines):
        raise _NoCreature(_wrong_game(game))
    draft = Draft()
    draft.note("Preface", " ".join(line.text for line in block.preface))
    for each in find_fields(_read_title(draft, block.lines)):
        if _is_too_long(each):
            draft.problem(each.lines[0].number, f"longer than {LONGEST_FIELD} characters: {quoted(each.text)}")
        else:
            _READERS[each.key](draft, each)
    if "ac" not in draft.values and "hp" not in draft.values:
        raise _NoCreature("has neither an AC nor an hp line, so it cannot be a creature")
    first, last = block.lines[0].number, block.lines[-1].number
    if missing := [name for key, name in _EXPECTED.items() if key not in draft.values]:
        draft.problem(first, f"the block gives no {', '.join(missing)}")
    return _finished(draft, "\n".join(rows[first - 1 : last]))


def _is_too_long(source: Field) -> bool:
    if source.key in PROSE or source.key == "special":
        return False
    return sum([len(line.text) for line in source.lines]) > LONGEST_FIELD


def _read_title(draft: Draft, lines: list[Line]) -> list[Line]:
    """Reads the name and CR, and returns the lines that are left."""
    first = lines[0]
    if title := TITLE.fullmatch(first.text):
        draft.values |= {"name": title["name"].strip(), "cr": identity.challenge_rating(title["cr"])}
        draft.note("Mythic Rank", title["mythic"] or "")
        xp = re.search(r"\d[\d,]*", title["rest"] or "")
        return [Line(first.number, f"XP {xp[0]}"), *lines[1:]] if xp else lines[1:]
    label = LABEL.match(plain_signs(first.text))
    if (label and label.lastgroup in FIGURES) or KIND.match(first.text):
        draft.values["name"] = _UNNAMED
        draft.problem(first.number, "the block has no name")
        return lines
    draft.values["name"] = first.text[:120]
    return lines[1:]


def _finished(draft: Draft, text: str) -> Profile:
    values = draft.values
    perception = values.pop("perception", None)
    if perception and all(skill.name != "Perception" for skill in values.get("skills", ())):
        draft.add("skills", perception)
    values.setdefault("touch", values.get("ac", 10))
    values.setdefault("flat_footed", values.get("ac", 10))
    scores = tuple(values.pop(ability, 10) for ability in ABILITIES)
    problems = tuple(f"line {line}: {message}" for line, message in sorted(draft.problems))
    # Half a surrogate pair, which a browser can send, could not be stored.
    text = text.encode(errors="replace").decode()
    return with_precast(Profile(**values, scores=scores, problems=problems, text=text))


def _keep_as_note(draft: Draft, source: Field) -> None:
    """A key to a raised letter has no text after it, and so leaves no note."""
    draft.note(source.label.title() or "Description", source.prose)


def _report(draft: Draft, source: Field) -> None:
    draft.not_understood(source, source.prose)


_READERS: dict[str, Callable[[Draft, Field], None]] = {
    "header": identity.read_header,
    "cr": identity.read_cr,
    "xp": identity.read_xp,
    "init": statistics.read_initiative,
    "perception": statistics.read_perception,
    "ac": defenses.read_ac,
    "hp": defenses.read_hp,
    "dr": defenses.read_dr,
    "sr": defenses.read_sr,
    "immune": defenses.read_immunities,
    "resist": defenses.read_resistances,
    "weaknesses": defenses.read_weaknesses,
    "speed": movement.read_speed,
    "space": movement.read_space,
    "reach": movement.read_reach,
    "casting": spells.read_casting,
    "bab": statistics.read_base_attack,
    "feats": statistics.read_feats,
    "skills": statistics.read_skills,
    "languages": statistics.read_languages,
    "gear": gear.read_gear,
    "treasure": gear.read_treasure,
    "special": traits.read_special,
    "unknown": _report,
    **dict.fromkeys(("fort", "ref", "will"), defenses.read_save),
    **dict.fromkeys(("melee", "ranged"), attacks.read_attacks),
    **dict.fromkeys(ABILITIES, statistics.read_score),
    **dict.fromkeys(("cmb", "cmd"), statistics.read_maneuver),
    **dict.fromkeys(("senses", "aura", "healing", "defenses", "attacks", "qualities"), traits.read_traits),
    **dict.fromkeys(("aside", "tactic", "base", "prose", "description"), _keep_as_note),
}
