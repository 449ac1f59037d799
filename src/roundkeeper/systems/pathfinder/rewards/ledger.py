"""The party's accounts. Money is counted in copper pieces."""

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.creatures.effects import Stored
from roundkeeper.systems.pathfinder.creatures.gear import Item

COPPER_IN = {"cp": 1, "sp": 10, "gp": 100, "pp": 1000}


class Find(Stored, frozen=True, kw_only=True):
    number: int
    item: Item  # what it really is, as it was when it last changed hands
    guise: str = ""  # what the players take it for, until it is identified
    worth: int = 0  # of one
    keeps_value: bool = False  # gems and trade goods sell at their full price
    place: str = ""
    holder: str = ""  # a creature's id; nothing for the party's pile

    @property
    def called(self) -> str:
        """All that the log ever says of it."""
        return self.guise or self.item.name


class Payment(Stored, frozen=True, kw_only=True):
    purse: str  # a creature's id, or PARTY for the common one
    copper: int  # below 0 when it goes out
    reason: str = ""


class Ledger(Stored, frozen=True, kw_only=True):
    xp: dict[str, int] = {}
    owed: tuple[tuple[str, int], ...] = ()  # the names and awards of fallen foes that left the table uncounted
    counted: tuple[str, ...] = ()  # foes at the table whose XP is given
    finds: dict[int, Find] = {}
    last_number: int = 0
    payments: tuple[Payment, ...] = ()

    @property
    def purses(self) -> dict[str, int]:
        purses = {PARTY: 0}
        for payment in self.payments:
            purses[payment.purse] = purses.get(payment.purse, 0) + payment.copper
        return purses


def money(copper: int) -> str:
    """
    >>> money(123405)
    '1,234 gp 5 cp'
    """
    coins = {"gp": abs(copper) // 100, "sp": abs(copper) // 10 % 10, "cp": abs(copper) % 10}
    worded = " ".join(f"{count:,} {coin}" for coin, count in coins.items() if count) or "0 gp"
    return f"−{worded}" if copper < 0 else worded
