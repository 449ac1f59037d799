"""A player's changes to a character, which reach its file only when the table takes them."""

import hashlib

import msgspec
from msgspec import Struct, structs

from roundkeeper.systems.pathfinder.builder.characters.build import Build


def mark_of(build: Build) -> str:
    """A digest of its choices."""
    return hashlib.sha256(msgspec.json.encode(build.with_marks_of(Build()))).hexdigest()[:16]


class Draft(Struct):
    base: Build  # as the file was
    build: Build

    def rebased(self, filed: Build) -> "Draft":
        """On a file that has changed since. Where both changed one thing, the file's stands."""
        own = {
            name: getattr(self.build, name)
            for name in Build.__struct_fields__
            if getattr(filed, name) == getattr(self.base, name)
        }
        if "gear" not in own:
            listed = {each.name for each in (*self.base.gear, *filed.gear)}
            own["gear"] = [*filed.gear, *(each for each in self.build.gear if each.name not in listed)]
        had = len(self.base.levels)
        added = filed.levels[had:]
        if added and filed.levels[:had] == self.base.levels and not any(each.ranks or each.picks for each in added):
            # `level-up` adds a level with nothing chosen, and the player may have begun on it.
            own["levels"] = [*self.build.levels, *filed.levels[len(self.build.levels) :]]
        return Draft(filed, structs.replace(filed, **own))
