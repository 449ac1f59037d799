"""A standard action in the middle of a flight. (Bestiary, Monster Feats: Flyby Attack)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount
from roundkeeper.systems.pathfinder.rules.actions import mark, marked, require_feat, spend
from roundkeeper.systems.pathfinder.rules.attack.attacks import attack
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style
from roundkeeper.systems.pathfinder.rules.movement.moves import check_distance, go_on
from roundkeeper.systems.pathfinder.rules.movement.travel import FLEW, Gait, Journey, check_way, plan, speed_of, travel
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

command = Commands("Attacking")
_FLOWN_BY = "flown by"  # marks the turn
_BLOW = f"attack <target> {STYLE} [height <height>] [then <after>...] [ending <ending>]"
_FLYING = Gait(mode="fly")


def feet_to_fly_on(fight: Fight, flier: Creature) -> int:
    """What is left of the one move that it flew before its standard action."""
    used = flier.budget
    is_midway = marked(flier, FLEW) and used.standard and used.marks.count("moved") == 1
    if not (is_midway and flier.at and flier.has("attacks-in-flight")) or marked(flier, _FLOWN_BY):
        return 0
    return max(0, speed_of(fight, flier, _FLYING) - used.moved)


@command(f"<actor> flyby {_BLOW}", f"<actor> flyby <before>... {_BLOW}")
def flyby(
    table: Table,
    actor: One,
    target: One,
    style: Style,
    before: tuple[At, ...] = (),
    after: tuple[At, ...] = (),
    height: Amount | None = None,
    ending: Amount | None = None,
) -> None:
    """Fly, attack once and fly on, in one move. It attacks from `height`, and ends at the height `ending`."""
    fight, gait = table.state, Gait(mode="fly", height=height)
    require_feat(table, actor, "attacks-in-flight")
    journey = Journey(mover=actor, strides=plan(fight, actor, before, gait), gait=gait, verb="flies")
    most, onward = speed_of(fight, actor, gait), Gait(mode="fly", height=ending)
    check_way(table, journey)
    check_distance(table, journey, most)
    if actor.at and after:  # so that no die is asked for a flight that is too long
        check_distance(table, Journey(mover=actor, strides=plan(fight, actor, before + after, _FLYING)), most)
    spend(table, actor, "move")
    mark(table, actor, "moved", "no step", FLEW)
    if (journey.strides and not travel(table, journey)) or not actor.can_act:
        return
    attack(table, actor, target, style)
    if not actor.at and actor.can_act:
        travel(table, journey)
    elif after or ending is not None:
        mark(table, actor, _FLOWN_BY)
        go_on(table, actor, after, most - journey.feet, onward)


@command("<actor> fly-on <squares>... [height <height>]")
def fly_on(table: Table, actor: One, squares: tuple[At, ...], height: Amount | None = None) -> None:
    """With Flyby Attack, finish the flight that a spell, a breath or another standard action came in the middle of."""
    require_feat(table, actor, "attacks-in-flight")
    if not (feet := feet_to_fly_on(table.state, actor)):
        raise Refused(f"{actor.name} flies on only after part of one move by air, and then a standard action.")
    spend(table, actor, "free")
    mark(table, actor, _FLOWN_BY)
    go_on(table, actor, squares, feet, Gait(mode="fly", height=height))
