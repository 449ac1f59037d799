"""A find in a creature's hands: its place among the gear, and what wearing it does. (Core, Magic Items on the Body)"""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context, Slot, plain
from roundkeeper.engine.table import Homebrew
from roundkeeper.systems.pathfinder.builder.characters.ware import ROOM_IN_SLOT, Ware
from roundkeeper.systems.pathfinder.content.homebrew import brew_in
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.play.recording import take_records
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift, settle
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import BudgetSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger import Find
from roundkeeper.systems.pathfinder.state.ledger_events import FindSet, GearSet
from roundkeeper.systems.pathfinder.stats.gear import STOWED, Item, packed
from roundkeeper.systems.pathfinder.stats.homebrew import carrying

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.content.catalog import Catalog

command = Commands("Rewards")
WORN = "worn item"  # the kind of its effect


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
    return holder.gear[index] if holder and index is not None else find.item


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
        settle(table, holder)
    return structs.replace(find, item=packed(item), holder="")


def hand_to(table: Table, find: Find, holder: Creature | None) -> Find:
    """What is not identified stays out of the gear, where its true name would show."""
    find = structs.replace(find, holder=holder.id if holder else "")
    table.emit(FindSet(find.number, find))
    if holder and not find.guise:
        take_records(table, holder, carrying(holder.profile, brew_in(table.library.homebrew())[0], [find.item]))
        table.emit(GearSet(holder.id, (*holder.gear, structs.replace(find.item, find=find.number))))
    return find


def _holder_of(fight: Fight, find: Find) -> Creature:
    if find.holder not in fight.creatures:
        raise Refused(f"Nobody here has the {find.called}. First: give {find.number} to ID")
    return fight.creatures[find.holder]


def _check_slot(table: Table, wearer: Creature, slot: str) -> None:
    def fills(item: Item) -> bool:
        ware = ware_for(table, item.name, item.detail)
        return ware is not None and ware.slot == slot

    fight, room = table.state, ROOM_IN_SLOT.get(slot, 1)
    mine = [each for each in fight.ledger.finds.values() if each.holder == wearer.id and is_worn(fight, each)]
    rivals = [each for each in mine if fills(each.item)]
    if len(rivals) >= room:
        table.breach(f"The {slot} slot of {wearer.name} is full. First: stow {rivals[0].number}", "magic items")
    own = [each for each in wearer.gear if not (each.find or each.lost or STOWED in each.detail) and fills(each)]
    if own and len(own) + len(rivals) >= room:
        table.remind("The sheet of {} still counts its {}, which goes in the same slot.", wearer, own[0].name)


def _effect_of(find: Find, ware: Ware, wearer: Creature) -> Effect:
    figures = {**SAMPLE_FIGURES, "hd": wearer.profile.level, "cl": wearer.profile.level}
    modifiers = (
        structs.replace(modifier, value=number_of(modifier.value, figures | {"n": number_of(boon.amount, figures)}))
        for boon in ware.boons
        for modifier in boon.modifiers
    )
    grants = tuple(grant for boon in ware.boons for grant in boon.grants)
    return Effect(name=find.called, kind=WORN, find=find.number, modifiers=tuple(modifiers), grants=grants)


def put_on(table: Table, wearer: Creature, find: Find) -> None:
    ware, index = ware_for(table, find.item.name, find.item.detail), _index_of(wearer, find)
    if find.item.armor:
        if index is None:
            raise Refused(f"Armor shows on the sheet under its own name. First: identify {find.number}")
        for other, item in enumerate(wearer.gear):
            if item.kind == find.item.kind and item.place == "worn":
                change_item(table, wearer, other, place="stowed")
                lift(table, wearer, _effects_of(wearer, item.find))
    elif ware and ware.slot:
        _check_slot(table, wearer, ware.slot)
    if index is not None:
        change_item(table, wearer, index, place="worn")
    effect = _effect_of(find, ware or Ware(name=find.called, category="gear"), wearer)
    if effect.modifiers or effect.grants or not find.item.armor:
        lay_on(table, wearer, effect)
    settle(table, wearer)
    if ware and ware.summary and not (effect.modifiers or effect.grants or find.guise or find.item.armor):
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
    put_on(table, wearer, find)


@command("stow <find>")
def stow(table: Table, find: Found) -> None:
    """Its holder takes off something from the ledger."""
    wearer = _holder_of(table.state, find)
    if not is_worn(table.state, find):
        raise Refused(f"{wearer.name} does not wear the {find.called}.")
    table.say("{} takes off the {}.", wearer, find.called, heard=ITS_PARTY)
    hand_to(table, take_away(table, find), wearer)
