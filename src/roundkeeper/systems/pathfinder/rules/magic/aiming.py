"""Whom and where a spell or a power is aimed at. (Core, Magic: Range; Aiming a Spell)"""

from collections.abc import Callable
from itertools import combinations
from typing import Annotated

from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import number_from
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.edges import CEILING
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause
from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.spell_facts import Area, SpellFacts
from roundkeeper.systems.pathfinder.model.steps import Formula
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map
from roundkeeper.systems.pathfinder.rules.slots import At, Reference, Several
from roundkeeper.systems.pathfinder.rules.space.areas import caught_in, cone, covered, surrounding
from roundkeeper.systems.pathfinder.rules.space.cover import REFLEX_BONUS, cover_between, line_of_effect
from roundkeeper.systems.pathfinder.rules.space.space import box_of, distance, feet_between, within
from roundkeeper.systems.pathfinder.rules.space.volumes import (
    in_level_beam,
    in_slanting_beam,
    in_sphere,
    is_between,
    span_of,
)
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

AIM = "[summon <summon>] [<square>] [at <square>] [from <square> to <far>] [height <height>] [<targets>...]"


class Aiming(Struct, frozen=True, kw_only=True):
    targets: tuple[Several, ...] = ()
    square: At | None = None
    far: At | None = None
    height: Annotated[int, number_from(0, 5000)] | None = None
    summon: Reference = ""

    @property
    def creatures(self) -> list[Creature]:
        return [creature for group in self.targets for creature in group]

    def aim(self) -> Aim:
        targets = tuple(creature.id for creature in self.creatures)
        return Aim(targets=targets, square=self.square, summon=self.summon, far=self.far, height=self.height)


def named_in(fight: Fight, aim: Aim) -> list[Creature]:
    return [fight.creatures[who] for who in aim.targets if who in fight.creatures]


def figure(formula: Formula, cause: Cause) -> int:
    return number_of(formula, {"cl": cause.caster_level})


def range_of(facts: SpellFacts, cause: Cause) -> int | None:
    level = cause.caster_level
    bands = {"close": 25 + 5 * (level // 2), "medium": 100 + 10 * level, "long": 400 + 40 * level}
    if facts.range in bands:
        return bands[facts.range] * (2 if "enlarged" in cause.metamagic else 1)
    return None if facts.range in ("personal", "touch", "unlimited", "special") else figure(facts.range, cause)


def size_of(area: Area, cause: Cause) -> int:
    feet = figure(area.feet, cause)
    return 2 * feet if "widened" in cause.metamagic else feet


def squares_of(fight: Fight, caster: Creature, area: Area, cause: Cause, aim: Aim) -> set[Square]:
    """None without a map, or where the GM names those in the area instead."""
    here = box_of(fight, caster)
    if area.shape == "wall":
        return set()
    if here and aim.square and area.half_circle:
        return cone(fight, here, aim.square, size_of(area, cause), half_circle=True)
    if here and aim.square:
        return covered(fight, area.shape, size_of(area, cause), here, aim.square, (aim.height or 0) // 5)
    named = named_in(fight, aim)
    if area.on_caster and len(named) <= 1 and (center := box_of(fight, named[0] if named else caster)):
        return surrounding(fight, center, size_of(area, cause))
    return set()


def _center_of(fight: Fight, caster: Creature, aim: Aim) -> Box | None:
    named = named_in(fight, aim)
    return None if aim.square else box_of(fight, named[0] if named else caster)


def heights_of(fight: Fight, caster: Creature, area: Area, cause: Cause, aim: Aim) -> tuple[int, int]:
    """Between which a lasting area lies."""
    is_beam, center = area.shape in ("cone", "line"), _center_of(fight, caster, aim)
    base = caster.height if is_beam else 5 * center.z if center else aim.height or 0
    return span_of(area, size_of(area, cause), base, center)


def _pointed_at(fight: Fight, here: Box, square: Square, height: int | None) -> Box:
    """Unless a height is given, a flier points at whoever is on that square, and anybody else along the ground."""
    if height is None and here.z:
        height = min((each.height for each in caught_in(fight, {square}, CEILING)), default=0)
    return Box(*square, 1, (height or 0) // 5)


def _holds(fight: Fight, caster: Creature, area: Area, cause: Cause, aim: Aim, squares: set[Square], box: Box) -> bool:
    feet, here = size_of(area, cause), box_of(fight, caster)
    if here and aim.square and area.shape in ("cone", "line"):
        pointed = _pointed_at(fight, here, aim.square, aim.height)
        if here.gaps(pointed)[2]:
            return in_slanting_beam(fight, area.shape, feet, here, pointed, box)
        return in_level_beam(fight, area.shape, feet, here, squares, box)
    if squares.isdisjoint(box.squares):
        return False
    if area.high or area.shape == "cube":
        return is_between(box, heights_of(fight, caster, area, cause, aim))
    if aim.square:
        center = Box(*aim.square, 1, (aim.height or 0) // 5)
        return not (center.z or box.z) or in_sphere(fight, center, feet, squares, box)
    middle = _center_of(fight, caster, aim)
    return middle is None or feet_between(fight, middle, box) <= feet


def within_area(fight: Fight, caster: Creature, area: Area, cause: Cause, aim: Aim) -> list[Creature]:
    squares, is_beam = squares_of(fight, caster, area, cause, aim), area.shape in ("cone", "line")
    if squares or (is_beam and aim.square and caster.at):
        return [
            each
            for each in fight.order
            if not (each.dead or (each is caster and is_beam)) and (box := box_of(fight, each))
            if _holds(fight, caster, area, cause, aim, squares, box)
        ]
    if aim.square or aim.targets:
        return list({each.id: each for each in named_in(fight, aim) if not each.dead}.values())
    return [each for each in fight.order if not each.dead] if area.on_caster else []


def shelter_from(
    fight: Fight, caster: Creature, area: Area | None, cause: Cause, aim: Aim
) -> Callable[[Creature], Total]:
    """Cover helps a Reflex save, but not against a spread, which turns corners."""

    def shelter(target: Creature) -> Total:
        origin = (
            Box(*aim.square, 1, (aim.height or 0) // 5)
            if aim.square and area and area.shape == "burst"
            else box_of(fight, caster)
        )
        there = box_of(fight, target)
        if not (area and origin and there) or cause.save != "ref" or area.shape == "spread":
            return NOTHING
        cover = cover_between(fight, origin, there)
        return NOTHING.plus(cover, REFLEX_BONUS.get(cover, 0))

    return shelter


def check_square(
    table: Table,
    caster: Creature,
    area: Area | None,
    square: Square,
    feet: int | None,
    *,
    past_walls: bool = False,
    height: int | None = None,
) -> None:
    fight, here = table.state, on_map(table.state, caster)
    if area and area.shape in ("cone", "line"):
        if here.overlaps(Box(*square, 1, here.z if height is None else height // 5)):
            raise Refused(f"Point it at a square outside the space of {caster.name}.")
        return
    there = Box(square[0] - 1, square[1] - 1, 2) if area and area.shape not in ("cube", "wall") else Box(*square)
    there = there._replace(z=max(0, (height or 0) // 5 - there.side // 2))
    if feet is not None and (away := feet_between(fight, here, there)) > feet:
        table.breach(f"That is {away} feet away, and the range is {feet}.", "range")
    if not past_walls and not line_of_effect(fight, here, there):
        table.breach(f"{caster.name} has no line of effect to {square[0]},{square[1]}.", "line of effect")


def check_targets(
    table: Table, caster: Creature, targets: list[Creature], feet: int | None, most: int | None = None, spread: int = 0
) -> None:
    fight = table.state
    distinct = list({target.id: target for target in targets}.values())
    if most is not None and len(distinct) > most:
        table.breach(f"It can be aimed at {counted(most, 'creature')} at most.", "targets")
    for target in distinct:
        here, there = box_of(fight, caster), box_of(fight, target)
        if feet is not None and not within(fight, caster, target, feet):
            table.breach(
                f"{target.name} is {distance(fight, caster, target)} feet away, and the range is {feet}.", "range"
            )
        if here and there and not line_of_effect(fight, here, there):
            table.breach(f"{caster.name} has no line of effect to {target.name}.", "line of effect")
    for one, other in combinations(distinct, 2) if spread else ():
        if not within(fight, one, other, spread):
            table.breach(f"{one.name} and {other.name} are more than {spread} feet apart.", "targets")
