"""What the bots know of particular abilities."""

from functools import cache

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.vocabulary import check_known
from roundkeeper.systems.pathfinder.model.spell_facts import Facts


class Tactics(Facts, frozen=True, kw_only=True):
    healing_touch: str
    rallying_song: str
    by_own_rules: tuple[str, ...]
    peaceful: tuple[str, ...]

    @property
    def taken(self) -> tuple[str, ...]:
        return self.healing_touch, self.rallying_song, *self.by_own_rules


@cache
def tactics() -> Tactics:
    return load("tactics", Tactics, lambda each: check_known("ability", each.taken, abilities()))["bots"]
