"""The `id` in a character's file, which outlasts a new name, and which a copy of the file does not share."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from roundkeeper.engine.toml_files import BadToml, parse_toml
from roundkeeper.folders import characters_folder, files_in
from roundkeeper.formats.text import UnreadableFile, read_text
from roundkeeper.systems.pathfinder.characters.build import Build

_ID_BYTES = 6


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=_ID_BYTES).hexdigest()


def new_id() -> str:
    return secrets.token_hex(_ID_BYTES)


def place_of(file: Path) -> str:
    """Stands for a file in a campaign, which holds no path. The data folder may move."""
    folder = file.parent.resolve()
    return _digest(file.name if folder == characters_folder().resolve() else str(folder / file.name))


def _id_in(file: Path) -> object:
    with suppress(UnreadableFile, BadToml):
        return parse_toml(read_text(file), file.name).get("id")
    return None


def _namesakes(build: Build, file: Path) -> list[Path]:
    """The other files that hold its id, beside it or in the builder's folder."""
    folders = dict.fromkeys((file.parent.resolve(), characters_folder().resolve()))
    others = (each for folder in folders for each in files_in(folder, ".toml") if each.name != file.name)
    return [each for each in others if _id_in(each) == build.id]


def as_filed(build: Build, file: Path) -> Build:
    """A file under another name than `filed_as` was renamed, unless the first is still there. Then it is a copy."""
    if not build.id or build.filed_as == file.stem:
        return build
    if any(each.stem == build.filed_as for each in _namesakes(build, file)):
        return structs.replace(build, id=_digest(f"{build.id} {file.stem}"), filed_as=file.stem, formerly="")
    return build


def identified(build: Build, file: Path) -> Build:
    """As it is written from now on. `build` is what `as_filed` gave."""
    if not build.id:
        return structs.replace(build, id=new_id(), filed_as=file.stem, formerly=build.called)
    # Of a renamed file and its copy, neither is made the first by a guess.
    if build.filed_as == file.stem or _namesakes(build, file):
        return build
    return structs.replace(build, filed_as=file.stem)
