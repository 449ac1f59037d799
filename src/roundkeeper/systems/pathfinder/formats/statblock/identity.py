"""The top of a block: name, CR, XP, race and classes, alignment, size and type."""

import re

from roundkeeper.systems.pathfinder.content.printed_words import any_of
from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.labels import ALIGNMENT, KIND
from roundkeeper.systems.pathfinder.formats.statblock.phrases import entries, without_brackets

_CR = re.compile(r"\d{1,2}(?: ?/ ?\d|\.\d{1,3})?(?!\d)")
_DECIMAL_CRS = {"0.5": "1/2", "0.33": "1/3", "0.25": "1/4", "0.16": "1/6", "0.17": "1/6", "0.12": "1/8", "0.13": "1/8"}
_XP = re.compile(r"(\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,9})(?!\d)(?: each)?")
_ALIGNMENT = re.compile(rf"(?:^| )({ALIGNMENT})$", re.I)
_SPELLED_ALIGNMENT = re.compile(r"(?:^| )(?:(lawful|neutral|chaotic) (good|neutral|evil)|(?:true )?neutral)$", re.I)
_GENDER = re.compile(r"\b(?:fe)?male\b ?")
_LEVELS = re.compile(r"([a-z][a-z', -]{0,80}?) ?(\d{1,2})")
_TWO_WORD_CLASS = re.compile(rf"\b(?:{any_of('two_word_classes')})$")
_LONGEST_RACE_LINE = 12  # words; anything longer is a description


def challenge_rating(text: str) -> str | None:
    if not (found := _CR.match(text)):
        return None
    cr = found[0].replace(" ", "")
    return _DECIMAL_CRS.get(cr[:4].rstrip("0"), cr.removesuffix(".0"))


def read_cr(draft: Draft, field: Field) -> None:
    if found := _CR.match(field.flat):
        draft.values["cr"] = challenge_rating(found[0])
    rest = field.flat[found.end() if found else 0 :]
    if mythic := re.fullmatch(r" ?/ ?MR (\d{1,2})", rest):
        draft.note("Mythic Rank", mythic[1])
    else:
        draft.not_understood(field, rest)


def read_xp(draft: Draft, field: Field) -> None:
    if found := _XP.match(field.flat):
        draft.values["xp"] = int(re.sub(r"\D", "", found[1]))
    if rest := field.flat[found.end() if found else 0 :].strip(" )"):
        if KIND.match(rest):
            _read_header_text(draft, field, rest)
        else:
            draft.not_understood(field, rest)


def read_header(draft: Draft, field: Field) -> None:
    _read_header_text(draft, field, field.flat)


def _read_header_text(draft: Draft, field: Field, text: str) -> None:
    if "size" not in draft.values and (kind := KIND.match(text)):
        _read_kind(draft, field, kind)
    elif not _read_race_and_classes(draft, text):
        draft.note("Description", field.prose)


def _read_kind(draft: Draft, field: Field, kind: re.Match[str]) -> None:
    draft.values["size"] = (kind["size"] or kind["odd_size"]).lower()
    if kind["type"]:
        draft.values["type"] = re.sub(r"(magical|monstrous) ?", r"\1 ", kind["type"].lower())
    else:
        draft.values["type"] = kind["odd_type"].strip().lower() or "humanoid"
        draft.problem(field.lines[0].number, f'"{kind["odd_type"].strip()}" is not a creature type')
    _read_alignment(draft, field, (kind["before"] or kind["alignment"] or "").strip(" ,"))
    rest, brackets = without_brackets(kind.string[kind.end() :])
    draft.add("subtypes", *(subtype.lower() for bracket in brackets for subtype in entries(bracket)))
    draft.not_understood(field, rest)


def _read_alignment(draft: Draft, field: Field, text: str) -> None:
    if re.match(rf"(?:any|always|usually|{ALIGNMENT}(?: or|,|/| \())\b", text, re.I) and not re.search(r"\d", text):
        draft.values["alignment"] = text
        return
    if found := _ALIGNMENT.search(text):
        letters = found[1].upper()
    elif found := _SPELLED_ALIGNMENT.search(text):
        letters = (found[1][0] + found[2][0]).upper() if found[1] else "N"
    else:
        letters = ""
    draft.values["alignment"] = letters.replace("NN", "N")
    rest = text[: found.start()] if found else text
    if rest and not _read_race_and_classes(draft, rest):
        draft.not_understood(field, rest)


def _read_race_and_classes(draft: Draft, text: str) -> bool:
    """Reads `Female half-orc rogue 4/arcane trickster 2`; a line without levels is all race."""
    words, brackets = without_brackets(text)
    if draft.values.get("classes") or words.endswith((".", "!", "?")) or len(text) > 300:
        return False
    parts = [_LEVELS.fullmatch(part.strip()) for part in re.split(r"(?<=\d) ?[/,]", _GENDER.sub("", words.lower()))]
    levels = [(re.sub(r" of (?!.* of ).*", "", part[1]), int(part[2])) for part in parts if part]
    if len(levels) == len(parts):
        first, level = levels[0]
        two_words = _TWO_WORD_CLASS.search(first)
        name = two_words[0] if two_words else first.rpartition(" ")[2]
        draft.values |= {"race": first.removesuffix(name).strip(), "classes": ((name, level), *levels[1:])}
    elif "race" not in draft.values and words.count(" ") < _LONGEST_RACE_LINE and not re.search(r"\d", words):
        draft.values["race"] = _GENDER.sub("", words.lower()).strip()
    else:
        return False
    if brackets or " of " in words or _GENDER.search(words.lower()):
        draft.note("Race and Class", text)
    return True
