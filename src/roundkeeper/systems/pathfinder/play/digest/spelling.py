"""What does not matter in a name: letter case, accents, punctuation, spaces and plurals."""

import re
import unicodedata

_PLURAL = re.compile("(?<=ss|us|sh|ch)es$|(?<=..[^su])s$")


def plain(name: str) -> str:
    """
    >>> plain("Coup de Grâce!")
    'coup de grace'
    """
    letters = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.lower()))
    return " ".join(re.findall("[a-z0-9%]+", letters))


def stems(name: str) -> list[str]:
    """A word and its plural share a stem, though it may be no word itself."""
    return [_PLURAL.sub("", re.sub("ies$", "y", word)) for word in plain(name).split()]


def key_of(name: str) -> str:
    """
    >>> key_of("Attacks-of-Opportunity") == key_of("attack of opportunity")
    True
    """
    return "".join(stems(name))
