"""Light, vision and concealment. (Core, Combat: Concealment; Additional Rules: Vision and Light)"""

from typing import NamedTuple

from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.stacking import NO_TAGS, Tags
from roundkeeper.systems.pathfinder.fight import WALL, Fight, Light
from roundkeeper.systems.pathfinder.grid.cover import line_of_effect
from roundkeeper.systems.pathfinder.grid.geometry import Box, line
from roundkeeper.systems.pathfinder.grid.space import box_of, distance, feet_between

_LEVELS: tuple[Light, ...] = ("dark", "dim", "normal", "bright")


class Concealment(NamedTuple):
    chance: int = 0  # of a miss, in percent
    why: str = ""
    unseen: bool = False


def light_at(fight: Fight, box: Box | None, viewer: Creature) -> Light:
    """A source lights its radius, and raises the light by one step for as far again."""
    kinds = fight.terrain_at((box.x, box.y)) if box else []
    if "dark" in kinds:
        return "dark"
    keen = viewer.has("low-light vision")
    level = _LEVELS.index("dim" if "dim" in kinds else fight.light)
    if level >= 2:
        return _LEVELS[level]
    best = 2 if keen and level == 1 else level
    for bearer in fight.creatures.values():
        if radius := bearer.sheet.rating("light") * (1 + keen):
            source = box_of(fight, bearer)
            feet = feet_between(fight, source, box) if source and box else 0
            if feet <= 2 * radius and not (source and box and not line_of_effect(fight, source, box)):
                best = max(best, 2 if feet <= radius else level + 1)
    return _LEVELS[best]


def in_the_dark(fight: Fight, creature: Creature) -> bool:
    """Whether it cannot see where it is going."""
    if creature.has("blindsight"):
        return False
    sees_anyway = creature.sheet.rating("sense:darkvision") or creature.has("see in darkness")
    return creature.has("sightless") or (
        not sees_anyway and light_at(fight, box_of(fight, creature), creature) == "dark"
    )


def _senses(viewer: Creature, sense: str, feet: int) -> bool:
    radius = viewer.sheet.rating(f"sense:{sense}")
    return 0 < radius >= feet


def _haze(fight: Fight, viewer: Creature, target: Creature, feet: int) -> Concealment:
    """Fog and undergrowth, on the target's squares or between the two."""
    here, there = box_of(fight, viewer), box_of(fight, target)
    if here and there:
        squares = line((here.x, here.y), (there.x, there.y)) or [(there.x, there.y)]
        kinds = [kind for square in squares for kind in fight.terrain_at(square)]
    else:
        kinds = [kind for zone in fight.zones if target.id in zone.caught for kind in zone.terrain]
    if (
        "fog" in kinds
        and feet > 5
        and (kinds.count("fog") > 1 or (there and "fog" not in fight.terrain_at(squares[-1])))
    ):
        return Concealment(50, "fog", True)
    return max(
        (Concealment(terrains()[kind].concealment, kind) for kind in kinds if kind != WALL), default=Concealment()
    )


def concealment(fight: Fight, viewer: Creature, target: Creature, tags: Tags = NO_TAGS) -> Concealment:
    """The best that hides the target from this viewer. Miss chances do not add up."""
    feet = distance(fight, viewer, target) or 0
    if _senses(viewer, "blindsight", feet) or (target.is_living and _senses(viewer, "lifesense", feet)):
        return Concealment()
    if viewer.has("sightless"):
        return Concealment(50, "blindness", True)
    if target.has("invisible") and not (viewer.has("see invisibility") or target.has("immune:invisibility")):
        return Concealment(50, "invisibility", True)
    found = [_haze(fight, viewer, target, feet)] if fight.terrain or fight.zones else []
    if not (viewer.has("see in darkness") or _senses(viewer, "darkvision", feet)):
        light = light_at(fight, box_of(fight, target), viewer)
        if light in ("dim", "dark"):
            found.append(Concealment(20, "dim light") if light == "dim" else Concealment(50, "darkness", True))
    if not (viewer.has("true seeing") or target.has("immune:invisibility")):
        found += [Concealment(bonus.value, bonus.label) for bonus in target.sheet.bonuses("concealment", tags=tags)]
    if viewer.has("averting") and any(power.use == "gaze" for power in target.powers.values()):
        found.append(Concealment(20, "averted eyes"))
    return max(found, key=lambda each: (each.chance, each.unseen), default=Concealment())


def sees(fight: Fight, viewer: Creature, target: Creature) -> bool:
    return not concealment(fight, viewer, target).unseen
