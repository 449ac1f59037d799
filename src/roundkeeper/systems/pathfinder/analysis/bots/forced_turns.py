"""Turns that are not a creature's own to spend: in a hold, in flight, disarmed, or waking a friend."""

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.analysis.bots.routes import Ground, pace_of, walk
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt, is_out
from roundkeeper.systems.pathfinder.model.geometry import DIRECTIONS, Box
from roundkeeper.systems.pathfinder.rules.attack.holds import held_by
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.gear import handling
from roundkeeper.systems.pathfinder.rules.grappling import grapple, swallow
from roundkeeper.systems.pathfinder.rules.maneuvers import special_actions
from roundkeeper.systems.pathfinder.rules.movement import moves
from roundkeeper.systems.pathfinder.rules.movement.travel import WALKING, plan
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, box_of, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight

OUT_OF_HARM = 60  # feet from the nearest foe, where a flight ends
LONG_FEAR = 10  # rounds


def wrestle(table: Bench, actor: Creature) -> bool:
    """Whether a hold took up its turn."""
    if actor.effects_of("swallowed"):
        return attempt(table, swallow.cut_out, actor, PLAIN, True) or attempt(table, grapple.escape, actor, PLAIN)
    for victim in held_by(table.state, actor):
        if is_out(victim):
            attempt(table, grapple.release, actor, victim)
        elif attempt(table, swallow.maintain_swallow, actor, PLAIN, victim):
            return True
        elif attempt(table, grapple.maintain_damage, actor, PLAIN, victim):
            attempt(table, grapple.rake, actor, victim)
            return True
    return actor.has("pinned") and attempt(table, grapple.escape, actor, PLAIN)


def is_afraid(creature: Creature) -> bool:
    return creature.has("frightened") or creature.has("panicked")


def is_routed(fight: Fight, creature: Creature) -> bool:
    """Its fear will outlast any fight."""
    fears = [each for each in creature.effects if "frightened" in each.conditions or "panicked" in each.conditions]
    return any(each.ends is None or each.ends[0] > fight.clock + LONG_FEAR for each in fears)


def flee(table: Bench, actor: Creature, foes: list[Creature]) -> bool:
    """Straight away from its foes. False if it is cornered; without a map it simply keeps away."""
    fight = table.state
    here = box_of(fight, actor)
    others = [box for foe in foes if (box := box_of(fight, foe)) and within(fight, actor, foe, OUT_OF_HARM)]
    if actor.has("immobile"):
        return False
    if here is None or not others:
        return True
    ground, pace = Ground(table, actor, here), pace_of(fight, actor)

    def room(box: Box) -> int:
        return min(sum(box.gaps(other)) + max(box.gaps(other)) for other in others)

    lanes = []
    for dx, dy in DIRECTIONS:
        lane: list[Box] = []
        while 5 * len(lane) < 2 * pace and ground.is_free(onward := (lane or [here])[-1].shifted((dx, dy))):
            lane.append(onward)
        if lane and room(lane[-1]) > room(here) and room(lane[0]) >= room(here):
            lanes.append(lane)
    for lane in sorted(lanes, key=lambda lane: (-room(lane[0]), -room(lane[-1]))):
        if _run_down(table, ground, lane, pace):
            return True
    return False


def _run_down(table: Bench, ground: Ground, lane: list[Box], pace: int) -> bool:
    """It withdraws if it can, and otherwise makes one move."""
    route = [box[:2] for box in lane]
    try:
        strides = [each for each in plan(table.state, ground.actor, tuple(route)) if each.feet <= 2 * pace]
    except Refused:
        return False
    squares = tuple(each.box[:2] for each in strides)
    if squares and attempt(table, moves.withdraw, ground.actor, WALKING, squares):
        return True
    return walk(table, ground, route, WALKING, 1)


def rearm(table: Bench, actor: Creature) -> None:
    """Pick up a printed weapon that it has dropped, if that lies in reach. Thrown ones stay where they fell."""

    def dropped() -> list[str]:
        held = (actor.item_for(weapon) for weapon in actor.arsenal.weapons if weapon.printed and not weapon.thrown)
        items = (actor.gear[index] for index in held if index is not None)
        return list(dict.fromkeys(item.name for item in items if item.place == "dropped" and not item.thrown))

    for name in actor.sheet.remember("bot dropped", dropped):
        if attempt(table, handling.pick_up, actor, name):
            return


def rouse_a_friend(table: Bench, actor: Creature, foes: list[Creature]) -> bool:
    """One who sleeps beside it, unless a foe does."""
    fight = table.state
    sleepers = [
        each
        for each in fight.creatures.values()
        if each.is_down and not (each.opposes(actor) or is_out(each)) and adjacent(fight, actor, each)
    ]
    if not sleepers or any(adjacent(fight, actor, foe) if actor.at else foe.id in actor.engaged for foe in foes):
        return False
    return any(attempt(table, special_actions.wake, actor, each) for each in sleepers)
