"""Trying several values in one place of the supposed commands: `count {1..5}` or `{on,off}`."""

import re
from collections.abc import Sequence

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.engine.errors import Refused
from roundkeeper.forecast.fights import Matchup

MOST_VALUES = 12
_SWEEP = re.compile(r"\{([^{}]*)\}")


def _values(text: str) -> list[str]:
    if span := re.fullmatch(r"\s*(-?[0-9]{1,4})\.\.(-?[0-9]{1,4})\s*", text):
        values = [str(number) for number in range(int(span[1]), int(span[2]) + 1)]
    else:
        values = list(dict.fromkeys(value.strip() for value in text.split(",") if value.strip()))
    if not 2 <= len(values) <= MOST_VALUES:
        raise Refused(f"A sweep takes 2 to {MOST_VALUES} values, as {{1..5}} or {{on,off}}; not {{{text}}}.")
    return values


def matchups_at(campaign: Campaign, seed: int, supposing: Sequence[str]) -> dict[str, Matchup]:
    """One for each value of the sweep. Without a sweep there is one, whose value is empty."""
    sweeps = {found[0]: found[1] for command in supposing for found in _SWEEP.finditer(command)}
    if not sweeps:
        return {"": Matchup.at(campaign, seed, supposing)}
    if len(sweeps) > 1:
        raise Refused(f"A forecast sweeps one thing at a time, not {' and '.join(sweeps)}.")
    ((written, text),) = sweeps.items()
    return {
        value: Matchup.at(campaign, seed, [command.replace(written, value) for command in supposing])
        for value in _values(text)
    }
