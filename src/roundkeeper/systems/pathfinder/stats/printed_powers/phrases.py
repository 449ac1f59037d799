"""One spelling for what books print in many, and the figures that can then be picked out of it."""

import re
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, SAVES, Action, Save

DICE = r"[1-9]\d{0,2}d[1-9]\d{0,2}(?:[+-][1-9]\d{0,2})?(?!\d|d\d)"
AMOUNT = rf"(?:{DICE}|[1-9]\d{{0,2}}(?![\d%]|d\d))"
UNIT = r"(?:round|minute|hour|day|week)"
SPAN = rf"{AMOUNT} {UNIT}s?\b"
SAVE = r"\b(?:fort|ref|will)\b"
ENERGY = rf"(?:{'|'.join(ENERGIES)})"
DC = r"\bdc ([1-9]\d?)\b"
FEET = r"(?<![\d,-])([1-9]\d{0,2}) ft\b"
AREA = rf"{FEET}(?:[ -]long)?(?:[ -]radius)?[ -](cone|conical|line|burst|spread|emanation|cube|radius)\b"
RECHARGE = (
    rf"\b(?:once )?every (?P<span>{SPAN})|\b(?:once (?:per|every|each|an?) |1/)(?P<unit>round|minute|hour|week)\b"
    rf"|\b(?:again for|must wait) (?P<wait>{SPAN})"
)
USES = r"\b(?:(?P<word>once|twice) (?:per|a|each) |(?P<times>[1-9]\d?)(?: times (?:per|a|each) |/))day\b"

_LONGEST = 4000
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTED = re.compile(
    rf"\b({'|'.join(_NUMBERS)})(?= (?:{UNIT}|times|point|negative level|level|consecutive|save))", re.I | re.A
)
_LONG_NAMES = re.compile(
    r"\b(?:(str)ength|(dex)terity|(con)stituti?on|(int)elligence|(wis)dom|(cha)risma|(fort)itude|(ref)lex)\b"
)
_SPELLINGS = tuple(
    (re.compile(printed), spelling)
    for printed, spelling in (
        (r"[‐‑‒–−]", "-"),
        (r"[’‘]", "'"),
        (r"[^ -~—]+| +", " "),
        (r"(?<=\d)[ -]?(?:feet|foot|ft\b(?:\.(?! [A-Z][a-z]|$))?)", " ft"),
        (r"(?i)\bsaving throw", "save"),
        (r"(?i)\b(?:hit )?points? of ", ""),
        (r"(?i)\belec(?:t?\b\.?|trical(?= damage))", "electricity"),
        (r"(?i)\bneg\. energy", "negative energy"),
        (r"(?i)\b(fort|ref)\.(?= dc)", r"\1"),
        (r"(?i)\bdc(?: of |:? ?)(?=\d)", "dc "),
        (r"(?i)\bfor an? (round|minute|hour|day)\b", r"for 1 \1"),
        (r"(?i)\bhit dice\b", "hd"),
        (r"(?<=\d) ?\+ ?(?=\d+(?![\d]|d\d))", "+"),
    )
)
_ACTIONS: tuple[Action, ...] = ("standard", "move", "full-round", "swift", "immediate", "free")


class Limits(NamedTuple):
    recharge: str = ""
    uses: int = 0


def plain(printed: str) -> str:
    """Lower case, with short names and figures for words.

    >>> plain("One point of Strength damage within 30 feet (Fortitude DC 14)")
    '1 str damage within 30 ft (fort dc 14)'
    """
    text = _COUNTED.sub(lambda word: str(_NUMBERS.index(word[1].lower()) + 1), printed[:_LONGEST])
    for variant, spelling in _SPELLINGS:
        text = variant.sub(spelling, text)
    return _LONG_NAMES.sub(lambda name: name[name.lastindex or 0], text.lower()).strip()


def sentences(text: str) -> list[str]:
    return [sentence for each in re.split(r"(?<!\bvs)\.(?: |$|(?=[a-z]))", text) if (sentence := each.strip(" ."))]


def only_one(pattern: str, text: str) -> str:
    """What the pattern finds, provided that it is the same each time."""
    found = set(re.findall(pattern, text))
    return found.pop() if len(found) == 1 else ""


def dc_in(text: str) -> int:
    return int(only_one(DC, text) or 0)


def save_in(text: str) -> Save | None:
    # "Will" is also a verb, so a save counts only beside its DC or the word "save".
    beside = rf"{SAVE}(?= \(?dc| save| half| negates| partial)|(?<=dc \d\d ){SAVE}|(?<=dc \d ){SAVE}"
    named = only_one(beside, text)
    return next((save for save in SAVES if save == named), None)


def areas_in(text: str) -> list[Area]:
    """Each different area, taken to be centered on the creature if it has a radius."""
    found = [(shape, feet) for feet, shape in re.findall(AREA, text)]
    found += [("radius", feet) for feet in re.findall(rf"radius of {FEET}", text)]
    areas: dict[tuple[bool, str, str], Area] = {}
    for shape, feet in found:
        area = _area(shape, feet)
        areas.setdefault((area.on_caster, "" if area.on_caster else area.shape, feet), area)
    return list(areas.values())


def _area(shape: str, feet: str) -> Area:
    match shape:
        case "cone" | "conical":
            return Area(shape="cone", feet=feet)
        case "line":
            return Area(shape="line", feet=feet)
        case "cube":
            return Area(shape="cube", feet=feet)
        case "spread":
            return Area(shape="spread", feet=feet, on_caster=True)
    return Area(shape="burst", feet=feet, on_caster=True)


def limits_in(text: str) -> Limits:
    recharge, uses = "", 0
    if waits := re.search(RECHARGE, text):
        recharge = waits["span"] or waits["wait"] or f"1 {waits['unit']}"
    if daily := re.search(USES, text):
        uses = int(daily["times"]) if daily["times"] else 1 + (daily["word"] == "twice")
    return Limits(recharge, uses)


def action_in(text: str) -> Action | None:
    named = re.search(rf"\b({'|'.join(_ACTIONS)})[ -]action", text)
    return next((action for action in _ACTIONS if named and action == named[1]), None)
