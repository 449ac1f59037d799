"""The abilities and spells that a creature file holds beside its creatures."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import structs

from roundkeeper.files.toml_writing import assignment, key_of
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.homebrew import Brew, brew_from
from roundkeeper.systems.pathfinder.content.spells import spells
from roundkeeper.systems.pathfinder.content.vocabulary import check_known
from roundkeeper.systems.pathfinder.model.abilities import SPECIALTIES, Held, kind_in, name_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.homebrew import brew_on, carrying

_OF_CREATURES = ("feat", "class", "race", "monster", "homebrew", *SPECIALTIES)


def _brew_in(*documents: dict[str, Any]) -> Brew:
    faults: list[str] = []
    brew = brew_from((("", each) for each in documents), faults)
    if faults:
        raise ValueError(faults[0])
    return brew


def with_its_homebrew(profile: Profile, shared: dict[str, Any], own: dict[str, Any]) -> Profile:
    """It has what its sheet names of the file's, and every feat or power under its own heading."""
    brew = _brew_in(shared, own) if shared or own else Brew()
    check_known("ability", (each.key for each in profile.abilities), {*abilities(), *brew.abilities})
    if any(each.own for each in profile.abilities):
        raise ValueError('write each record under a heading such as [creature.ability."monster:slime"]')
    profile = carrying(profile, brew)
    keys = {key.lower() for key in own.get("ability", ())} - brew_on(profile).abilities.keys()
    unnamed = [Held(key=key) for key in brew.abilities if key in keys and kind_in(key) in _OF_CREATURES]
    profile = structs.replace(profile, abilities=(*profile.abilities, *unnamed)) if unnamed else profile
    return carrying(profile, brew, spells=[name.lower() for name in own.get("spell", ())])


def unnamed_in(shared: dict[str, Any], profiles: list[Profile]) -> Iterator[str]:
    """A record that nobody has would do nothing, in silence."""
    had = {each.key for profile in profiles for each in profile.homebrew}
    for key in _brew_in(shared).abilities if shared else ():
        if key not in had:
            yield f'ability "{key}": no creature here names "{name_in(key)}" among its feats, traits, attacks or gear'


def written_homebrew(profile: Profile) -> Iterator[str]:
    brew = brew_on(profile)
    lists: dict[str, Any] = {}
    for name, listed in brew.magic.lists.items():
        known = [spell for spell in listed if spell in spells() or spell in brew.magic.spells]
        levels = {str(level): [each for each in known if listed[each] == level] for level in sorted({*listed.values()})}
        without = [spell for spell, facts in spells().items() if name in facts.levels and spell not in listed]
        lists[name] = {"levels": levels, "without": without}
    for table, entries in (("ability", brew.abilities), ("spell", brew.magic.spells), ("spell_list", lists)):
        for name, entry in msgspec.to_builtins(entries).items():
            yield f"[creature.{table}.{key_of(name)}]"
            yield from (assignment(*pair) for pair in entry.items())
