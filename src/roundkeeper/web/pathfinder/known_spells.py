"""The table's own spells that one seat knows of: those that are offered, and those that its characters have."""

from collections.abc import Collection
from functools import reduce

from msgspec import structs

from roundkeeper.games.offered_homebrew import offered_magic
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.rules.magic.repertoire import repertoire
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.homebrew import spells_cast_by, spells_on_sheet
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with


def without_secret_spells(known: Fight, own: Collection[str]) -> Fight:
    """A sheet carries every spell of its class that it could prepare, the GM's secrets too."""
    if not known.own_magic.spells:
        return known
    creatures = [known.creatures[who] for who in own]
    open_to_all = offered_magic().spells.keys()
    had = {each.id: _spells_of(each) for each in creatures}
    secret = reduce(set.difference, had.values(), known.own_magic.spells.keys() - open_to_all)
    known.own_magic = _without(known.own_magic, secret)
    for creature in creatures:
        if (magic := creature.profile.own_magic) and (unknown := magic.spells.keys() - open_to_all - had[creature.id]):
            creature.profile = _profile_without(creature.profile, magic, unknown)
    return known


def _spells_of(creature: Creature) -> set[str]:
    profile = creature.profile
    granted = profile.own_magic.spells if profile.own_magic and profile.on_paper else ()
    return {
        *granted,
        *spells_on_sheet(profile, creature.gear),
        *(means.spell for means in repertoire(creature)),
        *spells_cast_by(each.ability for each in creature.sheet.holdings),
    }


def _profile_without(profile: Profile, magic: OwnMagic, spells: set[str]) -> Profile:
    """It is kept, since a new profile would work out its whole sheet again."""
    key = f"without {sorted(spells)}"
    return kept_with(profile, key, lambda: structs.replace(profile, own_magic=_without(magic, spells) or None))


def _without(magic: OwnMagic, spells: set[str]) -> OwnMagic:
    return structs.replace(
        magic,
        spells={name: spell for name, spell in magic.spells.items() if name not in spells},
        lists={
            owner: {name: level for name, level in levels.items() if name not in spells}
            for owner, levels in magic.lists.items()
        },
    )
