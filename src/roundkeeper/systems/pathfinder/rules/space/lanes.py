"""Where a charge ends, and what must be clear for it. (Core, Combat: Movement During a Charge)"""

from itertools import groupby

from roundkeeper.systems.pathfinder.model.geometry import Box, Square, around, gates
from roundkeeper.systems.pathfinder.rules.space.paths import Stride, Walker
from roundkeeper.systems.pathfinder.rules.space.screens import is_screened
from roundkeeper.systems.pathfinder.rules.space.space import feet_between, reaches_from
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, reach_of


def landings(fight: Fight, actor: Creature, weapon: Weapon, here: Box, there: Box, flies: bool) -> list[list[Box]]:
    """The spaces from which to strike, in ranks of equally near ones; in each, that on the line comes first."""
    gap = max(1, reach_of(actor.sheet, weapon)[1] // 5)
    z = min(max(here.z, there.z - here.side - gap + 1), there.z + there.side + gap - 1) if flies else here.z
    spaces = [Box(*spot, here.side, z) for spot in around(there, here.side, gap)]
    toward = (2 * (there.x - here.x) + there.side - here.side, 2 * (there.y - here.y) + there.side - here.side)

    def remoteness(space: Box) -> tuple[int, int]:
        off_line = abs((space.x - here.x) * toward[1] - (space.y - here.y) * toward[0])
        return feet_between(fight, here._replace(side=1), space._replace(side=1)), off_line

    in_reach = (space for space in spaces if reaches_from(fight, actor, weapon, space, there))
    in_reach = (space for space in in_reach if not is_screened(fight, space, there, "effects", "blows"))
    ranks = groupby(sorted(in_reach, key=remoteness), lambda space: remoteness(space)[0])
    return [list(rank) for _, rank in ranks]


def lane(here: Box, end: Box) -> set[Square]:
    """Every square that a line from the starting space to the ending space passes through."""
    offsets = [(dx, dy) for dx in range(here.side + 1) for dy in range(here.side + 1)]
    crossed = (gate for dx, dy in offsets for gate in gates((here.x + dx, here.y + dy), (end.x + dx, end.y + dy)))
    return {gate[0] for gate in crossed if len(gate) == 1} - set(here.squares)


def lane_obstacle(walker: Walker, strides: list[Stride], target: Creature) -> str:
    """What spoils a charge along these squares, if anything."""
    if walker.groping:
        return f"{walker.mover.name} cannot charge through darkness."
    beside = []
    if strides and not walker.flying:
        trodden = {square for stride in strides for square in stride.box.squares}
        for square in sorted(lane(walker.start.box, strides[-1].box) - trodden):
            box = Box(*square, 1, walker.start.box.z)
            beside.append(walker.stride(strides[-1]._replace(box=box), box))
    for stride in (*strides, *beside):
        others = [other.name for other in stride.known_to(walker.mover) if target.id not in (other.id, other.mount)]
        if others or stride.obstacle or (stride.hampered and not walker.mover.has("charges-over-rough-ground")):
            what = others[0] if others else "A wall" if stride.obstacle else "Difficult terrain"
            return f"{what} is in the lane of the charge, at {stride.box.x},{stride.box.y}."
    return ""
