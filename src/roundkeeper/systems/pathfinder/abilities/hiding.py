"""Stealth where others could not try it. (Core, Classes: Ranger; Prestige Classes: Assassin, Shadowdancer)"""

from itertools import product

from roundkeeper.systems.pathfinder.abilities.ranger import TERRAIN
from roundkeeper.systems.pathfinder.rules.skills.checks import opposed_check
from roundkeeper.systems.pathfinder.rules.space.sight import is_gloomy
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import left_by
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight

_RANGER_LEVEL = 17  # of hide in plain sight


def _is_near_gloom(fight: Fight, actor: Creature, feet: int) -> bool:
    if (here := box_of(fight, actor)) is None:
        return is_gloomy(fight, None, actor)
    steps = range(-(feet // 5), feet // 5 + 1)
    around = (here.moved_to((here.x + across, here.y + down)) for across, down in product(steps, steps))
    return any(feet_between(fight, here, box) <= feet and is_gloomy(fight, box, actor) for box in around)


def _is_in_its_terrain(actor: Creature) -> bool:
    terrain = actor.sheet.holding(f"class:{TERRAIN}")
    return bool(terrain and left_by(actor, terrain))


@procedure("hide without cover")
def hide_without_cover(using: Using) -> None:
    """Its Stealth against the Perception of each foe. Without the figure `gloom_feet`, it takes a favored terrain."""
    table, actor, name, feet = using.table, using.actor, using.holding.name, using.figures["gloom_feet"]
    if feet and dict(actor.profile.classes).get("ranger", 0) < _RANGER_LEVEL:
        if not _is_near_gloom(table.state, actor, feet):
            table.breach(f"{name.capitalize()} takes dim light within {feet} feet.", name)
    elif not _is_in_its_terrain(actor):
        table.breach(f"{name.capitalize()} works only while {actor.name} is in a favored terrain.", name)
    with using.paid_for():
        foes = tuple(each for each in table.state.order if actor.opposes(each) and not each.hidden)
        opposed_check(table, actor, "stealth", foes)
