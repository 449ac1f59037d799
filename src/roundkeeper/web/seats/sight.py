"""Whom a seat knows of, and by what names."""

import re
from collections.abc import Container, Iterable
from functools import cached_property, lru_cache
from typing import Any

from roundkeeper.engine.events import PARTY, State
from roundkeeper.engine.gathering import Gathering
from roundkeeper.engine.muster import shown_name
from roundkeeper.web.seats.rules import DOWN, SeatRules

SOMEBODY_UNSEEN = {"": "the GM"}  # on the table as it is known, the name of whoever is not there


def party_of(state: State) -> list[str]:
    return [who for who, side in state.sides().items() if side == PARTY]


@lru_cache(1024)
def _stem(name: str) -> str:
    """From the name alone: "Town Guard 2" is town-guard2, whatever it really is."""
    return re.sub(r"-(?=\d+$)", "", "-".join(re.findall(r"\w+", name.lower()))[:40]) or "someone"


class Sight:
    """A foe's id may give its true name away, so a seat knows it by a handle made from the name that is shown."""

    def __init__(
        self, rules: SeatRules[Any], state: Gathering[Any], owned: Iterable[str], turn: str, seated: Container[str]
    ) -> None:
        """One of the party keeps its id, unless it has a false name and is not `seated`: it may be a spy."""
        self.rules, self.state = rules, state
        self.party, self._seated = party_of(state), seated
        self.own = [who for who in owned if who in self.party]
        self.seen = list(dict.fromkeys((*rules.seen(state), *self.own)))
        self.unseen = state.sides().keys() - self.seen
        self.handles = {
            who: who
            for who in self.seen
            if who in self.party and (who in seated or not rules.has_false_name(state, who))
        }
        self.ids = dict(self.handles)
        others = set(self.seen).difference(self.handles)
        for who in state.sides():  # in the order added, so that initiative moves no handle
            if who in others:
                self.handles[who] = handle = self._new_handle(who)
                self.ids[handle] = who
        self.turn = self.handles.get(self._cover_for(turn) if turn in self.unseen else turn, "")
        self._place = self.ids.get(self.turn, turn)  # in the order, as far as the players can tell

    def _cover_for(self, unseen: str) -> str:
        """Its turn passes for part of the turn before or after it, where that is a foe's."""
        order = [each.id for each in self.state.order]
        at = order.index(unseen)
        for beside in (reversed(order[:at]), order[at + 1 :]):
            acting = (
                who for who in beside if who in self.handles and self.rules.figure(self.state, who).health != DOWN
            )
            if (who := next(acting, "")) and who not in self.party:
                return who
        return ""

    @property
    def next_up(self) -> str:
        """The handle of the next who is seen and stands. Who acts in a surprise round is not known beforehand."""
        order = [each.id for each in self.state.order]
        if not self.rules.progress(self.state) or self._place not in order:
            return ""
        at = order.index(self._place)
        seen = (who for who in (*order[at + 1 :], *order[:at]) if who in self.handles)
        standing = (self.handles[who] for who in seen if not self.rules.figure(self.state, who).down)
        return next((handle for handle in standing if self.rules.takes_turns(self.known, handle)), "")

    @property
    def characters(self) -> list[str]:
        """The handles of the party without its followers, and those with a seat first."""
        seen = (who for who in self.party if who in self.handles and not self.rules.is_follower(self.state, who))
        return [self.handles[who] for who in sorted(seen, key=lambda who: who not in self._seated)]

    def _new_handle(self, who: str) -> str:
        handle = stem = _stem(shown_name(self.state, who))
        number = 1
        while handle in self.ids:
            number += 1
            handle = f"{stem}-{number}"
        return handle

    @cached_property
    def known(self) -> State:
        """The table as the players know it. Whatever is worked out from this alone can tell them no secret."""
        known: State = self.rules.for_seat(self.rules.as_known(self.state, self.handles, self.turn), self.own)
        return known
