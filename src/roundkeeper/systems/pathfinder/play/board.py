"""Laying out the map: creatures' places, terrain, walls, light and a picture."""

from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Word, number_from
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.moments import Rearranged, announce
from roundkeeper.systems.pathfinder.rules.slots import At, One, Several, listed
from roundkeeper.systems.pathfinder.rules.space.space import is_open
from roundkeeper.systems.pathfinder.state.creature import Square
from roundkeeper.systems.pathfinder.state.events import BackdropSet, LightSet, Placed, TerrainSet
from roundkeeper.systems.pathfinder.state.fight import WALL, Backdrop, Light, Table

MOST_SQUARES = 40_000  # in one rectangle
MOST_PAINTED = 100_000  # on the whole map; a square counts once for each kind of terrain on it
_WHOLLY_PLAYED = (WALL, "difficult", "low-wall", "fog", "dim", "dark")
TerrainName = Annotated[str, listed("a kind of terrain", lambda context: [WALL, *terrains()], 1)]
command = Commands("Map")


@command("place <creature> <square> [height <height>]")
def place(table: Table, creature: One, square: At, height: Annotated[int, number_from(0, 5000)] | None = None) -> None:
    """Put a creature on a square, outside the rules of movement."""
    box = Box(*square, creature.sheet.squares, (creature.height if height is None else height) // 5)
    if not is_open(table.state, creature, box):
        table.remind("That space is not open; {} is put there all the same.", creature)
    put(table, creature, box)
    table.say("{} is placed at {},{}.", creature, *square)
    announce(table, Rearranged(creature))


@command("unplace <who>")
def unplace(table: Table, who: Several) -> None:
    """Take creatures off the map, but not out of the fight."""
    for creature in who:
        table.emit(Placed(creature.id, None))
        lift(table, creature, creature.effects_of("squeezing"))
        table.say("{} is off the map.", creature)


def _squares(squares: tuple[Square, ...], far_corner: Square | None) -> tuple[Square, ...]:
    if far_corner is None:
        return squares
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(squares[-1], far_corner, strict=True))
    if (right - left + 1) * (bottom - top + 1) > MOST_SQUARES:
        raise Refused(f"One command paints {MOST_SQUARES:,} squares at most.")
    return (*squares[:-1], *((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)))


@command("terrain <kind> <squares>... [to <far_corner>]")
def paint(table: Table, kind: TerrainName, squares: tuple[At, ...], far_corner: At | None = None) -> None:
    """Paint terrain: difficult, low-wall, fog, dim, dark, or a named feature. `to` fills a rectangle."""
    squares = _squares(squares, far_corner)
    table.emit(TerrainSet(kind, squares))
    if sum(map(len, table.state.terrain.values())) > MOST_PAINTED:
        raise Refused(f"A map holds {MOST_PAINTED:,} painted squares at most. Erase some first.")
    table.say("Painted {}: {}.", kind, counted(len(squares), "square"))
    _relight(table)
    if kind not in _WHOLLY_PLAYED:
        table.remind(
            "Its cost, cover and concealment count by themselves; the rest is the GM's. {}", terrains()[kind].summary
        )


@command("wall <squares>... [to <far_corner>]")
def wall(table: Table, squares: tuple[At, ...], far_corner: At | None = None) -> None:
    """Make squares solid."""
    paint(table, WALL, squares, far_corner)


@command("erase <squares>... [to <far_corner>]")
def erase(table: Table, squares: tuple[At, ...], far_corner: At | None = None) -> None:
    """Clear squares of walls and terrain."""
    squares = _squares(squares, far_corner)
    for kind, painted in table.state.terrain.items():
        table.emit(TerrainSet(kind, tuple(square for square in squares if square in painted), False))
    table.say("Erased {}.", counted(len(squares), "square"))


@command("light <level>")
def light(table: Table, level: Light) -> None:
    """Set the light everywhere. Dim light gives concealment, and darkness blinds those without darkvision."""
    table.emit(LightSet(level))
    table.say("The light is {}.", level, topic="light")
    _relight(table)


def _relight(table: Table) -> None:
    """Some auras depend on the light where their holders stand."""
    if holder := next((each for each in table.state.creatures.values() if each.sheet.auras), None):
        announce(table, Rearranged(holder))


@command("backdrop none")
def clear_backdrop(table: Table) -> None:
    """Take away the picture under the map."""
    table.emit(BackdropSet(None))
    table.say("The map has no picture.")


@command("backdrop <picture> wide <wide> [at <at>]")
def backdrop(table: Table, picture: Word, wide: Annotated[int, number_from(1, 999)], at: At = (0, 0)) -> None:
    """Lay a picture that the GM screen has stored under the map, so many squares wide."""
    table.emit(BackdropSet(Backdrop(picture=picture, squares_wide=wide, at=at)))
    table.say("A picture lies under the map, {} wide.", counted(wide, "square"))
