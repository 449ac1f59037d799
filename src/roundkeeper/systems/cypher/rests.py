"""The four rests of a day."""

from typing import Annotated

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import number_from
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.cypher.actions import require_alive, take_turn
from roundkeeper.systems.cypher.announcing import withdraw
from roundkeeper.systems.cypher.clock import let_time_pass, spend_resting
from roundkeeper.systems.cypher.events import DawnedAway, RecoverySet, RestsSet, RollKept, TreatedSet
from roundkeeper.systems.cypher.harm import close_rests, restore
from roundkeeper.systems.cypher.house import FOURTH_REST, SECOND_REST, THIRD_REST, number
from roundkeeper.systems.cypher.pools import STATS, Pools, Stat
from roundkeeper.systems.cypher.resolution import close_rolls, end_break, lapse_gains
from roundkeeper.systems.cypher.rolls import RestRoll
from roundkeeper.systems.cypher.scene import Character, Scene, Table
from roundkeeper.systems.cypher.slots import Player, Several, Share

RESTS_A_DAY = 4
command = Commands("Rest")
Rests = Annotated[int, number_from(1, RESTS_A_DAY)]


def minutes_for(scene: Scene, used: int, rests: int) -> int:
    """The first rest is an action, and takes no minutes. One past the fourth takes as long as the fourth."""
    times = (0, number(SECOND_REST, scene), number(THIRD_REST, scene), 60 * number(FOURTH_REST, scene))
    return sum(times[min(rest, RESTS_A_DAY - 1)] for rest in range(used, used + rests))


def worded_time(minutes: int) -> str:
    spans = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in spans if count) or "one action"


def roll_recovery(table: Table, actor: Character, rests: int) -> Total:
    return table.roll(
        actor, phrase("recovery"), f"{rests}d6", Total.flat("tier, for each rest", rests * actor.tier)
    ).total


def recover(table: Table, actor: Character, points: int, stats: tuple[Stat, ...]) -> None:
    if stats:
        restore(table, actor, points, stats)
    else:
        table.emit(RecoverySet(actor.id, actor.recovery + points))
        table.remind(
            "{} has {} to divide among the pools.",
            actor,
            counted(actor.recovery, "point"),
            topic="Rests",
            heard=ITS_PARTY,
        )


@command("<actor> rest [<rests>] [<stats>...]")
def rest(table: Table, actor: Player, rests: Rests = 1, stats: tuple[Stat, ...] = ()) -> None:
    """Take the day's next rests, each for d6 + tier. The points fill the pools named, or wait for `recover`."""
    scene = table.state
    require_alive(table, actor)
    if actor.rests_used + rests > RESTS_A_DAY:
        left = counted(max(0, RESTS_A_DAY - actor.rests_used), "rest")
        table.breach(f"{actor.name} has {left} left today. The GM starts another day with: new-day", "Rests")
    minutes = minutes_for(scene, actor.rests_used, rests)
    if scene.running and minutes:
        table.breach(f"That rest takes {worded_time(minutes)}, too long for an encounter.", "Rests")
    take_turn(table, actor)
    points = roll_recovery(table, actor, rests)
    table.emit(RestsSet(actor.id, actor.rests_used + rests))
    table.emit(RollKept(actor.id, RestRoll(rests, points.value, stats)))
    table.say("{} rests for {} and recovers {}.", actor, worded_time(minutes), points, topic="Rests", heard=ITS_PARTY)
    recover(table, actor, max(0, points.value), stats)
    if not scene.running:
        spend_resting(table, actor, minutes * ROUNDS_IN["minute"] or 1)
    table.result |= {"recovered": points.value, "minutes": minutes}


@command("<actor> recover <shares>...")
def divide(table: Table, actor: Player, shares: tuple[Share, ...]) -> None:
    """Divide the points from a rest: `might 3 speed 2`. Those not placed are lost."""
    wanted = Pools.of(shares)
    if wanted.total > actor.recovery:
        raise Refused(f"{actor.name} has {counted(actor.recovery, 'point')} from a rest to divide.", "Rests")
    require_alive(table, actor)
    table.emit(RecoverySet(actor.id, 0))
    for stat in STATS:
        if wanted[stat]:
            restore(table, actor, wanted[stat], [stat])


@command("new-day")
def new_day(table: Table) -> None:
    """Give every character four rests again. Each can be treated again, and unspent effects lapse."""
    close_rests(table)
    _dawn(table)


def _dawn(table: Table) -> None:
    for character in table.state.characters:
        table.emit(RestsSet(character.id, 0))
        if character.treated:
            table.emit(TreatedSet(character.id, ""))
    if table.state.away:
        table.emit(DawnedAway())
    close_rolls(table)
    withdraw(table)
    lapse_gains(table)
    end_break(table)
    table.say("A new day begins.", tone="heading", topic="Rests", heard=EVERYBODY)


@command("rest [<who>]")
def rest_for_the_night(table: Table, who: Several = ()) -> None:
    """A night's rest: the wounded take all the rests that they have left, and a new day begins."""
    scene = table.state
    if scene.running:
        table.breach("Nobody rests for the night in the middle of an encounter.", "Rests", hint="Say: end")
    table.say("A night's rest.", tone="heading", topic="Rests", heard=EVERYBODY)
    close_rests(table)
    sleepers = [each for each in who or scene.order if isinstance(each, Character) and not each.out]
    wounded = [each for each in sleepers if each.pools != each.max_pools and each.rests_used < RESTS_A_DAY]
    rests = {each.id: RESTS_A_DAY - each.rests_used for each in wounded}
    rolls = table.each(wounded, lambda sleeper: roll_recovery(table, sleeper, rests[sleeper.id]))
    times = [minutes_for(scene, each.rests_used, rests[each.id]) for each in wounded]
    let_time_pass(table, max([*times, 60 * number(FOURTH_REST, scene)]) * ROUNDS_IN["minute"])
    for sleeper, points, minutes in zip(wounded, rolls, times, strict=True):
        table.say(
            "{} rests for {} and recovers {}.", sleeper, worded_time(minutes), points, topic="Rests", heard=ITS_PARTY
        )
        recover(table, sleeper, max(0, points.value), _without_a_choice(sleeper, points.value))
    _dawn(table)
    for sleeper, points in zip(wounded, rolls, strict=True):
        if sleeper.pools != sleeper.max_pools:  # worth a reroll
            stats = () if sleeper.recovery else STATS
            table.emit(RollKept(sleeper.id, RestRoll(rests[sleeper.id], points.value, stats)))


def _without_a_choice(actor: Character, points: int) -> tuple[Stat, ...]:
    """The pools to fill, or none if it matters how the player divides the points."""
    missing = actor.max_pools - actor.pools
    short = tuple(stat for stat in STATS if missing[stat])
    return short if len(short) == 1 or points >= missing.total else ()
