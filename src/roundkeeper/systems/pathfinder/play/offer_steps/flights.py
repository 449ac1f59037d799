"""The steps of a Flyby Attack."""

from roundkeeper.engine.language import quoted
from roundkeeper.engine.offers import Walk, filled
from roundkeeper.systems.pathfinder.play.offer_steps.choosing import foes_first
from roundkeeper.systems.pathfinder.play.offer_steps.routes import a_square
from roundkeeper.systems.pathfinder.rules.movement.flyby import feet_to_fly_on
from roundkeeper.systems.pathfinder.rules.movement.travel import Gait, speed_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight


def flyby(walk: Walk[Fight], actor: Creature) -> str:
    """Heights are asked for only if one of the two is in the air."""
    fight = walk.state
    who = walk.one("Against whom?", foes_first(fight, actor))
    target, reach = fight.creatures[who.strip('"')], speed_of(fight, actor, Gait(mode="fly")) // 5
    blow = f"attack {quoted(target.id)}"
    if not actor.at:
        return f"{walk.command} {blow}"
    if is_high := bool(actor.height or target.height):
        blow += f" height {walk.number('From how many feet above the ground?', 0, 999, _heights(actor, target))}"
    way = a_square(walk, "From which square does it attack?", f"{walk.command} {{}} {blow}", reach, skip="From here")
    command = " ".join(filter(None, (walk.command, way, blow)))
    if onward := a_square(walk, "And on to where?", f"{command} then {{}}", reach, skip="Stay there"):
        command += f" then {onward}"
    if onward and is_high:
        command += f" ending {walk.number('How many feet up does it end?', 0, 999, _heights(actor, target))}"
    return command


def _heights(actor: Creature, target: Creature) -> tuple[int, ...]:
    return tuple(sorted({target.height, target.height + 5, target.height + actor.sheet.reach, actor.height}))


def fly_on(walk: Walk[Fight], actor: Creature) -> str:
    return filled(walk.command, a_square(walk, "On to where?", walk.command, feet_to_fly_on(walk.state, actor) // 5))
