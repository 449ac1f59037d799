"""The party's accounts. Money is counted in copper pieces."""

from collections.abc import Iterable
from itertools import chain

from msgspec import structs

from roundkeeper.engine.events import PARTY
from roundkeeper.engine.gathering import rekeyed
from roundkeeper.systems.pathfinder.model.effects import Stored
from roundkeeper.systems.pathfinder.stats.gear import Item, packed

WEAR_AND_USE = ("count", "place", "at", "spent", "used", "holds", "damage")


class Find(Stored, frozen=True, kw_only=True):
    number: int
    item: Item  # what it really is. While it is among a creature's gear, that holds it and this is not read
    guise: str = ""  # what the players take it for, until it is identified
    worth: int = 0  # of one
    keeps_value: bool = False  # gems and trade goods sell at their full price
    place: str = ""
    holder: str = ""  # a creature's id; nothing for the party's pile

    @property
    def name(self) -> str:
        return self.item.name

    def derived(self) -> dict[str, str]:
        return {"worth": money(self.worth)}

    @property
    def called(self) -> str:
        """All that the log ever says of it."""
        return self.guise or self.item.name

    def as_in_gear(self, carried: Item) -> Item:
        """What it really is, with all that has happened to it while it was carried under its guise."""
        if not carried.unknown:
            return carried
        return structs.replace(self.item, **{field: getattr(carried, field) for field in WEAR_AND_USE})


class Payment(Stored, frozen=True, kw_only=True):
    purse: str  # a creature's id, or PARTY for the common one
    copper: int  # below 0 when it goes out
    reason: str = ""
    for_gear: bool = False  # for what was bought in the builder

    def in_words(self) -> str:
        way = "to" if self.copper >= 0 else "from"
        return f"{money(abs(self.copper))} {way} {self.purse}" + (f" ({self.reason})" if self.reason else "")


class Ledger(Stored, frozen=True, kw_only=True):
    """A creature's entries are under its id. Once another has that id, they are under its identity."""

    xp: dict[str, int] = {}
    owed: tuple[tuple[str, int], ...] = ()  # the names and awards of fallen foes that left the table uncounted
    owed_to: tuple[tuple[str, ...], ...] = ()  # for each of those, the party that overcame it
    counted: tuple[str, ...] = ()  # foes at the table whose XP is given
    finds: dict[int, Find] = {}
    last_number: int = 0
    payments: tuple[Payment, ...] = ()
    unspent: dict[str, int] = {}  # of each one's starting gold, once it has changed its gear in the builder

    @property
    def purses(self) -> dict[str, int]:
        purses = {PARTY: 0}
        for payment in self.payments:
            purses[payment.purse] = purses.get(payment.purse, 0) + payment.copper
        return purses

    def derived(self) -> dict[str, dict[str, str]]:
        return {"purse": {who: money(copper) for who, copper in self.purses.items()}}

    def knows(self, who: str) -> bool:
        """Whether a creature has XP, money or a find to its name."""
        holders = (*(each.holder for each in self.finds.values()), *chain(*self.owed_to))
        return who in self.xp or who in self.purses or who in holders

    def taking_back(self, gear: Iterable[Item]) -> "Ledger":
        """With the finds among the gear of one who leaves, as they are now."""
        carried = {
            item.find: structs.replace(self.finds[item.find], item=packed(self.finds[item.find].as_in_gear(item)))
            for item in gear
            if item.find in self.finds
        }
        return structs.replace(self, finds=self.finds | carried) if carried else self

    def refiled(self, old: str, new: str) -> "Ledger":
        if old == PARTY or not (self.knows(old) or old in self.unspent):
            return self
        return structs.replace(
            self,
            xp=rekeyed(self.xp, old, new),
            owed_to=tuple(tuple(new if who == old else who for who in party) for party in self.owed_to),
            unspent=rekeyed(self.unspent, old, new),
            finds={
                at: structs.replace(each, holder=new) if each.holder == old else each for at, each in self.finds.items()
            },
            payments=tuple(structs.replace(each, purse=new) if each.purse == old else each for each in self.payments),
        )


def money(copper: int) -> str:
    """
    >>> money(123405)
    '1,234 gp 5 cp'
    """
    coins = {"gp": abs(copper) // 100, "sp": abs(copper) // 10 % 10, "cp": abs(copper) % 10}
    worded = " ".join(f"{count:,} {coin}" for coin, count in coins.items() if count) or "0 gp"
    return f"−{worded}" if copper < 0 else worded
