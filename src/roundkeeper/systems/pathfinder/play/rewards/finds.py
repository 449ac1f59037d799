"""Things found: writing them down, identifying, handing over and selling. (Core, Equipment: Selling Treasure)"""

from typing import Annotated

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.slots import Name, Words, number_from
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware, tidied, without_brackets, without_count
from roundkeeper.systems.pathfinder.content.equipment import COPPER_IN
from roundkeeper.systems.pathfinder.model.profile import Belonging, Profile
from roundkeeper.systems.pathfinder.play.rewards.carrying import (
    Found,
    as_it_is,
    catalog_of,
    hand_to,
    is_worn,
    put_find_on,
    take_away,
    ware_for,
)
from roundkeeper.systems.pathfinder.play.rewards.coins import Money, book
from roundkeeper.systems.pathfinder.rules.magic.items import charges_left, kind_of
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger import Find, money
from roundkeeper.systems.pathfinder.state.ledger_events import FindSet
from roundkeeper.systems.pathfinder.stats.gear import item_of, packed

command = Commands("Rewards")
Count = Annotated[int, number_from(1, 9999)]


def _counted(find: Find, count: int) -> str:
    return find.called if count == 1 else f"{find.called} ×{count}"


def count_of(fight: Fight, find: Find) -> int:
    item = as_it_is(fight, find)
    return 0 if item.place == "destroyed" else 1 if item.count is None else item.count


def price_of(fight: Fight, find: Find) -> int:
    """What one sells for: half its worth, and for a wand less the charges used since it was found."""
    item, price = as_it_is(fight, find), find.worth if find.keeps_value else find.worth // 2
    if kind_of(item) == "wand" and item.spent:
        return price * max(0, charges_left(item)) // max(1, charges_left(item) + item.spent)
    return price


def _leave_with(table: Table, find: Find, keeper: str) -> Find:
    """In the party's pile, or with one who is away."""
    table.emit(FindSet(find.number, find := structs.replace(find, holder=keeper)))
    return find


def _part_of(table: Table, find: Find, count: int | None) -> Find:
    """Taken from its holder. Fewer than all become a find of their own."""
    fight = table.state
    there, holder = count_of(fight, find), fight.creatures.get(find.holder)
    if (count or 1) > there:
        raise Refused(f"Of the {find.called}, {there} are left.")
    keeper, find = find.holder, take_away(table, find)
    if count in (None, there):
        return find
    rest = structs.replace(find, item=structs.replace(find.item, count=there - (count or 0)))
    if holder:
        hand_to(table, rest, holder)
    else:
        _leave_with(table, rest, keeper)
    return structs.replace(find, number=fight.ledger.last_number + 1, item=structs.replace(find.item, count=count))


@command("loot <name> [count <count>] [worth <worth>] [looks <guise>] [from <place>]")
def loot(
    table: Table, name: Name, count: Count = 1, worth: Money | None = None, guise: Name = "", place: Words = ""
) -> None:
    """Write a thing into the ledger. The players know it by its `looks` until it is identified."""
    name, several = without_count(tidied(name))
    head, detail = without_brackets(name)
    known = ware_for(table, name)
    if known and known.faults:
        raise Refused(f"{name}: {known.faults[0]}")
    for fault in catalog_of(table.library.homebrew()).faults if not known else ():
        table.remind("This homebrew was left out: {}", fault)
    ware = known or Ware(name=head or name, detail=detail, category="valuable")
    item = item_of(Profile(name=""), Belonging(name=ware.name, detail=ware.detail))
    find = Find(
        number=table.state.ledger.last_number + 1,
        item=packed(structs.replace(item, count=count * several)),
        guise=guise,
        worth=round(ware.cost * COPPER_IN["gp"]) if worth is None else worth,
        keeps_value=ware.category == "valuable",
        place=place,
    )
    hand_to(table, find, None)
    table.say("Found: {}{}.", _counted(find, count * several), place and f" ({place})", tone="good")
    table.result["number"] = find.number


@command("identify <find>")
def identify(table: Table, find: Found) -> None:
    """Tell the players what something really is."""
    if not find.guise:
        raise Refused(f"The {find.called} is known for what it is.")
    holder, was_worn = table.state.creatures.get(find.holder), is_worn(table.state, find)
    known = structs.replace(take_away(table, find), guise="")
    known = hand_to(table, known, holder) if holder else _leave_with(table, known, find.holder)
    table.say("The {} is identified: {}.", find.guise, known.called, tone="good", heard=EVERYBODY)
    if holder and was_worn and known.item.kind == "other":
        put_find_on(table, holder, known)


@command("give <find> to party [count <count>]", "give <find> to <taker> [count <count>]")
def give(table: Table, find: Found, taker: One | None = None, count: Count | None = None) -> None:
    """Hand something from the ledger to a creature, or back to the party's pile."""
    given = hand_to(table, _part_of(table, find, count), taker)
    table.say("{} has the {}.", taker or "The party", _counted(given, count_of(table.state, given)), heard=ITS_PARTY)


@command("price <find> <worth>")
def set_price(table: Table, find: Found, worth: Money) -> None:
    """Say what one of a find is worth, such as a gem once it is appraised."""
    table.emit(FindSet(find.number, structs.replace(find, worth=worth)))
    table.say("The {} is worth {}.", find.called, money(worth))


@command("sell <find> [count <count>] [for <price>]")
def sell(table: Table, find: Found, count: Count | None = None, price: Money | None = None) -> None:
    """Sell into the party's purse: valuables at their worth, and all else at half."""
    if price is None and not find.worth:
        raise Refused(f"The {find.called} has no known worth. Say what it sells for, such as: for 10 gp")
    sold = _part_of(table, find, count)
    how_many = count_of(table.state, sold)
    price = price_of(table.state, sold) * how_many if price is None else price
    table.emit(FindSet(sold.number, None))
    held = book(table, PARTY, price, f"sold {_counted(sold, how_many)}")
    table.say("Sold for {}: {}. The party has {}.", money(price), _counted(sold, how_many), held)


@command("discard <find>")
def discard(table: Table, find: Found) -> None:
    """Strike something from the ledger."""
    table.emit(FindSet(take_away(table, find).number, None))
    table.say("The {} is gone.", find.called)
