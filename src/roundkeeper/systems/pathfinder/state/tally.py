"""Which foes' XP is still to be given, and who has a share. (Core, Gamemastering: Awarding Experience)"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, repeat
from typing import NamedTuple

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger_events import TallySet
from roundkeeper.systems.pathfinder.stats.challenge import challenge


class Debt(NamedTuple):
    """The XP of a foe that left the table uncounted."""

    foe: str
    xp: int
    party: tuple[str, ...]


class SetAside(NamedTuple):
    xp: int
    foes: str
    earners: str


def debts(fight: Fight, *, to_those_here: bool) -> list[Debt]:
    """XP goes only to a party that still has one of those who earned it."""
    owed = zip(fight.ledger.owed, chain(fight.ledger.owed_to, repeat(())), strict=False)
    here = {who for who, side in fight.sides().items() if side == PARTY}
    return [Debt(*debt, party) for debt, party in owed if (not party or not here.isdisjoint(party)) == to_those_here]


def tally_of(left: list[Debt], counted: Iterable[str]) -> TallySet:
    return TallySet(tuple((each.foe, each.xp) for each in left), tuple(counted), tuple(each.party for each in left))


def foes_worded(names: Iterable[str]) -> str:
    """
    >>> foes_worded(["Raider 1", "Raider 2", "Brute"])
    '2 × Raider, Brute'
    """
    counts = Counter(re.sub(r" \d+( \(.*\))?$", "", name) for name in names)
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())


def set_aside(fight: Fight) -> list[SetAside]:
    """What waits for each party that has left."""
    parties: dict[frozenset[str], list[Debt]] = {}
    for debt in debts(fight, to_those_here=False):
        parties.setdefault(frozenset(debt.party), []).append(debt)
    return [
        SetAside(
            sum(each.xp for each in owed),
            foes_worded(each.foe for each in owed),
            ", ".join(map(fight.name_of, owed[0].party)),
        )
        for owed in parties.values()
    ]


def award_for(foe: Creature) -> int:
    """A summoned creature is part of its summoner's challenge."""
    return 0 if foe.has("summoned") or foe.has("worth-no-xp") else challenge([foe.profile], []).xp


def is_owed_for(fight: Fight, creature: Creature) -> bool:
    has_fallen = creature.side == "foes" and creature.is_down and not creature.has("summoned")
    return has_fallen and creature.id not in fight.ledger.counted


def sharers(fight: Fight) -> list[Creature]:
    """The living party. Companions and mounts, having no class, take no share."""
    party = [each for each in fight.creatures.values() if each.side == PARTY and not each.dead]
    party = [each for each in party if not each.has("summoned")]
    return [each for each in party if each.profile.classes or each.profile.on_paper] or party


def note_departure(table: Table, creature: Creature) -> None:
    """Clearing the fallen away loses no XP."""
    ledger = table.state.ledger
    if creature.id in ledger.counted:
        table.emit(TallySet(ledger.owed, tuple(who for who in ledger.counted if who != creature.id)))
    elif is_owed_for(table.state, creature) and (award := award_for(creature)):
        table.emit(TallySet((*ledger.owed, (creature.name, award)), ledger.counted))
