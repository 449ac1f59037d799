"""How forms read: their labels, hints and layout, from wording/shared.toml and the game's own file beside it."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from roundkeeper.engine.commands import Usage

_FOLDER = Path(__file__).parent / "wording"
_JOINING_WORDS = ("to", "from", "as", "with", "of", "is")

Control = Literal["text", "number", "long", "choice", "list", "ticks", "flag", "parts"]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """One box of a value that has several words."""

    label: str
    word: str = ""  # said before what the box holds. Such a box may stay empty
    choices: tuple[str, ...] = ()
    like: str = ""  # or the choices of the game's first value of this name
    value: str = ""


class FieldWording(Struct, frozen=True, forbid_unknown_fields=True):
    label: str = ""
    hint: str = ""  # a sentence under the field
    example: str = ""  # shown in the empty field
    empty: str = ""  # what a pick list's blank entry means
    value: str = ""  # what it starts with
    unit: str = ""  # what a bare number is counted in
    control: Control | None = None  # where the kind of value gives the wrong one
    choices: tuple[str, ...] = ()  # in place of the value's own
    names: dict[str, str] = {}  # how its choices read
    parts: tuple[Part, ...] = ()
    required: bool = False  # though the command does without it
    id_of: str = ""  # it is not shown, and is a free id made from that field


class FormWording(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""  # of its tab
    about: str = ""
    button: str = "Do it"
    first: tuple[str, ...] = ()  # the fields that show at once, in order
    sections: dict[str, tuple[str, ...]] = {}  # folded, by their headings. What is left goes under "More"
    omit: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # not shown where a button has filled them in
    alone: bool = False  # a button opens it without tabs for the verb's other forms
    field: dict[str, str | FieldWording] = {}


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    field: dict[str, str | FieldWording] = {}  # by the name of a value or a flag. A plain string is a label
    names: dict[str, str] = {}  # how a word reads in any pick list
    verbs: dict[str, str] = {}  # how a verb reads in All commands
    form: dict[str, FormWording] = {}  # by `key_of`

    def of_form(self, usage: Usage) -> FormWording:
        return self.form.get(key_of(usage), FormWording())

    def of_field(self, usage: Usage, name: str) -> FieldWording:
        """A form's own wording takes the place of the game's."""
        found = self.of_form(usage).field.get(name) or self.field.get(name, "")
        return FieldWording(found) if isinstance(found, str) else found

    def title_of(self, usage: Usage) -> str:
        words = (each for each in usage.required if isinstance(each, str) and each not in _JOINING_WORDS)
        return self.of_form(usage).title or in_words(" ".join(words))


def key_of(usage: Usage) -> str:
    """The usage without its options."""
    return usage.text.partition(" [")[0]


def in_words(word: str) -> str:
    return word[:1].upper() + word[1:].replace("-", " ").replace("_", " ")


@cache
def wording_of(game: str) -> Wording:
    shared, own = (
        msgspec.toml.decode((_FOLDER / f"{name}.toml").read_bytes(), type=Wording) for name in ("shared", game)
    )
    return Wording(shared.field | own.field, shared.names | own.names, shared.verbs | own.verbs, shared.form | own.form)
