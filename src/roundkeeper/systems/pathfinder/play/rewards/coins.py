"""Finding, spending and sharing money."""

import re
from typing import Annotated

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.slots import Context, Slot, Words
from roundkeeper.systems.pathfinder.content.equipment import COPPER_IN
from roundkeeper.systems.pathfinder.play.rewards.experience import among
from roundkeeper.systems.pathfinder.rules.slots import One, Several
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.ledger import Payment, money
from roundkeeper.systems.pathfinder.state.ledger_events import Paid

command = Commands("Rewards")
_COINS = r"([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}) ?([csgp]p)"


def _read_money(text: str, context: Context) -> int | None:
    if not re.fullmatch(f"(?:{_COINS} ?)+", text.lower()):
        return None
    return sum(int(count.replace(",", "")) * COPPER_IN[coin] for count, coin in re.findall(_COINS, text.lower()))


Money = Annotated[int, Slot("money, such as 12 gp 5 sp", _read_money, most_words=8)]


def book(table: Table, purse: str, copper: int, reason: str) -> str:
    """Gives what the purse then holds, in words."""
    table.emit(Paid(Payment(purse=purse, copper=copper, reason=reason)))
    return money(table.state.ledger.purses[purse])


@command("coins <amount> [to <owner>] [from <place>]")
def find_coins(table: Table, amount: Money, owner: One | None = None, place: Words = "") -> None:
    """Put money into the party's purse, or one character's."""
    held = book(table, owner.id if owner else PARTY, amount, place)
    where = f" ({place})" if place else ""
    table.say("{} gains {}{}, and has {}.", owner or "The party", money(amount), where, held, tone="good")


@command("pay <amount> [by <owner>] [for <reason>]")
def pay(table: Table, amount: Money, owner: One | None = None, reason: Words = "") -> None:
    """Spend money from the party's purse, or one character's."""
    purse = owner.id if owner else PARTY
    if amount > (held := table.state.ledger.purses.get(purse, 0)):
        table.breach(f"{owner.name if owner else 'The party'} has only {money(held)}.")
    left = book(table, purse, -amount, reason)
    table.say("{} pays {}{}, and has {}.", owner or "The party", money(amount), reason and f" for {reason}", left)


@command("share [<amount>] [to <takers>...]")
def share(table: Table, amount: Money | None = None, takers: tuple[Several, ...] = ()) -> None:
    """Split the party's purse, or some of it, evenly. Odd coppers stay in it."""
    chosen, held = among(table.state, takers), table.state.ledger.purses[PARTY]
    if amount is not None and amount > held:
        table.breach(f"The party has only {money(held)}.")
    if (each := (held if amount is None else amount) // len(chosen)) < 1:
        raise Refused("That leaves nothing to share.")
    book(table, PARTY, -each * len(chosen), "shared out")
    for taker in chosen:
        table.say(
            "{} takes a share of {}, and has {}.",
            taker,
            money(each),
            book(table, taker.id, each, "a share"),
            heard=ITS_PARTY,
        )
