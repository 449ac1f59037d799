"""One edit of a character, from the GM's builder or a player's."""

from typing import Any

import msgspec

from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.leftovers import tidied, without_faults
from roundkeeper.systems.pathfinder.builder.characters.random_npc import completed
from roundkeeper.systems.pathfinder.content.catalog import Catalog


class Edit(msgspec.Struct, forbid_unknown_fields=True):
    build: dict[str, Any]
    revision: str | None = None
    complete: bool = False  # make the choices that are still open
    tidy: bool = False  # drop what only a changed choice asked for, such as the old domain's spells
    remove: list[str] = []  # the keys of faults, whose choices go

    def finished(self, build: Build, earlier: Build, catalog: Catalog) -> Build:
        """`build` is its own, as read."""
        if self.remove:
            build = without_faults(build, catalog, self.remove)
        if self.tidy:
            build = tidied(build, earlier, catalog)
        return completed(build, catalog) if self.complete else build
