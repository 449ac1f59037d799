"""The limits that every game and every kind of file shares. docs/limits.md lists them, with all the others."""

from itertools import accumulate

from roundkeeper.engine.errors import Refused

MOST_CREATURES = 500  # at one table
MOST_EFFECTS = 200  # on one creature
MOST_QUEUED_FACES = 1000  # of one size of die
LONGEST_NAME = 200  # of a creature at the table
DEEPEST_NESTING = 50  # in JSON, TOML and XML

_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_BRACKETS = bytes(code for code in range(256) if code not in _STEPS)


def check_creatures(count: int) -> None:
    if count > MOST_CREATURES:
        raise Refused(f"A table holds {MOST_CREATURES} creatures at most.")


def check_effects(name: str, count: int) -> None:
    if count > MOST_EFFECTS:
        raise Refused(f"A creature bears {MOST_EFFECTS} effects at most. Clear some from {name} first.")


def check_name_length(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise Refused(f'A name has {LONGEST_NAME} characters at most, and "{name[:30]}…" has {len(name):,}.')


def nests_too_deeply(unquoted: str) -> bool:
    """For JSON or TOML whose strings have been taken out."""
    brackets = unquoted.encode(errors="replace").translate(None, _NO_BRACKETS)
    return DEEPEST_NESTING + 1 in accumulate(map(_STEPS.__getitem__, brackets))
