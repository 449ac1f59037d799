"""Which thin walls stand in whose way. Where there are none, each answer costs one test."""

from collections.abc import Iterable
from functools import lru_cache

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.model.edges import CEILING, Edge, Screen, edges_of, ends_of
from roundkeeper.systems.pathfinder.model.geometry import Box, Square, in_view
from roundkeeper.systems.pathfinder.model.house import SHOWN_TERRAIN
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM
from roundkeeper.systems.pathfinder.model.walls import DOOR, THIN_WALL, UNSEEN, Stopped, Wall
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Zone

_BY_MASONRY = frozenset({"bodies", "effects", "sight"})
_NONE: frozenset[Square] = frozenset()


def walls_on(fight: Fight) -> list[tuple[Zone, Wall]]:
    return [(zone, zone.wall) for zone in fight.zones if zone.wall and zone.wall.edges]


def is_the_partys(fight: Fight, zone: Zone) -> bool:
    return zone.cause.source in fight.creatures and fight.creatures[zone.cause.source].side == PARTY


def is_shown_to_players(fight: Fight, zone: Zone) -> bool:
    """Another's wall is shown with the terrain, if it can be seen."""
    is_visible = zone.wall is not None and zone.wall.facts.look not in UNSEEN
    return is_the_partys(fight, zone) or (is_visible and SHOWN_TERRAIN.on(fight))


def screen_of(fight: Fight, *stopped: Stopped, viewer: str = "", past_doors: bool = False) -> Screen | None:
    """The walls that stop any of these."""
    if not (fight.zones or fight.partitions):
        return None
    walls = tuple(
        wall
        for zone, wall in walls_on(fight)
        if any(each in wall.facts.stops for each in stopped)
        if not (viewer and wall.facts.clear_to_maker and zone.cause.source == viewer)
    )
    built = {} if _BY_MASONRY.isdisjoint(stopped) else fight.partitions
    thin, doors = built.get(THIN_WALL, _NONE), _NONE if past_doors else built.get(DOOR, _NONE)
    return _joined(walls, thin, doors, fight.terrain.get(WALL, _NONE)) if walls or thin or doors else None


@lru_cache(64)
def _joined(walls: tuple[Wall, ...], thin: frozenset[Edge], doors: frozenset[Edge], solid: frozenset[Square]) -> Screen:
    tops = {edge: wall.high for wall in sorted(walls, key=lambda each: each.high) for edge in wall.standing}
    tops |= dict.fromkeys(thin | doors, CEILING)
    # A line may graze a solid square, so one that a wall abuts is sealed as high as that wall.
    for edge, top in list(tops.items()) if solid else ():
        jambs = {(x - dx, y - dy) for x, y in ends_of(edge) for dx in (0, 1) for dy in (0, 1)} & solid
        tops |= {side: max(top, tops.get(side, 0)) for jamb in jambs for side in edges_of(jamb)}
    return Screen(tops, tuple((frozenset(wall.floor), wall.high) for wall in walls if wall.floor))


def alone(wall: Wall, edges: Iterable[Edge] | None = None) -> Screen:
    """One wall, or these edges of it."""
    roofs = ((frozenset(wall.floor), wall.high),) if wall.floor and edges is None else ()
    return Screen(dict.fromkeys(wall.standing if edges is None else edges, wall.high), roofs)


def stopping(mover: Creature, flying: bool) -> tuple[Stopped, ...]:
    if mover.has("incorporeal"):
        return ("spirits",)
    kinds: dict[Stopped, bool] = {
        "bodies": True,
        "gases": any(each.name == "gaseous form" for each in mover.effects),
        "small fliers": flying and mover.sheet.size < MEDIUM,
    }
    return tuple(kind for kind, holds in kinds.items() if holds)


def barrier_to(fight: Fight, mover: Creature, flying: bool = False, *, past_doors: bool = False) -> Screen | None:
    if not (fight.zones or fight.partitions):
        return None
    return screen_of(fight, *stopping(mover, flying), past_doors=past_doors)


def is_clear(fight: Fight, here: Box, there: Box, *stopped: Stopped, viewer: str = "") -> bool:
    """Whether a line joins two spaces, past solid squares and the thin walls that stop any of these."""
    if screen := screen_of(fight, *stopped, viewer=viewer):
        return screen.lets_through(here, there, fight.squares_of(WALL))
    return in_view(here, there, fight.squares_of(WALL))


def is_screened(fight: Fight, here: Box, there: Box, *stopped: Stopped, viewer: str = "") -> bool:
    """By thin walls, where solid squares alone would leave a line."""
    screen = screen_of(fight, *stopped, viewer=viewer)
    if screen is None or screen.lets_through(here, there, solid := fight.squares_of(WALL)):
        return False
    return in_view(here, there, solid)


def harms_on_the_way(fight: Fight, here: Box, there: Box) -> list[Zone]:
    """The walls that this step passes through, and that do something about it."""
    return [
        zone
        for zone, wall in walls_on(fight)
        if (wall.harms and alone(wall).is_crossed(here, there))
        or (wall.facts.breach and alone(wall, wall.breached).is_crossed(here, there))
    ]
