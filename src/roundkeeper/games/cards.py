"""A stored creature in a line, and finding it by name, CR, type and environment."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from roundkeeper.games.creature_rows import Record, Row
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.challenge import rating_of

Source = Literal["campaign", "library", "starter"]
_RATINGS = re.compile(r"\bcr ?(\d{1,3}(?:/\d)?)(?: ?- ?(\d{1,3}(?:/\d)?))?")


class Card(Struct, frozen=True):
    """`id` names exactly this creature, in a route or in a command. `figures` is filled where it has a namesake."""

    name: str
    cr: str
    kind: str  # "medium humanoid orc"
    environment: str
    source: Source
    id: str = ""  # "library:guard-2", which every command takes in place of a name
    origin: str = ""  # the name of the file that it came from
    figures: str = ""  # "19 hp, AC 18", where it has a namesake
    removed: bool = False

    @property
    def marks(self) -> str:
        """What tells it from its namesakes."""
        return ", ".join(
            filter(None, (self.cr and f"CR {self.cr}", self.figures, self.origin, "removed" * self.removed))
        )


class Heading(Struct):
    """The little of a stored profile that a card needs, so that the rest is not decoded."""

    name: str
    cr: str | None = None
    size: str = "medium"
    type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    classes: tuple[tuple[str, int], ...] = ()
    notes: tuple[tuple[str, str], ...] = ()


def stored_name(profile: Profile | Heading) -> str:
    """A command cannot spell a quotation mark."""
    return profile.name.replace('"', "")


def key_for(name: str) -> str:
    """One word, which needs no quotation marks."""
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.casefold())))[:60] or "creature"


def figures_of(profile: Profile) -> str:
    return f"{profile.hp} hp, AC {profile.ac}"


def row_of(key: str, profile: Profile | Heading, record: Record) -> Row:
    kind = " ".join((profile.size, profile.type, *profile.subtypes, *(name for name, _ in profile.classes)))
    return Row(key, stored_name(profile), profile.cr or "", kind, dict(profile.notes).get("Environment", ""), record)


def card_of(row: Row, source: Source, profile: Profile | None = None) -> Card:
    figures = figures_of(profile) if profile else ""
    key, name, cr, kind, environment, record = row
    return Card(name, cr, kind, environment, source, f"{source}:{key}", record.origin, figures, record.removed)


def matching(cards: Iterable[Card], text: str) -> list[Card]:
    """Every word must be found; "cr 2" and "cr 1/2-3" pick ratings. Names that start so come first.

    Namesakes stay in the order given. An id finds its creature alone.
    """
    typed, cards = text.casefold()[:200], list(cards)
    if exact := [card for card in cards if card.id == typed.strip()]:
        return exact
    if ratings := _RATINGS.search(typed):
        least, most = rating_of(ratings[1]) or 0, rating_of(ratings[2] or ratings[1]) or 0
        cards = (card for card in cards if (rating := rating_of(card.cr)) is not None and least <= rating <= most)
    words = _RATINGS.sub("", typed).split()
    texts = ((card, f"{card.name} {card.kind} {card.environment}".casefold()) for card in cards)
    found = [card for card, held in texts if all(word in held for word in words)]
    start = " ".join(words)
    return sorted(
        found, key=lambda card: (not (name := card.name.casefold()).startswith(start), start not in name, name)
    )
