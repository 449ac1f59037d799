"""What a creature carries."""

import re
from functools import lru_cache

from roundkeeper.systems.pathfinder.content.equipment import identify
from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.phrases import (
    entries,
    singular,
    split_outside,
    without_brackets,
    without_marks,
)
from roundkeeper.systems.pathfinder.model.profile import Belonging

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {word: number for number, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split(), 1)}
_NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "hundred": 100, "dozen": 12}
_IN_WORDS = "|".join(_NUMBERS)
_WITH = re.compile(rf" (?:(?:with|and|plus) |w/ ?)(?=\d|\+\d|arrows|bolts|bullets|(?:{_IN_WORDS}) )")
_LEADING_WORD = re.compile(rf"({_IN_WORDS})( dozen)? (?!(?:feet|pounds|gp|sp|cp)\b)")
_PAIR = re.compile(r"(?:matched )?pair of ")
_LEADING_COUNT = re.compile(
    r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,7}) (?!(?:ft|feet|foot|lbs?|pounds?)\b|[gsc]p (?:worth|in|of)\b)"
)
_COUNT = re.compile(r"[x×]?(\d{1,4})(?: (?:doses|flasks|vials))?")
_NO_ITEM = re.compile(r"(?:other|additional|plus) .*(?:treasures?|gear)|.*\btreasures?")


def read_gear(draft: Draft, field: Field) -> None:
    _add_gear(draft, field, field.text)


def read_treasure(draft: Draft, field: Field) -> None:
    """The line is kept as a note; its brackets name what is carried, unless a Gear line has done so."""
    draft.note("Treasure", field.prose)
    if "gear" not in draft.values:
        for bracket in without_brackets(field.flat)[1]:
            _add_gear(draft, field, bracket)


def _add_gear(draft: Draft, field: Field, text: str) -> None:
    gear = []
    for entry in entries(re.sub(r", (?=\+\d(?:[,;]|$))", " ", text)):  # Hero Lab's "Cloak of Resistance, +4"
        for piece in split_outside(entry, _WITH) if _WITH.search(entry) else [entry]:
            if not (found := belonging(piece)):
                draft.not_understood(field, piece)
            elif not _NO_ITEM.fullmatch(found.name[:80]):
                gear.append(found)
    draft.add("gear", *gear)


def _are_several(name: str) -> bool:
    """A nine lives stealer and a ten foot pole are one thing each."""
    return singular(name) != name or name.endswith(("shuriken", "nunchaku", "sai", "kama"))


@lru_cache(maxsize=2048)
def belonging(entry: str) -> Belonging | None:
    """Reads `20 arrows`, `two daggers`, `potions of haste (2)` and `wand of shield (CL 1st, 20 charges)`."""
    words, brackets = without_brackets(without_marks(entry)[0])
    name = re.sub(r"^(?:an?|one) ", "", words.lower().strip(" ."))
    count, details = 1, []
    if leading := _LEADING_COUNT.match(name):
        count, name = int(leading[1].replace(",", "")), name[leading.end() :]
    elif (leading := _LEADING_WORD.match(name)) and _are_several(rest := name[leading.end() :]):
        count, name = _NUMBERS[leading[1]] * (12 if leading[2] else 1), rest
    elif (leading := _PAIR.match(name)) and identify("weapon", singular(name[leading.end() :])):  # not of boots
        count, name = 2, name[leading.end() :]
    for remark in (remark for bracket in brackets for remark in entries(bracket)):
        if copies := _COUNT.fullmatch(remark):
            count = int(copies[1])
        else:
            details.append(remark)
    if not re.search(r"[^\W\d]", name):
        return None
    return Belonging(name=singular(name) if count > 1 else name, count=count, detail=", ".join(details))
