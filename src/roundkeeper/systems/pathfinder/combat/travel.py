"""Going along a path, square by square, with all that may stop the mover."""

from typing import Literal

from msgspec import Struct

from roundkeeper.engine.slots import Amount
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.combat.actions import budget, forbid, mark, marked
from roundkeeper.systems.pathfinder.combat.moments import Arrived, Leaving, Provoking, announce
from roundkeeper.systems.pathfinder.combat.opportunity import opportunists
from roundkeeper.systems.pathfinder.combat.positions import on_map, put
from roundkeeper.systems.pathfinder.combat.rolls import skill_check
from roundkeeper.systems.pathfinder.combat.vitals import take_stance
from roundkeeper.systems.pathfinder.content.steps import Modifier
from roundkeeper.systems.pathfinder.creatures.burden import slowed, speed
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Square
from roundkeeper.systems.pathfinder.creatures.defenses import maneuver_defense
from roundkeeper.systems.pathfinder.events import EngagedSet
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.grid.paths import Stride, Walker, may_pass
from roundkeeper.systems.pathfinder.grid.sight import sees
from roundkeeper.systems.pathfinder.grid.space import box_of, may_share, reaches_from, threatening_weapons

GAIT = "[tumble] [full-speed] [height <height>] [by <mode>]"
Mode = Literal["land", "fly", "swim", "climb", "burrow"]


class Gait(Struct, frozen=True, kw_only=True):
    tumble: bool = False
    full_speed: bool = False  # tumbling so, at +10 on the DC
    height: Amount | None = None
    mode: Mode | None = None


WALKING = Gait()


class Journey(Struct, kw_only=True):
    mover: Creature
    strides: list[Stride]
    gait: Gait = WALKING
    verb: str = "moves"
    withdrawing: bool = False
    charging: bool = False
    stepping: bool = False

    @property
    def feet(self) -> int:
        return self.strides[-1].feet if self.strides else 0


def body_of(fight: Fight, actor: Creature) -> Creature:
    """A rider moves by its mount's speed and actions."""
    return fight.creatures[actor.mount] if actor.mount else actor


def mode_of(fight: Fight, mover: Creature, gait: Gait = WALKING) -> str:
    others = mover.sheet.ratings("speed")
    if gait.mode:
        return gait.mode
    if (gait.height or mover.height) and "fly" in others:
        return "fly"
    if fight.underwater:
        return "swim"
    return "land" if mover.profile.speed or not others else max(others, key=lambda mode: others[mode])


def speed_of(fight: Fight, mover: Creature, gait: Gait = WALKING) -> int:
    """Without a speed of that kind, a creature swims or climbs at a quarter of its pace."""
    mode = mode_of(fight, mover, gait)
    feet = speed(mover.sheet, mode).value
    if feet or mode not in ("swim", "climb"):
        return feet
    land = speed(mover.sheet).value
    return land if mover.has("freedom of movement") else max(5, land // 20 * 5)


def walker_for(fight: Fight, mover: Creature, gait: Gait = WALKING) -> Walker:
    return Walker(fight, mover, on_map(fight, mover), mode_of(fight, mover, gait) in ("fly", "burrow"))


def plan(fight: Fight, mover: Creature, waypoints: tuple[Square, ...], gait: Gait = WALKING) -> list[Stride]:
    """The priced squares of a path, or none without a map."""
    if not waypoints and gait.height is None:
        return []
    walker = walker_for(fight, mover, gait)
    strides = walker.along(waypoints, None if gait.height is None else min(gait.height, 5000) // 5)
    nimble = 5 * mover.has("nimble moves") + 15 * mover.has("acrobatic steps")
    priced, last, change = [], walker.start, 0
    for stride in strides:
        cost = stride.feet - last.feet
        if stride.hampered and nimble:
            nimble, change, stride = nimble - 5, change - cost // 10 * 5, stride._replace(hampered=False)
        if gait.tumble and not gait.full_speed and (stride.through or threatened_by(fight, mover, last)):
            change += cost
        priced.append(stride._replace(feet=stride.feet + change))
        last = stride
    return priced


def threatened_by(fight: Fight, mover: Creature, stride: Stride) -> list[Creature]:
    return [
        foe
        for foe in fight.foes_of(mover)
        if (box := box_of(fight, foe))
        if any(reaches_from(fight, foe, weapon, box, stride.box) for weapon in threatening_weapons(fight, foe))
    ]


def check_way(table: Table, journey: Journey, besides: Creature | None = None, *, stops: bool = True) -> None:
    """What forbids any movement, or this path. `besides` is a foe whom the mover means to go through."""
    fight, mover, gait = table.state, journey.mover, journey.gait
    if not (mover.effects_of("holding") and journey.verb == "drags"):
        forbid(table, mover, "immobile", "move")
    if mover.has("prone") and journey.verb != "crawls":
        table.breach(f"{mover.name} is prone, and must stand up or crawl.", "prone")
    if fight.running and (marked(mover, "step") or (marked(mover, "halted") and not journey.stepping)):
        table.breach(
            f"{mover.name} has taken a 5-foot step or been halted, and cannot move again this turn.", "5-foot step"
        )
    if gait.height and not mover.sheet.rating("speed:fly") and mode_of(fight, mover, gait) not in ("climb", "swim"):
        table.breach(f"{mover.name} cannot fly.", "fly")
    if gait.tumble and slowed(mover.sheet):
        table.breach(f"Armor or load slows {mover.name} too much to tumble.", "tumbling")
    for stride in journey.strides:
        if stride.obstacle:
            table.breach(stride.obstacle, "movement")
            break
    for foe in (other for stride in journey.strides for other in stride.through):
        if not (gait.tumble or foe is besides or may_pass(mover, foe)):
            table.breach(f"{foe.name} is in the way. Go round, tumble or overrun.", "movement")
    for other in journey.strides[-1].through if journey.strides and stops else ():
        if not may_share(mover, other):
            table.breach(f"{mover.name} cannot stop in the space of {other.name}.", "movement")


def travel(table: Table, journey: Journey) -> bool:
    """Return whether the mover got there."""
    fight, mover = table.state, journey.mover
    was_able, was_prone, was_held = mover.can_act, mover.has("prone"), mover.has("immobile")

    def is_stopped() -> bool:
        felled = (was_able and not mover.can_act) or (mover.has("prone") and not was_prone)
        return felled or (mover.has("immobile") and not was_held) or (marked(mover, "halted") and not table.overrule)

    if not journey.stepping:
        announce(table, Leaving(mover))
    if not journey.strides:
        return _travel_without_map(table, journey) and not is_stopped()
    start = safe = Stride(on_map(fight, mover), 0, mover.budget.diagonals)
    reached = start
    for stride in journey.strides:
        if is_stopped() or not _leave_square(table, journey, stride, reached is start) or is_stopped():
            break
        put(table, mover, stride.box)
        came_from, reached = reached.box, stride
        safe = safe if any(not may_share(mover, other) for other in stride.through) else stride
        if intruded := [other for other in stride.through if other.opposes(mover) and not journey.gait.tumble]:
            announce(table, Provoking(mover, "enters an occupied square", intruded, True))
        announce(table, Arrived(mover, came_from, journey.charging, journey.stepping))
    arrived = reached is journey.strides[-1]
    if not arrived and reached is not safe:
        put(table, mover, safe.box)
        reached = safe
    budget(table, mover, moved=mover.budget.moved + reached.feet * (not journey.stepping), diagonals=reached.diagonals)
    height = f", {reached.box.z * 5} feet up" if reached.box.z else ""
    ending = "to" if arrived else "and is stopped at"
    table.say(
        "{} {} {} feet {} {},{}{}.", mover, journey.verb, reached.feet, ending, reached.box.x, reached.box.y, height
    )
    _blur_by_speed(table, journey)
    return arrived and not is_stopped()


def _leave_square(table: Table, journey: Journey, stride: Stride, is_first: bool) -> bool:
    fight, mover = table.state, journey.mover
    if journey.stepping:
        return True
    for each in (mover, *filter(None, [fight.rider_of(mover)])):
        foes = opportunists(fight, each, True)
        if journey.withdrawing and is_first:
            foes = [foe for foe in foes if not sees(fight, each, foe)]
        blockers = [other for other in stride.through if not may_pass(mover, other)] if journey.gait.tumble else []
        passed = _tumble(table, journey, foes, blockers) if journey.gait.tumble and each is mover else True
        if foes := opportunists(fight, each, True, foes):
            announce(
                table,
                Provoking(
                    each, "leaves a threatened square", None if any(foe.at is None for foe in foes) else foes, True
                ),
            )
        if not passed:
            return False
    return True


def _tumble(table: Table, journey: Journey, foes: list[Creature], blockers: list[Creature]) -> bool:
    """Acrobatics against each foe's CMD, 2 more for each foe before it. Return whether the way is open."""
    mover = journey.mover
    for foe in [*(foe for foe in foes if not any(foe is each for each in blockers)), *blockers]:
        through = any(foe is each for each in blockers)
        if marked(mover, f"tumbled through {foe.id}") or (dc := maneuver_defense(foe.sheet)) is None:
            continue
        earlier = sum(
            each.startswith("tumbled past") and each != f"tumbled past {foe.id}" for each in set(mover.budget.marks)
        )
        dc = dc + Total(0).plus("through its space", 5 * through).plus("each foe before", 2 * earlier)
        success = skill_check(
            table, mover, "acrobatics", dc.plus("at full speed", 10 * journey.gait.full_speed), f"past {foe.name}"
        ).success
        mark(
            table,
            mover,
            f"tumbled past {foe.id}",
            *[f"passed {foe.id}"] * success,
            *[f"tumbled through {foe.id}"] * through,
        )
        if through and not success:
            return False
    return True


def _travel_without_map(table: Table, journey: Journey) -> bool:
    fight, mover = table.state, journey.mover
    table.say("{} {}.", mover, journey.verb)
    budget(table, mover, moved=mover.budget.moved + 5 * (not journey.stepping))
    if journey.stepping:
        return True
    in_melee = [foe for foe in opportunists(fight, mover, True) if foe.id in mover.engaged]
    if journey.gait.tumble:
        _tumble(table, journey, in_melee, [])
    if not journey.withdrawing and (table.attended or in_melee):
        announce(table, Provoking(mover, journey.verb, None if table.attended else in_melee, True, likely=False))
    for creature in fight.creatures.values():
        if mover.id in creature.engaged or (creature is mover and mover.engaged):
            table.emit(
                EngagedSet(
                    creature.id,
                    () if creature is mover else tuple(each for each in creature.engaged if each != mover.id),
                )
            )
    if not journey.withdrawing:
        announce(table, Arrived(mover, None, journey.charging))
    return True


def _blur_by_speed(table: Table, journey: Journey) -> None:
    mover, used = journey.mover, journey.mover.budget
    if mover.has("wind stance") and used.moved > 5:
        take_stance(table, mover, "Wind Stance", Modifier(to="concealment", value=20, when=("ranged",)))
    if mover.has("lightning stance") and (journey.withdrawing or used.moved > speed_of(table.state, mover)):
        take_stance(table, mover, "Lightning Stance", Modifier(to="concealment", value=50))
