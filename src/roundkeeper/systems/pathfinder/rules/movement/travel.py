"""Going along a path, square by square, with all that may stop the mover."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, structs

from roundkeeper.engine.audience import EVERYBODY, Audience
from roundkeeper.engine.slots import Amount
from roundkeeper.systems.pathfinder.model.abilities import name_in
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import budget, forbid, mark, marked
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, part_holds, put
from roundkeeper.systems.pathfinder.rules.effects.vitals import take_stance
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Flying, Leaving, Provoking, announce
from roundkeeper.systems.pathfinder.rules.movement.tumbling import tumble_past
from roundkeeper.systems.pathfinder.rules.opportunity import opportunists
from roundkeeper.systems.pathfinder.rules.outcomes.crossing import forces_its_way, pass_through_walls
from roundkeeper.systems.pathfinder.rules.space.headings import with_turns
from roundkeeper.systems.pathfinder.rules.space.paths import EASED, Stride, Walker, comes_unawares, may_pass
from roundkeeper.systems.pathfinder.rules.space.screens import is_screened
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import (
    adjacent,
    box_of,
    may_share,
    reaches_from,
    threatening_weapons,
)
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import EngagedSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.burden import slowed, speed
from roundkeeper.systems.pathfinder.stats.training import giver_of, name_behind

GAIT = "[tumble] [full-speed] [height <height>] [by <mode>]"
FLEW = "flew"  # marks the turn
_STOPPING = ("no-actions", "prone", "immobile")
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
    dragging: bool = False
    toward: str = ""  # the foe that it closes on

    @property
    def feet(self) -> int:
        return self.strides[-1].feet if self.strides else 0

    def meets(self, space: Box | None) -> int | None:
        """How many squares it goes before it enters this space."""
        return next((index for index, stride in enumerate(self.strides) if space and stride.box.overlaps(space)), None)

    def split(self, squares: int) -> tuple["Journey", "Journey"]:
        """The first so many squares, and the rest."""
        first = structs.replace(self, strides=self.strides[:squares])
        rest = [stride._replace(feet=stride.feet - first.feet) for stride in self.strides[squares:]]
        return first, structs.replace(self, strides=rest)


def body_of(fight: Fight, actor: Creature) -> Creature:
    """A rider moves by its mount's speed and actions."""
    return fight.creatures[actor.mount] if actor.mount else actor


def mode_of(fight: Fight, mover: Creature, gait: Gait = WALKING) -> str:
    others = {mode: feet for mode, feet in mover.sheet.ratings("speed").items() if mode != "jet"}
    if gait.mode:
        return gait.mode
    if (gait.height or mover.height) and "fly" in others:
        return "fly"
    if fight.underwater:
        return "swim"
    return (
        "land"
        if (mover.sheet.form or mover.profile).speed or not others
        else max(others, key=lambda mode: others[mode])
    )


def speed_of(fight: Fight, mover: Creature, gait: Gait = WALKING) -> int:
    """Without a speed of that kind, a creature swims or climbs at a quarter of its pace."""
    mode = mode_of(fight, mover, gait)
    feet = speed(mover.sheet, mode).value
    if feet or mode not in ("swim", "climb"):
        return feet
    land = speed(mover.sheet).value
    return land if mover.has("freedom of movement") else max(5, land // 20 * 5)


def walker_for(fight: Fight, mover: Creature, gait: Gait = WALKING) -> Walker:
    mode = mode_of(fight, mover, gait)
    walker = Walker(fight, mover, on_map(fight, mover), mode in ("fly", "burrow"))
    if mode == "burrow" and mover.has("glides-through-stone"):
        walker.walls = frozenset()
    return walker


def plan(fight: Fight, mover: Creature, waypoints: tuple[Square, ...], gait: Gait = WALKING) -> list[Stride]:
    """The priced squares of a path, or none without a map."""
    if not waypoints and gait.height is None:
        return []
    walker = walker_for(fight, mover, gait)
    strides = walker.along(waypoints, None if gait.height is None else min(gait.height, 5000) // 5)
    if mode_of(fight, mover, gait) == "fly" and not mover.has("walks-on-air"):
        strides = with_turns(fight, mover, walker.start.box, strides)
    if not gait.tumble or gait.full_speed:
        return strides
    priced, extra = [], 0
    for last, stride in zip([walker.start, *strides], strides, strict=False):
        if stride.through or threatened_by(fight, mover, last):  # tumbling is at half speed
            extra += stride.feet - last.feet
        priced.append(stride._replace(feet=stride.feet + extra))
    return priced


def threatened_by(fight: Fight, mover: Creature, stride: Stride) -> list[Creature]:
    return [
        foe
        for foe in fight.foes_of(mover)
        if (box := box_of(fight, foe))
        if any(reaches_from(fight, foe, weapon, box, stride.box) for weapon in threatening_weapons(fight, foe))
        if not is_screened(fight, box, stride.box, "effects", "blows")
    ]


def check_way(table: Table, journey: Journey, besides: Creature | None = None, *, stops: bool = True) -> None:
    """What forbids any movement, or this path. `besides` is a foe whom the mover means to go through."""
    _check_able(table, journey)
    mover = journey.mover
    if obstacle := next((stride.obstacle for stride in journey.strides if stride.obstacle), ""):
        table.breach(obstacle, "movement")
    for foe in (other for stride in journey.strides for other in stride.known_to(mover)):
        expected = besides is not None and besides.id in (foe.id, foe.mount)
        if not (journey.gait.tumble or expected or may_pass(mover, foe)):
            table.breach(f"{foe.name} is in the way. Go round, tumble or overrun.", "movement")
    for other in journey.strides[-1].known_to(mover) if journey.strides and stops else ():
        if not may_share(mover, other):
            table.breach(f"{mover.name} cannot stop in the space of {other.name}.", "movement")


def _check_able(table: Table, journey: Journey) -> None:
    mover, gait = journey.mover, journey.gait
    if not journey.dragging or mover.effects_of("held"):
        forbid(table, mover, "immobile", "move")
    if mover.has("prone") and journey.verb != "crawls":
        table.breach(f"{mover.name} is prone, and must stand up or crawl.", "prone")
    if marked(mover, "step"):
        table.breach(f"{mover.name} has taken a 5-foot step, and cannot move again this turn.", "5-foot step")
    if marked(mover, "took aim"):
        table.breach(f"{mover.name} has made a shot that takes a round without moving.", "actions")
    if marked(mover, "halted"):
        table.breach(
            f"{mover.name} has been halted, and cannot move again this turn.", name_in(giver_of("halts-movers"))
        )
    mode = mode_of(table.state, mover, gait)
    needed = "fly" if gait.height and mode == "land" else mode
    if needed in ("fly", "burrow") and not mover.sheet.rating(f"speed:{needed}"):
        table.breach(f"{mover.name} cannot {needed}.", "movement")
    is_by_magic = mover.has("flies-without-running") and not mover.sheet.as_printed.rating("speed:fly")
    if journey.verb == "runs" and needed == "fly" and is_by_magic:
        table.breach(f"{mover.name} flies by magic, and cannot run in the air.", "fly")
    if mover.height and mode == "land" and mover.has("levitating"):
        table.breach(f"{mover.name} floats, and goes sideways only along a wall or a ceiling.", "levitate")
    if gait.tumble and slowed(mover.sheet):
        table.breach(f"Armor or load slows {mover.name} too much to tumble.", "tumbling")


def is_afoot(mover: Creature) -> bool:
    return not any(map(mover.has, _STOPPING))


def _hindrances(mover: Creature) -> set[str]:
    found = {name for name in _STOPPING if mover.has(name)}
    return found | {"halted"} if marked(mover, "halted") else found


def travel(table: Table, journey: Journey) -> bool:
    """Return whether the mover got there, and can go on."""
    mover = journey.mover
    borne = _hindrances(mover)

    def is_stopped() -> bool:
        return not _hindrances(mover) <= borne

    if not journey.stepping:
        mark(table, mover, "no step")
        if mode_of(table.state, mover, journey.gait) == "fly":
            mark(table, mover, FLEW)
        announce(table, Leaving(mover))
    arrived = (_cross_map if journey.strides else _travel_without_map)(table, journey, is_stopped)
    _blur_by_speed(table, journey)
    return arrived and not is_stopped()


def _cross_map(table: Table, journey: Journey, is_stopped: Callable[[], bool]) -> bool:
    mover = journey.mover
    start = legal = reached = walker_for(table.state, mover).start
    for stride in journey.strides:
        if is_stopped() or _runs_into_somebody(table, journey, stride):
            break
        is_open = _manages_flight(table, journey, reached.box, stride.box)
        if is_open and (not _leave_square(table, journey, stride, reached is start) or is_stopped()):
            break
        if on_map(table.state, mover) != reached.box:  # the interruption has pushed or pulled it off its path
            budget(table, mover, moved=mover.budget.moved + reached.feet)
            return False
        if not is_open:
            break
        if table.state.zones and not forces_its_way(table, mover, reached.box, stride.box):
            break
        put(table, mover, stride.box)
        came_from, reached = reached.box, stride
        if all(may_share(mover, other) for other in stride.through):
            legal = stride
        goes_on = not table.state.zones or pass_through_walls(table, mover, came_from, stride.box)
        if intruded := [other for other in stride.through if other.opposes(mover) and not journey.gait.tumble]:
            announce(table, Provoking(mover, "enters an occupied square", intruded, True))
        announce(table, arrival := Arrived(mover, came_from, journey.charging, journey.stepping))
        if not goes_on or arrival.stops:
            break
    arrived = reached is journey.strides[-1]
    if not arrived and reached is not legal:
        put(table, mover, legal.box)
        reached = legal
    mark(table, mover, *[EASED] * (reached.eased - start.eased))
    if not journey.stepping:
        budget(table, mover, moved=mover.budget.moved + reached.feet, diagonals=reached.diagonals)
    _tell_journey(table, journey, reached, arrived)
    if not journey.dragging:
        part_holds(table, mover)
    return arrived


def _manages_flight(table: Table, journey: Journey, here: Box, there: Box) -> bool:
    flying = Flying(journey.mover, here, there)
    if (here.z or there.z) and mode_of(table.state, journey.mover, journey.gait) == "fly":
        announce(table, flying)
    return not flying.stopped


def _runs_into_somebody(table: Table, journey: Journey, stride: Stride) -> bool:
    mover, has_room = journey.mover, may_share if stride is journey.strides[-1] else may_pass
    unseen = [other for other in stride.through if comes_unawares(mover, other) and not has_room(mover, other)]
    if unseen:
        told = Audience("{0} runs into something unseen.")
        table.say("{} runs into {}, who is hidden.", mover, unseen[0], tone="warning", heard=told)
    return bool(unseen)


def _tell_journey(table: Table, journey: Journey, reached: Stride, arrived: bool) -> None:
    box = reached.box
    place = f"{box.x},{box.y}, {box.z * 5} feet up" if box.z else f"{box.x},{box.y}"
    if not reached.feet:
        table.say("{} is stopped at {}.", journey.mover, place)
    else:
        ending = "to" if arrived else "and is stopped at"
        table.say("{} {} {} feet {} {}.", journey.mover, journey.verb, reached.feet, ending, place, heard=EVERYBODY)


def _with_rider(fight: Fight, mover: Creature) -> list[Creature]:
    rider = fight.rider_of(mover)
    return [mover, rider] if rider else [mover]


def _leave_square(table: Table, journey: Journey, stride: Stride, is_first: bool) -> bool:
    """Return whether the way into the next square is open. A foe off the map is near only if they have fought."""
    fight, mover = table.state, journey.mover
    is_open = True
    for each in () if journey.stepping else _with_rider(fight, mover):
        foes = [foe for foe in opportunists(fight, each, True) if foe.at or (is_first and foe.id in each.engaged)]
        if journey.withdrawing and is_first:
            foes = [foe for foe in foes if _strikes_at_withdrawal(fight, foe, each)]
        if journey.gait.tumble and each is mover:
            blockers = [other for other in stride.through if not may_pass(mover, other)]
            foes, is_open = tumble_past(table, mover, foes, blockers, journey.gait.full_speed)
        if foes:
            announce(table, Provoking(each, "leaves a threatened square", foes, True))
    return is_open


def _travel_without_map(table: Table, journey: Journey, is_stopped: Callable[[], bool]) -> bool:
    fight, mover = table.state, journey.mover
    table.say("{} {}.", mover, journey.verb, heard=EVERYBODY)
    if journey.stepping:
        for foe in fight.foes_of(mover):
            if foe.has("follows-steps") and foe.can_act and foe.id in mover.engaged:
                name = name_behind(foe.sheet, "follows-steps")
                table.remind("{} has {}, and may follow.", foe, name, topic=name.lower())
        return True
    budget(table, mover, moved=mover.budget.moved + speed_of(fight, mover, journey.gait))
    for each in _with_rider(fight, mover):
        _leave_melee(table, journey, each)
    if is_stopped():
        return False
    for each in _with_rider(fight, mover):
        _disengage(table, each)
    if not journey.withdrawing:
        announce(table, Arrived(mover, None, journey.charging))
    return True


def _strikes_at_withdrawal(fight: Fight, foe: Creature, mover: Creature) -> bool:
    return not sees(fight, mover, foe) or (foe.has("punishes-withdrawal") and adjacent(fight, foe, mover))


def _leave_melee(table: Table, journey: Journey, mover: Creature) -> None:
    """Without a map, the GM says who is near; with nobody to ask, it is those whom the mover has been fighting."""
    fight = table.state
    near = [foe for foe in fight.foes_of(mover) if foe.id in mover.engaged and foe.id != journey.toward]
    foes = opportunists(fight, mover, True, near)
    if journey.withdrawing:
        foes = [foe for foe in foes if _strikes_at_withdrawal(fight, foe, mover)]
    if journey.gait.tumble and mover is journey.mover:
        foes, _ = tumble_past(table, mover, foes, [], journey.gait.full_speed)
    if (table.attended or mover.at) and not journey.withdrawing:  # on the map, who threatens it is known
        announce(table, Provoking(mover, journey.verb, None, True, likely=False))
    elif foes:
        announce(table, Provoking(mover, "leaves the melee", foes, True))


def _disengage(table: Table, mover: Creature) -> None:
    if mover.engaged:
        table.emit(EngagedSet(mover.id, ()))
    for other in table.state.creatures.values():
        if mover.id in other.engaged:
            table.emit(EngagedSet(other.id, tuple(each for each in other.engaged if each != mover.id)))


def _blur_by_speed(table: Table, journey: Journey) -> None:
    mover, used = journey.mover, journey.mover.budget
    if mover.has("blurs-when-moving") and used.moved > 5:
        name = name_behind(mover.sheet, "blurs-when-moving")
        take_stance(table, mover, name, Modifier(to="concealment", value=20, when=("ranged",)))
    if mover.has("blurs-when-racing"):
        moved_twice = used.marks.count("moved") > 1 or used.moved > speed_of(table.state, mover)
        if journey.withdrawing or moved_twice:
            take_stance(
                table, mover, name_behind(mover.sheet, "blurs-when-racing"), Modifier(to="concealment", value=50)
            )
