"""A creature's gear under a newer sheet. Only what differs between the two sheets changes, so nothing refills."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import structs

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.magic.items import charges_left, is_charged
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.gear import STOWED, Item
from roundkeeper.systems.pathfinder.stats.magic_items import is_on, room_in, slot_of, stowed
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

_BY_THE_SHEET = ("detail", "ac", "hardness", "hp", "place")


class Restocked(NamedTuple):
    gear: tuple[Item, ...]
    used_up: Counter[str]  # of what the sheet no longer lists, how many were not there to give back as new


def _sort_of(item: Item) -> tuple[str, str]:
    return item.name, item.detail.removesuffix(STOWED).rstrip(", ")


def _total(items: Iterable[Item]) -> int:
    return sum(1 if item.count is None else item.count for item in items)


def _is_as_new(item: Item) -> bool:
    return not (item.damage or item.place in ("dropped", "destroyed") or (is_charged(item) and item.spent))


def restocked(creature: Creature, profile: Profile) -> Restocked:
    before, after = printed_sheet(creature.profile).gear, printed_sheet(profile).gear
    costs = profile.origin.costs if profile.origin else ()
    bought = {each.name for each, cost in zip(profile.gear, costs, strict=False) if cost}
    stock = _Stock(creature.gear)
    for sort in dict.fromkeys(map(_sort_of, (*before, *after))):
        old, new = ([item for item in listed if _sort_of(item) == sort] for listed in (before, after))
        if old != new:
            stock.follow(sort, old, new, bought)
    # Armor from the ledger stays on, in place of whatever the sheet lists.
    worn = {item.kind for item in creature.gear if item.find and item.armor and item.place == "worn"}
    gear = (
        structs.replace(item, place="stowed") if item.kind in worn and item.place == "worn" and not item.find else item
        for item in stock.items.values()
    )
    return Restocked(_within_slots(tuple(gear), creature, profile), stock.used_up)


def _within_slots(gear: tuple[Item, ...], creature: Creature, profile: Profile) -> tuple[Item, ...]:
    """A find stays on, so what the sheet lists for its slot is stowed."""
    records = records_with(profile.homebrew)
    filled = Counter(slot_of(records, item) for item in gear if item.find and is_on(item))
    contested, kept = filled.keys() - {""}, []
    for item in gear:
        slot = slot_of(records, item) if is_on(item) and not item.find else ""
        filled[slot] += 1
        kept.append(stowed(item) if slot in contested and filled[slot] > room_in(slot, creature.has) else item)
    return tuple(kept)


class _Stock:
    def __init__(self, gear: tuple[Item, ...]) -> None:
        self.items = dict(enumerate(gear))
        self.used_up = Counter[str]()

    def follow(self, sort: tuple[str, str], old: list[Item], new: list[Item], bought: Collection[str]) -> None:
        """For one sort of thing. What was found in play and is now written down is not had twice."""
        own = [at for at, item in self.items.items() if _sort_of(item) == sort and not item.find]
        for at, was, now in zip(own, old, new, strict=False):
            changed = {
                field: getattr(now, field) for field in _BY_THE_SHEET if getattr(was, field) != getattr(now, field)
            }
            if self.items[at].lost:
                changed.pop("place", None)
            if (was.count is None) != (now.count is None):  # it begins or ceases to be counted
                changed["count"] = now.count
                old = [now if each is was else each for each in old]
            self.items[at] = structs.replace(self.items[at], **changed)
        more = _total(new) - _total(old)
        if more > 0 and sort[0] not in bought:
            more -= min(more, max(0, _total(self.items[at] for at in own) - _total(old)))
        if more > 0:
            self._add(own, new[len(old) :], new[-1], more)
        elif more < 0:
            self._take(own, sort[0], -more)
        emptied = [at for at in own if self.items[at].count == 0]
        for at in emptied[: max(0, len(own) - len(new))] if more < 0 else ():
            del self.items[at]

    def _add(self, own: list[int], further_lines: list[Item], model: Item, count: int) -> None:
        for line in further_lines:
            if _total([line]) <= count:
                self._append(line)
                count -= _total([line])
        stack = next((at for at in own if _is_as_new(self.items[at]) and self.items[at].count is not None), None)
        if count and stack is not None:
            self.items[stack] = structs.replace(self.items[stack], count=_total([self.items[stack]]) + count)
        elif count:
            place = model.place if not own else "at hand" if model.kind == "weapon" else "stowed"
            self._append(structs.replace(model, count=count, place=place))

    def _append(self, item: Item) -> None:
        self.items[max(self.items, default=-1) + 1] = item

    def _take(self, own: list[int], name: str, count: int) -> None:
        """An empty wand goes first, and then what is as new, so that taking a purchase back refills nothing."""

        def rank(at: int) -> tuple[bool, bool, int]:
            item = self.items[at]
            return not (is_charged(item) and charges_left(item) <= 0), not _is_as_new(item), -at

        self.used_up[name] += count
        for at in sorted(own, key=rank):
            item = self.items[at]
            if taken := min(count, _total([item])):
                self.items[at] = structs.replace(item, count=_total([item]) - taken)
                self.used_up[name] -= taken * _is_as_new(item)
                count -= taken
