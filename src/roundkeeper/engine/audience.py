"""Who may know a sentence, and in what words. Whatever is not marked reaches only the GM."""

import re
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
_NUMBERED_BLANK = re.compile(r"\{(\d+)\}")


class Audience(Struct, frozen=True, omit_defaults=True, gc=False):
    """What players hear, by whether the sentence's first creature is of their party.

    None is nothing, "" is the GM's own words, and any other template picks its details by number.
    """

    of_party: str | None = None
    of_others: str | None = None


THE_GM = Audience()
EVERYBODY = Audience("", "")
ITS_PARTY = Audience("")


def everybody(template: str) -> Audience:
    return Audience(template, template)


def picking(template: str, details: tuple[T, ...]) -> tuple[str, tuple[T, ...]]:
    """
    >>> picking("{2} sees {0}.", ("Mira", "a secret", "Bram"))
    ('{} sees {}.', ('Bram', 'Mira'))
    """
    numbers = _NUMBERED_BLANK.findall(template)
    return _NUMBERED_BLANK.sub("{}", template), tuple(details[int(number)] for number in numbers)
