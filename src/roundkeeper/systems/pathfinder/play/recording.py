"""Changing the records that a creature carries."""

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import RecordsSet
from roundkeeper.systems.pathfinder.state.fight import Table


def take_records(table: Table, creature: Creature, profile: Profile) -> None:
    """`profile` is its own, with other records."""
    if profile != creature.profile:
        table.emit(RecordsSet(creature.id, profile.homebrew, profile.own_magic, profile.given, profile.withheld))
