"""One field of a form: the control that suits its kind of value, its choices, and the words that an entry spells."""

import re
from contextlib import suppress
from itertools import count

from msgspec import Struct

from roundkeeper.engine.clock import ROUNDS_IN, SPAN
from roundkeeper.engine.commands import Usage, Value
from roundkeeper.engine.gathering import SEVERAL
from roundkeeper.engine.language import split
from roundkeeper.engine.slots import Context, Slot
from roundkeeper.web.form_wording import Control, FieldWording, Part, Wording, in_words

MOST_OFFERS = 700
LONGEST_PICK_LIST = 120  # a longer one is searched by typing
_SPAN_PARTS = (Part("How many"), Part("Unit", choices=tuple(f"{unit}s" for unit in ROUNDS_IN), value="rounds"))

Entry = str | list[str]  # a list for ticks, for several choices, and for parts, row after row


class Choice(Struct, array_like=True):
    word: str
    label: str


class Box(Struct):
    label: str
    choices: list[Choice]
    value: str


class Field(Struct):
    name: str
    label: str
    control: Control
    required: bool = False
    many: bool = False
    hint: str = ""
    example: str = ""
    empty: str = ""
    choices: list[Choice] = []
    sides: dict[str, str] = {}  # of the creatures among them
    boxes: list[Box] = []
    problem: str = ""


def _parts_of(value: Value, said: FieldWording) -> tuple[Part, ...]:
    return said.parts or (_SPAN_PARTS if value.slot is SPAN else ())


def field_for(value: Value, said: FieldWording, context: Context, wording: Wording, usages: list[Usage]) -> Field:
    def choices(words: tuple[str, ...] | list[str], of_creatures: bool = False) -> list[Choice]:
        names = wording.names | said.names | (_creature_names(context) if of_creatures else {})
        return [Choice(word, names.get(word) or in_words(word)) for word in words]

    slot, parts = value.slot, _parts_of(value, said)
    offers = list(said.choices) or _offers(slot, context)
    of_creatures = slot is SEVERAL or bool(re.search("(creature|character|opponent)( here|, a side)", slot.wanted))
    control = said.control or ("parts" if parts else _control(value, offers, context))
    return Field(
        value.name,
        said.label or in_words(value.name),
        "ticks" if of_creatures and control == "list" else control,
        many=value.many,
        hint=said.hint,
        example=said.example or ("" if said.hint else _example(slot)),
        empty=said.empty,
        choices=choices(offers, of_creatures),
        sides=context.state.sides() if slot is SEVERAL else {},
        boxes=[Box(each.label, choices(each.choices or _like(each, usages, context)), each.value) for each in parts],
    )


def _offers(slot: Slot, context: Context) -> list[str]:
    if slot is SEVERAL:
        return _several(context)
    with suppress(KeyError):  # they depend on a field that is still empty
        offers = slot.offers(context)
        return list(dict.fromkeys(sorted(offers) if isinstance(offers, set) else offers))[:MOST_OFFERS]
    return []


def _several(context: Context) -> list[str]:
    """Sides first, and then each creature."""
    sides = context.state.sides()
    return list(dict.fromkeys((*sorted(set(sides.values()), reverse=True), *sides)))


def _creature_names(context: Context) -> dict[str, str]:
    state = context.state
    sides = {side: "The whole party" if side == "party" else f"All {side}" for side in state.sides().values()}
    return sides | {who: state.name_of(who) for who in state.sides()}


def _like(part: Part, usages: list[Usage], context: Context) -> list[str]:
    values = (each for usage in usages for each in usage.required if isinstance(each, Value))
    return _offers(next(each.slot for each in values if each.name == part.like), context) if part.like else []


def _control(value: Value, offers: list[str], context: Context) -> Control:
    if value.slot is SEVERAL:
        return "ticks"
    if 0 < len(offers) <= LONGEST_PICK_LIST and read(value.slot, "any other words", context) is None:
        return "list" if value.many else "choice"
    # A phone's keypad for numbers has no minus sign.
    return "number" if re.match("a number from [0-9]", value.slot.wanted) and not value.many else "text"


def _example(slot: Slot) -> str:
    found = re.search(r"such as ([^(]+)", slot.wanted)
    return found[1].strip() if found else ""


def read(slot: Slot, text: str, context: Context) -> object:
    with suppress(KeyError):  # it depends on a value that could not be read
        return slot.read(text, context)
    return None


def fitted(field: Field, entry: Entry) -> Entry:
    """An entry from a button or from another tab, as this field's control holds it."""
    if isinstance(entry, list):
        return entry if field.control in ("ticks", "list", "parts") else " ".join(entry[:1])
    if field.control == "parts":
        return entry.split(maxsplit=len(field.boxes) - 1) or [box.value for box in field.boxes]
    return ([entry] if entry else []) if field.control in ("ticks", "list") else entry


def texts_of(value: Value, said: FieldWording, entry: Entry) -> list[str]:
    """What an entry says: one text for each time that the command's value is read."""
    parts = _parts_of(value, said)
    if isinstance(entry, str) and said.unit and entry.strip()[-1:].isdigit():
        texts = [f"{entry} {said.unit}"]
    elif isinstance(entry, str):
        texts = split(entry) if value.many else [entry]
    elif parts:
        rows = (entry[at : at + len(parts)] for at in range(0, len(entry), len(parts)))
        texts = [text for row in rows for text in _row(parts, row)]
    else:
        texts = entry if value.many else [",".join(entry)]
    return [" ".join(text.split()) for text in texts if text.strip()]


def _row(parts: tuple[Part, ...], row: list[str]) -> list[str]:
    boxes = [(part, text.strip()) for part, text in zip(parts, row, strict=False)]
    if all(part.word for part in parts):
        return [f"{part.word} {text}" for part, text in boxes if text.strip("0")]
    return [" ".join(text for _, text in boxes)] if any(text not in ("", part.value) for part, text in boxes) else []


def problem_with(slot: Slot, text: str) -> str:
    return slot.why_not(text.split()[0]) or f'"{text}" is not {slot.wanted.removesuffix(" to 999,999")}.'


def free_id(name: str, context: Context) -> str:
    """One that nobody at the table has, and that is no side and no word of a command."""
    stem = "-".join(re.findall(r"[^\W\d_]+", name.lower())[:3])[:30] or "creature"
    sides = context.state.sides()
    taken = {*sides, *sides.values(), "party", "foes", "all", "force", "nobody", "anyone", "dead"}
    return next(each for each in (stem + str(number or "") for number in count() if number != 1) if each not in taken)
