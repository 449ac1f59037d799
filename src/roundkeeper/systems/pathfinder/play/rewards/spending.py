"""Paying for what is bought in the builder: from what is left of the starting gold, and then from the purse."""

from collections import Counter

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger import Payment, money
from roundkeeper.systems.pathfinder.state.ledger_events import Paid, UnspentSet


def _prices(profile: Profile) -> list[tuple[str, int, int]]:
    costs = profile.origin.costs if profile.origin else ()
    return [(each.name, each.count, cost) for each, cost in zip(profile.gear, costs, strict=False)]


def _cost_of(profile: Profile) -> int:
    return sum(count * cost for _, count, cost in _prices(profile))


def _unspent_by_the_file(profile: Profile) -> int:
    return profile.origin.gold - _cost_of(profile) if profile.origin else 0


def with_its_starting_gold(creature: Creature, profile: Profile) -> Profile:
    """The usual wealth of a level is for one who begins at it. A level gained in play brings none."""
    old, new = creature.profile.origin, profile.origin
    if old and new and not new.states_gold and new.gold != old.gold:
        return structs.replace(profile, origin=structs.replace(new, gold=old.gold))
    return profile


def unspent_after(fight: Fight, creature: Creature, profile: Profile, used_up: Counter[str]) -> int:
    """The starting gold that would be left under a newer sheet, in copper. What is `used_up` is not refunded."""
    old = creature.profile
    if old.origin is None:
        return _unspent_by_the_file(profile)
    prices = {name: cost for name, _, cost in _prices(old)}
    wasted = sum(count * prices.get(name, 0) for name, count in used_up.items())
    unspent = fight.ledger.unspent.get(creature.id, _unspent_by_the_file(old))
    return unspent + _unspent_by_the_file(profile) - _unspent_by_the_file(old) - wasted


def pay_for(table: Table, creature: Creature, profile: Profile, used_up: Counter[str]) -> None:
    """Before the creature takes the sheet. A purchase that is taken back is refunded to where it was paid from."""
    fight, old = table.state, creature.profile
    if not (old.origin and profile.origin) or profile.origin.npc:
        return
    before, after = unspent_after(fight, creature, old, Counter()), unspent_after(fight, creature, profile, used_up)
    if after < before:
        copper = -max(0, min(before - after, -after, fight.ledger.purses.get(creature.id, 0)))
    else:
        paid = -sum(each.copper for each in fight.ledger.payments if each.for_gear and each.purse == creature.id)
        copper = max(0, min(after - before, after, paid))
    if copper:
        reason = "bought in the builder" if copper < 0 else "taken back in the builder"
        table.emit(Paid(Payment(purse=creature.id, copper=copper, reason=reason, for_gear=True)))
        sentence = "{} pays {} for new gear, and has {}." if copper < 0 else "{} gets {} back for gear, and has {}."
        table.say(sentence, creature, money(abs(copper)), money(fight.ledger.purses[creature.id]), heard=ITS_PARTY)
    if after != before or _unspent_by_the_file(profile) != _unspent_by_the_file(old):
        table.emit(UnspentSet(creature.id, after - copper))
    if after - copper < min(0, before):
        table.remind("{} is {} short for its gear.", creature, money(copper - after))
