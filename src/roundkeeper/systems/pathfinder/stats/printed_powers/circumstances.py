"""The circumstances that make a standing paragraph count, where the rules can tell that they have come about."""

import re

from roundkeeper.systems.pathfinder.model.cues import BESIDE_KIN, IN_A_HOLD
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import OTHER

_IN = r"\b(?:in|within|into|to) (?:an? |any )?(?:areas? |conditions? )?(?:of )?(?:direct |natural |total )?"
_SIGNS = {
    "light:bright": rf"{_IN}(?:bright (?:sun)?light|sunlight|daylight)",
    "light:dim|light:dark": rf"{_IN}(?:dim light|darkness)\b(?! of)|illumination other than bright",
    "self:has:deafened": r"\ba deaf(?:ened)? \w+ is\b|\bif (?:[a-z ]+ is )?deafened",
    "underwater": r"\b(?:while|when|if) (?:\w+ ){0,3}(?:underwater|submerged|immersed)",
    "has-temp-hp": r"^(?:when|while|as long as) [^,]* (?:gains|has) temporary hit points",
    "surprise-round": r"\b(?:during|in) (?:a|the) surprise round",
    IN_A_HOLD: rf"\b(?:grabbed|grappled|pinned) {OTHER}"
    rf"|{OTHER} (?:that )?it (?:has|is) (?:already )?(?:grabbed|grappling)",
    BESIDE_KIN: r"\b(?:two|three) (?:or more )?\w+s\b[^.]*\b(?:adjacent|same square|same foe)",
}
_ACTS_MORE = re.compile(r"\b(?:extra|additional) (?:move|standard) action")


def circumstances_in(sentences: list[str]) -> tuple[str, ...]:
    """Tags, of which any one is enough. Perceiving in a circumstance is nothing to stop the table for."""
    text = ". ".join(each for each in sentences if not re.search(r"\b(?:sees?|breathes?)\b|\b(?:hours?|days?)\b", each))
    found = tuple(tag for tag, sign in _SIGNS.items() if re.search(sign, text))
    return found or ("self:hp>=0",) * bool(_ACTS_MORE.search(text))


def light_needed(sentence: str) -> tuple[str, ...]:
    """The tag for a power that works only "in an area of bright light"."""
    return ("light:bright",) * bool(re.search(r"\bin (?:an area of |areas of )?bright light", sentence))
