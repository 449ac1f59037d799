"""Cover, by lines from corner to corner. (Core, Combat: Cover)"""

from functools import cache, lru_cache
from typing import Literal

from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.geometry import Box, Solid, Square, aims, blocked, corners
from roundkeeper.systems.pathfinder.rules.space.screens import is_clear, is_screened, screen_of
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight

Cover = Literal["", "partial cover", "soft cover", "cover", "improved cover", "total cover"]
AC_BONUS: dict[Cover, int] = {"": 0, "partial cover": 2, "soft cover": 4, "cover": 4, "improved cover": 8}
REFLEX_BONUS: dict[Cover, int] = {"partial cover": 1, "cover": 2, "improved cover": 4}


def line_of_effect(fight: Fight, here: Box, there: Box) -> bool:
    return is_clear(fight, here, there, "effects")


def clear_shot(here: Box, there: Box, obstacles: list[Solid]) -> bool:
    """From some corner, no line to the corners of one of the target's squares passes through an obstacle."""
    return not any(obstacles) or _finds_a_line(here, there, tuple(frozenset(solid) for solid in obstacles if solid))


@lru_cache(maxsize=1024)  # one attack asks several times, and nobody has moved between
def _finds_a_line(here: Box, there: Box, obstacles: tuple[frozenset[Square], ...]) -> bool:
    return any(
        not any(blocked(start, end, solid) for solid in obstacles for end in corners(square))
        for start, square in aims(here, there)
    )


def _low_obstacles(fight: Fight, here: Box, there: Box, degree: Cover) -> set[Square]:
    """They shield only those within 30 feet of them, and not from an attacker who is nearer to them."""
    found: set[Square] = set()
    for kind in fight.terrain.keys() - {WALL} if there.z == 0 else ():
        terrain, squares = terrains()[kind], fight.terrain[kind]
        if terrain.cover and (terrain.shelter or "cover") == degree:
            found |= {
                square
                for square in squares
                if feet_between(fight, there, Box(*square)) <= min(30, feet_between(fight, here, Box(*square)))
            }
        elif terrain.shelter == degree:
            found |= squares.intersection(there.squares)
    return found


def _bodies_between(fight: Fight, here: Box, there: Box) -> list[Solid]:
    left, right = min(here.x, there.x), max(here.x + here.side, there.x + there.side)
    top, bottom = min(here.y, there.y), max(here.y + here.side, there.y + there.side)
    return [
        set(box.squares)
        for other in fight.creatures.values()
        if (box := box_of(fight, other)) and left - box.side < box.x < right and top - box.side < box.y < bottom
        if box.z <= max(here.z, there.z) and min(here.z, there.z) < box.z + box.side
        if not (box.overlaps(here) or box.overlaps(there) or other.is_down or other.has("type:swarm"))
    ]


def _clear_blow(here: Box, there: Box, obstacles: list[Solid]) -> bool:
    """Between neighbours, every line from corner to corner must be clear. The big choose their squares."""
    return not any(obstacles) or any(
        not any(blocked(start, end, solid) for solid in obstacles for start in corners(mine) for end in corners(theirs))
        for mine in here.squares
        for theirs in there.squares
    )


@cache
def _shelters() -> set[str]:
    return {kind for kind, terrain in terrains().items() if terrain.cover or terrain.shelter}


def cover_between(fight: Fight, here: Box, there: Box, melee: bool = False) -> Cover:
    """The best cover that the attacker cannot find a way around."""
    toe_to_toe = melee and max(here.gaps(there)) <= 1
    screen = screen_of(fight, "effects", "aim")
    if screen and not line_of_effect(fight, here, there):
        return "total cover"
    cover = _cover_in_the_open(fight, here, there, toe_to_toe)
    return "cover" if screen and cover != "improved cover" and screen.shelters(here, there, toe_to_toe) else cover


def _cover_in_the_open(fight: Fight, here: Box, there: Box, toe_to_toe: bool) -> Cover:
    """Leaving thin walls aside."""
    if not fight.squares_of(WALL) and _shelters().isdisjoint(fight.terrain):
        return "" if toe_to_toe or clear_shot(here, there, _bodies_between(fight, here, there)) else "soft cover"
    if not line_of_effect(fight, here, there):
        return "total cover"
    is_open = _clear_blow if toe_to_toe else clear_shot
    layers: dict[Cover, list[Solid]] = {
        "improved cover": [_low_obstacles(fight, here, there, "improved cover")],
        "cover": [fight.squares_of(WALL), _low_obstacles(fight, here, there, "cover")],
        "soft cover": [] if toe_to_toe else _bodies_between(fight, here, there),
        "partial cover": [_low_obstacles(fight, here, there, "partial cover")],
    }
    obstacles: list[Solid] = []
    for cover, layer in layers.items():
        obstacles += layer
        if any(layer) and not is_open(here, there, obstacles):
            return cover
    return ""


def cover_from(fight: Fight, attacker: Creature, target: Creature, melee: bool) -> Cover:
    """A creature with long reach finds cover as an archer does."""
    if inside := attacker.effects_of("swallowed"):
        return "" if inside[0].source == target.id else "total cover"
    here, there = box_of(fight, attacker), box_of(fight, target)
    if melee and here and there and is_screened(fight, here, there, "blows"):
        return "total cover"
    return cover_between(fight, here, there, melee and attacker.sheet.reach <= 5) if here and there else ""
