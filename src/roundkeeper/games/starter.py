"""The creatures that come with Roundkeeper."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from roundkeeper.systems.pathfinder.content.loading import DATA, ContentError
from roundkeeper.systems.pathfinder.formats.creature_toml import VERSION, read_creatures
from roundkeeper.systems.pathfinder.model.profile import Profile

_HEADING = "[[creature]]\n"
_NAME = re.compile(r'name = "(.+)"')


class _Entry(NamedTuple):
    name: str
    file: str
    text: str


@cache
def _entries() -> dict[str, _Entry]:
    """Each starts with its name and shares nothing with the rest of its file, so that it can be read alone."""
    entries = {}
    for file in sorted((DATA / "bestiary").glob("*.toml")):
        for text in file.read_text(encoding="utf-8").split(_HEADING)[1:]:
            if not (named := _NAME.match(text)):
                raise ContentError(f"{file.name}: the first key of each creature must be its name")
            entries[named[1].casefold()] = _Entry(named[1], file.name, text)
    return entries


@cache
def _profile_of(entry: _Entry) -> Profile:
    reading = read_creatures(f"version = {VERSION}\n{_HEADING}{entry.text}", entry.file)
    if reading.failures:
        raise ContentError("\n".join(reading.failures))
    return reading.profiles[0]


class _Starters(Mapping[str, Profile]):
    def __getitem__(self, name: str) -> Profile:
        return _profile_of(_entries()[name])

    def __iter__(self) -> Iterator[str]:
        return iter(_entries())

    def __len__(self) -> int:
        return len(_entries())


def starter_creatures() -> Mapping[str, Profile]:
    """By their names in lower case. Each is read when it is first asked for."""
    return _Starters()


def starter_names() -> list[str]:
    return [each.name for each in _entries().values()]
