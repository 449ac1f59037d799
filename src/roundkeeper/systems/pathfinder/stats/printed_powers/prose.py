"""Makes a power of a paragraph whose save and outcome are stated plainly, for the readers of riders, auras and breaths.

What leads up to the outcome must hold no effect and no proviso. What follows may add to it, and is otherwise left
to the GM.
"""

import re
from typing import NamedTuple

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.cues import Cue
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import implied_descriptors, mentions_effect
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry
from roundkeeper.systems.pathfinder.stats.printed_powers.outcomes import first_throw, read_outcome
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import SELF, spoken
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import RECHARGE, USES
from roundkeeper.systems.pathfinder.stats.printed_powers.sequels import tells_of_a_success, with_sentences
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted, victims_in

_PROVISO = re.compile(
    r"\b(?:if|unless|while|until|later|after|also|additional(?:ly)?|alternatively|either|twice|both|second|only"
    r"|critical\w*|killed|slain|slays|kills|dies|destroyed|reduced to|grappl\w+|pin(?:s|ned)?|helpless|swallow\w*|held"
    r"|charg(?:es|ed|ing)|moved|underwater|in an area of|spell|at the end of|next|random\w*|chance|attempt\w*"
    r"|enter\w*|pass\w*|rather than|penalty|two|three|more|already|half|lingers?|persists?)\b"
)


class Prose(NamedTuple):
    power: Power  # with its save and steps, but not yet its use
    setting: str


def read_prose(entry: Entry) -> Prose | None:
    if not (throw := first_throw(entry.text)):
        return None
    outcome = read_outcome(spoken(entry))
    if not outcome.steps or outcome.party != "other":
        return None
    setting = ". ".join(outcome.setting).replace(SELF, "it")
    unlimited = re.sub(rf"{RECHARGE}|{USES}|\bif (?:the \w+|it|he|she) $", "", setting)
    if _PROVISO.search(unlimited) or mentions_effect(unlimited.replace(entry.name, "")):
        return None
    power = Power(name=entry.name, save=throw[0], dc=throw[1], on_save=outcome.on_save, does=outcome.steps)
    victims = victims_in(unlimited, entry.profile)
    finished = with_sequel(power, [outcome.unread, *outcome.sequel], entry, has_more=victims.has_more)
    return Prose(replace(finished, does=restricted(finished.does, victims.tags)), setting) if finished else None


def with_sequel(power: Power, sequel: list[str], entry: Entry, *, has_more: bool = False) -> Power | None:
    """Adds what later sentences say. None if they give a successful save an outcome that is not understood."""
    against = tuple(dict.fromkeys((*power.against, *implied_descriptors(power.does))))
    cue = Cue(name=power.name, save=power.save, dc=power.dc, on_save=power.on_save, does=power.does, against=against)
    cue, unread = with_sentences(cue, sequel, entry.profile)
    if any(map(tells_of_a_success, unread)):
        return None
    only = cue.does[0].only if cue.does else ()
    does = cue.does + restricted(entry.reminder_if(has_more or unread), tuple(tag for tag in only if tag[0] == "!"))
    return replace(
        power, on_save=cue.on_save, against=cue.against, does=does, once_saved=power.once_saved or cue.once_saved
    )
