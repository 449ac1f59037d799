"""Wearing a spell's wall down, and the spells that undo it."""

from collections.abc import Iterable

from msgspec import structs

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.edges import Edge, ends_of, outline, sides_of
from roundkeeper.systems.pathfinder.model.geometry import Box, Square
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, Step
from roundkeeper.systems.pathfinder.model.walls import Wall
from roundkeeper.systems.pathfinder.rules.gear.breakage import past_hardness
from roundkeeper.systems.pathfinder.rules.magic.aiming import figure
from roundkeeper.systems.pathfinder.rules.magic.walls import TOPIC, touches
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.screens import walls_on
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import WallChanged, ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, Zone


def nearest_edge(wall: Wall, box: Box) -> Edge:
    x, y = 2 * box.x + box.side, 2 * box.y + box.side
    return min(wall.standing, key=lambda edge: (edge[0] - x) ** 2 + (edge[1] - y) ** 2)


def is_against(wall: Wall, box: Box) -> bool:
    return not set(wall.standing).isdisjoint(outline(box.squares))


def _now(fight: Fight, zone: Zone) -> Wall | None:
    return next((each.wall for each in fight.zones if each.id == zone.id), None)


def _is_warmed_by(edges: Iterable[Edge], square: Square) -> bool:
    return any(square[1 - edge[0] % 2] == sides_of(edge)[0][1 - edge[0] % 2] for edge in edges)


def breach(table: Table, zone: Zone, wall: Wall, edge: Edge) -> None:
    """The section that holds this edge gives way."""
    gone = [each for each in wall.standing if wall.section_of(each) == wall.section_of(edge)]
    if not wall.facts.section or (len(gone) == len(wall.standing) and not wall.facts.breach):
        table.emit(ZoneEnded(zone.id))
        table.say("The {} is destroyed.", zone.cause.name, topic=TOPIC)
        return
    left = [each for each in wall.standing if each not in gone]
    bands = tuple(tuple(square for square in band if _is_warmed_by(left, square)) for band in wall.bands)
    table.emit(WallChanged(zone.id, structs.replace(wall, breached=(*wall.breached, *gone), bands=bands)))
    table.say("{} feet of the {} give way at {},{}.", 5 * len(gone), zone.cause.name, *ends_of(edge)[0], topic=TOPIC)


def wear_wall(table: Table, zone: Zone, edge: Edge, amount: Total, words: frozenset[str], ranged: bool = False) -> None:
    if (wall := _now(table.state, zone)) is None or edge in wall.breached:
        return
    facts, section = wall.facts, wall.section_of(edge)
    if facts.weak_to not in words:
        amount = Total(0) if facts.quenched else past_hardness(amount, words, facts.hardness, ranged)
    damage = dict(wall.damage)
    damage[section] = damage.get(section, 0) + amount.value
    left = max(0, figure(facts.hp, zone.cause) - damage[section])
    table.result |= {"damage": amount.value, "hp": left}
    table.say("The {} takes {} damage ({} hp left there).", zone.cause.name, amount, left, topic=TOPIC)
    if not left:
        breach(table, zone, wall, edge)
    elif amount.value and not facts.quenched:
        table.emit(WallChanged(zone.id, structs.replace(wall, damage=tuple(damage.items()))))


def gives_way_to(wall: Wall, spell: str) -> bool:
    layers = wall.facts.layers[wall.peeled :]
    return spell in wall.facts.undone_by or (bool(layers) and spell in layers[0].undone_by)


def undone_at(fight: Fight, spell: str, square: Square | None) -> list[tuple[Zone, Wall]]:
    """The wall there that this spell undoes."""
    walls = walls_on(fight) if square else []
    return [(zone, wall) for zone, wall in walls if square and gives_way_to(wall, spell) and touches(wall, square)][:1]


def undo(table: Table, zone: Zone, wall: Wall, spell: str, square: Square) -> None:
    layers = wall.facts.layers[wall.peeled :]
    if spell in wall.facts.undone_by or len(layers) == 1:
        breach(table, zone, wall, nearest_edge(wall, Box(*square)))
    else:
        table.emit(WallChanged(zone.id, structs.replace(wall, peeled=wall.peeled + 1)))
        table.say("The {} layer of the {} is gone.", layers[0].name, zone.cause.name, topic=TOPIC)


def batter_walls(working: Working, caster: Creature, steps: tuple[Step, ...], squares: set[Square]) -> None:
    """An area's energy meets each section that it touches."""
    table, cause, told = working.table, working.cause, dict(working.table.result)
    for zone, wall in walls_on(table.state):
        touched = {wall.section_of(edge): edge for edge in wall.standing if not squares.isdisjoint(sides_of(edge))}
        if touched and gives_way_to(wall, cause.name):
            undo(table, zone, wall, cause.name, sides_of(next(iter(touched.values())))[0])
        for step in steps if touched and wall.facts.hp else ():
            words = frozenset(cause.energy or kind for kind in step.kind if kind in ENERGIES)
            is_felt = wall.facts.weak_to in words or not (wall.facts.quenched or words & {*zone.cause.against})
            if words and is_felt and step.damage and not step.only and step.choice in ("", cause.choice):
                amount = working.amount(step.damage, caster, "damage", step)
                if wall.facts.weak_to in words or past_hardness(amount, words, wall.facts.hardness).value:
                    for edge in touched.values():
                        wear_wall(table, zone, edge, amount, words)
    table.result = told
