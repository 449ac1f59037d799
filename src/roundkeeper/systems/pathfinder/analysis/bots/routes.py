"""Choosing where to go. A route is only a proposal: the rules of movement price it and may refuse it."""

import heapq
from collections.abc import Callable
from functools import cached_property
from itertools import count, takewhile

from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.edges import ends_of, inner_edges, outline
from roundkeeper.systems.pathfinder.model.geometry import DIRECTIONS, Box, on_opposite_sides
from roundkeeper.systems.pathfinder.play.doors import doors_beside, open_door
from roundkeeper.systems.pathfinder.rules.actions import actions_left
from roundkeeper.systems.pathfinder.rules.movement.moves import move, step
from roundkeeper.systems.pathfinder.rules.movement.travel import WALKING, Gait, body_of, plan, speed_of
from roundkeeper.systems.pathfinder.rules.opportunity import opportunities_left
from roundkeeper.systems.pathfinder.rules.outcomes.crossing import is_spared
from roundkeeper.systems.pathfinder.rules.space.paths import may_pass
from roundkeeper.systems.pathfinder.rules.space.screens import alone, barrier_to, is_clear, is_screened, walls_on
from roundkeeper.systems.pathfinder.rules.space.space import (
    adjacent,
    box_of,
    may_share,
    reaches_from,
    threatening_weapons,
    threatens_with,
)
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, reach_of

MOST_SQUARES = 1500  # that one search looks at
# In half squares, so that a diagonal is 3.
WORTH_OF_FLANKING = 5
DREAD_OF_PROVOKING = 6


class Ground:
    """The map as one creature weighs it."""

    def __init__(self, table: Bench, actor: Creature, here: Box) -> None:
        self.fight = fight = table.state
        self.actor, self.here = actor, here
        self.walls = fight.squares_of(WALL)
        self.screen = barrier_to(fight, actor, here.z > 0, past_doors=bool(fight.partitions) and _opens_doors(actor))
        self.perils = [
            alone(wall)
            for zone, wall in walls_on(fight)
            if wall.harms and not is_spared(fight, zone.cause, wall, actor)
        ]
        # Equal squares are taken from a random side, so that no side of a map is favoured.
        across, down = table.chance.choice(DIRECTIONS[4:])
        self.directions = [(dx * across, dy * down) for dx, dy in DIRECTIONS]

    def _others(self) -> list[tuple[Creature, Box]]:
        return [
            (other, there)
            for other in self.fight.creatures.values()
            if not (other is self.actor or other.id == self.actor.mount or other.dead or other.has("helpless"))
            if (there := box_of(self.fight, other))
        ]

    def _closed_unless(self, allowed: Callable[[Creature, Creature], bool]) -> frozenset[Square]:
        return self.walls.union(self.hazards).union(
            square
            for other, there in self._others()
            if there.z - self.here.side < self.here.z < there.z + there.side and not allowed(self.actor, other)
            for square in there.squares
        )

    @cached_property
    def hazards(self) -> list[Square]:
        """The lasting areas that would hurt it, but for those that it is in already."""
        harmful = (zone for zone in self.fight.zones if zone.does and set(self.here.squares).isdisjoint(zone.squares))
        return [square for zone in harmful for square in zone.squares]

    @cached_property
    def _taken(self) -> frozenset[Square]:
        return self._closed_unless(may_share)

    @cached_property
    def _barred(self) -> frozenset[Square]:
        return self._closed_unless(may_pass)

    @cached_property
    def _threats(self) -> set[tuple[Box, int, int]]:
        return {
            (there, *reach_of(foe.sheet, weapon))
            for foe, there in self._others()
            if foe.opposes(self.actor) and (not foe.has("flat-footed") or foe.has("opportunities-flat-footed"))
            if opportunities_left(foe) > 0
            for weapon in threatening_weapons(self.fight, foe)
        }

    def is_threatened(self, box: Box) -> bool:
        return any(nearest < 5 * max(box.gaps(there)) <= farthest for there, nearest, farthest in self._threats)

    def is_free(self, box: Box) -> bool:
        return self._taken.isdisjoint(box.squares)

    def steps(self) -> list[Box]:
        return [
            box
            for box in map(self.here.shifted, self.directions)
            if self.is_free(box) and not self._is_walled(self.here, box)
        ]

    def strikes_from(self, weapon: Weapon, there: Box) -> Callable[[Box], bool]:
        if weapon.ranged:
            most = 3 * weapon.increment or 60
            return lambda box: (
                5 * max(box.gaps(there)) <= most and is_clear(self.fight, box, there, "effects", "missiles")
            )
        return lambda box: (
            reaches_from(self.fight, self.actor, weapon, box, there)
            and is_clear(self.fight, box, there, "effects", "blows")
        )

    def route(
        self, there: Box, gap: int, arrived: Callable[[Box], bool], partners: list[Box], feet: int
    ) -> list[Square]:
        """The cheapest way to a free space that will do, within `gap` squares; or else the way that gets nearest."""
        order, within_a_move = count(), 2 * feet // 5 + 1
        queue: list[tuple[int, int, int, int, Box, tuple[Square, ...]]] = [(0, 0, 0, 0, self.here, ())]
        costs = {self.here: 0}
        nearest: tuple[int, tuple[Square, ...]] = (_remoteness(self.here, there, gap), ())
        for _ in range(MOST_SQUARES):
            if not queue:
                break
            _, left, _, cost, box, path = heapq.heappop(queue)
            if left < 0:
                return list(path)
            if cost > costs[box]:
                continue
            if path and self.is_free(box):
                nearest = (left, path) if left < nearest[0] else nearest
                if left == 0 and arrived(box):
                    is_best = not partners or (cost <= within_a_move and is_opposite(box, there, partners))
                    heapq.heappush(queue, (cost + WORTH_OF_FLANKING * (not is_best), -1, next(order), cost, box, path))
            cost += DREAD_OF_PROVOKING if self.is_threatened(box) else 0
            for dx, dy in self.directions:
                onward = Box(box.x + dx, box.y + dy, box.side, box.z)
                price = cost + (3 if dx and dy else 2) * self._hindrance(onward)
                if price < costs.get(onward, price + 1) and self._is_passable(box, onward):
                    costs[onward], left = price, _remoteness(onward, there, gap)
                    heapq.heappush(queue, (price + left, left, next(order), price, onward, (*path, onward[:2])))
        return list(nearest[1])

    def _hindrance(self, box: Box) -> int:
        kinds = self.fight.terrain_at(box[:2])
        return max(terrains()[kind].cost if kind != WALL else 1 for kind in kinds) if kinds else 1

    def _is_walled(self, box: Box, onward: Box) -> bool:
        """By a thin wall that stops it, or that would hurt it."""
        return bool(self.screen and self.screen.bars(box, onward)) or any(
            each.is_crossed(box, onward) for each in self.perils
        )

    def _is_passable(self, box: Box, onward: Box) -> bool:
        if not self._barred.isdisjoint(onward.squares) or (
            (self.screen or self.perils) and self._is_walled(box, onward)
        ):
            return False
        if not self.walls:
            return True
        beside = (box.moved_to((onward.x, box.y)), box.moved_to((box.x, onward.y)))
        return all(self.walls.isdisjoint(each.squares) for each in beside)


def _opens_doors(actor: Creature) -> bool:
    return (actor.sheet.score("int") or 0) >= 3 and not actor.has("no-hands")


def _remoteness(box: Box, there: Box, gap: int) -> int:
    across, down, _ = box.gaps(there)
    across, down = across - gap if across > gap else 0, down - gap if down > gap else 0
    return 2 * across + down if across > down else 2 * down + across


def partners_against(fight: Fight, actor: Creature, target: Creature) -> list[Box]:
    """Where the allies stand who threaten the target."""
    allies = (each for each in fight.creatures.values() if each is not actor and not each.opposes(actor))
    return [box for ally in allies if (box := box_of(fight, ally)) and threatens_with(fight, ally, target)]


def is_opposite(box: Box, there: Box, partners: list[Box]) -> bool:
    return any(
        on_opposite_sides(one, other, there) for ally in partners for one in box.squares for other in ally.squares
    )


def gait_toward(fight: Fight, actor: Creature, target: Creature) -> Gait:
    body = body_of(fight, actor)
    if not (flight := body.sheet.rating("speed:fly")):
        return WALKING
    if actor.height != target.height:
        return Gait(height=target.height)
    return Gait(mode="fly") if flight > 2 * (body.profile.speed or 0) else WALKING


def pace_of(fight: Fight, actor: Creature, gait: Gait = WALKING) -> int:
    return speed_of(fight, body_of(fight, actor), gait)


def walk(table: Bench, ground: Ground, route: list[Square], gait: Gait, moves: int) -> bool:
    """Go as far along a route as so many move actions allow, and stop in a free space."""
    fight, actor = table.state, ground.actor
    feet = moves * pace_of(fight, actor, gait)
    strides = plan(fight, body_of(fight, actor), tuple(route[: feet // 5]), gait)
    strides = [stride for stride in strides if stride.feet <= feet]
    if fight.partitions and strides and strides[0].obstacle:
        near = doors_beside(fight, actor, "open")
        door = next(
            (
                each
                for each in near
                if not outline(strides[0].box.squares).isdisjoint(each) or inner_edges(strides[0].box) & set(each)
            ),
            None,
        )
        if not (door and attempt(table, open_door, actor, *ends_of(door[0]))):
            return False
        if moves > 1:
            walk(table, ground, route, gait, moves - 1)
        return True
    strides = list(takewhile(lambda stride: not stride.obstacle, strides)) if fight.partitions else strides
    while strides and not all(may_share(actor, other) for other in strides[-1].through):
        strides.pop()
    if not strides:
        return False
    gait = gait if gait.height is None else Gait(height=strides[-1].box.z * 5)
    return attempt(table, move, actor, gait, tuple(stride.box[:2] for stride in strides))


def step_to(table: Bench, actor: Creature, spots: list[Box]) -> bool:
    return any(attempt(table, step, actor, WALKING, spot[:2]) for spot in spots)


def step_clear(table: Bench, actor: Creature) -> bool:
    """Whether it now stands where no foe threatens it, after a 5-foot step if it needed one."""
    if (here := box_of(table.state, actor)) is None:
        return not any(who in table.state.creatures and table.state.creatures[who].can_act for who in actor.engaged)
    ground = Ground(table, actor, here)
    if not ground.is_threatened(here):
        return True
    return step_to(table, actor, [spot for spot in ground.steps() if not ground.is_threatened(spot)])


def go_to(table: Bench, actor: Creature, target: Creature) -> bool:
    """Whether it now stands beside the target, after a move if it needed one."""
    fight = table.state
    here, there = box_of(fight, actor), box_of(fight, target)
    if here and there and not adjacent(fight, actor, target) and "full-round" in actions_left(fight, actor):
        ground, pace = Ground(table, actor, here), pace_of(fight, actor)
        route = ground.route(there, 1, lambda box: not is_screened(fight, box, there, "effects", "blows"), [], pace)
        if 5 * len(route) <= pace and not ground.is_threatened(here):
            walk(table, ground, route, WALKING, 1)
    return adjacent(fight, actor, target)


def is_threatened(table: Bench, actor: Creature) -> bool:
    here = box_of(table.state, actor)
    return Ground(table, actor, here).is_threatened(here) if here else not step_clear(table, actor)
