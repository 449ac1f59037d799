"""Choosing where to go: the way there, and what it would provoke."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Provocation, Sketch, Walk, filled
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.actions import actions_left, is_turn_of
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.movement.travel import Gait, body_of, plan, speed_of, walker_for
from roundkeeper.systems.pathfinder.rules.opportunity import opportunists
from roundkeeper.systems.pathfinder.rules.outcomes.crossing import dangers_to
from roundkeeper.systems.pathfinder.rules.space.paths import Stride
from roundkeeper.systems.pathfinder.rules.space.screens import is_shown_to_players
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight

# How many times its speed each goes.
TRAVELS = {"move": 2, "withdraw": 2, "trample": 2, "run": 4, "maintain": 1, "step": 0, "crawl": 0}
Threats = Callable[[Fight, Creature], list[Creature]]
_STRAIGHT = ("run", "step", "crawl")
_USUAL_HEIGHTS = (0, 5, 10, 20, 30, 60)


def spelled(squares: Sequence[Square]) -> str:
    return " ".join(f"{x},{y}" for x, y in squares)


def _turning_points(start: Square, squares: list[Square]) -> list[Square]:
    points = [start, *squares]
    steps = [(there[0] - here[0], there[1] - here[1]) for here, there in zip(points, squares, strict=False)]
    return [
        square for square, step, following in zip(squares, steps, [*steps[1:], None], strict=True) if step != following
    ]


def route_by(fight: Fight, mover: Creature, goals: Sequence[Square]) -> tuple[Square, ...]:
    """Round walls and foes to each goal in turn; straight, where there is no way round."""
    walker = walker_for(fight, mover)
    waypoints: list[Square] = []
    for goal in goals:
        found = walker.route_to(goal, min(2 * speed_of(fight, mover) + 20, 140))
        waypoints += _turning_points(walker.start.box[:2], found) if found and len(found) > 1 else [goal]
        walker.start = Stride(walker.start.box.moved_to(goal), 0, 0)
    return tuple(waypoints)


def _known_to_threaten(fight: Fight, mover: Creature) -> list[Creature]:
    return opportunists(fight, mover, True)


def _seeming_to_threaten(fight: Fight, mover: Creature) -> list[Creature]:
    """A player does not know a foe's reach, and goes by its size."""
    standing = (foe for foe in fight.foes_of(mover) if foe.at and not foe.is_down)
    return [foe for foe in standing if within(fight, foe, mover, 5 * foe.sheet.squares)]


def _provocations(
    fight: Fight, mover: Creature, strides: list[Stride], withdrawing: bool, threatening: Threats
) -> list[Provocation]:
    """Each square whose leaving would draw an attack, found by walking a copy of the mover along."""
    trial = fight.fork()
    walker = trial.creatures[mover.id]
    found, seen = [], set[str]()
    for number, box in enumerate([on_map(fight, mover), *(stride.box for stride in strides[:-1])]):
        walker.at = (box.x, box.y)
        foes = [foe for foe in threatening(trial, walker) if foe.id not in seen]
        if withdrawing and number == 0:
            foes = [foe for foe in foes if not sees(trial, walker, foe)]
        seen.update(foe.id for foe in foes)
        if foes:
            found.append(Provocation((box.x, box.y), [foe.name for foe in foes]))
    return found


def _takes_both_actions(fight: Fight, mover: Creature, strides: list[Stride]) -> bool:
    """Only where it has both, and they would get it there."""
    if "speed" in mover.profile.blanks or "full-round" not in actions_left(fight, mover):
        return False
    feet, speed = strides[-1].feet, speed_of(fight, mover)
    return is_turn_of(fight, mover) and feet > speed and (feet <= 2 * speed or len(strides) == 1)


def sketch_of_route(
    fight: Fight, mover: Creature, waypoints: tuple[Square, ...], command: str, obstacle: str, *, is_gm: bool = True
) -> Sketch:
    words = split(command)
    if not (strides := plan(fight, mover, waypoints, Gait(tumble="tumble" in words[2:]))):
        return Sketch(obstacle=obstacle or f"{mover.name} is there already.")
    verb, feet = words[1], strides[-1].feet
    takes_both = verb == "move" and _takes_both_actions(fight, mover, strides)
    threats = _known_to_threaten if is_gm else _seeming_to_threaten
    provokes = [] if verb == "step" else _provocations(fight, mover, strides, verb == "withdraw", threats)
    names = ", ".join(name for each in provokes for name in each.by)
    boxes = [on_map(fight, mover), *(stride.box for stride in strides)]
    crossed = (zone for step in pairwise(boxes) for zone, _ in dangers_to(fight, mover, *step)) if fight.zones else ()
    is_harmed = any(is_gm or is_shown_to_players(fight, zone) for zone in crossed)
    armed = [box for trap in fight.traps.values() if trap.readiness == "armed" and (box := trap.box)]
    warnings = (
        names and f"{'provokes' if is_gm else 'may provoke'} {names}",
        "passes through a wall that harms" * is_harmed,
        "enters a trap" * any(trap.overlaps(box) for trap in armed for box in boxes[1:]),
    )
    return Sketch(
        label="5-foot step" if verb == "step" else f"{feet} ft" + ", both actions" * takes_both,
        route=[(stride.box.x, stride.box.y) for stride in strides],
        provokes=provokes,
        warning="; ".join(filter(None, warnings)),
        obstacle=obstacle,
    )


def to_a_square(walk: Walk[Fight], actor: Creature, verb: str, command: str = "", *, straight: bool = False) -> str:
    fight, mover = walk.state, body_of(walk.state, actor)

    def going_to(goal: Square) -> tuple[tuple[Square, ...], str]:
        waypoints = (goal,) if straight or verb in _STRAIGHT else route_by(fight, mover, [goal])
        line = filled(command or walk.command, spelled(waypoints))
        if len(waypoints) > 1 and not walk.is_gm and walk.obstacle(line):  # the way would show walls beyond its reach
            return (goal,), filled(command or walk.command, spelled([goal]))
        return waypoints, line

    def sketch(goal: Square) -> Sketch:
        waypoints, line = going_to(goal)
        return sketch_of_route(fight, mover, waypoints, line, walk.obstacle(line), is_gm=walk.is_gm)

    goal = walk.square("Where to?", sketch, TRAVELS[verb] * speed_of(fight, mover) // 5)
    return going_to(goal)[1] if goal else walk.command


def in_flight(walk: Walk[Fight], actor: Creature) -> str:
    height = walk.number("How many feet above the ground?", 0, 999, _USUAL_HEIGHTS)
    return to_a_square(walk, actor, "move", f"{walk.command} {{}} height {height} by fly", straight=True)


def a_square(walk: Walk[Fight], prompt: str, command: str, reach: int = 0, *, skip: str = "", side: int = 1) -> str:
    """The words for a square that goes into the blank of `command`. What comes there is `side` squares wide."""

    def sketch(square: Square) -> Sketch:
        return Sketch(
            area=sorted(Box(*square, side).squares), obstacle=walk.obstacle(filled(command, spelled([square])))
        )

    square = walk.square(prompt, sketch, reach, skip=skip)
    return spelled([square]) if square else ""
