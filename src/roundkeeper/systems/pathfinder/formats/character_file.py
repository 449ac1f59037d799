"""A character's TOML file."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from roundkeeper.engine.toml_files import BadToml, converted, parse_toml, with_plain_spaces, without_version
from roundkeeper.files.saving import save_whole
from roundkeeper.files.text import UnreadableFile, decode_text, encode_like, read_bytes, read_text, read_texts
from roundkeeper.files.toml_writing import with_spaces_escaped
from roundkeeper.systems.pathfinder.builder.characters.build import FILE_VERSION, Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.content.catalog import Catalog, with_homebrew
from roundkeeper.systems.pathfinder.formats.character_identity import as_filed, place_of

_GAME = "pathfinder"


def build_from(document: Any, place: str) -> Build:
    """From a parsed file, or from the same shape in JSON."""
    try:
        if isinstance(document, dict):
            document = without_version(document, place, FILE_VERSION)
            if (game := str(document.pop("system", _GAME)).lower()) != _GAME:
                raise UnreadableFile(f'{place} is not for Pathfinder: it says system = "{game[:40]}".')
            _list_single_picks(document)
        return converted(document, Build, place)
    except BadToml as error:
        raise UnreadableFile(str(error)) from None


def _list_single_picks(document: dict[str, Any]) -> None:
    levels = document.get("levels")
    for holder in (document, *(levels if isinstance(levels, list) else ())):
        if isinstance(holder, dict) and isinstance(picks := holder.get("picks"), dict):
            holder["picks"] = {name: [value] if isinstance(value, str) else value for name, value in picks.items()}


def read_build(text: str, place: str) -> Build:
    try:
        return build_from(parse_toml(text, place), place)
    except BadToml as error:
        raise UnreadableFile(str(error)) from None


def catalog_with(files: Iterable[Path]) -> Catalog:
    """A homebrew file that cannot be read is one more of the catalog's faults."""
    texts, faults = read_texts(files)
    catalog = with_homebrew((str(file), text) for file, text in texts.items())
    catalog.faults += faults
    return catalog


def read_character(file: Path, homebrew: Iterable[Path] = ()) -> Character:
    if not (text := read_text(file)).strip():
        raise UnreadableFile(f"{file}: the file is empty")
    return character_of(read_build(text, str(file)), file, homebrew)


def character_of(build: Build, file: Path | None, homebrew: Iterable[Path]) -> Character:
    """The homebrew that the build itself names is looked for beside its `file`. An upload has none."""
    if file is None:
        return Character(build, catalog_with(homebrew))
    catalog = catalog_with([*homebrew, *(file.parent / name for name in build.homebrew)])
    catalog.missing = [name for name in build.homebrew if not os.path.isfile(file.parent / name)]
    return Character(as_filed(build, file), catalog, place=place_of(file))


def _as_written(build: Build) -> dict[str, Any]:
    """A single pick needs no list around it."""
    values = {key: value for key, value in msgspec.to_builtins(build).items() if value != {}}
    for holder in (values, *values.get("levels", ())):
        for name, chosen in holder.get("picks", {}).items():
            holder["picks"][name] = chosen[0] if len(chosen) == 1 else chosen
    return values


def write_build(build: Build, earlier: str = "") -> str:
    """`earlier` is the file's present text, whose comments are kept if it is a character's."""
    import tomlkit

    from roundkeeper.files.toml_editing import update

    def edited(text: str) -> str:
        document, before = tomlkit.parse(with_plain_spaces(text)), _as_written(read_build(text, ""))
        before |= {"version": FILE_VERSION} if "version" in document else {}
        update(document, before, {"version": FILE_VERSION, **_as_written(build)})
        return with_spaces_escaped(tomlkit.dumps(document))

    # An unusual layout can defeat the editing, and then the choices matter more than the comments.
    with suppress(UnreadableFile, tomlkit.exceptions.TOMLKitError):
        if earlier and read_build(text := edited(earlier), "") == build:
            return text
    return edited("")


def save_build(build: Build, file: Path) -> None:
    """The file keeps its comments, its encoding and its kind of line end."""
    earlier = read_bytes(file) if file.exists() else b""
    text = write_build(build, decode_text(earlier, str(file)))
    save_whole(file, encode_like(text, earlier))
