"""Small tools for the lists, brackets and plurals that every field is made of."""

import re

SIGNED = r"[+-] ?\d{1,4}(?!\d)"
NUMBER = r"(?:[+-] ?)?\d{1,4}(?!\d)"
FEET = r"(?: ?-?(?:ft\b\.?|feet\b|foot\b|'))"

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]()]*\]")
_DEEPEST_BRACKETS = 4
_SEPARATOR = re.compile(r"[;|]|,(?!\d{3}\b)|(?<=\})\n(?=[A-Za-z])(?!(?:with|and|or|of|plus)\b)")
_CONJUNCTION = re.compile(r"(?:and|or) ")
# Raised letters come down in a paste: D for a domain, B for a bonus feat, M for mythic, APG for a book.
_MARK = re.compile(
    r"(?<=[a-z)])(?![IVX]+\b)[A-Z]{1,5}\b(?! ?\d)|(?<=[IVX])D\b|(?<=[a-z)IVX]) [BDM](?=$| \()"
    r"| ?\[[A-Z][A-Za-z]{0,4}[A-Z0-9]\]| ?\[[A-Z]\]| ?\([BD]\)"
)
_IRREGULAR = {
    "hooves": "hoof", "knives": "knife", "staves": "staff", "teeth": "tooth", "feet": "foot", "leaves": "leaf",
    "antennae": "antenna", "wolves": "wolf", "starknives": "starknife", "quarterstaves": "quarterstaff",
    "proboscises": "proboscis", "bolas": "bolas", "aklys": "aklys", "oxen": "ox",
}  # fmt: skip


def number(text: str) -> int:
    return int(text.replace(" ", ""))


def ends_sentence(text: str) -> bool:
    return text.endswith(".") and not text.endswith(("ft.", "vs."))


def masked(text: str) -> str:
    """The text with each closed bracket blanked out as `{___}`, so that a search sees only what is outside."""
    for _ in range(_DEEPEST_BRACKETS):
        if "(" not in text and "[" not in text:
            break
        text = _BRACKETS.sub(_blank, text)
    return text


def _blank(bracket: re.Match[str]) -> str:
    return "{" + "_" * (len(bracket[0]) - 2) + "}"


def split_outside(text: str, separator: re.Pattern[str]) -> list[str]:
    """The pieces between separators, each on one line. Brackets are never cut."""
    pieces = []
    start = 0
    for cut in separator.finditer(masked(text)):
        pieces.append(text[start : cut.start()])
        start = cut.end()
    pieces.append(text[start:])
    return [piece for each in pieces if (piece := each.replace("\n", " ").strip())]


def entries(text: str) -> list[str]:
    """The entries of a printed list. A dash stands for an empty one."""
    if not text:
        return []
    return [
        entry.partition(" ")[2] if _CONJUNCTION.match(entry) else entry
        for entry in split_outside(text, _SEPARATOR)
        if entry not in ("-", ".", "none", "None")
    ]


def without_brackets(text: str) -> tuple[str, list[str]]:
    """The words outside the brackets, and what each bracket holds."""
    if "(" not in text and "[" not in text:
        return text, []
    outside, inside = [], []
    start = 0
    for bracket in re.finditer(r"\{_*\}", masked(text)):
        outside.append(text[start : bracket.start()])
        inside.append(text[bracket.start() + 1 : bracket.end() - 1].strip())
        start = bracket.end()
    last, _, unclosed = text[start:].partition("(")
    if unclosed:
        inside.append(unclosed.strip())
    return " ".join(" ".join([*outside, last]).split()), inside


def without_marks(text: str) -> tuple[str, list[str]]:
    """The entry without its raised letters, and those letters."""
    marks = [] if text.islower() or text.isupper() else _MARK.findall(text)
    return (_MARK.sub("", text), [mark.strip(" []()") for mark in marks]) if marks else (text, [])


def singular(name: str) -> str:
    """Turns `claws` to `claw`, and `potions of haste` to `potion of haste`."""
    head, of, rest = name.partition(" of ")
    qualities, space, noun = head.rpartition(" ")
    if noun in _IRREGULAR:
        noun = _IRREGULAR[noun]
    elif noun.endswith(("ches", "shes", "sses", "oxes")):
        noun = noun[:-2]
    elif noun.endswith("ies") and len(noun) > 4:
        noun = noun[:-3] + "y"
    elif noun.endswith("s") and not noun.endswith(("ss", "us", "cis", "'s")):
        noun = noun[:-1]
    return qualities + space + noun + of + rest
