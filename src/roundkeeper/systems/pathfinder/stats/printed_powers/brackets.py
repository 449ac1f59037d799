"""Reads figures listed in any order: `60-ft. cone, 8d6 fire, Reflex DC 20 half, every 1d4 rounds`."""

import re
from dataclasses import dataclass

from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import read_effects
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AREA, FEET, RECHARGE, SAVE, SPAN, USES
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import spared_by

_FIGURES = re.compile(
    rf"(?:an? )?{AREA}(?: of [a-z ]+?)?(?: or (?:an? )?{AREA}(?: of [a-z ]+)?)?"
    rf"|(?:range:? (?:of )?)?{FEET}"
    rf"|(?:usable )?(?:{RECHARGE}|{USES}|at will)"
    rf"|(?:(?:{SAVE}|save|\(?dc \d\d?\)?|for|half|halves|damage|negates) ?)+"
)


@dataclass(frozen=True)
class Brackets:
    """The clauses that are not a distance, a save or a limit on use."""

    choices: tuple[tuple[Step, ...], ...] = ()  # the effects; several where "or" parts them
    span: str = ""
    spares: tuple[str, ...] = ()
    has_more: bool = False  # something follows the effects
    unread: bool = False  # a whole clause was not understood


def read_brackets(text: str, entry: Entry) -> Brackets:
    effects: list[str] = []
    span = ""
    spares: tuple[str, ...] = ()
    for clause in re.split(r"\.? ?[,;] ?", re.sub(r" \(as [a-z ]+\)|\.$", "", text)):
        if not clause or _FIGURES.fullmatch(clause):
            continue
        if re.fullmatch(SPAN, clause):
            span = clause
        elif tags := spared_by(clause, entry.profile):
            spares += tags
        else:
            effects.append(re.sub(r"^damage (?=\d)", "", clause))
    if not effects:
        return Brackets(span=span, spares=spares)
    choices = [read_effects(choice, lasts=span) for choice in effects[0].split(" or ")]
    rests = [choice.rest for choice in choices if choice.rest]
    is_read = all(choice.steps for choice in choices) and all(re.match("(?:plus|and) ", rest) for rest in rests)
    if not is_read or effects[1:]:
        return Brackets(span=span, spares=spares, unread=True)
    return Brackets(tuple(choice.steps for choice in choices), span, spares, has_more=bool(rests))
