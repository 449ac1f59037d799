"""What a Grab paragraph changes about the universal rule."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, size_beside

_LARGER = {"one": 1, "two": 2, "three": 3}


def grab(entry: Entry, record: Holding) -> Holding:
    """With the largest size that it can grab, if the paragraph names one."""
    if "any size" in entry.text:
        largest: str = SIZE_NAMES[-1]
    elif found := re.search(rf"up to ({'|'.join(_LARGER)}) sizes? (?:categor\w+ )?larger", entry.text):
        largest = size_beside(entry.profile, _LARGER[found[1]])
    elif found := re.search(rf"\b({'|'.join(SIZE_NAMES)})(?: size)? or smaller", entry.text):
        largest = found[1]
    else:
        return record
    grants = (*record.ability.grants, f"grabs-up-to:{largest}")
    return replace(record, ability=replace(record.ability, grants=grants))
