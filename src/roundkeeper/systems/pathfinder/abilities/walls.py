"""A wall of energy that is kept up. (Core, Classes: Evocation School; Spells: Wall of Fire)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming, check_square
from roundkeeper.systems.pathfinder.rules.moments import Order, Stopped, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.outcomes.surroundings import is_in, work_zone
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import use_as_recorded
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import ZoneBegan, ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Table, Zone
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

_ENERGIES = ("fire", "acid", "cold", "electricity")
_SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
# The parts of its area, which its record's steps name, with the squares by which each lies off the wall.
_BANDS = {"inside": (0,), "near": (1, 2), "far": (3, 4)}


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    if actor.keeping_up(holding.key):
        yield usual
        return
    for energy in _ENERGIES:
        command = f"use {quoted(holding.name)}{' {}' if actor.at else ''} choosing {energy}"
        yield structs.replace(
            usual, label=f"{usual.label}: {energy}", command=command, needs="square" if actor.at else ""
        )


def _away_from(here: Square, there: Square) -> Square:
    across, down = there[0] - here[0], there[1] - here[1]
    return (1 if across >= 0 else -1, 0) if abs(across) >= abs(down) else (0, 1 if down > 0 else -1)


def _run(fight: Fight, start: Square, step: Square, count: int) -> list[Square]:
    """The squares beyond `start`, up to the first that is solid."""
    solid, squares = fight.squares_of(WALL), []
    for number in range(1, count + 1):
        if (square := (start[0] + number * step[0], start[1] + number * step[1])) in solid:
            break
        squares.append(square)
    return squares


def _bands(fight: Fight, middle: Square, side: Square, feet: int) -> dict[str, tuple[Square, ...]]:
    more = max(0, feet // 5 - 1)
    one_way, other_way = (abs(side[1]), abs(side[0])), (-abs(side[1]), -abs(side[0]))
    line = [middle, *_run(fight, middle, one_way, more - more // 2), *_run(fight, middle, other_way, more // 2)]
    rows = [[square, *_run(fight, square, side, 4)] for square in line]
    return {
        band: tuple(sorted(row[off] for row in rows for off in offs if off < len(row))) for band, offs in _BANDS.items()
    }


@procedure("raise a wall", _offers)
def raise_a_wall(using: Using) -> None:
    """It runs through the square. Unless words say otherwise, it has its full length and faces away from its maker."""
    table, actor, holding, square = using.table, using.actor, using.holding, using.aiming.square
    words, longest = using.choice.split(), using.figures["length"]
    lengths = [word for word in words if word.isdecimal() and len(word) < 5]
    if any(word not in (*_ENERGIES, *_SIDES, *lengths) for word in words):
        raise Refused(f"Choose one of {', '.join(_ENERGIES)}; and at will the side that it faces, and its feet.")
    if (feet := int(lengths[0]) if lengths else longest) > longest:
        table.breach(f"It is {longest} feet long at most.", holding.name)
    energy = next((word for word in words if word in _ENERGIES), _ENERGIES[0])
    areas: dict[str, tuple[Square, ...]] = {"inside": ()}
    if square and actor.at:
        check_square(table, actor, None, square, using.figures.number(using.use.feet))
        side = next((_SIDES[word] for word in words if word in _SIDES), _away_from(actor.at, square))
        areas = _bands(table.state, square, side, feet)
    elif square or actor.at:
        raise Refused("On a map, name a square of the wall. Without one, name those who stand in it.", holding.name)
    use_as_recorded(using._replace(aiming=Aiming(), choice=""))
    if not ((kept := actor.keeping_up(holding.key)) and kept.cause):
        return
    for band, squares in areas.items():
        name = f"{energy} wall" if band == "inside" else f"{energy} wall, {band}"
        cause = structs.replace(kept.cause, name=name, energy=energy, choice=band)
        zone = Zone(id=table.state.serial + 1, cause=cause, squares=squares)
        if band == "inside":  # only this part also harms whoever enters it
            caught = tuple(each.id for each in using.aiming.creatures)
            steps = Figures(actor.sheet, holding.choosing(band)).steps(using.use.does)
            zone = structs.replace(zone, does=steps, caught=caught)
        table.emit(ZoneBegan(zone))
        work_zone(table, zone, table.state.order)
    scorch(table, kept.cause, actor)
    if not square:
        amounts = (Figures(actor.sheet, holding.choosing(band)).steps(using.use.does)[0].damage for band in _BANDS)
        told = "The wall is {} feet long. Crossing deals {}; one side deals {} within 10 feet and {} within 20."
        table.remind(told, feet, *amounts, topic=holding.name)


def _zones_of(fight: Fight, maker: Creature, key: str) -> list[Zone]:
    return [zone for zone in fight.zones if (zone.cause.source, zone.cause.key) == (maker.id, key)]


@special("scorch beside the wall")
def scorch(table: Table, cause: Cause, maker: Creature) -> None:
    """A creature that lies in several parts takes only the worst."""
    fight, holding = table.state, maker.sheet.holding(cause.key)
    left = [each for each in fight.order if not each.dead]
    for zone in _zones_of(fight, maker, cause.key):
        inside = [each for each in left if is_in(fight, each, zone)]
        left = [each for each in left if not is_in(fight, each, zone)]
        if inside and not zone.does and holding and holding.ability.use:
            steps = Figures(maker.sheet, holding.choosing(zone.cause.choice)).steps(holding.ability.use.does)
            resolve(Working(table, zone.cause), steps, inside)


@listens(Stopped, Order.CONSEQUENCE)
def end_its_areas(table: Table, moment: Stopped) -> None:
    for zone in _zones_of(table.state, moment.actor, moment.key):
        table.emit(ZoneEnded(zone.id))
