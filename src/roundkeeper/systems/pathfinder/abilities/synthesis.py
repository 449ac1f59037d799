"""Two spells in one action. (Core, Prestige Classes: Mystic Theurge)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter
from roundkeeper.systems.pathfinder.rules.outcomes.steps import suffer
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.holdings import Holding


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield structs.replace(usual, label=f"{usual.label}, both on…")
    yield structs.replace(usual, label=f"{usual.label}, apart", command=usual.command.removesuffix(" {}"), needs="")


@procedure("two spells as one", _offers)
def two_spells_as_one(using: Using) -> None:
    """Its targets are those whom both will reach. Their penalty ends with the turn, so that no other caster has it."""
    table, actor, cause, figures = using.table, using.actor, using.cause, using.figures
    with using.paid_for():
        suffer(table, cause, figures.steps(using.use.to_self), actor)
        for target in (each for each in using.aiming.creatures if each is not actor):
            before = tuple(target.effects)
            suffer(table, cause, figures.steps(using.use.does), target)
            for effect in [each for each in target.effects if each not in before] if table.state.running else ():
                alter(table, target, effect, ends=None, turn_of=actor.id, edge="end")
