"""Hands each such rule's record, and what the block says of it, to its reader."""

from collections.abc import Callable

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.holdings import Holding, status_of
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, entries_of
from roundkeeper.systems.pathfinder.stats.printed_rules import bodies, grabs, hides
from roundkeeper.systems.pathfinder.stats.printed_rules.summons import summons_in
from roundkeeper.systems.pathfinder.stats.printed_rules.undescribed import undescribed

# A reader gives nothing where a monster's own power merely shares the name, and the paragraph is then cued.
_READERS: dict[str, Callable[[Entry, Holding], Holding | None]] = {
    "attach": grabs.attach,
    "crush": bodies.crush,
    "grab": grabs.grab,
    "heat": hides.heat,
    "immunity to magic": hides.reactions,
    "magic immunity": hides.reactions,
    "split": hides.split,
    "tail sweep": bodies.tail_sweep,
    "vortex": bodies.whirlwind,
    "whirlwind": bodies.whirlwind,
}
_KEYS = dict.fromkeys(("immunity to magic", "magic immunity"), "monster:reaction to magic")


def _record_for(profile: Profile, name: str) -> Holding | None:
    """A table's own record of that name is played as it was written."""
    key = _KEYS.get(name, f"monster:{name}")
    ability = records_with(profile.homebrew).by_key[key]
    is_stated = any(each.key == key for each in profile.abilities)
    if is_stated or ability is not abilities()[key] or status_of(ability) == "reminder":
        return None
    return Holding(key=key, ability=ability)


def with_printed_rules(profile: Profile, holdings: tuple[Holding, ...]) -> tuple[Holding, ...]:
    fitted: dict[str, Holding | None] = {}
    names = {each.name for each in profile.traits} | {each.name.lower() for each in profile.specials}
    if not names.isdisjoint(_READERS):
        for entry in entries_of(profile):
            if entry.name in _READERS and (record := _record_for(profile, entry.name)) and record.key not in fitted:
                fitted[record.key] = _READERS[entry.name](entry, record)
    changes_grab = any(grabs.NOT_GRAPPLED in e.text or grabs.OF_ANY_SIZE.search(e.text) for e in profile.specials)
    if changes_grab and (record := _record_for(profile, "grab")):
        record = fitted.get(record.key) or grabs.grab(Entry(profile, "grab"), record)
        fitted[record.key] = grabs.holding_freely(profile, record) or record
    if profile.casting and (record := _record_for(profile, "summon")):
        fitted[record.key] = summons_in(profile, record)
    if (feet := dict(profile.other_speeds).get("jet")) and (record := _record_for(profile, "jet")):
        fitted[record.key] = replace(record, fixed={"feet": feet})
    holdings = (*(each for each in holdings if each.key not in fitted), *filter(None, fitted.values()))
    return (*holdings, *undescribed(profile, holdings))
