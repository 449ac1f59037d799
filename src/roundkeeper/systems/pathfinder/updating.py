"""Giving a creature at the table new numbers, after a level or a purchase, without undoing what has befallen it."""

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import Said, Who
from roundkeeper.systems.pathfinder.combat.vitals import settle
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.gear import Item
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.systems.pathfinder.creatures.sheet import printed_sheet
from roundkeeper.systems.pathfinder.events import BudgetSet, CreatureEvent
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.setup import Reference, profile_named
from roundkeeper.systems.pathfinder.slots import One

command = Commands("Set-up")


class Updated(CreatureEvent, frozen=True, tag="updated"):
    profile: Profile
    gear: tuple[Item, ...]

    def tell(self) -> Said:
        return Said("{} has new numbers, at level {}.", (Who(self.who), self.profile.level), "good")


def _gear_after(creature: Creature, profile: Profile) -> tuple[Item, ...]:
    """What both sheets list keeps its wear, its place and its count; so does what was picked up in play."""
    before = {item.name: item for item in printed_sheet(creature.profile).gear}
    listed = printed_sheet(profile).gear
    carried = list(creature.gear)
    gear = []
    for item in listed:
        old = next((each for each in carried if each.name == item.name and not each.find), None)
        if old is not None:
            carried.remove(old)
        is_unchanged = old is not None and before.get(item.name) == item
        gear.append(old if old and is_unchanged else structs.replace(item, damage=old.damage if old else 0))
    return (*gear, *(item for item in carried if item.find or item.name not in before))


@command("update <who> from <reference>")
def update(table: Table, who: One, reference: Reference) -> None:
    """Take a creature's numbers from a newer sheet. It keeps its wounds, effects, spent uses and gear."""
    profile = profile_named(table, reference)
    table.emit(Updated(who.id, profile, _gear_after(who, profile)))
    table.emit(BudgetSet(who.id, structs.replace(who.budget, swings=())))  # they point into the old attacks
    settle(table, who)
