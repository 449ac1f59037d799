"""Light, vision and concealment. (Core, Combat: Concealment; Additional Rules: Vision and Light)"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.geometry import Box, line
from roundkeeper.systems.pathfinder.rules.space.screens import is_clear, is_screened
from roundkeeper.systems.pathfinder.rules.space.space import box_of, distance, feet_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Light
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Tags

_LEVELS: tuple[Light, ...] = ("dark", "dim", "normal", "bright")
BLINKING = "blinking"  # as the reason for a miss chance
_GLOOM = {"dim": 1, "dark": 2}


class Concealment(NamedTuple):
    chance: int = 0  # of a miss, in percent
    why: str = ""
    unseen: bool = False


_IN_PLAIN_SIGHT = Concealment()


_DAYLIGHT_FEET = 60  # a light that carries so far cancels any darkness that it does not outshine


def _lights_on(fight: Fight, box: Box | None) -> Iterator[tuple[int, int]]:
    """The level and the radius of each light spell that reaches there."""
    for bearer in fight.creatures.values():
        source = box_of(fight, bearer)
        for effect in bearer.effects if bearer.sheet.rating("light") else ():
            radius = max((int(each.value) for each in effect.modifiers if each.to == "light"), default=0)
            is_near = not (source and box) or (
                feet_between(fight, source, box) <= radius and is_clear(fight, source, box, "sight")
            )
            if radius and effect.cause and effect.kind == "spell" and is_near:
                yield effect.cause.level, radius


def _magical_gloom(fight: Fight, box: Box | None, who: Creature | None) -> int | None:
    """The steps by which a spell's area lowers the light there, or without a map around this creature, if one does."""
    zones = [zone for zone in fight.zones if (box[:2] in zone.squares if box else who and who.id in zone.caught)]
    glooms = [(_GLOOM[kind], zone.cause.level) for zone in zones for kind in zone.terrain if kind in _GLOOM]
    lights = list(_lights_on(fight, box)) if glooms else []
    steps = [steps for steps, level in glooms if all(level >= its_level for its_level, _ in lights)]
    if not steps:
        return None
    return 0 if any(radius >= _DAYLIGHT_FEET for _, radius in lights) else max(steps)


def light_at(fight: Fight, box: Box | None, viewer: Creature | None, who: Creature | None = None) -> Light:
    """A source lights its radius, and raises the light by one step for as far again; but not in magical darkness."""
    if fight.light in ("normal", "bright") and not fight.zones and _GLOOM.keys().isdisjoint(fight.terrain):
        return fight.light
    painted = [kind for kind in _GLOOM if box and box[:2] in fight.terrain.get(kind, ())]
    if "dark" in painted:
        return "dark"
    keen = viewer is not None and viewer.has("low-light vision")
    level = min(1, _LEVELS.index(fight.light)) if painted else _LEVELS.index(fight.light)
    if (gloom := _magical_gloom(fight, box, who)) is not None:
        return _LEVELS[max(0, level - gloom)]
    if level >= 2:
        return _LEVELS[level]
    best = 2 if keen and level == 1 else level
    for bearer in fight.creatures.values():
        if radius := bearer.sheet.rating("light") * (2 if keen else 1):
            source = box_of(fight, bearer)
            feet = feet_between(fight, source, box) if source and box else 0
            if feet <= 2 * radius and not (source and box and not is_clear(fight, source, box, "sight")):
                best = max(best, 2 if feet <= radius else level + 1)
    return _LEVELS[best]


def is_gloomy(fight: Fight, box: Box | None, who: Creature) -> bool:
    """Whether the light there is dim or less, however well anybody sees in it."""
    return light_at(fight, box, None, who) in _GLOOM


def in_the_dark(fight: Fight, creature: Creature) -> bool:
    """Whether it cannot see where it is going."""
    if creature.has("blindsight"):
        return False
    sees_anyway = creature.sheet.rating("sense:darkvision") or creature.has("see in darkness")
    return creature.has("sightless") or (
        not sees_anyway and light_at(fight, box_of(fight, creature), creature, creature) == "dark"
    )


def _senses(viewer: Creature, sense: str, feet: int) -> bool:
    return feet <= viewer.sheet.senses.get(sense, -1)


@cache
def _hazy() -> set[str]:
    return {kind for kind, terrain in terrains().items() if terrain.concealment}


def _haze(fight: Fight, viewer: Creature, target: Creature, feet: int) -> Concealment:
    """Fog and undergrowth, on the target's squares or between the two."""
    here, there = box_of(fight, viewer), box_of(fight, target)
    if here and there:
        squares = line((here.x, here.y), (there.x, there.y)) or [(there.x, there.y)]
        heights = [5 * (here.z + (there.z - here.z) * at // len(squares)) for at in range(1, len(squares) + 1)]
        kinds = [
            kind for square, feet_up in zip(squares, heights, strict=True) for kind in fight.terrain_at(square, feet_up)
        ]
        around_target = fight.terrain_at(squares[-1], heights[-1])
    else:
        kinds = around_target = [kind for zone in fight.zones if target.id in zone.caught for kind in zone.terrain]
    if "fog" in kinds and viewer.has("sees-through-fog"):
        kinds = [kind for kind in kinds if kind != "fog"]
    # Only one who stands at the very edge of a fog can be seen from afar.
    at_edge = kinds.count("fog") == 1 and "fog" in around_target
    if "fog" in kinds and feet > 5 and not at_edge:
        return Concealment(50, "fog", True)
    return max(
        (Concealment(terrains()[kind].concealment, kind) for kind in kinds if kind != WALL), default=Concealment()
    )


def _is_behind_a_wall(fight: Fight, viewer: Creature, target: Creature) -> bool:
    here, there = box_of(fight, viewer), box_of(fight, target)
    return bool(here and there and is_screened(fight, here, there, "sight", viewer=viewer.id))


def concealment(fight: Fight, viewer: Creature, target: Creature, tags: Tags = NO_TAGS) -> Concealment:
    """The best that hides the target from this viewer. Miss chances do not add up."""
    feet = distance(fight, viewer, target) or 0
    if _senses(viewer, "lifesight", feet) and not target.has("type:construct"):
        return _IN_PLAIN_SIGHT
    if _senses(viewer, "blindsight", feet) or (_senses(viewer, "lifesense", feet) and target.is_living):
        return _IN_PLAIN_SIGHT
    if viewer.has("sightless"):
        return Concealment(50, "blindness", True)
    is_shown = viewer.has("see invisibility") or target.has("immune:invisibility")
    if target.has("invisible") and (not is_shown or target.has("unseen-by-magic")):
        return Concealment(50, "invisibility", True)
    if (fight.zones or fight.partitions) and _is_behind_a_wall(fight, viewer, target):
        return Concealment(50, "a wall", True)
    found = [_haze(fight, viewer, target, feet)] if fight.zones or not _hazy().isdisjoint(fight.terrain) else []
    if not (viewer.has("see in darkness") or _senses(viewer, "darkvision", feet)):
        light = light_at(fight, box_of(fight, target), viewer, target)
        glows = target.has("outlined") and _magical_gloom(fight, box_of(fight, target), target) is None
        if light in ("dim", "dark") and not glows:
            found.append(Concealment(20, "dim light") if light == "dim" else Concealment(50, "darkness", True))
    if not (viewer.has("true seeing") or target.has("outlined")):
        found += [Concealment(bonus.value, bonus.label) for bonus in target.sheet.bonuses("concealment", tags=tags)]
    found += [Concealment(bonus.value, bonus.label) for bonus in viewer.sheet.bonuses("miss-chance")]
    if target.has("blinking"):  # one who can both see and strike the ethereal misses nothing
        found.append(Concealment((50, 20, 0)[viewer.has("see invisibility") + viewer.has("ethereal")], BLINKING))
    if viewer.has("averting") and "gaze" in target.sheet.triggers:
        found.append(Concealment(20, "averted eyes"))
    return max(found, key=lambda each: (each.chance, each.unseen)) if found else _IN_PLAIN_SIGHT


def sees(fight: Fight, viewer: Creature, target: Creature) -> bool:
    here, there = box_of(fight, viewer), box_of(fight, target)
    walled_off = here and there and not is_clear(fight, here, there, "sight", viewer=viewer.id)
    return not walled_off and not concealment(fight, viewer, target).unseen
