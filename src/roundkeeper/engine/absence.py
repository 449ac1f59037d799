"""Characters that leave the table are kept, and can come back."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from msgspec import structs

from roundkeeper.engine.events import PARTY, Event, Said, Who
from roundkeeper.engine.gathering import C, Gathering, Left, Participant, prepare_id, rekeyed
from roundkeeper.engine.language import quoted
from roundkeeper.engine.limits import check_creatures
from roundkeeper.engine.muster import next_in_line
from roundkeeper.engine.slots import Context, Slot
from roundkeeper.engine.table import Table


class Company(Gathering[C], kw_only=True):
    away: dict[str, C] = {}  # as they left, under their last id, or their identity once that id has passed on

    def keeps(self, who: str) -> bool:
        return self.sides()[who] == PARTY

    def let_go(self, who: str) -> None:
        if self.keeps(who):
            self.away = {**self.away, who: self.creatures[who].fork()}
        super().let_go(who)

    def refile(self, old: str, new: str) -> None:
        super().refile(old, new)
        self.away = rekeyed(self.away, old, new)

    @property
    def absent(self) -> dict[str, C]:
        """Those of `away` whose place nobody has taken."""
        return {key: each for key, each in self.away.items() if key not in self.creatures}


class Returned(Event, frozen=True, tag="returned"):
    who: str

    def apply(self, state: Company[Any]) -> None:
        state.creatures[self.who] = structs.replace(state.away[self.who], id=self.who)
        state.away = {key: each for key, each in state.away.items() if key != self.who}

    def tell(self) -> Said:
        return Said("{} is back at the table.", (Who(self.who),))


class KeptApart(Event, frozen=True, tag="kept-apart"):
    """A character was entered afresh, and has its seat. What it was when it left is kept under another key."""

    who: str
    key: str

    def apply(self, state: Company[Any]) -> None:
        state.away = rekeyed(state.away, self.who, self.key)
        state.handovers += 1


ABSENCE_EVENTS = (Returned, KeptApart)


def _read_absent(text: str, context: Context) -> str | None:
    absent: dict[str, Participant] = context.state.absent
    named = [key for key, each in absent.items() if text.lower() in (each.id, each.name.lower())]
    return text.lower() if text.lower() in absent else named[0] if len(named) == 1 else None


def absent_slot(listed_by: str, offered: Callable[[Any], Iterable[str]]) -> Slot:
    """Any of the absent is read. `offered` picks from the state those that are suggested."""
    wanted = f"a character that is away, as {listed_by} lists it"
    return Slot(wanted, _read_absent, lambda context: offered(context.state), 6)


Absent = Annotated[str, absent_slot("`away`", lambda state: state.absent)]


def send_off(table: Table[Any], who: str) -> None:
    is_kept = table.state.keeps(who)
    table.emit(Left(who))
    if is_kept:
        table.say("{} is kept as it is.", Who(who), hint=f"To bring it back: rejoin {quoted(who)}")


def keep_apart(table: Table[Any], who: str) -> None:
    """After `who` has joined afresh, where the one that left under its id had something that it has not."""
    state: Company[Participant] = table.state
    table.emit(KeptApart(who, key := state.new_identity(who)))
    table.remind("{} starts afresh. The one that left is still kept.", Who(who), hint=f": rejoin {quoted(key)}")


def id_on_return(state: Company[Any], key: str) -> str:
    last: str = state.away[key].id
    return next_in_line(state, last)[0] if last in state.creatures else last


def bring_back(table: Table[Any], key: str, who: str) -> None:
    check_creatures(len(table.state.creatures) + 1)
    prepare_id(table, who, key)
    table.emit(Returned(who))


def tell_away(table: Table[Any], rows: Iterable[dict[str, Any]]) -> None:
    """Each row has an `id`, a `name` and a `summary`."""
    table.result["away"] = rows = list(rows)
    for row in rows:
        table.say("{} is away: {}. To bring it back: rejoin {}", row["name"], row["summary"], quoted(row["id"]))
    if not rows:
        table.say("No character is away.")
