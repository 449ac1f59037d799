"""Which spells counter each other, and which features are magic."""

from functools import cache

from msgspec import toml

from roundkeeper.systems.pathfinder.content.loading import DATA
from roundkeeper.systems.pathfinder.model.spell_facts import Facts


class MagicKinds(Facts, frozen=True, kw_only=True):
    opposites: tuple[frozenset[str], ...]
    opposed_descriptors: frozenset[str]
    magical_features: frozenset[str]
    magical_monster_powers: frozenset[str]


@cache
def magic_kinds() -> MagicKinds:
    return toml.decode((DATA / "magic_kinds.toml").read_bytes(), type=MagicKinds)
