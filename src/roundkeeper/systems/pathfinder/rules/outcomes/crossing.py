"""What a spell's wall does to those who pass through it or stand by it."""

from msgspec import structs

from roundkeeper.engine.audience import Audience
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.walls import Wall
from roundkeeper.systems.pathfinder.rules.actions import budget
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.rolls import ability_check, report
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.space.screens import alone, harms_on_the_way
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, Zone
from roundkeeper.systems.pathfinder.stats.defenses import armor_class

_THORN_PROOF = 25


def is_spared(fight: Fight, cause: Cause, wall: Wall, creature: Creature) -> bool:
    return any(fits(tag, creature, fight.creatures.get(cause.source)) for tag in wall.facts.spares)


def dangers_to(fight: Fight, mover: Creature, here: Box, there: Box) -> list[tuple[Zone, Wall]]:
    crossed = ((zone, zone.wall) for zone in harms_on_the_way(fight, here, there) if zone.wall)
    return [(zone, wall) for zone, wall in crossed if not is_spared(fight, zone.cause, wall, mover)]


def meet_wall(table: Table, cause: Cause, wall: Wall, victims: list[Creature]) -> None:
    victims = [each for each in victims if not is_spared(table.state, cause, wall, each)]
    if wall.facts.crossing and victims:
        resolve(Working(table, cause), wall.facts.crossing, victims)
    for layer in wall.facts.layers[wall.peeled :]:
        on_save = "half" if any(step.damage for step in layer.does) else "negates"
        against = (*cause.against, *layer.against)
        own = structs.replace(cause, save=layer.save, on_save=on_save, against=against, choice=layer.name)
        if living := [each for each in victims if not each.dead]:
            resolve(Working(table, own), layer.does, living)


def forces_its_way(table: Table, mover: Creature, here: Box, there: Box) -> bool:
    """Whether it gets into the next square. A wall that must be forced takes the turn, and hurts even who fails."""
    for zone, wall in dangers_to(table.state, mover, here, there):
        if wall.facts.forced_at:
            outcome = ability_check(table, mover, "str", wall.facts.forced_at, "to force a way through")
            report(table, outcome)
            budget(table, mover, standard=True, move=True)
            if not outcome.success:
                meet_wall(table, zone.cause, wall, [mover])
                return False
    return True


def pass_through_walls(table: Table, mover: Creature, here: Box, there: Box) -> bool:
    """After a step, or a push. Return whether it can go on."""
    fight, goes_on = table.state, True
    for zone, wall in dangers_to(fight, mover, here, there):
        victims = [each for each in (mover, fight.rider_of(mover)) if each and not each.dead]
        table.say("{} passes through the {}.", mover, zone.cause.name, heard=Audience("{0} passes through a wall."))
        if wall.harms and alone(wall).is_crossed(here, there):
            meet_wall(table, zone.cause, wall, victims)
        else:
            resolve(Working(table, structs.replace(zone.cause, save=None)), wall.facts.breach, victims)
        goes_on &= not wall.facts.forced_at
    return goes_on


def in_bands(fight: Fight, wall: Wall, creatures: list[Creature]) -> list[list[Creature]]:
    """For each band, those who are in it and in no nearer one."""
    left = [(each, box) for each in creatures if not each.dead and (box := box_of(fight, each))]
    left = [(each, box) for each, box in left if 5 * box.z < wall.high and not alone(wall).cuts(box)]
    found = []
    for squares in map(set, wall.bands):
        found.append([each for each, box in left if not squares.isdisjoint(box.squares)])
        left = [(each, box) for each, box in left if squares.isdisjoint(box.squares)]
    return found


def radiate(table: Table, cause: Cause, wall: Wall, creatures: list[Creature]) -> None:
    """As it rises, and on each of its caster's turns. It also burns whoever stays astride it."""
    if not wall.bands:
        return
    standing = [(each, box) for each in creatures if not each.dead and (box := box_of(table.state, each))]
    meet_wall(table, cause, wall, [each for each, box in standing if alone(wall).cuts(box)])
    for band, inside in zip(wall.facts.beyond, in_bands(table.state, wall, creatures), strict=True):
        if inside:
            table.say("The {} reaches those within {} feet.", cause.name, band.feet, topic="walls")
            resolve(Working(table, cause), band.does, inside)


@special("tear through armor")
def tear_through_armor(table: Table, cause: Cause, target: Creature) -> None:
    guard = filled(table, target, armor_class(target.sheet, frozenset({"denied-dex"}))).value
    amount = Total.flat(cause.name, _THORN_PROOF).plus("AC without Dexterity and dodge", -min(guard, _THORN_PROOF))
    hurt(table, target, amount, frozenset({"piercing"}))
