"""Maneuvers that move somebody: bull rush, overrun and trample. (Core, Combat: Bull Rush; Overrun)"""

from itertools import takewhile

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Amount
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.actions import acting, actions_left, budget, mark, marked, spend
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import (
    allies_of,
    maneuver_check,
    obstacle_to,
    shove,
    topple,
)
from roundkeeper.systems.pathfinder.rules.attack.strike import strike
from roundkeeper.systems.pathfinder.rules.attack.style import Style, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, put
from roundkeeper.systems.pathfinder.rules.effects.rolls import Check
from roundkeeper.systems.pathfinder.rules.maneuvers.weapon_maneuvers import MANEUVER, attempt, check_possible
from roundkeeper.systems.pathfinder.rules.moments import Provoking, announce
from roundkeeper.systems.pathfinder.rules.movement.moves import check_distance
from roundkeeper.systems.pathfinder.rules.movement.travel import (
    Journey,
    body_of,
    check_way,
    is_afoot,
    plan,
    speed_of,
    travel,
)
from roundkeeper.systems.pathfinder.rules.opportunity import why_no_opportunity
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import deeds_on
from roundkeeper.systems.pathfinder.rules.outcomes.powers import put_to_work
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.space import box_of, may_share, threatens_with
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

command = Commands("Maneuvers")


def _feet_pushed(outcome: Check) -> int:
    return 5 + outcome.margin // 5 * 5 if outcome.success else 0


def rush(
    table: Table,
    actor: Creature,
    target: Creature,
    style: Style,
    *extra: Bonus,
    most: int | None = None,
    safe: bool = False,
) -> Square:
    """Return the squares that the target went, along each axis. Each creature behind it takes a check of its own."""
    fight = table.state

    def provokes() -> bool:
        announce(table, Provoking(target, "is driven back", allies_of(fight, actor), True))
        return not target.is_down

    def push_on(other: Creature, pushed: int) -> int:
        if obstacle_to(actor, other, "bull rush"):
            return 0
        crowd = Bonus("each creature beyond the first", -4 * pushed)
        return _feet_pushed(maneuver_check(table, actor, other, "bull rush", extra=(*extra, crowd)))

    feet = _feet_pushed(attempt(table, actor, target, "bull rush", style, *extra, safe=safe))
    before = box_of(fight, target)
    if feet:
        each_square = provokes if actor.has("push-provokes") else None
        shove(table, actor, target, min(feet, most or feet), before_each=each_square, push_on=push_on)
    after = box_of(fight, target)
    return (after.x - before.x, after.y - before.y) if before and after else (0, 0)


def follow_push(table: Table, mover: Creature, shift: Square, most: int) -> None:
    """Go along with a bull rush, as far as the movement left and the ground allow."""
    goal = on_map(table.state, mover).shifted(shift)
    strides = plan(table.state, mover, ((goal.x, goal.y),))
    clear = list(takewhile(lambda stride: stride.feet <= most and not (stride.obstacle or stride.through), strides))
    if clear and is_afoot(mover) and not marked(mover, "step"):
        travel(table, Journey(mover=mover, strides=clear, verb="follows"))
    else:
        table.say("{} cannot follow.", mover)


@command(f"<actor> bull-rush <target> [follow] [at-most <most>] {MANEUVER}")
def bull_rush(
    table: Table, actor: One, target: One, style: Style, follow: bool = False, most: Amount | None = None
) -> None:
    """Push a foe back 5 feet, and 5 more for each 5 over its CMD. `follow` spends the move action going along."""
    fight = table.state
    check_possible(table, actor, target, "bull rush")
    with acting(table, actor, "standard"):
        take_stances(table, actor, style)
        check_attack_reach(table, actor, target, style)
        shift = rush(table, actor, target, style, most=most)
        if follow and any(shift):
            mover = body_of(fight, actor)
            has_move = "move" in actions_left(fight, mover)
            if has_move:
                spend(table, mover, "move")
            follow_push(table, mover, shift, speed_of(fight, mover) if has_move else 0)


def check_overrun(table: Table, journey: Journey, target: Creature, most: int) -> int:
    """Return how many squares come before the target's space."""
    contact = journey.meets(box_of(table.state, target))
    if contact is None and journey.mover.at and target.at:
        raise Refused(f"Name a square beyond {target.name}, so that the path goes through its space.", "overrun")
    check_way(table, journey, target)
    check_distance(table, journey, most, "overrun")
    return contact or 0


def run_over(table: Table, actor: Creature, target: Creature, onward: Journey, style: Style, *extra: Bonus) -> bool:
    """The overrun itself, from just in front of the target. Return whether the mover got past."""
    mover = onward.mover
    tramples = mover is not actor and actor.has("rides-down")
    may_dodge = target.can_act and not (tramples or mover.has("overruns-unavoidably"))
    question = phrase("Does {} let {} pass?", target, mover)
    if may_dodge and table.ask(target, "step aside", question, ("no", "yes")) == "yes":
        table.say("{} lets {} pass.", target, mover, topic="overrun")
    else:
        outcome = attempt(table, mover, target, "overrun", style, *extra)
        if not outcome.success:
            return False
        if outcome.margin >= 5:
            topple(table, mover, target, "overrun")
            for hoof in mover.arsenal.named("hoof")[:1] if tramples else ():
                strike(table, mover, target, Blow(hoof))
    if not is_afoot(mover):
        return False
    for each in (mover, actor):
        mark(table, each, f"passed {target.id}")
    travel(table, onward)
    return True


@command(f"<actor> overrun <target> [to <square>] {MANEUVER}")
def overrun(table: Table, actor: One, target: One, style: Style, square: At | None = None) -> None:
    """Move through a foe's space, knocking it prone by 5 or more over its CMD. This includes the move."""
    fight = table.state
    mover = body_of(fight, actor)
    check_possible(table, mover, target, "overrun")
    journey = Journey(mover=mover, strides=plan(fight, mover, (square,) if square else ()), toward=target.id)
    approach, onward = journey.split(check_overrun(table, journey, target, speed_of(fight, mover)))
    start = box_of(fight, mover)
    spend(table, mover, "move")
    with acting(table, mover, "standard"):
        take_stances(table, actor, style)
        mark(table, mover, "no step")
        if approach.strides and not travel(table, approach):
            return
        if not run_over(table, actor, target, onward, style) and start:
            _fall_back(table, approach, start)


def _fall_back(table: Table, approach: Journey, start: Box) -> None:
    """One who is stopped in a friend's space goes back to the last open one."""
    mover = approach.mover
    legal = [stride.box for stride in approach.strides if all(may_share(mover, other) for other in stride.through)]
    box = legal[-1] if legal else start
    if approach.strides and box != approach.strides[-1].box:
        put(table, mover, box)
        table.say("{} falls back to {},{}.", mover, box.x, box.y)


@command("<actor> trample <squares>...", "<actor> trample <targets>...")
def trample(table: Table, actor: One, squares: tuple[At, ...] = (), targets: tuple[One, ...] = ()) -> None:
    """Move over smaller creatures, as the whole turn. Each may attack at -4, or else save for half."""
    fight = table.state
    if not (trampling := next(deeds_on(actor, "trample"), None)):
        raise Refused(f"{actor.name} has no trample attack.", "trample")
    journey = Journey(mover=actor, strides=plan(fight, actor, squares))
    underfoot = [*(other for stride in journey.strides for other in stride.through), *targets]
    victims = list({other.id: other for other in underfoot if other.opposes(actor)}.values())
    for other in victims:
        if other.sheet.size >= actor.sheet.size:
            table.breach(f"{other.name} is too large for {actor.name} to trample.", "trample")
    last = journey.strides[-1:]
    check_way(
        table, structs.replace(journey, strides=[stride._replace(through=()) for stride in journey.strides[:-1]] + last)
    )
    check_distance(table, journey, 2 * speed_of(fight, actor), "trample")
    with acting(table, actor, "full-round"):
        mark(table, actor, *(f"passed {other.id}" for other in victims))
        for victim in victims:
            approach, journey = journey.split(journey.meets(box_of(fight, victim)) or 0)
            if approach.strides and not travel(table, approach):
                return
            _tread_on(table, actor, victim, *trampling)
            if not is_afoot(actor):
                return
        if journey.strides:
            travel(table, journey)


def _tread_on(table: Table, actor: Creature, victim: Creature, power: Power, cause: Cause) -> None:
    fight = table.state
    question = phrase("{} tramples {}. Save for half, or attack at -4 and take it all?", actor, victim)
    may_strike = not why_no_opportunity(fight, victim, actor)
    if may_strike and table.ask(victim, "trample", question, ("save", "attack")) == "attack":
        budget(table, victim, opportunities=victim.budget.opportunities + 1)
        strike(table, victim, actor, Blow(threatens_with(fight, victim, actor)[0], bonuses=(Bonus("trampled", -4),)))
        cause = structs.replace(cause, save=None)
    if actor.can_act:
        table.say("{} tramples {}.", actor, victim, topic="trample")
        put_to_work(Working(table, cause), actor, power, [victim])
