"""The charge, and attacks made in the middle of a move. (Core, Combat: Charge; Feats: Spring Attack)"""

from typing import Literal

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.combat.actions import acting, forbid, is_restricted, mark, require_feat, spend
from roundkeeper.systems.pathfinder.combat.attacks import make_swings, report_hit
from roundkeeper.systems.pathfinder.combat.maneuver_rolls import maneuver_check, obstacle_to
from roundkeeper.systems.pathfinder.combat.maneuvers import check_possible, disarm_with, melee_weapon, trip_with
from roundkeeper.systems.pathfinder.combat.mounted import unseat
from roundkeeper.systems.pathfinder.combat.movement import check_distance
from roundkeeper.systems.pathfinder.combat.routines import Flurry, full_routine, swings_with
from roundkeeper.systems.pathfinder.combat.rushes import rush
from roundkeeper.systems.pathfinder.combat.strike import check_attack, out_of_range, strike
from roundkeeper.systems.pathfinder.combat.style import STYLE, Style, take_stances
from roundkeeper.systems.pathfinder.combat.to_hit import Blow
from roundkeeper.systems.pathfinder.combat.travel import Gait, Journey, body_of, check_way, plan, speed_of, travel
from roundkeeper.systems.pathfinder.combat.vitals import take_stance
from roundkeeper.systems.pathfinder.combat.wielding import choose_weapon, wield
from roundkeeper.systems.pathfinder.content.steps import Modifier
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Square
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon, reach_of
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.grid.cover import line_of_effect
from roundkeeper.systems.pathfinder.grid.geometry import Box, around, gates
from roundkeeper.systems.pathfinder.grid.paths import Walker
from roundkeeper.systems.pathfinder.grid.sight import sees
from roundkeeper.systems.pathfinder.grid.space import adjacent, box_of, feet_between, reaches, reaches_from
from roundkeeper.systems.pathfinder.slots import At, One

command = Commands("Attacking")
CHARGING = Bonus("charge", 2)


def _landing(fight: Fight, actor: Creature, weapon: Weapon, here: Box, there: Box, flies: bool) -> Box | None:
    """The nearest space from which to strike; of equally near ones, that on the line to the target."""
    gap = max(1, reach_of(actor.sheet, weapon)[1] // 5)
    z = min(max(here.z, there.z - here.side - gap + 1), there.z + there.side + gap - 1) if flies else here.z
    spaces = [Box(*spot, here.side, z) for spot in around(there, here.side, gap)]
    toward = (2 * (there.x - here.x) + there.side - here.side, 2 * (there.y - here.y) + there.side - here.side)

    def remoteness(space: Box) -> tuple[int, int]:
        off_line = abs((space.x - here.x) * toward[1] - (space.y - here.y) * toward[0])
        return feet_between(fight, Box(here.x, here.y, 1, here.z), Box(space.x, space.y, 1, space.z)), off_line

    return min(
        (space for space in spaces if reaches_from(fight, actor, weapon, space, there)), key=remoteness, default=None
    )


def _lane(here: Box, end: Box) -> set[Square]:
    """Every square that a line from the starting space to the ending space passes through."""
    offsets = [(dx, dy) for dx in range(here.side + 1) for dy in range(here.side + 1)]
    crossed = (gate for dx, dy in offsets for gate in gates((here.x + dx, here.y + dy), (end.x + dx, end.y + dy)))
    return {gate[0] for gate in crossed if len(gate) == 1} - set(here.squares)


def _approach(table: Table, actor: Creature, target: Creature, weapon: Weapon, most: int) -> Journey:
    fight = table.state
    mover = body_of(fight, actor)
    journey = Journey(mover=mover, strides=[], verb="charges", charging=True)
    here, there = box_of(fight, mover), box_of(fight, target)
    if here and there:
        flies = mover.sheet.rating("speed:fly") > 0 and bool(here.z or there.z)
        end = _landing(fight, actor, weapon, here, there, flies)
        if end is None:
            raise Refused(f"{actor.name} cannot get within reach of {target.name}.", "charge")
        journey.gait = Gait(height=end.z * 5) if flies else journey.gait
        journey.strides = plan(fight, mover, (end[:2],), journey.gait)
        if journey.feet < 10 or reaches(fight, actor, weapon, target):
            table.breach(f"A charge needs 10 feet of run, and {target.name} is too near.", "charge")
        if not line_of_effect(fight, here, there):
            table.breach(f"{actor.name} has no line of sight to {target.name}.", "charge")
        walker = Walker(fight, mover, here, flies)
        beside = [
            walker.stride(walker.start._replace(box=box), box)
            for box in (Box(*each, 1, here.z) for each in sorted(_lane(here, end)))
        ]
        for stride in (*journey.strides, *(() if flies else beside)):
            others = [other for other in stride.through if other is not target]
            if others or stride.hampered or stride.obstacle:
                what = others[0].name if others else "A wall" if stride.obstacle else "Difficult terrain"
                table.breach(f"{what} is in the lane of the charge, at {stride.box.x},{stride.box.y}.", "charge")
                break
    check_way(table, journey)
    check_distance(table, journey, most, "charge")
    return journey


def _weight(actor: Creature, weapon: Weapon) -> tuple[str, int]:
    return "mounted charge", 1 + bool(actor.mount) * (weapon.has("lance") + actor.has("spirited charge"))


@command(f"<actor> charge <target> [to <maneuver>] [then <onward>] {STYLE}")
def charge(
    table: Table,
    actor: One,
    target: One,
    style: Style,
    maneuver: Literal["bull-rush", "trip", "disarm"] | None = None,
    onward: At | None = None,
) -> None:
    """Up to double its speed in a clear line, then one attack at +2, at -2 AC. `then` is for Ride-By Attack."""
    fight = table.state
    mover = body_of(fight, actor)
    restricted = is_restricted(fight, actor)
    forbid(table, mover, "no-running", "charge")
    forbid(table, actor, "no-attacks", "attack")
    if actor is target or (weapon := melee_weapon(fight, actor, target, style.weapon)).ranged:
        raise Refused("A charge ends in a melee attack on somebody else.", "charge")
    if not sees(fight, actor, target):
        table.breach(f"{actor.name} cannot see {target.name}.", "charge")
    if maneuver:
        check_possible(table, actor, target, maneuver.replace("-", " "))
    most = speed_of(fight, mover, Gait(height=target.height)) * (2 - restricted)
    journey = _approach(table, actor, target, weapon, most)
    if onward:
        require_feat(table, actor, "ride-by attack")
        mark(table, mover, f"passed {target.id}")
        mark(table, actor, f"passed {target.id}")
    with acting(table, actor, "standard" if restricted else "full-round"):
        if mover is not actor:
            spend(table, mover, "standard" if restricted else "full-round")
        take_stances(table, actor, style)
        wield(table, actor, weapon)
        for each in {actor.id: actor, mover.id: mover}.values():
            take_stance(table, each, "charging", Modifier(to="ac", value=-2))
            mark(table, each, "no step")
        arrived = travel(table, journey) or not (journey.strides or mover.is_down or mover.has("prone"))
        if arrived and actor.can_act and not out_of_range(fight, actor, target, weapon, style):
            _land(
                table,
                actor,
                target,
                Blow(weapon, style, (CHARGING,), frozenset({"charge"}), multiplier=_weight(actor, weapon)),
                maneuver,
            )
        if onward and arrived and mover.can_act:
            _go_on(table, mover, (onward,), most - journey.feet)


def _land(table: Table, actor: Creature, target: Creature, blow: Blow, maneuver: str | None) -> None:
    if maneuver == "bull-rush":
        rush(table, actor, target, blow.style, CHARGING)
    elif maneuver:
        (trip_with if maneuver == "trip" else disarm_with)(table, actor, target, blow)
    elif actor.has("pounce"):
        rakes = [swing for rake in actor.arsenal.rakes for swing in swings_with(actor, rake)]
        make_swings(
            table, actor, [target], full_routine(table, actor, blow.weapon, Flurry()) + rakes, blow.style, (CHARGING,)
        )
    else:
        hit = strike(table, actor, target, blow)
        report_hit(table, hit)
        tilts = hit.landed and actor.mount and target.mount and actor.has("unseat") and blow.weapon.has("lance")
        if (
            tilts
            and not obstacle_to(actor, target, "bull rush")
            and maneuver_check(table, actor, target, "bull rush", extra=(CHARGING,)).success
        ):
            unseat(table, target)


def _go_on(table: Table, mover: Creature, squares: tuple[Square, ...], most: int) -> None:
    journey = Journey(mover=mover, strides=plan(table.state, mover, squares))
    if journey.strides and not (mover.has("prone") or mover.has("immobile")):
        check_way(table, journey)
        check_distance(table, journey, most)
        travel(table, journey)


@command(f"<actor> spring-attack <target> [via <before>...] [then <after>...] {STYLE}")
def spring_attack(
    table: Table, actor: One, target: One, style: Style, before: tuple[At, ...] = (), after: tuple[At, ...] = ()
) -> None:
    """Move, attack once and move on, as the whole turn: Spring Attack in melee, Shot on the Run at range."""
    fight = table.state
    weapon = choose_weapon(fight, actor, None, style.weapon)
    require_feat(table, actor, "shot on the run" if weapon.ranged else "spring attack")
    journey = Journey(mover=actor, strides=plan(fight, actor, before))
    most = speed_of(fight, actor)
    if actor.at and not weapon.ranged and (journey.feet < 10 or adjacent(fight, actor, target)):
        table.breach("Spring Attack needs 10 feet of movement first, and a foe that is not adjacent.", "spring attack")
    check_way(table, journey)
    check_distance(table, journey, most)
    with acting(table, actor, "full-round"):
        mark(table, actor, "no step", *[f"passed {target.id}"] * (not weapon.ranged))
        take_stances(table, actor, style)
        if not journey.strides or travel(table, journey):
            check_attack(table, actor, target, weapon, style)
            report_hit(table, strike(table, actor, target, Blow(weapon, style)))
            if actor.can_act:
                _go_on(table, actor, after, most - journey.feet)
