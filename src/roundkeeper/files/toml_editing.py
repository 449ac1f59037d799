"""Changing a TOML document no more than its values changed, so that people's comments and layout stay."""

import json
from collections.abc import MutableMapping
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.items import AoT, InlineTable

_WIDEST = 100


def update(table: MutableMapping[str, Any], before: dict[str, Any], after: dict[str, Any], is_top: bool = True) -> None:
    """`before` is what the table was read as. A key that neither holds, such as a default spelled out, stays."""
    for key in before.keys() - after.keys():
        table.pop(key, None)
    for key, value in after.items():
        old = table.get(key)
        if before.get(key) == value:
            continue
        if isinstance(value, dict) and isinstance(old, dict) and not isinstance(old, InlineTable):
            update(old, before.get(key, {}), value, is_top=False)
        elif _is_tables(value) and isinstance(old, list) and len(old) == len(before.get(key, ())) > 0:
            _update_tables(old, before[key], value)
        else:
            table[key] = _laid_out(value, is_top)


def _update_tables(tables: list[Any], before: list[Any], after: list[Any]) -> None:
    """Entries are matched by what they hold, so that a comment stays with its own when another goes."""
    old, new = ([json.dumps(each, sort_keys=True) for each in entries] for entries in (before, after))
    for _, start, end, first, last in reversed(SequenceMatcher(None, old, new, autojunk=False).get_opcodes()):
        kept = min(end - start, last - first)
        for index in range(kept):
            if isinstance(tables, AoT):
                update(tables[start + index], before[start + index], after[first + index], is_top=False)
            elif old[start + index] != new[first + index]:
                tables[start + index] = _laid_out(after[first + index], False)
        for index in reversed(range(start + kept, end)):
            del tables[index]
        for index in range(kept, last - first):
            tables.insert(start + index, _laid_out(after[first + index], isinstance(tables, AoT)))


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _laid_out(value: Any, has_heading: bool) -> Any:
    """A table within a table goes on one line, unless it holds a list that is too long for one."""
    if isinstance(value, dict):
        table = tomlkit.table() if has_heading or any(map(_is_long, value.values())) else tomlkit.inline_table()
        for key, each in value.items():
            table[key] = _laid_out(each, False)
        return table
    if _is_tables(value) and has_heading:
        tables = tomlkit.aot()
        tables.extend(_laid_out(each, True) for each in value)
        return tables
    return tomlkit.item(value).multiline(True) if _is_long(value) else value


def _is_long(value: Any) -> bool:
    return isinstance(value, list) and not _is_tables(value) and len(str(value)) > _WIDEST
