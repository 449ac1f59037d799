"""Declaring a command once. Its grammar, help, completion and API description all come from here.

A usage is required words and `<values>`, then `[options]` in any order. A value is named after a
parameter of the rule, or after a field of a Struct parameter, and its type says how it is read.
An option without a value sets the flag of its own name. `<values>...` takes one or more,
and `[an <option>]...` may be said again. A parameter called `said` gets the names of all that was given.
"""

import inspect
import re
import types
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from roundkeeper.engine.slots import NUMBER, Context, Slot, one_of

Rule = TypeVar("Rule", bound=Callable[..., object])
Definition = TypeVar("Definition", bound=Struct)


class Value(Struct, frozen=True):
    name: str
    slot: Slot
    many: bool


Element = str | Value


class Option(Struct, frozen=True):
    elements: tuple[Element, ...]
    flag: str | None
    repeats: bool


class Usage:
    """One way to spell a command. Its grammar is worked out when first needed, to keep start-up short."""

    def __init__(self, text: str, rule: Callable[..., object], group: str, reads_only: bool) -> None:
        self.text = text
        self.rule = rule
        self.group = group
        self.reads_only = reads_only
        self.position, self.verb = next((at, word) for at, word in enumerate(text.split()) if word[0] != "<")

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.rule) or "").split("\n\n")[0].split())

    @cached_property
    def required(self) -> tuple[Element, ...]:
        return self._elements(self.text.partition("[")[0])

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(
            Option(self._elements(text, bool(dots)), None if "<" in text else re.sub("[- ]", "_", text), bool(dots))
            for text, dots in re.findall(r"\[([^]]+)\](\.\.\.)?", self.text)
        )

    @property
    def spelled(self) -> str:
        def spell(match: re.Match[str]) -> str:
            slot = _slot_for(self._hints[match[1]])
            if slot.listed:
                return "|".join(slot.offers(Context(None, None, {})))  # type: ignore[arg-type]
            return "ID" if match[1] == "actor" else match[1].upper().replace("_", "-")

        return re.sub(r"<(\w+)>", spell, self.text)

    def run(self, first: object, given: dict[str, Any]) -> Any:
        """Call the rule, gathering the values that belong to a Struct parameter into one."""
        arguments = {name: value for name, value in given.items() if name != "anew"}
        for name, kind in self._bundles.items():
            fields = {field: arguments.pop(field) for field in kind.__struct_fields__ if field in arguments}
            arguments[name] = kind(**fields)
        if "said" in self._parameters:
            arguments["said"] = frozenset(given)
        return self.rule(first, **arguments)

    @cached_property
    def _parameters(self) -> dict[str, Any]:
        hints = get_type_hints(self.rule, include_extras=True)
        return {name: hints[name] for name in list(inspect.signature(self.rule).parameters)[1:]}

    @cached_property
    def _bundles(self) -> dict[str, type[Struct]]:
        return {
            name: hint for name, hint in self._parameters.items() if inspect.isclass(hint) and issubclass(hint, Struct)
        }

    @cached_property
    def _hints(self) -> dict[str, Any]:
        hints = dict(self._parameters)
        for kind in self._bundles.values():
            hints |= get_type_hints(kind, include_extras=True)
        return hints

    def _elements(self, text: str, repeats: bool = False) -> tuple[Element, ...]:
        def element(word: str) -> Element:
            if value := re.fullmatch(r"<(\w+)>(\.\.\.)?", word):
                return Value(value[1], _slot_for(self._hints[value[1]]), repeats or bool(value[2]))
            return word

        return tuple(map(element, text.split()))


def _slot_for(hint: Any) -> Slot:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        slot: Slot = arguments[1]
        return slot
    if origin is Literal:
        return one_of(arguments)
    if origin in (Union, types.UnionType, tuple):
        return _slot_for(arguments[0])
    if hint is int:
        return NUMBER
    raise TypeError(f"A command cannot read a value of type {hint}.")


def amended(earlier: Definition | None, entered: Definition, said: frozenset[str]) -> Definition:
    """A definition that is entered again changes only the fields that were said, unless it is entered `anew`."""
    if earlier is None or "anew" in said:
        return entered
    return structs.replace(earlier, **{name: getattr(entered, name) for name in said & {*entered.__struct_fields__}})


class Commands:
    """A group of commands, as help lists them."""

    def __init__(self, group: str) -> None:
        self.group = group
        self.usages: list[Usage] = []

    def __call__(self, *usages: str, reads_only: bool = False) -> Callable[[Rule], Rule]:
        """Declare a rule as a command. The first paragraph of its docstring is its help."""

        def declare(rule: Rule) -> Rule:
            self.usages += [Usage(text, rule, self.group, reads_only) for text in usages]
            return rule

        return declare

    def __iter__(self) -> Iterator[Usage]:
        return iter(self.usages)
