"""The few letters on each token."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d]+", name.partition("(")[0])


def _number(who: str) -> str:
    return found[0] if (found := re.search(r"\d+$", who)) else ""


def _initials(who: str, name: str) -> str:
    words = _words(name)
    letters = "".join(word[0] for word in words[:2]) if len(words) > 1 else name[:2]
    return letters[0] + number if (number := _number(who)) else letters


def _other_labels(who: str, name: str, rivals: list[str]) -> Iterator[str]:
    """Its first letter with another, those first in which it differs most from its rivals; then with a number."""
    own, *others = ("".join(_words(each)) or each for each in (name, *rivals))
    for at in sorted(range(1, len(own)), key=lambda at: sum(other[at : at + 1] == own[at] for other in others)):
        yield own[0] + own[at] + _number(who)
    yield from (f"{own[0]}{number}" for number in count(1))


def token_labels(names: Mapping[str, str]) -> dict[str, str]:
    """No two alike, by id. Give only those who are drawn, or a label would tell of one who is hidden."""
    sharing = defaultdict[str, list[str]](list)
    for who in sorted(names):
        sharing[_initials(who, names[who])].append(who)
    labels = {alike[0]: label for label, alike in sharing.items() if len(alike) == 1}
    taken = {label.casefold() for label in labels.values()}
    for alike in (each for each in sharing.values() if len(each) > 1):
        for who in alike:
            others = _other_labels(who, names[who], [names[each] for each in alike])
            labels[who] = next(label for label in others if label.casefold() not in taken)
            taken.add(labels[who].casefold())
    return labels
