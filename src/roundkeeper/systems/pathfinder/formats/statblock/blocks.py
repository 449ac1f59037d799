"""Finds where each creature starts in a text that may hold many, with or without titles."""

import re
from dataclasses import dataclass

from roundkeeper.systems.pathfinder.formats.statblock.cleaning import Line, plain_signs
from roundkeeper.systems.pathfinder.formats.statblock.labels import KIND, LABEL, SECTION, SIZES
from roundkeeper.systems.pathfinder.formats.statblock.phrases import ends_sentence

TITLE = re.compile(
    r"(?P<name>.{1,120}?)[ ,(|:—–-]{0,3}(?:(?-i:CR)|(?<= )cr):? ?(?P<cr>\d{1,2}(?: ?/ ?\d|\.\d{1,3})?|[—–-])\)?"
    r"(?: ?[/(,]? ?MR ?(?P<mythic>\d{1,2})\)?)?(?P<rest>[ ,;(|]{1,3}(?:XP|[\d,]+ XP).{0,40})?\.?",
    re.I,
)
_SECOND_EDITION_TITLE = re.compile(r".{1,80} Creature [–-]?\d{1,2}", re.I)
_CORE_LINE = re.compile(
    r"(?P<init>Init(?:iative)?:? ?[+–—−-]? ?\d)|(?P<ac>(?:E?AC|Armou?r Class):? ?\d)|(?P<hp>(?:hp|Hit Points):? ?\d)"
    r"|(?P<base>Base Statistics)",
    re.I,
)
_ABOUT_THE_CREATURE = re.compile(
    r"(?:fe)?male\b|.{0,100}[a-z)] \d{1,2}(?: ?\(.*)?$|.{0,60}\)$(?<=\d\))|(?:size/type|hit dice):"
    rf"|(?:{SIZES}) (?-i:[a-z].{{0,60}}, [a-z])",
    re.I,
)
_HEADER_LINES = 9
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Block:
    lines: list[Line]
    preface: list[Line]  # what stood above the first creature of a text


def split_blocks(lines: list[Line]) -> list[Block]:
    starts = _starts(lines)
    ends = [*starts[1:], len(lines)]
    return [
        Block(lines[start:end], lines[:start] if start == starts[0] else [])
        for start, end in zip(starts, ends, strict=False)
    ]


def _starts(lines: list[Line]) -> list[int]:
    """A title starts a block. So does a second Init, AC or hp line, which shows that a title was missed."""
    starts: list[int] = []
    seen: set[str | None] = set()
    floor = 0  # the first line that may belong to a later block
    in_base_statistics = False
    for index, line in enumerate(lines):
        if _is_title(lines, index):
            if starts and not seen and _same_name(lines[starts[-1]], line):
                starts.pop()  # a page's heading, repeated on the block itself
            starts.append(index)
            seen, floor, in_base_statistics = set(), index + 1, False
            continue
        if in_base_statistics:  # that paragraph repeats labels, and a wrapped line may start with one
            in_base_statistics = not (line.gap or SECTION.fullmatch(line.text) or ends_sentence(lines[index - 1].text))
        if in_base_statistics or not (core := _CORE_LINE.match(line.text)):
            continue
        if core.lastgroup == "base":
            in_base_statistics = True
            continue
        if not starts or (core.lastgroup in seen and _opens_figures(lines, index)):
            starts.append(_header_start(lines, index, floor))
            seen = set()
        seen.add(core.lastgroup)
        floor = index + 1
    return starts


def _is_title(lines: list[Line], index: int) -> bool:
    line = lines[index]
    if len(line.text) > 180:
        return False
    lowered = line.text.lower()
    if ("cr" not in lowered[-60:]) or not (TITLE.fullmatch(line.text) or _SECOND_EDITION_TITLE.fullmatch(line.text)):
        return False
    # A sentence can end in a CR too; a title stands apart or has a block's opening lines under it.
    if (line.gap or index == 0) and len(line.text) < _LONGEST_NAME and not line.text.endswith("."):
        return not LABEL.match(line.text) or _has_opening(lines[index + 1 : index + 3])
    return _has_opening(lines[index + 1 : index + 4])


def _has_opening(lines: list[Line]) -> bool:
    for line in lines:
        if line.text.upper().startswith("XP") or _CORE_LINE.match(line.text) or KIND.match(line.text):
            return True
        if TITLE.fullmatch(line.text):
            break
    return False


def _same_name(first: Line, second: Line) -> bool:
    return first.text.lower().replace(" ", "") == second.text.lower().replace(" ", "")


def _opens_figures(lines: list[Line], index: int) -> bool:
    """Whether another core line follows, as it would not after a stray `AC 15` in a paragraph."""
    kinds = {core.lastgroup for line in lines[index : index + 12] if (core := _CORE_LINE.match(line.text))}
    return len(kinds - {"base"}) > 1


def _header_start(lines: list[Line], first_figure: int, floor: int) -> int:
    """Walks up from a block's first figure to its name."""
    above = range(first_figure - 1, max(floor, first_figure - _HEADER_LINES) - 1, -1)
    start = first_figure
    name = None
    for index in above:
        line = lines[index]
        label = LABEL.match(plain_signs(line.text))
        is_subheading = line.is_heading and any(KIND.match(each.text) for each in lines[above[-1] : index])
        if is_subheading or SECTION.fullmatch(line.text):
            continue
        if line.is_heading and not label:
            return index
        if label and label.lastgroup not in ("cr", "xp", "perception", "senses", "aura") and label[0] != "Source":
            break
        if name is None:
            if label or KIND.match(line.text) or _ABOUT_THE_CREATURE.match(line.text):
                start = index
            elif len(line.text) <= _LONGEST_NAME and not line.text.endswith("."):
                name = index
        if line.gap and name is not None and not lines[name].text[0].islower():
            break
    return start if name is None else name
