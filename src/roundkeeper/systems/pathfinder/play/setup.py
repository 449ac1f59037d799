"""Bringing creatures to the table, and taking them off it."""

import re

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.muster import kind_of
from roundkeeper.engine.slots import Word
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import (
    Arrival,
    bring_in,
    room_near,
)
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.slots import Several, each_once
from roundkeeper.systems.pathfinder.rules.turns.rounds import carry_on
from roundkeeper.systems.pathfinder.rules.turns.upkeep import remove
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import SideSet
from roundkeeper.systems.pathfinder.state.fight import Table

command = Commands("Set-up")


def profile_named(table: Table, reference: str) -> Profile:
    profile = table.library.creature(reference)
    if not isinstance(profile, Profile):
        raise Refused(f'"{reference}" is not a Pathfinder creature.')
    return profile


def goes_by_its_own_name(creature: Creature) -> bool:
    """That of its sheet, with at most the number or the id that tells it from a namesake."""
    own = rf"{re.escape(creature.profile.name)}( \d+)?( \({re.escape(creature.id)}\))?"
    return bool(re.fullmatch(own, creature.name))


def reinforce(table: Table, who: str, count: int) -> None:
    model = table.state.creatures[who]
    arrival = Arrival(count=count, name=kind_of(table.state, who))
    for twin in bring_in(table, model.profile, "", arrival, model.side):
        if model.at:
            put(table, twin, room_near(table, twin, model.at))


@command("remove <who>...")
def remove_creatures(table: Table, who: tuple[Several, ...]) -> None:
    """Take creatures off the table."""
    for creature in each_once(who):
        remove(table, creature)
    carry_on(table)


@command("remove dead")
def remove_dead(table: Table) -> None:
    """Take the dead off the table."""
    remove_creatures(table, (tuple(creature for creature in table.state.order if creature.dead),))


@command("side <who> <side>")
def change_side(table: Table, who: Several, side: Word) -> None:
    """Move creatures to another side. Those on different sides are foes."""
    for creature in who:
        table.emit(SideSet(creature.id, side.lower()))
        table.say("{} changes sides, to {}.", creature, side.lower())
