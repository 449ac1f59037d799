"""Time passing, and rest. (Core, Combat: Healing; Stable Characters and Recovery)"""

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.clock import NIGHT, ROUNDS_IN, Span, tell_passing
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.vitals import clear, lift_on, settle
from roundkeeper.systems.pathfinder.rules.harm.afflictions import still_harmed
from roundkeeper.systems.pathfinder.rules.harm.damage import heal, lose_hit_point, restore_ability
from roundkeeper.systems.pathfinder.rules.slots import Several
from roundkeeper.systems.pathfinder.rules.turns.upkeep import (
    changes_each_round,
    constitution_check,
    end_effects,
    expire,
    rounds_for_all,
)
from roundkeeper.systems.pathfinder.rules.world.traps.springing import run_traps
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Healed, RecoverySet, TimeSet, UsesSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

command = Commands("World")
HOUR = ROUNDS_IN["hour"]
TEN_MINUTES = 10 * ROUNDS_IN["minute"]
MOST_STOPS = 1000  # moments at which something happens, in one command
MOST_VISITS = 30_000  # those moments times the creatures at the table


def _recovers_hourly(creature: Creature) -> bool:
    return not creature.dead and (creature.nonlethal > 0 or creature.has("stable"))


def _slow_healing(creature: Creature) -> int:
    """The hit points that come back every ten minutes."""
    return creature.sheet.sum("more:slow healing") if creature.wounds and not creature.dead else 0


def _next_stop(fight: Fight, end: int) -> int:
    """The next round in which anything happens by itself."""
    creatures = [creature for creature in fight.creatures.values() if not creature.dead]
    if any(map(changes_each_round, creatures)):
        return fight.clock + 1
    effects = [effect for creature in creatures for effect in creature.effects]
    stops = [each.ends[0] for each in effects if each.ends] + [zone.ends[0] for zone in fight.zones if zone.ends]
    stops += [max(trap.going.due[0], fight.clock + 1) for trap in fight.traps.values() if trap.going]
    stops += [
        max(effect.course.next_save, fight.clock + 1)
        for creature in creatures
        for effect in creature.effects
        if effect.course and not creature.has(f"immune:{effect.kind}")
    ]
    if any(map(_recovers_hourly, creatures)):
        stops.append((fight.clock // HOUR + 1) * HOUR)
    if any(map(_slow_healing, creatures)):
        stops.append((fight.clock // TEN_MINUTES + 1) * TEN_MINUTES)
    return min(stop for stop in (*stops, end) if stop > fight.clock)


def let_time_pass(table: Table, rounds: int) -> None:
    fight = table.state
    end = fight.clock + rounds
    end_effects(table, lambda effect: bool(effect.turn_of) and effect.kind != "unready")
    for _ in range(min(MOST_STOPS, MOST_VISITS // max(1, len(fight.creatures)))):
        stop = _next_stop(fight, end)
        _move_clock(table, stop)
        rounds_for_all(table)
        expire(table)  # after the upkeep, so that an effect also acts in its last round
        run_traps(table)
        for creature in filter(_slow_healing, fight.order) if stop % TEN_MINUTES == 0 else ():
            heal(table, creature, Total.flat("ten minutes' healing", _slow_healing(creature)), natural=True)
        if stop % HOUR == 0:
            table.each(
                [each for each in fight.order if _recovers_hourly(each)], lambda creature: _an_hour_for(table, creature)
            )
        if stop == end:
            return
    table.remind("Something still changes every round; the last {} passed without it.", word_rounds(end - fight.clock))
    _move_clock(table, end)
    expire(table)


def _move_clock(table: Table, clock: int) -> None:
    fight = table.state
    rounds_fought = clock - fight.clock if fight.running else 0
    table.emit(TimeSet((clock, fight.now[1], fight.now[2]), fight.round + rounds_fought))


def _an_hour_for(table: Table, creature: Creature) -> None:
    if creature.nonlethal > 1:
        need(table, creature, "level")
    if points := min(creature.nonlethal, creature.profile.level):
        table.emit(
            Healed(creature.id, Total.flat("an hour's recovery from nonlethal damage", points), 0, points, creature.hp)
        )
    if creature.has("stable"):
        if constitution_check(table, creature, "to wake"):
            table.emit(RecoverySet(creature.id, "awake"))
        elif creature.recovery == "stable":
            lose_hit_point(table, creature, "lying untended")
    settle(table, creature)


@command("pass <rounds>")
def pass_time(table: Table, rounds: Span) -> None:
    """Let time go by: effects run out, poisons and wounds take their course."""
    tell_passing(table, word_rounds(rounds))
    let_time_pass(table, rounds)


@command("rest [bed] [tended] [<who>]")
def rest(table: Table, who: Several = (), bed: bool = False, tended: bool = False) -> None:
    """A night's rest, or a whole day in `bed`: creatures heal, and spells come back. `tended` doubles the healing."""
    fight = table.state
    if fight.running:
        table.breach("Nobody rests in the middle of an encounter.", "rest")
    table.say("A day of bed rest." if bed else "A night's rest.", tone="heading", topic="rest", heard=EVERYBODY)
    sleepers = who or fight.order
    table.together(
        [each for each in sleepers if each.wounds and not each.dead], lambda each: need(table, each, "level")
    )
    let_time_pass(table, ROUNDS_IN["day"] if bed else NIGHT)
    times = (2 if bed else 1) * (2 if tended else 1)
    for creature in (each for each in sleepers if each.id in fight.creatures and not each.dead):
        mends = not creature.has("type:construct") and (creature.is_living or creature.sheet.score("int") is not None)
        if creature.wounds and mends and creature.recovery != "stable":
            rate = times * (2 if creature.has("heals-twice-as-fast") else 1)
            heal(table, creature, Total.flat(f"{rate} for each Hit Die", rate * creature.profile.level), natural=True)
        for ability in ABILITIES:
            if ability not in still_harmed(creature):
                restore_ability(table, creature, "damage", ability, times)
        for condition in ("fatigued", "exhausted"):
            clear(table, creature, condition)
        lift_on(table, creature, "rest")
        if creature.used:
            table.emit(UsesSet(creature.id, {}))
            table.say("{} has its spells and daily uses back.", creature, tone="good", heard=ITS_PARTY)
