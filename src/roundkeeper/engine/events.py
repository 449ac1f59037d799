"""Events record what the rules decided. Applying one is bookkeeping, and its sentence is made on demand."""

import copy
from collections.abc import Collection, Iterator
from typing import Any, Literal, Self

from msgspec import Struct

from roundkeeper.engine.audience import THE_GM, Audience, picking
from roundkeeper.engine.totals import Total

Tone = Literal["plain", "heading", "good", "bad", "warning", "reminder"]
PARTY = "party"  # the players' side, in every game


class State(Struct, kw_only=True):
    """What every game's state holds. Events replace a field's value and never change it in place."""

    dice: dict[int, tuple[int, ...]] = {}  # real faces waiting to be used, by die size
    house: dict[str, str] = {}
    real_dice: frozenset[str] = frozenset()  # "all", or the ids and sides of those who roll their own

    def fork(self) -> Self:
        return copy.copy(self)

    def name_of(self, who: str) -> str:
        return who

    def sides(self) -> dict[str, str]:
        """The side of each creature, by id."""
        return {}


class Who(Struct, frozen=True, tag="who", gc=False):
    id: str


Detail = str | int | Who | Total


class Event(Struct, frozen=True, tag_field="event", omit_defaults=True):
    """Campaigns store events, so a tag or field is never renamed and a new field has a default."""

    def apply(self, state: Any) -> None:
        """Most events change the state; one that only tells leaves this as it is."""

    def copy_onto(self, target: object, *, leaving_out: str = "") -> None:
        """Set the target's fields of the same names as this event's own."""
        for field in self.__struct_fields__:
            if field != leaving_out:
                setattr(target, field, getattr(self, field))

    def tell(self) -> "Said | None":
        return None

    def tell_players(self, party: Collection[str]) -> "Said | None":
        said = self.tell()
        if said is None:
            return None
        subject = next((each.id for each in said.details if isinstance(each, Who)), None)
        template = said.heard.of_party if subject is None or subject in party else said.heard.of_others
        if template is None:
            return None
        return Said(*picking(template, said.details), said.tone) if template else said

    def verdict_on(self, who: str) -> bool | None:
        """Whether that creature's roll succeeded, if this tells of one that was held against a number."""
        return None


class Said(Event, frozen=True, tag="said"):
    """A sentence with a `{}` for each detail. Users' text is always a detail, never the template."""

    template: str
    details: tuple[Detail, ...] = ()
    tone: Tone = "plain"
    topic: str = ""
    heard: Audience = THE_GM
    success: bool | None = None  # of the roll that it tells of, which is its first detail's
    hint: str = ""  # what to type next, for the terminal and scripts alone

    def tell(self) -> "Said":
        return self

    def verdict_on(self, who: str) -> bool | None:
        return self.success if self.details[:1] == (Who(who),) else None


class Shown(Event, frozen=True, tag="shown"):
    """A sentence for the players alone, where the GM's own say more than they may know."""

    template: str
    details: tuple[Detail, ...] = ()

    def tell_players(self, party: Collection[str]) -> Said:
        return Said(self.template, self.details)


def joining(who: str, name: str, side: str) -> Said:
    """The sentence for a newcomer. It gives the id, which commands use, unless that is just the name."""
    joins = "{} joins the {}" if side in (PARTY, "foes") else "{} joins the {} side"
    if who == name.lower():
        return Said(joins + ".", (Who(who), side))
    return Said(joins + " as {}.", (Who(who), side, who))


class Overruled(Event, frozen=True, tag="overruled"):
    message: str
    topic: str = ""

    def tell(self) -> Said:
        return Said("The GM overrules: {}", (self.message,), "warning", self.topic)


class DiceQueued(Event, frozen=True, tag="dice-queued"):
    """The real faces of one size that now wait."""

    sides: int
    faces: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.dice = {**state.dice, self.sides: self.faces}


class RealDiceSet(Event, frozen=True, tag="real-dice-set"):
    who: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.real_dice = frozenset(self.who)

    def tell(self) -> Said:
        if not self.who:
            return Said("Dice are generated from now on.")
        rollers = ["everybody"] if "all" in self.who else ["the party" if who == PARTY else who for who in self.who]
        return Said("Real dice for {} from now on.", (", ".join(rollers),))


class HouseRuleSet(Event, frozen=True, tag="house-rule-set"):
    name: str
    value: str

    def apply(self, state: State) -> None:
        state.house = {**state.house, self.name: self.value}

    def tell(self) -> Said:
        return Said("House rule: {} is {}.", (self.name, self.value))


SHARED_EVENTS: tuple[type[Event], ...] = (Said, Shown, Overruled, DiceQueued, RealDiceSet, HouseRuleSet)


def kinds_of(base: type[Event]) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)
