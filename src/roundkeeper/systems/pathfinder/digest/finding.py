"""Finding an entry by what somebody types."""

from functools import cache

from rapidfuzz import fuzz, process

from roundkeeper.systems.pathfinder.content.features import conditions
from roundkeeper.systems.pathfinder.digest.entry import Entry


@cache
def _entries() -> dict[str, Entry]:
    return {name: Entry(name, facts.summary, (f"condition ID {name}",)) for name, facts in conditions().items()}


def look_up(term: str) -> Entry | None:
    found = process.extractOne(term.lower(), list(_entries()), scorer=fuzz.ratio, score_cutoff=80)
    return _entries()[found[0]] if found else None


def search(text: str, most: int = 12) -> list[str]:
    return [title for title, _, _ in process.extract(text.lower(), list(_entries()), limit=most, score_cutoff=60)]
