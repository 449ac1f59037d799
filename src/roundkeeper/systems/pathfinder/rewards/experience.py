"""Giving experience. (Core, Gamemastering: Awarding Experience)"""

from collections.abc import Sequence
from typing import Annotated, cast

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount, number_from
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.characters.advancement import HIGHEST_LEVEL, level_at, xp_for
from roundkeeper.systems.pathfinder.characters.build import Track
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.house import XP_TRACK
from roundkeeper.systems.pathfinder.rewards.events import ExperienceSet, TallySet
from roundkeeper.systems.pathfinder.rewards.tally import award_for, is_owed_for, sharers
from roundkeeper.systems.pathfinder.slots import One, Several, each_once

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
    return [*fight.ledger.owed, *((each.name, award_for(each)) for each in fallen)]


def among(fight: Fight, named: tuple[tuple[Creature, ...], ...]) -> list[Creature]:
    chosen = each_once(named) or sharers(fight)
    if not chosen:
        raise Refused("Nobody of the side party is here to take a share. Add: to ID")
    return chosen


def _give(table: Table, earners: Sequence[Creature], points: int) -> None:
    fight = table.state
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
    total = sum(points for _, points in fight.ledger.owed) + sum(map(award_for, foes))
    if not total:
        raise Refused("No fallen foe with a CR is left to give XP for. To give a figure: xp 400")
    chosen = among(fight, earners)
    table.say("{} XP, in {}.", f"{total:,}", counted(len(chosen), "share"), tone="heading")
    if unrated := [each.name for each in foes if not award_for(each) and not each.has("summoned")]:
        table.remind("No CR, so no XP: {}.", ", ".join(unrated))
    table.emit(TallySet((), (*fight.ledger.counted, *(each.id for each in foes))))
    _give(table, chosen, total // len(chosen))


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
