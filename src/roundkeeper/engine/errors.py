"""The ways in which a command does not go through."""

from collections.abc import Iterable


class Refused(Exception):
    """The command changes nothing. `topic` names the entry of the rules digest that stands in the way."""

    def __init__(self, message: str, topic: str = "") -> None:
        super().__init__(message)
        self.topic = topic


class Breach(Refused):
    """A refusal by the rules of the game, which the GM may overrule."""


def from_newer_release(place: object, version: int, newest: int) -> str:
    return f"{place} is from a newer Roundkeeper (format {version}; this one reads {newest}). It was left as it is."


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choices, with a space before it; or nothing if none is near."""
    from rapidfuzz import fuzz, process  # only a mistake pays for this import

    near = process.extract(word.lower(), sorted(set(choices)), scorer=fuzz.ratio, limit=3, score_cutoff=65)
    best = [f'"{choice}"' for choice, score, _ in near if score >= near[0][1] - 5]
    return f" Did you mean {' or '.join(best)}?" if best else ""
