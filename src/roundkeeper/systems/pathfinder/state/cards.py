"""The cues that wait for the GM."""

from roundkeeper.systems.pathfinder.model.effects import Instant, Stored


class Reached(Stored, frozen=True, kw_only=True):
    holder: str
    targets: tuple[str, ...] = ()


class Card(Stored, frozen=True, kw_only=True):
    """One for all like creatures whose ability has come up."""

    number: int
    kind: str  # the same for like creatures' abilities
    key: str
    occasion: str  # or "use"
    reached: tuple[Reached, ...]
    lapses: Instant


class Cards(Stored, frozen=True, kw_only=True):
    waiting: tuple[Card, ...] = ()
    count: int = 0  # of all that have been raised
    raised: dict[str, int] = {}  # by kind, for those that recur: the round of this encounter when it last was
    silenced: frozenset[tuple[str, str]] = frozenset()  # a creature's identity, and an ability's key
