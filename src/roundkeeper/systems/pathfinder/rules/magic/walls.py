"""Raising a spell's wall along grid lines. (Core, Spells: Wall of Fire, and the like)"""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import NOTHING
from roundkeeper.systems.pathfinder.content.spells import Automation
from roundkeeper.systems.pathfinder.model.edges import (
    CEILING,
    Edge,
    Line,
    between,
    ends_of,
    outline,
    run_between,
    side_of,
    sides_of,
)
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.geometry import Box, Square
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.model.walls import Wall, WallFacts
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, put
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_square, figure, named_in, size_of
from roundkeeper.systems.pathfinder.rules.outcomes.crossing import is_spared, meet_wall, radiate
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve, saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.areas import LARGEST_RADIUS, surrounding
from roundkeeper.systems.pathfinder.rules.space.screens import alone, is_clear, screen_of
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between, open_spot_near
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ZoneBegan
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Table, Zone

TOPIC = "walls"


def wall_of(automation: Automation | None, choice: str = "") -> WallFacts | None:
    kinds = automation.walls if automation else ()
    return next((each for each in kinds if each.choice == choice), kinds[0] if kinds else None)


def around_corner(corner: Square) -> Box:
    return Box(corner[0] - 1, corner[1] - 1, 2)


def feet_to_corner(fight: Fight, here: Box, corner: Square) -> int:
    return feet_between(fight, here, around_corner(corner))


def length_of(fight: Fight, line: Line) -> int:
    return feet_between(fight, Box(*line[0]), Box(*line[1]))


def _through(fight: Fight, here: Box, corner: Square, feet: int, reach: int | None) -> Line:
    """Both ways from one corner, across its caster's path, as far as its length, its range and solid squares allow."""
    dx, dy = (2 * (corner[axis] - here[axis]) - here.side for axis in (0, 1))
    step, solid = (0, 1) if abs(dx) >= abs(dy) else (1, 0), fight.squares_of(WALL)
    ends, left = {-1: corner, 1: corner}, min(feet, LARGEST_RADIUS) // 5
    for way in (1, -1) * left:
        onward = ends[way][0] + way * step[0], ends[way][1] + way * step[1]
        is_open = not solid.issuperset(sides_of(run_between(ends[way], onward)[0]))
        if left and is_open and (reach is None or feet_to_corner(fight, here, onward) <= reach):
            ends[way], left = onward, left - 1
    return ends[-1], ends[1]


def _band(fight: Fight, line: Line, edges: list[Edge], side: int, feet: int) -> Iterator[Square]:
    """Straight out from each edge, up to whatever would stop a spell."""
    solid, screen = fight.squares_of(WALL), screen_of(fight, "effects")
    outward = side * (line[0][1] - line[1][1]), side * (line[1][0] - line[0][0])
    for edge in edges:
        axis = edge[0] % 2
        behind, first = sides_of(edge)[:: 1 if outward[axis] > 0 else -1]
        dx, dy = first[0] - behind[0], first[1] - behind[1]
        row = ((first[0] + dx * at, first[1] + dy * at) for at in range(feet // 5))

        def is_open(square: Square, dx: int = dx, dy: int = dy) -> bool:
            return square not in solid and not (
                screen and screen.is_up(between(square, (square[0] - dx, square[1] - dy)))
            )

        yield from takewhile(is_open, row)


def _cage(fight: Fight, facts: WallFacts, aim: Aim) -> Wall:
    """From its first square, or else around the one who is named."""
    side, named = facts.cage // 5, [box for each in named_in(fight, aim) if (box := box_of(fight, each))]
    if not (aim.square or named):
        return Wall(facts=facts)
    x, y = aim.square or (named[0].x - (side - named[0].side) // 2, named[0].y - (side - named[0].side) // 2)
    floor = Box(x, y, side).squares
    return Wall(facts=facts, edges=tuple(sorted(outline(floor))), high=facts.cage, floor=tuple(floor))


def planned(
    fight: Fight, caster: Creature, facts: WallFacts, area: Area, cause: Cause, aim: Aim, reach: int | None
) -> Wall:
    """Without a map it has no edges."""
    here, feet = box_of(fight, caster), size_of(area, cause)
    if facts.cage:
        return _cage(fight, facts, aim)
    if here and area.on_caster:
        floor, high = sorted(surrounding(fight, here, feet)), 5 * (here.z + here.side) + feet
        return Wall(facts=facts, edges=tuple(sorted(outline(floor))), high=high, floor=tuple(floor))
    if not (here and aim.square):
        return Wall(facts=facts)
    line = (aim.square, aim.far) if aim.far else _through(fight, here, aim.square, feet, reach)
    far_side = -side_of(*line, here) or 1
    edges = run_between(*line, far_side)
    by_its_face = max(5, figure(facts.face, cause) // max(5, length_of(fight, line)) // 5 * 5) if facts.face else 0
    hot_side = -far_side if cause.choice == "near" else far_side
    return Wall(
        facts=facts,
        edges=tuple(edges),
        high=by_its_face or figure(facts.high, cause) or CEILING,
        bands=tuple(tuple(sorted(set(_band(fight, line, edges, hot_side, band.feet)))) for band in facts.beyond),
    )


def cut_by(fight: Fight, wall: Wall) -> list[Creature]:
    screen = alone(wall)
    return [each for each in fight.order if not each.dead and (box := box_of(fight, each)) and screen.cuts(box)]


def caged_by(fight: Fight, wall: Wall) -> list[Creature]:
    placed = ((each, box) for each in fight.order if not each.dead and (box := box_of(fight, each)))
    return [each for each, box in placed if box[:2] in wall.floor and 5 * box.z < wall.high]


def check_wall(
    table: Table, caster: Creature, facts: WallFacts, area: Area, cause: Cause, aim: Aim, reach: int | None
) -> None:
    fight, name = table.state, cause.name.capitalize()
    if aim.height:
        raise Refused(f"{name} rises from the ground.", TOPIC)
    if aim.far and (facts.cage or area.on_caster):
        raise Refused(f"{name} does not run from one corner to another.", TOPIC)
    if caster.at and not (aim.square or aim.targets or area.on_caster):
        raise Refused("Say where it goes, as X,Y." if facts.cage else "Say where it runs: from X,Y to X,Y.", TOPIC)
    if aim.square:
        on_map(fight, caster)
    if aim.square and aim.far:
        _check_line(table, caster, (aim.square, aim.far), size_of(area, cause), reach)
    wall = planned(fight, caster, facts, area, cause, aim, reach)
    if not (wall.edges and (here := box_of(fight, caster))):
        if aim.square:
            raise Refused(f"There is no room for {cause.name} there, within its range.", TOPIC)
        return
    if facts.cage:
        check_square(table, caster, None, min(wall.floor, key=lambda each: here.gaps(Box(*each))), reach)
    elif not any(is_clear(fight, here, Box(*side), "effects") for edge in wall.edges for side in sides_of(edge)):
        table.breach(f"{caster.name} has no line of effect to any part of it.", "line of effect")
    for other in cut_by(fight, wall) if facts.needs_room else ():
        table.breach(f"{name} cannot form through the space of {other.name}.", TOPIC)


def _check_line(table: Table, caster: Creature, line: Line, most: int, reach: int | None) -> None:
    fight, feet = table.state, length_of(table.state, line)
    if not feet:
        raise Refused("Its two ends must be different corners.", TOPIC)
    if feet > most:
        table.breach(f"That wall is {feet} feet long, and this one can be {most} at most.", TOPIC)
    for x, y in line if reach is not None else ():
        if (away := feet_to_corner(fight, on_map(fight, caster), (x, y))) > (reach or 0):
            table.breach(f"Its end at {x},{y} is {away} feet away, and the range is {reach}.", "range")


def _near(fight: Fight, wall: Wall, feet: int) -> list[Creature]:
    """Those whose space comes within so many feet of it. One who stands against it is within 5."""
    beside = [Box(*side) for edge in wall.edges for side in sides_of(edge)]
    placed = ((each, box) for each in fight.order if not each.dead and (box := box_of(fight, each)))
    return [each for each, box in placed if any(feet_between(fight, box, side) < feet for side in beside)]


def _is_foiled(table: Table, caster: Creature, cause: Cause, wall: Wall) -> bool:
    for foe in (each for each in _near(table.state, wall, 5) if each.opposes(caster) and each.can_act):
        if saves_against(table, cause, foe, NOTHING):
            table.say("{} breaks the {} as it forms, and the spell fails.", foe, cause.name, topic=TOPIC)
            return True
    return False


def _let_out_the_quick(table: Table, caster: Creature, cause: Cause, wall: Wall, aim: Aim) -> None:
    fight = table.state
    for each in caged_by(fight, wall) if wall.edges else named_in(fight, aim):
        if not (each.opposes(caster) and not each.mount and saves_against(table, cause, each, NOTHING)):
            table.say("{} is shut in by {}.", each, cause.name, topic=TOPIC)
            continue
        table.say("{} leaps clear of {}.", each, cause.name, topic=TOPIC)
        cage = Box(*wall.floor[0], wall.facts.cage // 5) if wall.floor else None
        if cage and (spot := open_spot_near(fight, each, cage, outside=True)):
            put(table, each, on_map(fight, each).moved_to(spot))


def raise_wall(working: Working, caster: Creature, facts: WallFacts, area: Area, aim: Aim, reach: int | None) -> None:
    table, cause, fight = working.table, working.cause, working.table.state
    wall = planned(fight, caster, facts, area, cause, aim, reach)
    if facts.foiled and _is_foiled(table, caster, cause, wall):
        return
    rounds = working.rounds(Step(), caster)
    ends = None if rounds is None else fight.after(rounds)
    table.emit(ZoneBegan(Zone(id=fight.serial + 1, cause=cause, wall=wall, ends=ends)))
    lasts = word_rounds(rounds) if rounds else "until it is ended"
    size = f", {5 * len(wall.edges)} feet along the grid and {wall.high} high," if wall.edges and not wall.floor else ""
    table.say("The {}{} stands {}{}.", cause.name, size, "for " * bool(rounds), lasts, topic=TOPIC)
    if not wall.edges:
        table.remind("It is on no map, so whom the {} parts is the GM's to say.", cause.name, topic=TOPIC)
    if facts.cage:
        _let_out_the_quick(table, caster, cause, wall, aim)
    elif not wall.edges or not wall.bands:  # whoever it rises under may jump aside
        caught = cut_by(fight, wall) if wall.edges else named_in(fight, aim)
        meet_wall(table, structs.replace(cause, on_save="negates"), wall, caught)
    radiate(table, cause, wall, fight.order)
    if facts.glare:
        near = (each for each in _near(fight, wall, facts.glare.feet) if not is_spared(fight, cause, wall, each))
        resolve(Working(table, structs.replace(cause, save=None)), facts.glare.does, list(near))


def touches(wall: Wall, square: Square) -> bool:
    """Whether X,Y is a square beside it, or a corner on it."""
    return any(square in (*sides_of(edge), *ends_of(edge)) for edge in wall.standing)
