"""Giving experience. (Core, Gamemastering: Awarding Experience)"""

from collections.abc import Sequence
from typing import Annotated, cast

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount, number_from
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL, level_at, xp_for
from roundkeeper.systems.pathfinder.builder.characters.build import Track
from roundkeeper.systems.pathfinder.model.house import XP_TRACK
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.slots import One, Several, each_once
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger_events import ExperienceSet
from roundkeeper.systems.pathfinder.state.tally import (
    award_for,
    debts,
    foes_worded,
    is_owed_for,
    set_aside,
    sharers,
    tally_of,
)

command = Commands("Rewards")


def track_of(fight: Fight) -> Track:
    return cast(Track, XP_TRACK.value(fight))


def experience_of(fight: Fight, creature: Creature, key: str = "") -> int:
    """Until it is given any, it has what its file says, or the least that its level takes. `key` is for one away."""
    least = xp_for(min(creature.profile.level, HIGHEST_LEVEL), track_of(fight))
    return fight.ledger.xp.get(key or creature.id, max(least, creature.profile.experience or 0))


def level_earned(fight: Fight, creature: Creature) -> int:
    return level_at(experience_of(fight, creature), track_of(fight))


def due(fight: Fight) -> list[tuple[str, int]]:
    fallen = (each for each in fight.creatures.values() if is_owed_for(fight, each))
    return [
        *(each[:2] for each in debts(fight, to_those_here=True)),
        *((each.name, award_for(each)) for each in fallen),
    ]


def among(fight: Fight, named: tuple[tuple[Creature, ...], ...]) -> list[Creature]:
    chosen = each_once(named) or sharers(fight)
    if not chosen:
        raise Refused("Nobody of the side party is here to take a share. Say whom it goes to.")
    return chosen


def _give(table: Table, earners: Sequence[Creature], points: int) -> None:
    fight = table.state
    table.together(earners, lambda earner: need(table, earner, "level"))
    for earner in earners:
        table.emit(ExperienceSet(earner.id, experience_of(fight, earner) + points))
        table.say(
            "{} gains {} XP (now {}).",
            earner,
            f"{points:,}",
            f"{fight.ledger.xp[earner.id]:,}",
            tone="good",
            heard=ITS_PARTY,
        )
        if (level := level_earned(fight, earner)) > earner.profile.level:
            table.remind("{} has the XP for level {}.", earner, level)
    table.result["each"] = points


@command("xp [for <overcome>...] [to <earners>...]")
def award(table: Table, overcome: tuple[Several, ...] = (), earners: tuple[Several, ...] = ()) -> None:
    """Split the XP of the fallen foes among the party. `for` adds those that fled, yielded or were outwitted."""
    fight = table.state
    named = {each.id for group in overcome for each in group} - set(fight.ledger.counted)
    foes = [each for each in fight.creatures.values() if each.id in named or is_owed_for(fight, each)]
    total = sum(each.xp for each in debts(fight, to_those_here=True)) + sum(map(award_for, foes))
    if not total and (waiting := set_aside(fight)):
        raise Refused(f"The XP not yet given waits for {waiting[0].earners}. To make it this party's: xp claim")
    if not total:
        raise Refused("No fallen foe with a CR is left to give XP for.", hint="To give a figure: xp 400")
    chosen = among(fight, earners)
    table.say("{} XP, in {}.", f"{total:,}", counted(len(chosen), "share"), tone="heading")
    if unrated := [each.name for each in foes if not award_for(each) and not each.has("summoned")]:
        table.remind("No CR, so no XP: {}.", ", ".join(unrated))
    table.emit(tally_of(debts(fight, to_those_here=False), (*fight.ledger.counted, *(each.id for each in foes))))
    _give(table, chosen, total // len(chosen))


@command("xp claim")
def claim(table: Table) -> None:
    """Make the XP that waits for a party that has left due to the one that is here."""
    fight = table.state
    party = tuple(each.id for each in among(fight, ()))
    if not (claimed := [each._replace(party=party) for each in debts(fight, to_those_here=False)]):
        raise Refused("No XP waits for a party that has left.")
    table.emit(tally_of([*debts(fight, to_those_here=True), *claimed], fight.ledger.counted))
    table.say("{} XP are now due to this party.", f"{sum(each.xp for each in claimed):,}", hint="To give them: xp")


@command("xp drop [away]")
def drop(table: Table, away: bool = False) -> None:
    """Strike off the XP that is due, or with `away` the XP that waits for a party that has left."""
    fight = table.state
    dropped = [each[:2] for each in debts(fight, to_those_here=False)] if away else due(fight)
    if not dropped:
        raise Refused("No XP waits for a party that has left." if away else "No XP is due.")
    fallen = [] if away else [each.id for each in fight.creatures.values() if is_owed_for(fight, each)]
    table.emit(tally_of(debts(fight, to_those_here=away), (*fight.ledger.counted, *fallen)))
    total = sum(points for _, points in dropped)
    table.say("{} XP for {} are struck off.", f"{total:,}", foes_worded(foe for foe, _ in dropped))


@command("xp <amount> [each] [to <earners>...]")
def award_figure(table: Table, amount: Amount, each: bool = False, earners: tuple[Several, ...] = ()) -> None:
    """Split a story award among the party, or give it to `each`."""
    chosen = among(table.state, earners)
    _give(table, chosen, amount if each else amount // len(chosen))


@command("xp set <who> <total>")
def set_experience(table: Table, who: One, total: Annotated[int, number_from(0, 9_999_999)]) -> None:
    """Say how much XP a character has."""
    table.emit(ExperienceSet(who.id, total))
    table.say("{} has {} XP.", who, f"{total:,}")
