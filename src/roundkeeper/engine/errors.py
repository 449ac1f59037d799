"""The ways in which a command does not go through."""

from collections.abc import Iterable


class Refused(Exception):
    """The command changes nothing. `topic` names the entry of the rules digest that stands in the way.

    `hint` says what to type, and is left out where there are buttons: see `hinted`.
    """

    def __init__(self, message: str, topic: str = "", *, hint: str = "") -> None:
        super().__init__(message)
        self.topic, self.hint = topic, hint


class Breach(Refused):
    """A refusal by the rules of the game, which the GM may overrule."""


def hinted(sentence: str, hint: str) -> str:
    """As the terminal and scripts read it. A hint that begins with a colon takes the place of the full stop.

    >>> hinted("Mira has 1 attack left.", ": mira follow-up TARGET")
    'Mira has 1 attack left: mira follow-up TARGET'
    >>> hinted("Mira is raging.", "To stop: mira end-rage")
    'Mira is raging. To stop: mira end-rage'
    """
    if hint.startswith(":"):
        return sentence.removesuffix(".") + hint
    return f"{sentence} {hint}" if hint else sentence


def from_newer_release(place: object, version: int, newest: int) -> str:
    return f"{place} is from a newer Roundkeeper (format {version}; this one reads {newest}). It was left as it is."


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choices, with a space before it; or nothing if none is near."""
    from rapidfuzz import fuzz, process  # only a mistake pays for this import

    near = process.extract(word.lower(), sorted(set(choices)), scorer=fuzz.ratio, limit=3, score_cutoff=65)
    best = [f'"{choice}"' for choice, score, _ in near if score >= near[0][1] - 5]
    return f" Did you mean {' or '.join(best)}?" if best else ""
