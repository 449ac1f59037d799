"""What a block's paragraphs change about the universal rules for grab and attach."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.abilities import Trigger
from roundkeeper.systems.pathfinder.model.cues import IN_A_HOLD
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of, entries_of, size_beside

NOT_GRAPPLED = "does not gain the grappled condition"
OF_ANY_SIZE = re.compile(r"\bgrab ability (?:on|against) [a-z ]+ of any size")
_LARGER = {"one": 1, "two": 2, "three": 3}


def grab(entry: Entry, record: Holding) -> Holding:
    """With the largest size that it can grab, if the paragraph names one."""
    if "any size" in entry.text or any(OF_ANY_SIZE.search(each.text) for each in entry.profile.specials):
        largest: str = SIZE_NAMES[-1]
    elif found := re.search(rf"up to ({'|'.join(_LARGER)}) sizes? (?:categor\w+ )?larger", entry.text):
        largest = size_beside(entry.profile, _LARGER[found[1]])
    elif found := re.search(rf"\b({'|'.join(SIZE_NAMES)})(?: size)? or smaller", entry.text):
        largest = found[1]
    else:
        return record
    grants = (*record.ability.grants, f"grabs-up-to:{largest}")
    return replace(record, ability=replace(record.ability, grants=grants))


def holding_freely(profile: Profile, record: Holding) -> Holding | None:
    """If a paragraph says that it is not grappled itself: with the limbs that the sentence names, or with any."""
    said = " ".join(s for each in entries_of(profile) for s in each.sentences if NOT_GRAPPLED in s and "pin " not in s)
    if not said:
        return None
    limbs = [each.name for each in attacks_of(profile) if each.name.removesuffix("s") in said]
    if not limbs and re.search(r"\b(?:with|using) (?:its|his|her)\b", said):
        return None  # a limb that no attack line names
    grants = (*record.ability.grants, *(f"holds-freely:{limb}" for limb in limbs or ["any"]))
    return replace(record, ability=replace(record.ability, grants=grants))


def attach(entry: Entry, record: Holding) -> Holding:
    """Where the paragraph deals its attack's damage each round, a card offers that as its turn starts."""
    damage = next((each.damage for each in attacks_of(entry.profile) if "attach" in each.riders), None)
    if not damage or not re.search(r"\bautomatic \w+ damage (?:each|every) round", entry.text):
        return record
    gnawing = Trigger(on="turn-start", when=(IN_A_HOLD,), cued=True, does=(Step(damage=damage, kind=("piercing",)),))
    summary = "While it hangs on, it deals that attack's damage each round with no roll."
    return replace(record, ability=replace(record.ability, summary=summary, triggers=(gnawing,)))
