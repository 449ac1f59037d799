"""Giving a creature at the table new numbers, after a level or a purchase, without undoing what has befallen it."""

from functools import partial

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import Said, Who
from roundkeeper.systems.pathfinder.combat.positions import put
from roundkeeper.systems.pathfinder.combat.vitals import settle
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.gear import Item
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.systems.pathfinder.creatures.sheet import printed_sheet
from roundkeeper.systems.pathfinder.events import BudgetSet, CreatureEvent
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.setup import Reference, profile_named, room_near
from roundkeeper.systems.pathfinder.slots import One
from roundkeeper.systems.pathfinder.templates.applying import TEMPLATES, with_template

command = Commands("Set-up")


class Updated(CreatureEvent, frozen=True, tag="updated"):
    profile: Profile
    gear: tuple[Item, ...]

    def tell(self) -> Said:
        return Said("{} has new numbers, at level {}.", (Who(self.who), self.profile.level), "good", heard=ITS_PARTY)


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
    # Armor from the ledger stays on, in place of whatever the sheet lists.
    worn = {item.kind for item in carried if item.find and item.armor and item.place == "worn"}
    gear = [
        structs.replace(each, place="stowed") if each.kind in worn and each.place == "worn" else each for each in gear
    ]
    return (*gear, *(item for item in carried if item.find or item.name not in before))


def renew(table: Table, creature: Creature, profile: Profile) -> None:
    table.emit(Updated(creature.id, profile, _gear_after(creature, profile)))
    table.emit(BudgetSet(creature.id, structs.replace(creature.budget, swings=())))  # they point into the old attacks
    settle(table, creature)


@command("update <who> from <reference>")
def update(table: Table, who: One, reference: Reference) -> None:
    """Take a creature's numbers from a newer sheet. It keeps its wounds, effects, spent uses and gear."""
    renew(table, who, profile_named(table, reference))


def _lay_template(name: str, table: Table, who: str) -> None:
    creature = table.state.creatures[who]
    squares = creature.sheet.squares
    renew(table, creature, with_template(creature.profile, name))
    if creature.at and creature.sheet.squares > squares:
        put(table, creature, room_near(table, creature, creature.at)._replace(z=creature.height // 5))


TEMPLATE_CHANGES = {name: partial(_lay_template, name) for name in TEMPLATES}
