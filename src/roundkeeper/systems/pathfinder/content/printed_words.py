"""Words by which the stat block reader finds where a name starts or ends."""

import re
from functools import cache

from roundkeeper.systems.pathfinder.content.loading import load


@cache
def _printed_words() -> dict[str, list[str]]:
    return load("printed_words", list[str])


def any_of(kind: str, each: str = "{}") -> str:
    """A pattern for any word of this kind, with each put into the pattern `each`."""
    return "|".join(each.format(re.escape(word)) for word in _printed_words()[kind])
