"""The charge, and what may end it. (Core, Combat: Charge)"""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.geometry import Box, away_from
from roundkeeper.systems.pathfinder.model.steps import Action, Modifier
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, is_restricted, mark, require_feat, spend
from roundkeeper.systems.pathfinder.rules.attack.attacks import make_swings, report_hit
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import maneuver_check, obstacle_to
from roundkeeper.systems.pathfinder.rules.attack.routines import Flurry, full_routine, swings_with
from roundkeeper.systems.pathfinder.rules.attack.strike import out_of_range, strike
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.effects.vitals import take_stance
from roundkeeper.systems.pathfinder.rules.gear.wielding import wield
from roundkeeper.systems.pathfinder.rules.maneuvers.weapon_maneuvers import (
    check_possible,
    disarm_with,
    melee_weapon,
    trip_with,
)
from roundkeeper.systems.pathfinder.rules.mounted import unseat
from roundkeeper.systems.pathfinder.rules.movement.moves import check_distance, go_on, learn_speed
from roundkeeper.systems.pathfinder.rules.movement.rushes import check_overrun, follow_push, run_over, rush
from roundkeeper.systems.pathfinder.rules.movement.travel import (
    Gait,
    Journey,
    body_of,
    check_way,
    plan,
    speed_of,
    travel,
    walker_for,
)
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.lanes import landings, lane_obstacle
from roundkeeper.systems.pathfinder.rules.space.paths import Walker, may_pass
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import (
    box_of,
    distance,
    may_share,
    reaches,
    threatens_with,
)
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.arsenal import touch_attack
from roundkeeper.systems.pathfinder.stats.stacking import Bonus
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Attacking")
CHARGING = Bonus("charge", 2)
Maneuver = Literal["bull-rush", "overrun", "trip", "disarm"]


def _runs(fight: Fight, journey: Journey, ends: list[Box], flies: bool) -> Iterator[Journey]:
    for end in ends:
        gait = Gait(height=end.z * 5, mode="fly") if flies else journey.gait
        yield structs.replace(journey, gait=gait, strides=plan(fight, journey.mover, (end[:2],), gait))


def _has_room(journey: Journey) -> bool:
    """To stop where it ends."""
    return all(
        not last.obstacle and all(may_share(journey.mover, other) for other in last.known_to(journey.mover))
        for last in journey.strides[-1:]
    )


def _is_ahead(start: Box, end: Box, onward: Square) -> bool:
    return (end.x - start.x) * (onward[0] - end.x) + (end.y - start.y) * (onward[1] - end.y) > 0


def _leads_on(fight: Fight, run: Journey, onward: Square) -> bool:
    """Whether the way on is clear from where it ends."""
    if not run.strides:
        return False
    mover, end = run.mover, run.strides[-1].box
    walker = Walker(fight, mover, end, walker_for(fight, mover, run.gait).flying)
    return _is_ahead(on_map(fight, run.mover), end, onward) and all(
        not stride.obstacle and all(may_pass(mover, other) for other in stride.known_to(mover))
        for stride in walker.along((onward,), None)
    )


def _best_run(table: Table, ranks: list[Iterator[Journey]], target: Creature, onward: Square | None) -> Journey:
    """A clear lane to one of the nearest spaces. If the GM lets it go without, it still ends where there is room."""

    def obstacle(run: Journey) -> str:
        return lane_obstacle(walker_for(table.state, run.mover, run.gait), run.strides, target)

    nearest, clear = [], []
    for run in ranks[0]:
        if _has_room(run) and not obstacle(run):
            if onward is None or _leads_on(table.state, run, onward):
                return run
            clear.append(run)
        nearest.append(run)
    if clear:
        return clear[0]
    if in_the_way := obstacle(nearest[0]):
        table.breach(in_the_way, "charge")
        return next(filter(_has_room, chain(nearest, *ranks[1:])), nearest[0])
    return nearest[0]


def _approach(
    table: Table, actor: Creature, target: Creature, weapon: Weapon, most: int, onward: Square | None
) -> Journey:
    """`onward` is where a ride-by goes on to."""
    fight = table.state
    mover = body_of(fight, actor)
    journey = Journey(mover=mover, strides=[], verb="charges", charging=True, toward=target.id)
    here, there = box_of(fight, mover), box_of(fight, target)
    if here and there:
        flies = mover.sheet.rating("speed:fly") > 0 and bool(here.z or there.z)
        ranks = landings(fight, actor, weapon, here, there, flies)
        if not ranks:
            raise Refused(f"{actor.name} cannot get within reach of {target.name}.", "charge")
        journey = _best_run(table, [_runs(fight, journey, rank, flies) for rank in ranks], target, onward)
        if len(journey.strides) < 2 or reaches(fight, actor, weapon, target):
            table.breach(f"A charge needs 10 feet of run, and {target.name} is too near.", "charge")
    check_way(table, journey)
    check_distance(table, journey, most, "charge")
    return journey


def _weight(actor: Creature, weapon: Weapon) -> tuple[str, int]:
    """From the saddle, a lance and Spirited Charge each add the damage once more."""
    return "mounted charge", 1 + (weapon.has("lance") + actor.sheet.sum("mounted-charge") if actor.mount else 0)


def _weapon_for(table: Table, actor: Creature, target: Creature, style: Style, maneuver: Maneuver | None) -> Weapon:
    """What must reach the target: for a bull rush or an overrun, the charger's own body."""
    fight = table.state
    forbid(table, body_of(fight, actor), "no-running", "charge")
    forbid(table, actor, "no-attacks", "attack")
    if actor is target or (weapon := melee_weapon(fight, actor, target, style.weapon)).ranged:
        raise Refused("A charge ends in a melee attack on somebody else.", "charge")
    if not sees(fight, actor, target):
        table.breach(f"{actor.name} has no line of sight to {target.name}.", "charge")
    if maneuver:
        rusher = body_of(fight, actor) if maneuver == "overrun" else actor
        check_possible(table, rusher, target, maneuver.replace("-", " "))
    if maneuver in ("bull-rush", "overrun"):
        return structs.replace(touch_attack(actor.sheet, "a rush", False), reach=5)
    return weapon


@command(f"<actor> charge <target> [to <maneuver>] [follow] [mount-attacks] [then <onward>] {STYLE}")
def charge(
    table: Table,
    actor: One,
    target: One,
    style: Style,
    maneuver: Maneuver | None = None,
    follow: bool = False,
    mount_attacks: bool = False,
    onward: At | None = None,
) -> None:
    """Up to double its speed in a clear line, then one attack at +2, at -2 AC. `then` ends an overrun or a ride-by."""
    fight = table.state
    mover = body_of(fight, actor)
    weapon = _weapon_for(table, actor, target, style, maneuver)
    action: Action = "standard" if is_restricted(fight, actor) else "full-round"
    moves = 1 if action == "standard" else 2
    learn_speed(table, mover, (distance(fight, actor, target) or 0) // moves)
    most = speed_of(fight, mover, Gait(height=target.height)) * moves
    journey = _approach(table, actor, target, weapon, most, None if maneuver == "overrun" else onward)
    if onward:
        _check_onward(table, actor, journey, onward, rides_by=maneuver != "overrun")
    with acting(table, actor, action):
        if mover is not actor:
            spend(table, mover, action)
        take_stances(table, actor, style)
        wield(table, actor, weapon)
        for each in (actor, mover):
            take_stance(table, each, "charging", Modifier(to="ac", value=-2))
            mark(table, each, "no step")
            if onward and maneuver != "overrun":
                mark(table, each, f"passed {target.id}")
        table.result |= {"success": False}
        if not travel(table, journey) or not actor.can_act or out_of_range(fight, actor, target, weapon, style):
            return
        left = most - journey.feet
        if maneuver == "overrun":
            _charge_through(table, actor, target, style, onward, left)
        elif maneuver == "bull-rush":
            shift = rush(table, actor, target, style, CHARGING)
            if follow and any(shift):
                follow_push(table, mover, shift, left)
        else:
            blow = Blow(weapon, style, (CHARGING,), frozenset({"charge"}), multiplier=_weight(actor, weapon))
            _land(table, actor, target, blow, maneuver)
            if mount_attacks:
                _mount_strikes(table, actor, target)
            if onward:
                go_on(table, mover, (onward,), left)


def _check_onward(table: Table, actor: Creature, journey: Journey, onward: Square, *, rides_by: bool) -> None:
    if rides_by:
        name = require_feat(table, actor, "charges-past")
        if not actor.mount:
            table.breach(f"{name} takes a mount, and {actor.name} is on foot.", name.lower())
    start = on_map(table.state, journey.mover)
    end = journey.strides[-1].box if journey.strides else start
    if not _is_ahead(start, end, onward):
        table.breach(f"A charge goes on the way that it came, and {onward[0]},{onward[1]} is not ahead.", "charge")


def _charge_through(
    table: Table, actor: Creature, target: Creature, style: Style, end: Square | None, most: int
) -> None:
    """Unless a square is named, the overrun ends in the first free space beyond the target."""
    fight = table.state
    mover = body_of(fight, actor)
    here, there = box_of(fight, mover), box_of(fight, target)
    if here and there and not end:
        direction = away_from(here, there)
        beyond = here.shifted(direction)
        others = [
            box_of(fight, each)
            for each in fight.order
            if each.id not in (actor.id, mover.id) and not may_share(mover, each)
        ]
        while any(space and beyond.overlaps(space) for space in (there, *others)):
            beyond = beyond.shifted(direction)
        end = beyond.x, beyond.y
    onward = Journey(mover=mover, strides=plan(fight, mover, (end,) if end else ()), verb="charges on")
    check_overrun(table, onward, target, most)
    run_over(table, actor, target, onward, style, CHARGING)


def _land(table: Table, actor: Creature, target: Creature, blow: Blow, maneuver: Maneuver | None) -> None:
    if maneuver:
        (trip_with if maneuver == "trip" else disarm_with)(table, actor, target, blow)
    elif actor.has("pounce"):
        rakes = [swing for rake in actor.arsenal.rakes for swing in swings_with(actor, rake)]
        swings = full_routine(table, actor, blow.weapon, Flurry()) + rakes
        make_swings(table, actor, [target], swings, blow.style, (CHARGING,))
    else:
        hit = strike(table, actor, target, blow)
        report_hit(table, hit)
        if hit.landed and actor.has("unhorses") and blow.weapon.has("lance"):
            _tilt(table, actor, target)


def _mount_strikes(table: Table, rider: Creature, target: Creature) -> None:
    """A mount that charges has a charge's one attack too, if it reaches from where its rider stopped."""
    fight = table.state
    if rider.mount and not target.is_down:
        mount = body_of(fight, rider)
        for weapon in threatens_with(fight, mount, target)[:1]:
            strike(table, mount, target, Blow(weapon, bonuses=(CHARGING,), tags=frozenset({"charge"})))


def _tilt(table: Table, actor: Creature, target: Creature) -> None:
    """Unseat: a free bull rush, from one saddle to another."""
    possible = actor.mount and target.mount and not obstacle_to(actor, target, "bull rush")
    if possible and maneuver_check(table, actor, target, "bull rush", extra=(CHARGING,)).success:
        unseat(table, target)
