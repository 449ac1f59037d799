"""What a game says about its players' seats."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from roundkeeper.engine.commands import Usage
from roundkeeper.engine.events import State
from roundkeeper.engine.muster import shown_name
from roundkeeper.engine.table import S
from roundkeeper.engine.wording import percent

if TYPE_CHECKING:
    from roundkeeper.web.seats.sight import Sight

DOWN = "down"  # a foe's health, whether it is dying or dead
HEALTH_SHARES = {"unhurt": 1.0, "hurt": 0.75, "badly hurt": 0.4, "barely standing": 0.15, DOWN: 0.0}  # for a bar


class Figure(Struct):
    """A creature as every player sees it."""

    health: str
    conditions: list[str]
    down: bool = False


class OwnSheet(Struct):
    """A creature as its own player sees it."""

    numbers: dict[str, str]
    facts: dict[str, list[str]]
    panel: Struct  # for the game's Panel component


def is_named_unlike_its_id(state: State, who: str) -> bool:
    return not set(re.findall(r"[^\W\d]+", who)) <= set(re.findall(r"[^\W\d]+", shown_name(state, who).lower()))


@dataclass(frozen=True, kw_only=True)
class SeatRules(Generic[S]):
    progress: Callable[[S], int | None]  # the round, or None outside an encounter
    seen: Callable[[S], list[str]]  # the creatures that players know of, in their order
    figure: Callable[[S, str], Figure]
    # Given the handles of those who are seen, by id, and whose turn it seems to be: the table with only those,
    # under their handles, and with a blank stand-in for each that is not of the party.
    as_known: Callable[[S, Mapping[str, str], str], S]
    sheet: Callable[[S, str], OwnSheet]  # from the table as it is known
    panel_type: type[Struct]  # of a sheet's panel, for the API's description
    groups: Collection[str]  # of the commands that a player may give
    words: Collection[str]  # a player's values and flags: "effort", or for one verb: "task difficulty"
    # Given the table as it is known, and a seat's creatures: less what only other seats know. It may change that table.
    for_seat: Callable[[S, Collection[str]], S] = lambda known, own: known
    summoned_by: Callable[[S, list[str]], list[str]] = lambda state, own: []  # a seat plays these too
    is_follower: Callable[[S, str], bool] = lambda state, who: False  # of the party, but no character
    has_false_name: Callable[[S, str], bool] = is_named_unlike_its_id
    takes_turns: Callable[[S, str], bool] = lambda known, who: True  # of its own, while it stands
    board: Callable[["Sight"], Struct | None] = lambda sight: None  # the map, the same for all who see the same
    board_type: type[Struct] | None = None
    clock: Callable[[S], str] = lambda state: ""
    # For `ask` on a phone. Each gets the campaign and the seat's sight, and then values of the types that it declares.
    requests: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    # In words, what a command asks of the GM, where its form's labels do not say it well.
    wish: Callable[[S, list[str]], str] = lambda state, words: ""
    asking_odds: Callable[[list[str]], list[str]] = lambda words: ["odds", *words]  # for a deed's words
    word_odds: Callable[[dict[str, Any]], str] = lambda result: percent(Fraction(result["chance"]))

    def allows(self, usage: Usage, given: Iterable[str]) -> bool:
        """Whatever is not listed, a new word too, is the GM's to say."""
        return usage.group in self.groups and all(
            name in self.words or f"{usage.verb} {name}" in self.words for name in given
        )


def health_in_words(left: int, most: int) -> str:
    if left >= most:
        return "unhurt"
    return "hurt" if left * 2 > most else "badly hurt" if left * 4 > most else "barely standing"
