"""The creatures of the campaign, the library and the starter bestiary. An id names one; a name may fit several."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from roundkeeper.campaign.journal import CampaignError, Journal
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.games.cards import Card, Source, card_of, figures_of, key_for, row_of
from roundkeeper.games.creature_home import Home, spelled
from roundkeeper.games.creature_rows import Record, Row
from roundkeeper.games.intake import MOST_NAMESAKES_SHOWN, Intake, Offered, Policy, Taken, is_same
from roundkeeper.games.library import CreatureLibrary
from roundkeeper.games.shelf_table import ShelfTable
from roundkeeper.games.starter import starter_creatures, starter_names
from roundkeeper.systems.pathfinder.model.profile import Profile

HOMES: tuple[Source, ...] = ("campaign", "library")  # in the order that a name is looked for


class NotStored(Refused):
    """Neither the campaign nor the library holds it."""


class Ambiguous(Refused):
    def __init__(self, cards: list[Card]) -> None:
        shown = "; ".join(f"{quoted(card.id)} ({card.marks})" for card in cards[:MOST_NAMESAKES_SHOWN])
        super().__init__(f"{len(cards)} creatures are called {cards[0].name}. Give the id of one instead: {shown}.")
        self.cards = cards


class Version(Struct):
    version: int
    name: str
    cr: str
    figures: str
    origin: str


class Found(NamedTuple):
    card: Card
    versions: list[tuple[Profile | None, str]]  # oldest first, each with its origin; a damaged one is None
    version: int  # the one in use, counting from 1

    def listed(self) -> list[Version]:
        return [
            Version(number, each.name, each.cr or "", figures_of(each), origin)
            for number, (each, origin) in enumerate(self.versions, 1)
            if each
        ]


@cache
def _starter_names() -> dict[str, str]:
    """By their ids, and as they are compared."""
    return {each: name.casefold() for name in starter_names() for each in (f"starter:{key_for(name)}", spelled(name))}


def starter(reference: str) -> Profile | None:
    name = _starter_names().get(spelled(reference))
    return starter_creatures()[name] if name else None


def _starter_row(profile: Profile) -> Row:
    return row_of(key_for(profile.name), profile, Record())


class StoredCreatures:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._library = CreatureLibrary()

    def take(
        self, offers: Sequence[Offered], source: Source, policy: Policy = "keep", *, writes: bool = True
    ) -> list[Taken]:
        """Import into one home. Without `writes`, only say what that would do."""
        elsewhere = self._corrections_elsewhere(offers, source) if policy == "keep" else {}
        with self._home(source, writes) as home:
            taken = iter(Intake(home, policy, writes).take([o for at, o in enumerate(offers) if at not in elsewhere]))
        return [elsewhere.get(at) or next(taken) for at in range(len(offers))]

    def _corrections_elsewhere(self, offers: Sequence[Offered], source: Source) -> dict[int, Taken]:
        """A creature corrected in one home is not stored uncorrected, under the same name, in the other."""
        with suppress(CampaignError), self._home("library" if source == "campaign" else "campaign") as other:
            intake = Intake(other, "keep", writes=False)
            found = ((at, offer, intake.correction_of(offer.profile)) for at, offer in enumerate(offers))
            return {
                at: taken
                for at, offer, taken in found
                if taken and not offer.in_place_of and spelled(taken.card.name) == spelled(offer.profile.name)
            }
        return {}

    def correct(self, reference: str, profile: Profile, origin: str = "") -> Card:
        """Its id stays, whatever it is called now. A starter creature is corrected in a copy, in the library."""
        if not self._find(reference) and (original := starter(reference)):
            reference = self.take([Offered(original)], "library", "beside")[0].card.id
        with self._changing(reference) as (home, row):
            return home.card(home.change(row, profile, origin))

    def remove(self, reference: str) -> Card:
        with self._changing(reference) as (home, row):
            return home.card(home.remove(row))

    def restore(self, reference: str, version: int | None = None) -> Card:
        """Take back a removal, a replacement or a correction. A removed creature is found by its name too."""
        if removed := [card for card in self.cards(removed=True) if spelled(card.name) == spelled(reference)]:
            live = [card for card in self.cards() if spelled(card.name) == spelled(reference)]
            if len(fitting := removed + [card for card in live if card.source != "starter"]) > 1:
                raise Ambiguous(fitting)
            reference = removed[0].id
        with self._changing(reference) as (home, row):
            return home.card(home.restore(row, version))

    def profile(self, reference: str) -> Profile | None:
        """The user's own, by its id, or by its name in the first home that has one. Several there are refused."""
        if not (found := self._find(reference)):
            return None
        source, row = found
        if row.record.removed:
            raise NotStored(f'{row.name} was removed. To bring it back: roundkeeper creatures "{reference}" --restore')
        with self._home(source) as home:
            if profile := home.profile(row):
                return profile
        raise Refused(f'The stored copy of "{reference}" is damaged. Import it again.')

    def history(self, reference: str) -> Found | None:
        if found := self._find(reference):
            with self._home(found[0]) as home:
                return Found(home.card(found[1]), home.versions(found[1]), found[1].record.version)
        bundled = starter(reference)
        return Found(card_of(_starter_row(bundled), "starter", bundled), [(bundled, "")], 1) if bundled else None

    def cards(self, removed: bool = False) -> list[Card]:
        """Namesakes come in the order that `add` looks. A creature that two homes hold alike is listed once."""
        starters = [] if removed else [(_starter_row(each), each) for each in starter_creatures().values()]
        with self._home("campaign") as own, self._home("library") as shared:
            rows = [(home, row) for home in (own, shared) for row in home.rows.listed()]
            rows = [(home, row) for home, row in rows if row.record.removed == removed]
            counts = Counter(row.name.casefold() for _, row in rows)
            counts.update(row.name.casefold() for row, _ in starters)
            held = [
                (home.source, row, home.profile(row) if removed or counts[row.name.casefold()] > 1 else None)
                for home, row in rows
            ]
        held += [("starter", row, each if counts[row.name.casefold()] > 1 else None) for row, each in starters]
        in_campaign: dict[str, list[Profile]] = {}
        cards = []
        for source, row, profile in held:
            if profile and source == "campaign" and not removed:
                in_campaign.setdefault(row.name, []).append(profile)
            elif profile and any(is_same(profile, twin) for twin in in_campaign.get(row.name, ())):
                continue
            cards.append(card_of(row, source, profile))
        return cards

    def names(self) -> list[str]:
        """What completion offers: every name, and the ids of namesakes."""
        rows: list[tuple[Source, Row]] = []
        for source in HOMES:
            with suppress(CampaignError), self._home(source) as home:  # `add` says what is wrong with the library
                rows += [(source, row) for row in home.rows.listed() if not row.record.removed]
        counts = Counter(row.name.casefold() for _, row in rows)
        ids = [f"{source}:{row.key}" for source, row in rows if counts[row.name.casefold()] > 1]
        names = [*(row.name for _, row in rows), *starter_names()]
        return list(dict.fromkeys(names + ids))

    def _find(self, reference: str) -> tuple[Source, Row] | None:
        prefix, _, key = reference.partition(":")
        for source in HOMES:
            if prefix.lower() == source:
                with self._home(source) as home:
                    if row := home.keyed(key):
                        return source, row
        for source in HOMES:
            with self._home(source) as home:
                if len(rows := home.named(reference)) > 1:
                    raise Ambiguous([home.card(row) for row in rows])
            if rows:
                return source, rows[0]
        return None

    @contextmanager
    def _changing(self, reference: str) -> Iterator[tuple[Home, Row]]:
        if not (found := self._find(reference)):
            raise NotStored(f'Neither the campaign nor the library holds "{reference}".')
        with self._home(found[0], writes=True) as home:
            yield home, home.keyed(found[1].key) or found[1]

    @contextmanager
    def _home(self, source: Source, writes: bool = False) -> Iterator[Home]:
        if source == "library":
            with self._library.writing() if writes else self._library.reading() as rows:
                yield Home(source, rows)
        else:
            with self._journal.transaction() if writes else nullcontext():
                yield Home(source, ShelfTable(self._journal))
