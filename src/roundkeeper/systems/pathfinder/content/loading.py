"""Reading bundled TOML into validated structs."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from roundkeeper.engine.toml_files import BadToml, parse_toml

T = TypeVar("T")
DATA = Path(__file__).parent / "data"


class ContentError(ValueError):
    """A content file is wrong. The message names the file and the entry."""


def read_entries(path: Path, kind: type[T], check: Callable[[T], None] | None = None) -> dict[str, T]:
    try:
        entries = parse_toml(path.read_text(encoding="utf-8"), path.name)
    except BadToml as error:
        raise ContentError(str(error)) from None
    loaded = {}
    for name, entry in entries.items():
        try:
            loaded[name] = msgspec.convert(entry, kind)
            if check:
                check(loaded[name])
        except (msgspec.ValidationError, ValueError) as error:
            raise ContentError(f'{path.name}, entry "{name}": {error}') from None
    return loaded


def load(name: str, kind: type[T], check: Callable[[T], None] | None = None) -> dict[str, T]:
    """The entries of `data/NAME.toml`, or of every file in the folder `data/NAME`."""
    folder = DATA / name
    loaded: dict[str, T] = {}
    for path in sorted(folder.glob("*.toml")) if folder.is_dir() else [DATA / f"{name}.toml"]:
        entries = read_entries(path, kind, check)
        if twice := loaded.keys() & entries.keys():
            raise ContentError(f'{path.name}, entry "{min(twice)}": another file has an entry of that name')
        loaded |= entries
    return loaded
