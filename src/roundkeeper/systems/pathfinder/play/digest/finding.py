"""Finding an entry by what somebody types."""

from functools import cache
from typing import TYPE_CHECKING

from roundkeeper.engine.rulebook import Entry
from roundkeeper.systems.pathfinder.play.digest.spelling import key_of, plain, stems

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.play.digest.catalog import Catalog

_LONGEST_TERM = 100
_SHORTEST_TYPO = 4  # in fewer letters, one slip makes another word
_NEAR, _WORTH_SUGGESTING = 76, 62  # likeness, out of 100


def _catalog() -> "Catalog":
    # Imported here, since it brings in the rules and all their content.
    from roundkeeper.systems.pathfinder.play.digest.catalog import catalog

    return catalog()


def look_up(term: str) -> Entry | None:
    """The entry with that title or alias, or one a typo away. "NAME (spell)" looks among the spells alone.

    >>> look_up("Attacks of Oportunity").title
    'attack of opportunity'
    """
    catalog, term = _catalog(), term.strip()[:_LONGEST_TERM]
    name, _, kind = term.rpartition("(")
    if plain(kind) in catalog.titles_by_kind and name:
        title = _nearest(name, catalog.titles_by_kind[plain(kind)])
    else:
        exact = catalog.titles.get(key_of(term)) or _by_words().get(_unordered(term))
        title = exact or _nearest(term, catalog.titles)
    return catalog.entries[title] if title else None


def search(text: str, most: int = 12) -> list[str]:
    """Titles, best first: the name itself, names that start so, names with words that start so, then near misses."""
    from rapidfuzz import fuzz, process

    catalog, typed = _catalog(), plain(text[:_LONGEST_TERM])
    if not typed or most <= 0:
        return []
    starts = [f" {word[0]}{word[1:].removesuffix('s')}" for word in typed.split()]
    fitting = [name for name in catalog.names if all(start in f" {name}" for start in starts)]
    fitting.sort(key=lambda name: (not name.startswith(typed), name != plain(catalog.names[name]), len(name)))
    titles = [catalog.titles.get(key_of(typed)), *(catalog.names[name] for name in fitting)]
    if len(typed) >= _SHORTEST_TYPO:
        titles.append(_nearest(typed, catalog.titles))
        least = _NEAR if fitting else _WORTH_SUGGESTING
        near = process.extract(typed, list(catalog.names), scorer=fuzz.ratio, limit=most, score_cutoff=least)
        titles += [catalog.names[name] for name, _, _ in near]
    return list(dict.fromkeys(filter(None, titles)))[:most]


def _nearest(name: str, titles: dict[str, str]) -> str | None:
    from rapidfuzz import distance, fuzz, process

    key = key_of(name)
    if key in titles or len(plain(name)) < _SHORTEST_TYPO:
        return titles.get(key)
    one_slip = [each for each, _, _ in process.extract(key, list(titles), scorer=distance.OSA.distance, score_cutoff=1)]
    found = process.extractOne(key, one_slip or list(titles), scorer=fuzz.ratio, score_cutoff=0 if one_slip else _NEAR)
    return titles[found[0]] if found else None


def _unordered(name: str) -> str:
    return " ".join(sorted(stems(name)))


@cache
def _by_words() -> dict[str, str]:
    """The books' indexes turn names round: "dispel magic, greater"."""
    return {_unordered(name): title for name, title in reversed(_catalog().names.items())}
