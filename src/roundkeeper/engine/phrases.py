"""What a roll or a question is for, in words that the player concerned may read too."""

from collections.abc import Callable, Iterable
from typing import Protocol

from msgspec import Struct

from roundkeeper.engine.audience import picking
from roundkeeper.engine.events import Detail, Who
from roundkeeper.engine.totals import Total


class Seated(Protocol):
    @property
    def id(self) -> str: ...


class Phrase(Struct, frozen=True, omit_defaults=True, gc=False):
    """A `{}` for each detail. Players read `told` instead if there is one; it picks its details by number."""

    template: str
    details: tuple[Detail, ...] = ()
    told: str = ""

    def for_players(self) -> "Phrase":
        return Phrase(*picking(self.told, self.details)) if self.told else self

    def worded(self, name_of: Callable[[str], str]) -> str:
        first, *rest = self.template.split("{}")
        words = (
            name_of(each.id) if isinstance(each, Who) else each.value if isinstance(each, Total) else each
            for each in self.details
        )
        return first + "".join(f"{word}{text}" for word, text in zip(words, rest, strict=True))


Why = str | Phrase  # plain text is for the GM alone


def details_of(details: Iterable[Detail | Seated]) -> tuple[Detail, ...]:
    return tuple(each if isinstance(each, str | int | Total | Who) else Who(each.id) for each in details)


def creatures_in(details: Iterable[Detail]) -> frozenset[str]:
    return frozenset(each.id for each in details if isinstance(each, Who))


def phrase(template: str, *details: Detail | Seated, told: str = "") -> Phrase:
    return Phrase(template, details_of(details), told)
