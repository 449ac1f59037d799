"""What can change the ledger."""

from msgspec import structs

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.state.events import CreatureEvent, FightEvent
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.state.ledger import Find, Payment
from roundkeeper.systems.pathfinder.stats.gear import Item


class ExperienceSet(FightEvent, frozen=True, tag="experience-set"):
    who: str
    xp: int

    def apply(self, state: Fight) -> None:
        state.ledger = structs.replace(state.ledger, xp={**state.ledger.xp, self.who: self.xp})


class UnspentSet(FightEvent, frozen=True, tag="unspent-set"):
    who: str
    copper: int

    def apply(self, state: Fight) -> None:
        state.ledger = structs.replace(state.ledger, unspent={**state.ledger.unspent, self.who: self.copper})


class TallySet(FightEvent, frozen=True, tag="tally-set"):
    owed: tuple[tuple[str, int], ...]
    counted: tuple[str, ...]
    owed_to: tuple[tuple[str, ...], ...] | None = None  # if None, what is newly owed is owed to the party of the day

    def apply(self, state: Fight) -> None:
        owed_to = self.owed_to
        if owed_to is None:
            here, away = (
                tuple(who for who, each in creatures.items() if each.side == PARTY)
                for creatures in (state.creatures, state.absent)
            )
            owed_to = (*state.ledger.owed_to, *[here or away] * len(self.owed))[: len(self.owed)]
        state.ledger = structs.replace(state.ledger, owed=self.owed, owed_to=owed_to, counted=self.counted)


class FindSet(FightEvent, frozen=True, tag="find-set"):
    number: int
    find: Find | None

    def apply(self, state: Fight) -> None:
        finds = {number: find for number, find in {**state.ledger.finds, self.number: self.find}.items() if find}
        last_number = max(state.ledger.last_number, self.number)
        state.ledger = structs.replace(state.ledger, finds=finds, last_number=last_number)


class Paid(FightEvent, frozen=True, tag="paid"):
    payment: Payment

    def apply(self, state: Fight) -> None:
        state.ledger = structs.replace(state.ledger, payments=(*state.ledger.payments, self.payment))


class GearSet(CreatureEvent, frozen=True, tag="gear-set"):
    gear: tuple[Item, ...]
