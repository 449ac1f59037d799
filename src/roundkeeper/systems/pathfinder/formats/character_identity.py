"""The `id` in a character's file, which outlasts a new name, and which a copy of the file does not share."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from roundkeeper.engine.toml_files import BadToml, parse_toml
from roundkeeper.files.text import UnreadableFile, read_text
from roundkeeper.folders import characters_folder, files_in
from roundkeeper.systems.pathfinder.builder.characters.build import Build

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


def _folders(file: Path) -> list[Path]:
    return list(dict.fromkeys((characters_folder().resolve(), file.parent.resolve())))


def _namesakes(build: Build, file: Path) -> list[Path]:
    """The other files that hold its id, beside it or in the builder's folder."""
    files = (each for folder in _folders(file) for each in files_in(folder, ".toml"))
    return [each for each in files if each.resolve() != file.resolve() and _id_in(each) == build.id]


def as_filed(build: Build, file: Path) -> Build:
    """It is a copy if the file that was given its id is still there, in the builder's folder or beside it."""
    if not (build.id and build.filed_as) or Path(build.filed_as).name != build.filed_as:
        return build
    firsts = (folder / f"{build.filed_as}.toml" for folder in _folders(file))
    first = next((each for each in firsts if os.path.isfile(each) and _id_in(each) == build.id), None)
    if first is None or (os.path.exists(file) and first.samefile(file)):
        return build
    return structs.replace(build, id=_digest(f"{build.id} {place_of(file)}"), filed_as=file.stem, formerly="")


def identified(build: Build, file: Path) -> Build:
    """As it is written from now on. `build` is what `as_filed` gave."""
    if not build.id:
        return structs.replace(build, id=new_id(), filed_as=file.stem, formerly=build.called)
    # Of a renamed file and its copy, neither is made the first by a guess.
    if build.filed_as == file.stem or _namesakes(build, file):
        return build
    return structs.replace(build, filed_as=file.stem)
