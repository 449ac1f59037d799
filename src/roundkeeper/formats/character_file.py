"""A character's TOML file."""

import os
import re
import tomllib
from collections.abc import Iterable, MutableMapping
from pathlib import Path
from typing import Any

import msgspec

from roundkeeper.formats.text import UnreadableFile, read_text
from roundkeeper.systems.pathfinder.characters.build import FILE_VERSION, Build
from roundkeeper.systems.pathfinder.characters.catalog import Catalog, with_homebrew
from roundkeeper.systems.pathfinder.characters.character import Character


def build_from(document: Any, place: str) -> Build:
    """From a parsed file, or from the same shape in JSON."""
    if isinstance(document, dict):
        document = dict(document)
        if document.pop("version", FILE_VERSION) != FILE_VERSION:
            raise UnreadableFile(f"{place}: this Roundkeeper reads character files of version {FILE_VERSION} only.")
        levels = document.get("levels")
        for holder in (document, *(levels if isinstance(levels, list) else ())):
            if isinstance(holder, dict) and isinstance(picks := holder.get("picks"), dict):
                holder["picks"] = {name: [value] if isinstance(value, str) else value for name, value in picks.items()}
    try:
        return msgspec.convert(document, Build)
    except msgspec.ValidationError as error:
        where = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", str(error)).replace("`$.", "`")
        raise UnreadableFile(f"{place}: {where}.") from None


def read_build(text: str, place: str) -> Build:
    try:
        return build_from(tomllib.loads(text), place)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UnreadableFile(f"{place} is not TOML: {error}.") from None


def catalog_with(files: Iterable[Path]) -> Catalog:
    """A homebrew file that cannot be read is one more of the catalog's faults."""
    texts, faults = [], []
    for file in files:
        try:
            texts.append((str(file), read_text(file)))
        except UnreadableFile as error:
            faults.append(str(error))
    catalog = with_homebrew(texts)
    catalog.faults += faults
    return catalog


def read_character(file: Path, homebrew: Iterable[Path] = ()) -> Character:
    build = read_build(read_text(file), str(file))
    return Character(build, catalog_with([*homebrew, *(file.parent / name for name in build.homebrew)]))


def _update(table: MutableMapping[str, Any], values: dict[str, Any], is_inner: bool = True) -> None:
    """Change only what differs, so that people's comments and layout stay."""
    from tomlkit.items import InlineTable

    for key in [key for key in table if key not in values]:
        del table[key]
    for key, value in values.items():
        old: Any = table.get(key)
        if isinstance(value, dict) and (isinstance(old, InlineTable) or (old is None and is_inner)):
            if old != value:
                table[key] = _laid_out({key: value})[key]
        elif isinstance(value, dict) and isinstance(old, dict):
            _update(old, value)
        elif _is_tables(value) and _is_tables(old):
            del old[len(value) :]
            for index, entry in enumerate(value):
                if index < len(old):
                    _update(old[index], entry)
                else:
                    old.append(_laid_out(entry))
        elif old != value:
            table[key] = [_laid_out(each) for each in value] if _is_tables(value) else _laid_out(value)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _laid_out(value: Any) -> Any:
    """A table within a table goes on one line."""
    import tomlkit

    def inline(inner: Any) -> Any:
        if not isinstance(inner, dict):
            return inner
        table = tomlkit.inline_table()
        table.update(inner)
        return table

    return {key: inline(inner) for key, inner in value.items()} if isinstance(value, dict) else value


def write_build(build: Build, earlier: str = "") -> str:
    """`earlier` is the file's present text, whose comments are kept."""
    import tomlkit

    document = tomlkit.parse(earlier)
    values = {key: value for key, value in msgspec.to_builtins(build).items() if value != {}}
    _update(document, {"version": FILE_VERSION, **values}, is_inner=False)
    return tomlkit.dumps(document)


def save_build(build: Build, file: Path) -> None:
    """The old file stays whole until the new one is on the disk."""
    text = write_build(build, read_text(file) if file.exists() else "")
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".saving")
    with draft.open("w", encoding="utf-8", newline="") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)
