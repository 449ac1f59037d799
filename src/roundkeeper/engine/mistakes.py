"""Wording a file's departure from its schema for the person who typed it."""

import re

import msgspec
from msgspec import inspect

from roundkeeper.engine.errors import did_you_mean

_PLACE = re.compile(r" - at (?P<key>`key` in )?`\$(?P<path>.*)`$", re.S)
_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")
_KINDS = {
    "int": "a whole number", "float": "a number", "str": "text in quotes", "bool": "true or false",
    "array": "a list in [ ]", "object": "a table",
}  # fmt: skip


def _kinds(found: re.Match[str]) -> str:
    return " or ".join(_KINDS.get(kind, kind) for kind in found[1].split(" | ") if kind != "null")


def _types_at(kind: type, path: str, is_key: bool) -> list[inspect.Type]:
    def options(types: list[inspect.Type]) -> list[inspect.Type]:
        return [one for each in types for one in (each.types if isinstance(each, inspect.UnionType) else [each])]

    types = [inspect.type_info(kind)]
    for name, _ in _STEP.findall(path):
        inner: list[inspect.Type] = []
        for each in options(types):
            if isinstance(each, inspect.StructType):
                inner += [field.type for field in each.fields if field.encode_name == name]
            elif isinstance(each, inspect.DictType):
                inner.append(each.value_type)
            elif isinstance(each, inspect.CollectionType):
                inner.append(each.item_type)
        types = inner
    return options([each.key_type for each in types if isinstance(each, inspect.DictType)] if is_key else types)


def worded(error: msgspec.ValidationError, kind: type) -> str:
    """Where in a value of that kind, counting from 1, and what is wrong there."""
    place = _PLACE.search(str(error))
    cause, path = (str(error)[: place.start()], place["path"]) if place else (str(error), "")
    types = _types_at(kind, path, bool(place and place["key"]))
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.S):
        keys = [field.encode_name for each in types if isinstance(each, inspect.StructType) for field in each.fields]
        cause = f'"{unknown[1]}" is no key here.{did_you_mean(unknown[1], keys)}'
    elif missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        cause = f'the key "{missing[1]}" is missing.'
    elif wrong := re.fullmatch(r"Invalid enum value '?(.*?)'?", cause, re.S):
        allowed = (str(value) for each in types if isinstance(each, inspect.LiteralType) for value in each.values)
        cause = f'"{wrong[1]}" is not one of {", ".join(filter(None, allowed))}.'
    else:
        cause = re.sub(r"`([a-z |]+)`", _kinds, cause) if cause.startswith("Expected") else cause
        cause = f"{cause[:1].lower()}{cause[1:]}."
    where = "".join(
        f", {name}" if name else f" {int(index) + 1}" if index.isdecimal() else ""
        for name, index in _STEP.findall(path)
    )
    where = where[2:] if where.startswith(",") else f"entry{where}" if where else ""
    return f"{where}: {cause}" if where else cause
