"""The `odds` command: the real rule, run on loaded dice."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.events import Overruled, Said, Who
from roundkeeper.engine.language import Language
from roundkeeper.engine.loaded import LoadedTable, weigh
from roundkeeper.engine.slots import Word, one_of
from roundkeeper.engine.wording import percent, points
from roundkeeper.systems.roll_under import play
from roundkeeper.systems.roll_under.encounter import Encounter, Table
from roundkeeper.systems.roll_under.house import OFFER_REACTIONS
from roundkeeper.systems.roll_under.slots import One

command = Commands("Play")
_LANGUAGE = Language(play.command)
Deed = Annotated[str, one_of(("attack", "cast", "use", "oppose", "check"), "an attack, a spell, a skill or a check")]


def _story(table: Table) -> Hashable:
    """An opposed roll is told by its face, since the other's roll is held against that."""
    told = (each for each in table.events if isinstance(each, Said))
    face = table.result["roll"] if "winner" in table.result else None
    return face, *((each.template, each.tone, *(who for who in each.details if isinstance(who, Who))) for each in told)


def _perform(words: Sequence[str], table: LoadedTable[Encounter]) -> None:
    usage, given = _LANGUAGE.parse(list(words), table.state, table.library)
    usage.run(table, given)


def _outcome(words: Sequence[str], state: Encounter, table: LoadedTable[Encounter]) -> tuple[bool, bool, bool, int]:
    _perform(words, table)
    success, others = bool(table.result["success"]), [each for each in state.order if each.id != words[0]]
    after = table.state.creatures
    dropped = any(after[each.id].out and not each.out for each in others)
    lost = sum(max(0, each.hp - after[each.id].hp) for each in others)
    return success, success and table.result.get("roll") == 1, dropped, lost


@command("odds <actor> <deed> [<rest>]...", reads_only=True)
def odds(table: Table, actor: One, deed: Deed, rest: tuple[Word, ...] = ()) -> None:
    """Before an attack, a spell, a skill or a check: its exact odds, without Reactions that are yet to be taken."""
    words, calm = [actor.id, deed, *rest], table.state.fork()
    calm.house = calm.house | {OFFER_REACTIONS.name: "off"}
    rehearsal = LoadedTable(calm, table.library)
    _perform(words, rehearsal)
    outcomes = weigh(partial(LoadedTable, calm, table.library), partial(_outcome, words, calm), _story)
    chance, critical, drop, damage = (
        sum((share * outcome[at] for outcome, share in outcomes.items()), Fraction(0)) for at in range(4)
    )
    harm = f" Drop {percent(drop)}. Expected hit points lost {points(damage)}." if damage else ""
    table.say("Success {}, critical {}.{}", percent(chance), percent(critical), harm)
    objections = [event.message for event in rehearsal.events if isinstance(event, Overruled)]
    for objection in objections:
        table.say("Only if the GM overrules: {}", objection)
    figures = {"chance": chance, "critical": critical, "drop": drop, "damage": damage}
    table.result |= {name: str(figure) for name, figure in figures.items()} | {"objections": objections}
