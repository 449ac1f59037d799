"""The creatures of one home, the campaign or the library, each with every version that it has had."""

import re
from collections.abc import Container
from itertools import count

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import composed
from roundkeeper.games.cards import Card, Source, card_of, key_for, row_of, stored_name
from roundkeeper.games.creature_rows import Record, Row, Rows, Version, decoded
from roundkeeper.systems.pathfinder.model.profile import Profile


def spelled(name: str) -> str:
    """As it is compared: a command cannot spell a quotation mark."""
    return re.sub('["“”]', "", composed(name)).casefold()


def _pattern(name: str) -> str:
    """SQLite's LIKE knows the case of ASCII letters only, so it narrows the search and Python ends it."""
    return "%" + re.sub("[^0-9A-Za-z]+", "%", composed(name)[:200]) + "%"


def unused_key(name: str, taken: Container[str]) -> str:
    stem = key_for(name)
    return stem if stem not in taken else next(key for number in count(2) if (key := f"{stem}-{number}") not in taken)


class Home:
    def __init__(self, source: Source, rows: Rows) -> None:
        self.source, self.rows = source, rows

    def named(self, name: str) -> list[Row]:
        rows = sorted(self.rows.listed(name_like=_pattern(name)), key=lambda row: row.key)
        return [row for row in rows if spelled(row.name) == spelled(name) and not row.record.removed]

    def keyed(self, key: str) -> Row | None:
        """Removed or not."""
        rows = [row for row in self.rows.listed(key_like=_pattern(key)) if spelled(row.key) == spelled(key)]
        return min(rows, key=lambda row: row.key != key, default=None)

    def profile(self, row: Row) -> Profile | None:
        return decoded(self.rows.profile(row.key))

    def card(self, row: Row) -> Card:
        return card_of(row, self.source, self.profile(row))

    def versions(self, row: Row) -> list[tuple[Profile | None, str]]:
        """Oldest first, each with its origin. A damaged one is None."""
        versions = [(decoded(each.profile), each.origin) for each in row.record.others]
        versions.insert(row.record.version - 1, (self.profile(row), row.record.origin))
        return versions

    def put(self, key: str, profile: Profile, record: Record) -> Row:
        self.rows.put(key, profile, record)
        return row_of(key, profile, record)

    def change(self, row: Row, profile: Profile, origin: str = "") -> Row:
        """What it was until now stays as a version. A removed creature comes back."""
        versions = [(each, came_from) for each, came_from in self.versions(row) if each]
        if profile not in (each for each, _ in versions):
            versions.append((profile, origin or row.record.origin))
        at = [each for each, _ in versions].index(profile)
        _, origin = versions.pop(at)
        others = (Version(stored_name(each), Raw(msgspec.json.encode(each)), came_from) for each, came_from in versions)
        return self.put(row.key, profile, Record(origin, False, at + 1, tuple(others)))

    def remove(self, row: Row) -> Row:
        """Of a damaged one there is only the name to keep."""
        profile = self.profile(row) or Profile(name=row.name, problems=("its stored copy was damaged",))
        return self.put(row.key, profile, replace(row.record, removed=True))

    def restore(self, row: Row, version: int | None) -> Row:
        """Without a number, a removed creature as it was, and any other as it was one version before."""
        if version is None:
            version = row.record.version - (not row.record.removed)
            if version < 1:
                raise Refused(f"{row.name} has no earlier version.")
        versions = self.versions(row)
        if not 1 <= version <= len(versions):
            raise Refused(f"{row.name} has no version {version}. Its last is {len(versions)}.")
        if (profile := versions[version - 1][0]) is None:
            raise Refused(f"Version {version} of {row.name} is damaged.")
        return self.change(row, profile)
