"""What a path costs, and what stands in its way. (Core, Combat: Movement, Position, and Distance)"""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.geometry import DIRECTIONS, Box, Square, feet_across, line, sign
from roundkeeper.systems.pathfinder.model.house import DIAGONALS
from roundkeeper.systems.pathfinder.rules.space.screens import barrier_to, screen_of
from roundkeeper.systems.pathfinder.rules.space.sight import in_the_dark
from roundkeeper.systems.pathfinder.rules.space.space import may_share, occupants
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight

EASED = "eased"  # marks each square of difficult terrain that a feat has let it ignore this turn


class Stride(NamedTuple):
    """One square of a path."""

    box: Box
    feet: int  # so far
    diagonals: int  # so far, for the 5-10-5 count
    hampered: bool = False
    obstacle: str = ""
    through: tuple[Creature, ...] = ()  # those whose space this is
    eased: int = 0  # squares of difficult terrain ignored so far

    def known_to(self, mover: Creature) -> list[Creature]:
        return [other for other in self.through if not comes_unawares(mover, other)]


def squeezes(fight: Fight, box: Box) -> bool:
    """Part of the space is wall, half of its width is free, and there is no room to stand aside."""
    if box.side > 1 and (screen := screen_of(fight, "bodies")) and screen.is_doorway(box):
        return True
    walls = fight.squares_of(WALL)
    if box.side == 1 or walls.isdisjoint(box.squares):
        return False
    half = (box.side + 1) // 2
    for axis in (0, 1):
        free = [
            walls.isdisjoint(each for each in box.squares if each[axis] == box[axis] + lane) for lane in range(box.side)
        ]
        shifts = [(shift, 0) if axis == 0 else (0, shift) for shift in range(half - box.side, box.side - half + 1)]
        no_room = not any(walls.isdisjoint(box.moved_to((box.x + dx, box.y + dy)).squares) for dx, dy in shifts)
        if no_room and any(all(free[lane : lane + half]) for lane in range(box.side - half + 1)):
            return True
    return False


def comes_unawares(mover: Creature, other: Creature) -> bool:
    """A refusal would show the players its square for nothing, so the mover sets out and runs into it."""
    return other.hidden and mover.side == PARTY and not mover.hidden


def may_pass(mover: Creature, other: Creature) -> bool:
    very_different = abs(mover.sheet.size - other.sheet.size) >= 3
    return not mover.opposes(other) or very_different or may_share(mover, other) or mover.has("incorporeal")


class Walker:
    """Prices squares for one creature."""

    def __init__(self, fight: Fight, mover: Creature, box: Box, flying: bool = False) -> None:
        self.fight = fight
        self.mover = mover
        self.start = Stride(box, 0, mover.budget.diagonals, eased=mover.budget.marks.count(EASED))
        self.flying = flying
        self.walls = frozenset() if mover.has("incorporeal") else fight.squares_of(WALL)
        self.screen = barrier_to(fight, mover, flying)
        self.ignores_ground = flying or mover.has("incorporeal") or mover.has("freedom of movement")
        self.nimble_squares = mover.sheet.sum("easy-squares")
        # The blinded have a rule of their own: a check to go faster than half speed.
        self.groping = in_the_dark(fight, mover) and not any(
            map(mover.has, ("incorporeal", "sightless", "sure-footed-blind"))
        )

    def stride(self, last: Stride, box: Box) -> Stride:
        here, ground, eased = last.box, self._ground(box), last.eased
        if ground > 1 and eased < self.nimble_squares:
            ground, eased = 1, eased + 1
        squeezing = bool(self.walls or self.screen) and squeezes(self.fight, box)
        hindrance = ground * 2 ** sum((squeezing and not self.mover.has("never-squeezed"), self.groping))
        rising = self.flying and box.z > here.z
        feet, diagonals = self._price(last, box, 2 * hindrance if rising else hindrance)
        through = tuple(occupants(self.fight, box, self.mover))
        obstacle = self._obstacle(here, box, squeezing)
        return Stride(box, last.feet + feet, diagonals, hindrance > 1, obstacle, through, eased)

    def _price(self, last: Stride, box: Box, factor: int) -> tuple[int, int]:
        """The feet for one square, and the count of diagonals after it. A hampered diagonal is always 1½ squares."""
        here, rule = last.box, DIAGONALS.value(self.fight)
        is_diagonal = sum((box.x != here.x, box.y != here.y, box.z != here.z)) > 1
        if not is_diagonal or rule == "5":
            return 5 * factor, last.diagonals
        if rule == "10":
            return 10 * factor, last.diagonals
        if factor > 1:
            return 15 * factor // 2, last.diagonals
        return (10 if last.diagonals % 2 else 5), last.diagonals + 1

    def along(self, waypoints: Iterable[Square], z: int | None = None) -> list[Stride]:
        """Straight from each square to the next; a change of height is spread over the first squares."""
        strides = [self.start]
        goal = self.start.box.z if z is None else z

        def enter(square: Square) -> None:
            last = strides[-1].box
            strides.append(self.stride(strides[-1], Box(*square, last.side, last.z + sign(goal - last.z))))

        for waypoint in waypoints:
            for square in line(strides[-1].box[:2], waypoint):
                enter(square)
        while strides[-1].box.z != goal:
            enter(strides[-1].box[:2])
        return strides[1:]

    def route_to(self, goal: Square, most_feet: int) -> list[Square] | None:
        """Straight ahead if that is clear; or else the cheapest legal way, if there is one so short."""
        straight = self.along([goal])
        if not any(stride.hampered or self.is_barred(stride) for stride in straight):
            return [goal]
        queue: list[tuple[int, int, Stride, tuple[Square, ...]]] = [(0, 0, self.start, ())]
        seen: set[tuple[Box, int]] = set()
        pushed = 0
        while queue:
            _, _, last, path = heapq.heappop(queue)
            if last.box[:2] == goal:
                return list(path)
            if (last.box, last.diagonals % 2) in seen:
                continue
            seen.add((last.box, last.diagonals % 2))
            for dx, dy in DIRECTIONS:
                square = (last.box.x + dx, last.box.y + dy)
                stride = self.stride(last, last.box.moved_to(square))
                least = stride.feet + feet_across((abs(goal[0] - square[0]), abs(goal[1] - square[1])), "5")
                if least <= most_feet and not self.is_barred(stride):
                    pushed += 1
                    heapq.heappush(queue, (least, pushed, stride, (*path, square)))
        return None

    def is_barred(self, stride: Stride) -> bool:
        return bool(stride.obstacle) or not all(may_pass(self.mover, other) for other in stride.through)

    def _ground(self, box: Box) -> int:
        if self.ignores_ground or box.z > 0 or not (self.fight.terrain or self.fight.zones):
            return 1
        kinds = {kind for square in box.squares for kind in self.fight.terrain_at(square)} - {WALL}
        if self.mover.has("ignores-undergrowth"):
            conjured = {
                kind for zone in self.fight.zones if set(box.squares) & set(zone.squares) for kind in zone.terrain
            }
            kinds = {kind for kind in kinds if kind in conjured or not terrains()[kind].undergrowth}
        return max((terrains()[kind].cost for kind in kinds if not self.mover.has(f"strides:{kind}")), default=1)

    def _obstacle(self, here: Box, box: Box, squeezing: bool) -> str:
        if self.screen and here != box and self.screen.bars(here, box):
            return f"A wall or a shut door stands between {here.x},{here.y} and {box.x},{box.y}."
        if not self.walls:
            return ""
        if not squeezing and not self.walls.isdisjoint(box.squares):
            return f"A wall stands in the way at {box.x},{box.y}."
        beside = (here.moved_to((box.x, here.y)), here.moved_to((here.x, box.y)))
        if box.x != here.x and box.y != here.y and any(not self.walls.isdisjoint(each.squares) for each in beside):
            return f"Nobody moves diagonally past a wall's corner, as from {here.x},{here.y} to {box.x},{box.y}."
        return ""
