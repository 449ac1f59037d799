"""Putting armor or a magic item on and taking it off. (Core, Magic Items on the Body)"""

from typing import Annotated

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP
from roundkeeper.systems.pathfinder.rules.actions import forbid, spend
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift, settle
from roundkeeper.systems.pathfinder.rules.gear.handling import take_in_hand
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.moments import ItemDestroyed, Order, listens
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.rules.using.keeping_up import stop_keeping_up
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import STOWED, Item, indexes_of, is_its_mounts, names_for
from roundkeeper.systems.pathfinder.stats.magic_items import (
    abilities_of,
    is_on,
    is_worn_to_work,
    room_in,
    slot_of,
    stowed,
)
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with

command = Commands("Hands")


def is_wearable(wearer: Creature, item: Item) -> bool:
    """Whatever is not identified may be, since an answer would tell what it is."""
    if item.armor:
        return not (item.lost or item.place == "loosed" or is_its_mounts(wearer.profile, item.name))
    own = abilities_of(records_with(wearer.profile.homebrew), item)[:1]
    return item.kind == "other" and not item.lost and (item.unknown or any(is_worn_to_work(e.ability) for e in own))


def rivals_for_slot(wearer: Creature, index: int) -> list[int]:
    """What must come off to make room for it."""
    records = records_with(wearer.profile.homebrew)
    slot = slot_of(records, wearer.gear[index])
    worn = [at for at, each in enumerate(wearer.gear) if at != index and is_on(each) and slot_of(records, each) == slot]
    return worn[: max(0, len(worn) + 1 - room_in(slot, wearer.has))] if slot else []


def take_off(table: Table, wearer: Creature, index: int) -> None:
    item = wearer.gear[index]
    change_item(table, wearer, index, place="stowed", detail=stowed(item).detail)
    lift(table, wearer, [effect for effect in wearer.effects if item.find and effect.find == item.find])
    table.say("{} takes off the {}.", wearer, item.name, heard=ITS_PARTY)
    stop_what_is_gone(table, wearer)


def stop_what_is_gone(table: Table, wearer: Creature) -> None:
    for kept in wearer.effects_of(KEPT_UP):
        if kept.cause and wearer.sheet.holding(kept.cause.key) is None:
            stop_keeping_up(table, wearer, kept)
    settle(table, wearer)


@listens(ItemDestroyed, Order.CONSEQUENCE)
def stop_with_its_item(table: Table, moment: ItemDestroyed) -> None:
    stop_what_is_gone(table, moment.actor)


def put_on(table: Table, wearer: Creature, index: int) -> None:
    item = wearer.gear[index]
    alike = [at for at, each in enumerate(wearer.gear) if at != index and each.kind == item.kind and is_on(each)]
    for rival in alike if item.armor else rivals_for_slot(wearer, index):
        take_off(table, wearer, rival)
    change_item(table, wearer, index, place="worn", detail=item.detail.removesuffix(STOWED).rstrip(", "))
    settle(table, wearer)


def _names(wearer: Creature, *, worn: bool) -> list[str]:
    return names_for(wearer.gear, lambda item: is_wearable(wearer, item) and is_on(item) == worn)


def _handle(table: Table, actor: Creature, name: str, *, worn: bool) -> int:
    forbid(table, actor, "no-hands", "use its hands")
    forbid(table, actor, "melded", "use its gear")
    index = next(at for at in indexes_of(actor.gear, name) if not actor.gear[at].lost and is_on(actor.gear[at]) == worn)
    if actor.gear[index].kind == "armor" and table.state.running:
        table.breach("Getting into or out of armor takes a minute or more.", "armor")
    spend(table, actor, "move")
    return index


@command("<actor> put-on <item>")
def put_item_on(
    table: Table,
    actor: One,
    item: Annotated[
        str, owned("armor or a magic item that it does not wear", "actor", lambda who: _names(who, worn=False))
    ],
) -> None:
    """Put on a shield, ring or wondrous item in place of what fills its slot: a move action. Armor takes minutes."""
    index = _handle(table, actor, item, worn=False)
    table.say("{} puts on the {}.", actor, actor.gear[index].name, heard=ITS_PARTY)
    if actor.gear[index].kind == "shield" and not any(each.kind == "shield" and is_on(each) for each in actor.gear):
        take_in_hand(table, actor, index)  # it needs an arm
    put_on(table, actor, index)


@command("<actor> take-off <item>")
def take_item_off(
    table: Table,
    actor: One,
    item: Annotated[str, owned("armor or a magic item that it wears", "actor", lambda who: _names(who, worn=True))],
) -> None:
    """Take off a shield, ring or wondrous item, and stow it: a move action. Armor takes minutes."""
    take_off(table, actor, _handle(table, actor, item, worn=True))
