"""A later sentence may bring a paragraph into play at another moment. That only ever raises a card."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.cues import Cue, When
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry
from roundkeeper.systems.pathfinder.stats.printed_powers.outcomes import first_throw
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import OTHER, SELF, spoken
from roundkeeper.systems.pathfinder.stats.printed_powers.settings import with_provisos
from roundkeeper.systems.pathfinder.stats.printed_powers.timing import maneuvers_in

_STRIKES_IT = re.compile(rf"^(?:an? |any )?{OTHER} (?:that|who) (?:attacks|strikes|hits) {SELF} with\b")
_EACH_HIT = re.compile(rf"\b(?:each|every) time {SELF} hits\b")


def _moment_of(sentence: str) -> When | None:
    if _STRIKES_IT.search(sentence):
        return "was-hit"
    return "hit" if maneuvers_in(sentence) or _EACH_HIT.search(sentence) else None


def with_second_moment(cue: Cue, entry: Entry) -> tuple[Cue, Cue | None]:
    """A save that only the second moment calls for is taken from the first."""
    said = spoken(entry) if cue.when in (("use",), ("always",)) else []
    for index, sentence in enumerate(said):
        if index and (when := _moment_of(sentence)):
            second, _ = with_provisos(Cue(name=cue.name, when=(when,)), sentence, entry)
            throw = first_throw(sentence)
            if throw and throw[1] == cue.dc:  # an ability has one DC
                second = replace(second, save=throw[0], dc=cue.dc)
                if not any(map(first_throw, said[:index])):
                    return replace(cue, save=None, dc=None, does=()), replace(second, against=cue.against)
            return cue, second
    return cue, None
