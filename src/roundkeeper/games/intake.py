"""Deciding what an import does with each creature: store it, recognise it, or replace its namesake."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import structs
from msgspec.structs import replace

from roundkeeper.engine.errors import Refused
from roundkeeper.games.cards import Card, card_of, row_of
from roundkeeper.games.creature_home import Home, spelled, unused_key
from roundkeeper.games.creature_rows import Record, Row
from roundkeeper.systems.pathfinder.formats.creature_toml import write_creature
from roundkeeper.systems.pathfinder.model.profile import Profile

MOST_NAMESAKES_SHOWN = 12

Outcome = Literal["stored", "replaced", "already there", "corrected"]
Policy = Literal[
    "keep",  # a creature that the GM has corrected stays corrected, and its old text is not stored again
    "beside",  # its old text is stored as another creature
    "replace",  # each takes the place of its namesake
]
_COUNTED: tuple[tuple[Outcome, str], ...] = (
    ("replaced", "replaced"),
    ("already there", "already there"),
    ("corrected", "kept as corrected"),
)


class Offered(NamedTuple):
    profile: Profile
    origin: str = ""
    in_place_of: str = ""  # the key of the one that it is to replace


class TakenCard(Card, frozen=True, kw_only=True):
    """The stored creature that stands for one that was read. `corrected`: it was changed since, and stays so."""

    outcome: Outcome
    namesakes: tuple[Card, ...]


class Taken(NamedTuple):
    outcome: Outcome
    card: Card  # of the stored creature that now stands for what was offered
    namesakes: tuple[Card, ...] = ()  # the others of that name in its home

    def as_card(self) -> TakenCard:
        return TakenCard(**structs.asdict(self.card), outcome=self.outcome, namesakes=self.namesakes)


def summary_of(taken: Sequence[Taken], place: str) -> str:
    counts = Counter(each.outcome for each in taken)
    beside = sum(each.outcome == "stored" and bool(each.namesakes) for each in taken)
    parts = [f"{counts['stored']} stored in {place}" + (f" ({beside} with a namesake)" if beside else "")]
    parts += [f"{counts[outcome]} {words}" for outcome, words in _COUNTED if counts[outcome]]
    return ", ".join(parts)


def is_same(first: Profile, second: Profile) -> bool:
    """Whatever form each came in. One text is one creature, even if a later release reads more of it."""
    if first.name != second.name:
        return False
    if first == second or (first.text and first.text.split() == second.text.split()):
        return True
    if (first.hp, first.ac, first.experience) != (second.hp, second.ac, second.experience):
        return False
    return write_creature(replace(first, problems=())) == write_creature(replace(second, problems=()))


class Intake:
    """One import into one home. Nothing is written unless `writes`."""

    def __init__(self, home: Home, policy: Policy, writes: bool) -> None:
        self._home, self._policy, self._writes = home, policy, writes
        self._rows: dict[str, Row] = {}
        self._by_name: defaultdict[str, dict[str, None]] = defaultdict(dict)  # keys, under every name they have had
        self._profiles: dict[str, Profile | None] = {}
        for row in home.rows.listed():
            self._note(row)

    def take(self, offers: Sequence[Offered]) -> list[Taken]:
        # What is there already is settled first, so that no other creature of this import replaces it.
        known = [self._identical(offer.profile) for offer in offers]
        spoken_for = {row.key for row in known if row}
        done = []
        for offer in offers:
            outcome, row = self._take(offer, spoken_for)
            spoken_for.add(row.key)
            done.append((outcome, row.key))
        return [self._report(outcome, self._rows[key]) for outcome, key in done]

    def correction_of(self, profile: Profile) -> Taken | None:
        """The creature that had this as an earlier version, unless one is just this now."""
        row = None if self._identical(profile) else self._corrected(profile)
        return row and self._report("corrected", row)

    def _take(self, offer: Offered, spoken_for: set[str]) -> tuple[Outcome, Row]:
        profile = offer.profile
        if offer.in_place_of:
            return self._replace(self._rows.get(offer.in_place_of), offer)
        if row := self._identical(profile):
            is_read_anew = self._policy == "replace" and profile.text and profile != (old := self._profile(row))
            if is_read_anew and old and replace(old, text=profile.text, problems=profile.problems) != profile:
                return self._replace(row, offer)
            return "already there", row
        if self._policy == "keep" and (row := self._corrected(profile)):
            return "corrected", row
        if self._policy == "replace" and (row := self._to_replace(offer, spoken_for)):
            return self._replace(row, offer)
        for row in self._ever_called(profile.name):
            if (old := self._profile(row)) is None or (row.record.removed and is_same(old, profile)):
                return "stored", self._change(row, offer)
        key, record = unused_key(profile.name, self._rows), Record(offer.origin)
        row = self._home.put(key, profile, record) if self._writes else row_of(key, profile, record)
        return "stored", self._note(row, profile)

    def _replace(self, row: Row | None, offer: Offered) -> tuple[Outcome, Row]:
        if row is None:
            raise Refused(f"The creature that {offer.profile.name} was to replace is not in the {self._home.source}.")
        return "replaced", self._change(row, offer)

    def _to_replace(self, offer: Offered, spoken_for: set[str]) -> Row | None:
        """Among several namesakes, the one that came from the same file. In doubt, none."""
        corrected = self._corrected(offer.profile)
        if corrected and corrected.key not in spoken_for:
            return corrected
        rows = [row for row in self._called(offer.profile.name) if row.key not in spoken_for]
        if len(rows) > 1:
            rows = [row for row in rows if offer.origin and row.record.origin == offer.origin]
        return rows[0] if len(rows) == 1 else None

    def _identical(self, profile: Profile) -> Row | None:
        rows = self._called(profile.name)
        return next((row for row in rows if (old := self._profile(row)) and is_same(old, profile)), None)

    def _corrected(self, profile: Profile) -> Row | None:
        for row in self._ever_called(profile.name):
            is_candidate = row.record.others and not row.record.removed and self._profile(row)
            if is_candidate and any(old and is_same(old, profile) for old, _ in self._home.versions(row)):
                return row
        return None

    def _change(self, row: Row, offer: Offered) -> Row:
        if self._writes:
            return self._note(self._home.change(row, offer.profile, offer.origin), offer.profile)
        return self._note(row_of(row.key, offer.profile, replace(row.record, removed=False)), offer.profile)

    def _note(self, row: Row, profile: Profile | None = None) -> Row:
        self._rows[row.key] = row
        if profile:
            self._profiles[row.key] = profile
        for name in (row.name, *(each.name for each in row.record.others)):
            self._by_name[spelled(name)][row.key] = None
        return row

    def _ever_called(self, name: str) -> list[Row]:
        return [self._rows[key] for key in self._by_name[spelled(name)]]

    def _called(self, name: str) -> list[Row]:
        return [row for row in self._ever_called(name) if spelled(row.name) == spelled(name) and not row.record.removed]

    def _profile(self, row: Row) -> Profile | None:
        if row.key not in self._profiles:
            self._profiles[row.key] = self._home.profile(row)
        return self._profiles[row.key]

    def _report(self, outcome: Outcome, row: Row) -> Taken:
        others = [each for each in self._called(row.name) if each.key != row.key][:MOST_NAMESAKES_SHOWN]
        card, *namesakes = (card_of(each, self._home.source, self._profile(each)) for each in (row, *others))
        return Taken(outcome, card, tuple(namesakes))
