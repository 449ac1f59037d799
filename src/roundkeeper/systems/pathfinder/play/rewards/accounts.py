"""The ledger as the GM reads it, true names and all."""

from typing import Any

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.play.rewards.carrying import as_it_is, is_worn
from roundkeeper.systems.pathfinder.play.rewards.experience import due, experience_of, level_earned
from roundkeeper.systems.pathfinder.play.rewards.finds import count_of, price_of
from roundkeeper.systems.pathfinder.rules.arrival.absence import awaited
from roundkeeper.systems.pathfinder.rules.magic.items import charges_left, kind_of
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger import Find, money
from roundkeeper.systems.pathfinder.state.tally import foes_worded, set_aside, sharers

command = Commands("Rewards")
PAYMENTS_SHOWN = 20


def find_row(fight: Fight, find: Find) -> dict[str, Any]:
    item = as_it_is(fight, find)
    return {
        "number": find.number,
        "name": item.name,
        "detail": f"{max(0, charges_left(item))} charges" if kind_of(item) in ("wand", "staff") else item.detail,
        "looks": find.guise,
        "count": count_of(fight, find),
        "place": find.place,
        "holder": find.holder,
        "holder_name": find.holder and fight.name_of(find.holder),
        "worn": is_worn(fight, find),
        "wearable": item.kind not in ("weapon", "ammunition") and not kind_of(item) and find.holder not in fight.absent,
        "worth": money(find.worth) if find.worth else "",
        "price": money(price_of(fight, find) * count_of(fight, find)) if find.worth else "",
    }


def accounts(fight: Fight) -> dict[str, Any]:
    ledger, purses = fight.ledger, fight.ledger.purses
    known = {*(each.id for each in sharers(fight)), *ledger.xp, *purses}
    return {
        "due": sum(points for _, points in due(fight)),
        "due_for": foes_worded(foe for foe, _ in due(fight)),
        "set_aside": [each._asdict() for each in set_aside(fight)],
        "purse": money(purses[PARTY]),
        "characters": [
            {
                "id": who,
                "name": each.name,
                "xp": experience_of(fight, each),
                "level": each.profile.level,
                "earned": level_earned(fight, each),
                "purse": money(purses.get(who, 0)),
            }
            for who, each in fight.creatures.items()
            if who in known
        ],
        "away": [
            {
                "id": key,
                "name": each.name,
                "xp": experience_of(fight, each, key),
                "level": each.profile.level,
                "purse": money(purses.get(key, 0)),
            }
            for key, each in awaited(fight).items()
        ],
        "finds": [find_row(fight, find) for find in ledger.finds.values()],
        "payments": [
            {"purse": fight.name_of(each.purse), "amount": money(each.copper), "reason": each.reason}
            for each in ledger.payments[-PAYMENTS_SHOWN:]
        ],
    }


@command("ledger", reads_only=True)
def show_ledger(table: Table) -> None:
    """List the party's XP, money and finds, with what each really is."""
    shown = accounts(table.state)
    table.result.update(shown)
    table.say("The party has {}, and {} XP are due.", shown["purse"], f"{shown['due']:,}")
    if shown["due"]:
        table.say("They are for {}.", shown["due_for"])
    for waiting in set_aside(table.state):
        table.say("{} XP for {} wait for {}.", f"{waiting.xp:,}", waiting.foes, waiting.earners)
    for each in shown["characters"]:
        table.say("{}: {} XP, {}.", each["name"], f"{each['xp']:,}", each["purse"])
        if each["earned"] > each["level"]:
            table.remind("{} has the XP for level {}.", each["name"], each["earned"])
    for each in shown["away"]:
        details = each["name"], f"{each['xp']:,}", each["purse"], quoted(each["id"])
        table.say("{} is away, with {} XP and {}. To bring it back: rejoin {}", *details)
    for row in shown["finds"]:
        holder = row["holder"] and f"{'worn by' if row['worn'] else 'with'} {table.state.name_of(row['holder'])}"
        notes = (
            row["detail"],
            row["looks"] and f"taken for {row['looks']}",
            row["place"] and f"from {row['place']}",
            holder,
            row["price"] and f"sells for {row['price']}",
        )
        table.say("{}. {}.", row["number"], "; ".join(filter(None, (f"{row['name']} ×{row['count']}", *notes))))
