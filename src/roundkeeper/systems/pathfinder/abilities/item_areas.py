"""Items that fill an area with smoke or darkness."""

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.abilities import Cloud
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_square, heights_of, size_of, squares_of, within_area
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.space.areas import surrounding
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ZoneBegan, ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Table, Zone

_FEET_A_ROUND = 10


def fill(using: Using, cloud: Cloud, area: Area, aim: Aim) -> None:
    table, actor, cause, fight = using.table, using.actor, using.cause, using.table.state
    rounds = rounds_of(table, actor, cloud.lasts, cause.name, is_own=True) if cloud.lasts else None
    inside = within_area(fight, actor, area, cause, aim)
    zone = Zone(
        id=fight.serial + 1,
        cause=cause,
        squares=tuple(sorted(squares_of(fight, actor, area, cause, aim))),
        caught=tuple(each.id for each in inside),
        terrain=cloud.terrain,
        span=heights_of(fight, actor, area, cause, aim),
        ends=fight.after(rounds) if rounds else None,
    )
    table.emit(ZoneBegan(zone))
    table.say("The area of {} lasts {}.", cause.name, word_rounds(rounds) if rounds else "until it is stopped")
    if not rounds:
        growth = (Step(on="always", special="billow"),) if cloud.grows_to and actor.at else ()
        source = Effect(
            name=cause.name,
            cause=cause,
            amount=size_of(area, cause),
            aim=Aim(square=actor.at),
            each_turn=growth,
            afterwards=(Step(on="always", special="clear the air"),),
        )
        lay_on(table, actor, source)
    if steps := using.figures.steps(using.use.does):
        resolve(Working(table, cause), steps, inside)


@procedure("fill an area")
def fill_an_area(using: Using) -> None:
    """Without a place, it is where its holder stands."""
    table, actor, cloud, area, aim = using.table, using.actor, using.use.fills, using.use.area, using.aiming.aim()
    if not (cloud and area):
        raise Refused(f"The record of {using.holding.name} needs an `area`, and what it `fills`.")
    area = structs.replace(area, feet=str(using.figures.number(area.feet)))
    if any(each.name == using.holding.name and each.afterwards for each in actor.effects):
        raise Refused("It is pouring out already.", hint=f'To end it: {actor.id} stop "{using.holding.name}"')
    if aim.square:
        check_square(table, actor, area, aim.square, using.figures.number(using.use.feet) or None)
    elif not area.on_caster:
        named = next(iter(using.aiming.creatures), actor)
        aim = Aim(square=named.at) if named.at else Aim(targets=aim.targets or (actor.id,))
    with using.paid_for():
        fill(using, cloud, area, aim)


@special("billow")
def billow(table: Table, cause: Cause, holder: Creature) -> None:
    holding = holder.sheet.holding(cause.key)
    cloud = holding.ability.use.fills if holding and holding.ability.use else None
    for source in [each for each in holder.effects if each.cause == cause and each.each_turn]:
        feet = source.amount + _FEET_A_ROUND
        alter(table, holder, source, amount=feet, each_turn=source.each_turn if cloud and feet < cloud.grows_to else ())
        for zone in [each for each in table.state.zones if each.cause == cause]:
            if source.aim and source.aim.square:
                squares = surrounding(table.state, Box(*source.aim.square, holder.sheet.squares), feet)
                table.emit(ZoneEnded(zone.id))
                table.emit(ZoneBegan(structs.replace(zone, squares=tuple(sorted(squares)))))


@special("clear the air")
def clear_the_air(table: Table, cause: Cause, holder: Creature) -> None:
    for zone in [each for each in table.state.zones if each.cause == cause]:
        table.emit(ZoneEnded(zone.id))
