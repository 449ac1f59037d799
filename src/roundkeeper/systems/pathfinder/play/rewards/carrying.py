"""A find in a creature's hands: its place among the gear, and what wearing it does. (Core, Magic Items on the Body)"""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context, Slot, plain
from roundkeeper.engine.table import Homebrew
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware
from roundkeeper.systems.pathfinder.model.effects import WORN, Effect
from roundkeeper.systems.pathfinder.play.recording import take_records
from roundkeeper.systems.pathfinder.play.rewards.guises import disguised, with_own_boons
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.using.wearing import put_on, stop_what_is_gone
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import BudgetSet, UsesSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger import Find
from roundkeeper.systems.pathfinder.state.ledger_events import FindSet, GearSet
from roundkeeper.systems.pathfinder.stats.gear import Item, packed
from roundkeeper.systems.pathfinder.stats.homebrew import carrying
from roundkeeper.systems.pathfinder.stats.magic_items import find_counter

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.content.catalog import Catalog

command = Commands("Rewards")


def _read_find(text: str, context: Context) -> Find | None:
    finds: list[Find] = list(context.state.ledger.finds.values())
    exact = [each for each in finds if plain(text) in (str(each.number), plain(each.called), plain(each.item.name))]
    partly = [each for each in finds if f" {plain(text)} " in f" {plain(each.called)} "]
    return exact[0] if exact else partly[0] if len(partly) == 1 and not text.isdigit() else None


Found = Annotated[
    Find,
    Slot(
        "one thing in the ledger, by its name or number",
        _read_find,
        lambda context: [each.called for each in context.state.ledger.finds.values()],
        8,
    ),
]


@lru_cache(maxsize=1)
def catalog_of(homebrew: Homebrew) -> "Catalog":
    # Most commands never need the shop, and its catalog takes time to load.
    from roundkeeper.systems.pathfinder.content.catalog import with_homebrew

    catalog = with_homebrew(homebrew.texts)
    catalog.faults += homebrew.unreadable
    return catalog


def ware_for(table: Table, name: str, detail: str = "") -> Ware | None:
    from roundkeeper.systems.pathfinder.builder.characters.shop import ware_named

    catalog = catalog_of(table.library.homebrew())
    return (detail and ware_named(catalog, f"{name} ({detail})", "medium")) or ware_named(catalog, name, "medium")


def _index_of(holder: Creature, find: Find) -> int | None:
    return next((index for index, item in enumerate(holder.gear) if item.find == find.number), None)


def as_it_is(fight: Fight, find: Find) -> Item:
    """With the charges and doses that its holder has used."""
    holder = fight.creatures.get(find.holder)
    index = _index_of(holder, find) if holder else None
    return find.as_in_gear(holder.gear[index]) if holder and index is not None else find.item


def _effects_of(holder: Creature, number: int) -> list[Effect]:
    return [effect for effect in holder.effects_of(WORN) if effect.find == number]


def is_worn(fight: Fight, find: Find) -> bool:
    holder = fight.creatures.get(find.holder)
    return bool(holder and _effects_of(holder, find.number)) or as_it_is(fight, find).place == "worn"


def take_away(table: Table, find: Find) -> Find:
    """From its holder, back to the pile."""
    item = as_it_is(table.state, find)
    if holder := table.state.creatures.get(find.holder):
        lift(table, holder, _effects_of(holder, find.number))
        table.emit(GearSet(holder.id, tuple(each for each in holder.gear if each.find != find.number)))
        table.emit(BudgetSet(holder.id, structs.replace(holder.budget, swings=())))  # they point into its attacks
        stop_what_is_gone(table, holder)
    return structs.replace(find, item=packed(item), holder="")


def with_its_records(table: Table, holder: Creature, item: Item) -> Item:
    """The holder takes up the homebrew that the item names."""
    if (homebrew := table.library.homebrew()).texts:
        take_records(table, holder, carrying(holder.profile, catalog_of(homebrew).brew, [item]))
    return with_own_boons(item, ware_for(table, item.name, item.detail)) if item.armor else item


def hand_to(table: Table, find: Find, holder: Creature | None) -> Find:
    """What is not identified joins the gear under its guise."""
    find = structs.replace(find, holder=holder.id if holder else "")
    table.emit(FindSet(find.number, find))
    if holder:
        if find.guise:
            item = disguised(find, catalog_of(table.library.homebrew()).brew)
        else:
            item = with_its_records(table, holder, find.item)
        table.emit(GearSet(holder.id, (*holder.gear, structs.replace(item, find=find.number))))
        _take_over_uses(table, holder, find)
    return find


def _take_over_uses(table: Table, holder: Creature, find: Find) -> None:
    """Passing a thing round gives it no more uses a day."""
    for other in table.state.creatures.values():
        spent = {key: count for key, count in other.used.items() if key.startswith(find_counter(find.number))}
        if spent and other is not holder:
            table.emit(UsesSet(other.id, {key: count for key, count in other.used.items() if key not in spent}))
            table.emit(UsesSet(holder.id, holder.used | spent))


def _holder_of(fight: Fight, find: Find) -> Creature:
    if find.holder not in fight.creatures:
        raise Refused(f"Nobody here has the {find.called}.", hint=f"First: give {find.number} to ID")
    return fight.creatures[find.holder]


def _bring_into_gear(table: Table, holder: Creature, find: Find) -> int:
    """In an older campaign, a find that is not identified lies outside the gear, and a worn one is an effect."""
    if _index_of(holder, find) is None or _effects_of(holder, find.number):
        was_worn = is_worn(table.state, find)
        hand_to(table, take_away(table, find), holder)
        if was_worn:
            change_item(table, holder, len(holder.gear) - 1, place="worn")
    return [item.find for item in holder.gear].index(find.number)


def put_find_on(table: Table, wearer: Creature, find: Find) -> None:
    if find.item.armor and find.guise:
        raise Refused(
            "Armor shows on the sheet under its own name, so it must be identified.",
            hint=f"First: identify {find.number}",
        )
    for effect in wearer.effects_of(WORN):
        _bring_into_gear(table, wearer, table.state.ledger.finds[effect.find])
    index = _bring_into_gear(table, wearer, find)
    put_on(table, wearer, index)
    ware = ware_for(table, find.item.name, find.item.detail)
    if ware and ware.summary and not (ware.abilities or find.guise or find.item.armor):
        table.remind("Not automated: {}", ware.summary)


@command("wear <find>")
def wear(table: Table, find: Found) -> None:
    """Its holder puts on something from the ledger, and its bonuses count, identified or not."""
    wearer = _holder_of(table.state, find)
    if is_worn(table.state, find):
        raise Refused(f"{wearer.name} wears the {find.called} already.")
    if find.item.kind in ("weapon", "ammunition") or as_it_is(table.state, find).lost:
        raise Refused(f"The {find.called} cannot be worn.")
    table.say("{} puts on the {}.", wearer, find.called, heard=ITS_PARTY)
    put_find_on(table, wearer, find)


@command("stow <find>")
def stow(table: Table, find: Found) -> None:
    """Its holder takes off something from the ledger."""
    wearer = _holder_of(table.state, find)
    if not is_worn(table.state, find):
        raise Refused(f"{wearer.name} does not wear the {find.called}.")
    table.say("{} takes off the {}.", wearer, find.called, heard=ITS_PARTY)
    hand_to(table, take_away(table, find), wearer)
