"""Moving, stepping, running, withdrawing, crawling and standing. (Core, Combat: Move Actions; Full-Round Actions)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.combat.actions import (
    acting,
    actions_left,
    forbid,
    is_restricted,
    is_turn_of,
    mark,
    marked,
    provoke,
    spend,
)
from roundkeeper.systems.pathfinder.combat.moments import Arrived, Order, listens
from roundkeeper.systems.pathfinder.combat.positions import put
from roundkeeper.systems.pathfinder.combat.rolls import skill_check
from roundkeeper.systems.pathfinder.combat.travel import GAIT, Gait, Journey, body_of, check_way, plan, speed_of, travel
from roundkeeper.systems.pathfinder.combat.vitals import clear, knock_prone, take_stance
from roundkeeper.systems.pathfinder.creatures.burden import burden
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.grid.geometry import around
from roundkeeper.systems.pathfinder.grid.paths import Walker
from roundkeeper.systems.pathfinder.grid.sight import in_the_dark
from roundkeeper.systems.pathfinder.grid.space import adjacent, box_of
from roundkeeper.systems.pathfinder.slots import At, One

command = Commands("Moving")


def journey_of(
    table: Table, actor: Creature, squares: tuple[At, ...], gait: Gait, verb: str, **manner: bool
) -> Journey:
    mover = body_of(table.state, actor)
    strides = plan(table.state, mover, squares, gait)
    if mover.at and not strides:
        raise Refused(f"Say where {mover.name} goes, as X,Y. It is at {mover.at[0]},{mover.at[1]}.")
    journey = Journey(mover=mover, strides=strides, gait=gait, verb=verb, **manner)
    check_way(table, journey)
    return journey


def check_distance(table: Table, journey: Journey, most: int, topic: str = "movement") -> None:
    most -= 5 * marked(journey.mover, "stepped up")
    if journey.feet > most and table.state.running:
        table.breach(f"That path costs {journey.feet} feet, and {journey.mover.name} can go {most}.", topic)


@command(f"<actor> move [<squares>...] {GAIT}")
def move(table: Table, actor: One, gait: Gait, squares: tuple[At, ...] = ()) -> None:
    """Go straight from each square to the next. A path longer than its speed takes both actions."""
    fight = table.state
    journey = journey_of(table, actor, squares, gait, "moves")
    mover, feet = journey.mover, speed_of(fight, journey.mover, gait)
    has_both = "full-round" in actions_left(fight, mover) and is_turn_of(fight, mover)
    is_double = journey.feet > feet and has_both
    if not (is_double and len(journey.strides) == 1):  # the whole turn always buys one square
        check_distance(table, journey, feet * (1 + has_both))
    spend(table, mover, "full-round" if is_double else "move")
    hurries = mover.has("sightless") and not mover.has("blind-fight") and journey.feet * 2 > feet * (1 + is_double)
    if hurries and not skill_check(table, mover, "acrobatics", 10, "hurrying blind").success:
        knock_prone(table, mover)
    else:
        travel(table, journey)


@command("<actor> step [<square>] [height <height>]")
def step(table: Table, actor: One, gait: Gait, square: At | None = None) -> None:
    """A 5-foot step. It provokes nothing, and rules out other movement this turn."""
    fight = table.state
    journey = journey_of(table, actor, (square,) if square else (), gait, "steps", stepping=True)
    mover = journey.mover
    spend(table, mover, "free")
    if len(journey.strides) > 1:
        table.breach("A 5-foot step is one square.", "5-foot step")
    if any(stride.hampered for stride in journey.strides) or speed_of(fight, mover, gait) <= 5:
        table.breach("Difficult terrain, darkness or a speed of 5 feet allows no 5-foot step.", "5-foot step")
    if fight.running and (mover.budget.moved or marked(mover, "no step") or marked(mover, "stepped up")):
        table.breach(f"{mover.name} has already moved this turn, so it has no 5-foot step.", "5-foot step")
    mark(table, mover, "step")
    travel(table, journey)


@listens(Arrived, Order.CONSEQUENCE)
def step_up(table: Table, moment: Arrived) -> None:
    """With Step Up, a foe may follow one who steps away."""
    fight, mover = table.state, moment.actor
    there = box_of(fight, mover)
    for foe in fight.foes_of(mover) if moment.stepped and moment.came_from and there else ():
        here = box_of(fight, foe)
        able = foe.has("step up") and foe.can_act and not any(map(foe.has, ("immobile", "prone", "flat-footed")))
        if (
            not (able and here and there and moment.came_from)
            or marked(foe, "immediate")
            or adjacent(fight, foe, mover)
        ):
            continue
        walker = Walker(fight, foe, here)
        strides = [
            walker.along([spot])
            for spot in around(there, here.side)
            if max(abs(spot[0] - here.x), abs(spot[1] - here.y)) == 1
        ]
        spots = [stride.box for (stride,) in strides if not (stride.obstacle or stride.hampered or stride.through)]
        was_beside = max(here.gaps(moment.came_from)) <= 1
        if (
            spots
            and was_beside
            and table.ask(foe, "step up", f"Does {foe.name} step up after {mover.name}?", ("yes", "no")) == "yes"
        ):
            mark(table, foe, "immediate", "steps up")
            put(table, foe, spots[0])
            table.say("{} steps up to {},{}.", foe, spots[0].x, spots[0].y, topic="step up")


@command("<actor> run [<square>] [height <height>] [by <mode>]")
def run(table: Table, actor: One, gait: Gait, square: At | None = None) -> None:
    """Four times its speed in a straight line, or three in heavy armor, without Dexterity to AC."""
    fight = table.state
    journey = journey_of(table, actor, (square,) if square else (), gait, "runs")
    mover = journey.mover
    forbid(table, mover, "no-running", "run")
    if in_the_dark(fight, mover) or any(stride.hampered for stride in journey.strides):
        table.breach("Nobody runs across difficult terrain, or without seeing the way.", "run")
    times = 4 - (burden(mover.sheet) == "heavy") + mover.has("run")
    check_distance(table, journey, times * speed_of(fight, mover, gait), "run")
    with acting(table, mover, "full-round"):
        mark(table, mover, "ran", "no step")
        if not mover.has("run"):
            take_stance(table, mover, "running", grants=("denied-dex",))
        travel(table, journey)


@command(f"<actor> withdraw [<squares>...] {GAIT}")
def withdraw(table: Table, actor: One, gait: Gait, squares: tuple[At, ...] = ()) -> None:
    """Up to double its speed, as the whole turn. Leaving the first square provokes nothing."""
    fight = table.state
    journey = journey_of(table, actor, squares, gait, "withdraws", withdrawing=True)
    mover, restricted = journey.mover, is_restricted(fight, journey.mover)
    if mover.has("sightless"):
        table.breach(f"{mover.name} cannot see, and so cannot withdraw.", "withdraw")
    check_distance(table, journey, (2 - restricted) * speed_of(fight, mover, gait), "withdraw")
    with acting(table, mover, "standard" if restricted else "full-round"):
        mark(table, mover, "no step")
        travel(table, journey)


@command("<actor> crawl [<square>]")
def crawl(table: Table, actor: One, square: At | None = None) -> None:
    """One square while prone, as a move action that provokes."""
    journey = journey_of(table, actor, (square,) if square else (), Gait(), "crawls")
    if not actor.has("prone") or len(journey.strides) > 1:
        table.breach("A crawl is one square, by a creature that is prone.", "crawl")
    spend(table, actor, "move")
    travel(table, journey)


@command("<actor> stand")
def stand_up(table: Table, actor: One) -> None:
    """Stand up: a move action that provokes."""
    if not actor.has("prone"):
        raise Refused(f"{actor.name} is already standing.")
    forbid(table, actor, "no-hands", "stand")
    spend(table, actor, "move")
    if provoke(table, actor, "starts to stand"):
        clear(table, actor, "prone")
        table.say("{} stands.", actor)


@command("<actor> drop-prone")
def drop_prone(table: Table, actor: One) -> None:
    """Drop to the floor: a free action."""
    if actor.has("prone"):
        raise Refused(f"{actor.name} is already prone.")
    spend(table, actor, "free")
    knock_prone(table, actor)
