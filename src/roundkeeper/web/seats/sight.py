"""Whom a seat knows of, and by what names."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from roundkeeper.engine.events import PARTY, State
from roundkeeper.web.seats.rules import SeatRules

_BRACKETS = re.compile(r" \(.*\)")


def party_of(state: State) -> list[str]:
    return [who for who, side in state.sides().items() if side == PARTY]


def shown_name(state: State, who: str) -> str:
    """Without the id that tells namesakes apart for the GM."""
    return state.name_of(who).removesuffix(f" ({who})")


def without_brackets(text: str) -> str:
    """Brackets hold causes and odds: "Fortitude (ghoul fever)"."""
    return _BRACKETS.sub("", text)


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)", re.IGNORECASE)


@lru_cache(1024)
def _stem(who: str, name: str) -> str:
    words = re.findall(r"\w+", name.lower())
    return who if "".join(words) == who.replace("-", "") else "-".join(words)[:40] or "someone"


class Sight:
    """A foe's id may give its true name away, so a seat knows it by a handle made from the name that is shown."""

    def __init__(self, rules: SeatRules[Any], state: State, owned: Iterable[str]) -> None:
        self.rules, self.state = rules, state
        self.party = party_of(state)
        self.own = [who for who in owned if who in self.party]
        self.seen = list(dict.fromkeys((*rules.seen(state), *self.own)))
        self.handles = {who: who for who in self.seen if who in self.party}
        self.ids = dict(self.handles)
        others = set(self.seen).difference(self.party)
        for who in state.sides():  # in the order added, so that initiative moves no handle
            if who in others:
                self.handles[who] = handle = self._new_handle(who)
                self.ids[handle] = who

    def _new_handle(self, who: str) -> str:
        handle = stem = _stem(who, shown_name(self.state, who))
        number = 1
        while handle in self.ids:
            number += 1
            handle = f"{stem}-{number}"
        return handle

    def veiled(self, text: str) -> str:
        """With "someone" for each creature that is not seen, and for each id or true name that is not shown."""
        everyone = self.state.sides()
        words = dict.fromkeys((*self.rules.true_names(self.state), *everyone), "someone")
        words |= {self.state.name_of(who): "someone" for who in everyone}
        words = {word.lower(): veil for word, veil in words.items()}
        for who in self.seen:
            name = shown_name(self.state, who)
            words |= {who: name, name.lower(): name, self.state.name_of(who).lower(): name}
        return _any_of(words).sub(lambda found: words.get(found[0].lower(), "someone"), text)

    def names_a_secret(self, text: str) -> bool:
        return self.veiled(text).count("someone") > text.count("someone")

    def names_a_foe(self, text: str) -> bool:
        foes = [who for who in self.state.sides() if who not in self.party]
        return bool(_any_of((*foes, *map(self.state.name_of, foes))).search(text))
