"""Which way a flier is heading, and how sharply it turns. (Core, Skills: Fly)"""

from roundkeeper.systems.pathfinder.model.geometry import Box, Square
from roundkeeper.systems.pathfinder.model.house import FLY_CHECKS
from roundkeeper.systems.pathfinder.rules.space.paths import Stride
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight

HEADING = "heading "  # marks each new direction of this turn's flight
FREE_TURN = "turned freely"
_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def heading_between(here: Box, there: Box) -> int | None:
    """In eighths of a circle. None for straight up or down."""
    step: Square = (there.x - here.x, there.y - here.y)
    return _COMPASS.index(step) if step in _COMPASS else None


def heading_of(flier: Creature) -> int | None:
    marks = [each for each in flier.budget.marks if each.startswith(HEADING)]
    return int(marks[-1].removeprefix(HEADING)) if marks else None


def sharpness(before: int | None, after: int | None) -> int:
    """0 up to 45 degrees, which a straight line across squares also has; 1 for a right angle; 2 for more.

    >>> sharpness(0, 7), sharpness(0, 6), sharpness(1, 5)
    (0, 1, 2)
    """
    eighths = 0 if before is None or after is None else min((after - before) % 8, (before - after) % 8)
    return min(2, max(0, eighths - 1))


def has_free_turn(flier: Creature) -> bool:
    return flier.has("turns-freely") and FREE_TURN not in flier.budget.marks


def with_turns(fight: Fight, flier: Creature, start: Box, strides: list[Stride]) -> list[Stride]:
    """A sharp turn in the air costs 5 feet, and turning about 10."""
    if not (fight.running and FLY_CHECKS.on(fight)):
        return strides
    priced, extra, here, heading, is_free = [], 0, start, heading_of(flier), has_free_turn(flier)
    for stride in strides:
        if (here.z or stride.box.z) and (after := heading_between(here, stride.box)) is not None:
            if turn := sharpness(heading, after):
                extra, is_free = extra + (0 if is_free else 5 * turn), False
            heading = after
        priced.append(stride._replace(feet=stride.feet + extra))
        here = stride.box
    return priced
