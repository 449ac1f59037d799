"""Stepping from one place to another, as abundant step and shadow jump do."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.abilities.spells.planes import forbid_if_anchored
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import budget
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, put
from roundkeeper.systems.pathfinder.rules.effects.vitals import HOLDS, lift
from roundkeeper.systems.pathfinder.rules.magic.summoned import TRAVELING, forbid_if_summoned
from roundkeeper.systems.pathfinder.rules.space.sight import is_gloomy
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between, is_open
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.holdings import Holding


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield structs.replace(usual, command=f"{usual.command} {{}}", needs="square") if actor.at else usual


@procedure("teleport", _offers)
def teleport(using: Using) -> None:
    """As dimension door, alone. Its cost may read the figure `distance`; without a map, `choosing` gives the feet."""
    table, actor, square, name = using.table, using.actor, using.aiming.square, using.holding.name
    forbid_if_anchored(table, actor)
    forbid_if_summoned(table, actor, TRAVELING)
    box = on_map(table.state, actor).moved_to(square)._replace(z=0) if square and actor.at else None
    if using.choice and not (using.choice.isascii() and using.choice.isdigit() and len(using.choice) < 5):
        raise Refused(f"{name.capitalize()} takes a square, or `choosing` and a number of feet.", name)
    feet = feet_between(table.state, on_map(table.state, actor), box) if box else int(using.choice or 5)
    most = using.figures.number(using.use.feet)
    if feet > most:
        table.breach(f"That is {feet} feet, and {name} goes {most} at most.", name)
    if box and not is_open(table.state, actor, box):
        table.breach("That space is not open.", name)
    ends = (box_of(table.state, actor), *([box] if box else []))
    if using.figures["in_gloom"] and not all(is_gloomy(table.state, each, actor) for each in ends):
        table.breach(f"{name.capitalize()} must begin and end in dim light.", name)
    holding = structs.replace(using.holding, fixed=using.holding.fixed | {"distance": max(5, feet)})
    with using._replace(holding=holding).paid_for():
        lift(table, actor, [effect for effect in actor.effects if effect.kind in HOLDS])
        if box:
            put(table, actor, box)
            table.say("{} appears at {},{}.", actor, box.x, box.y)
        else:
            table.remind("{} steps up to {} feet, and its turn is over.", actor, most, hint=f": place {actor.id} X,Y")
        budget(table, actor, standard=True, move=True, swift=True, swings=())
