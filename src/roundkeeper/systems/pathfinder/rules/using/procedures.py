"""Uses that a named function carries out. The record still gives their figures, cost and steps."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.abilities import Use
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.steps import Action
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.costs import pay
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import cause_behind, hand_over, worked_out
from roundkeeper.systems.pathfinder.rules.telling_uses import tell_use
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding


class Using(NamedTuple):
    """One use, as it was asked for."""

    table: Table
    actor: Creature
    holding: Holding
    use: Use
    aiming: Aiming
    style: Style
    choice: str

    @property
    def figures(self) -> Figures:
        return Figures(self.actor.sheet, self.holding.choosing(self.choice))

    @property
    def cause(self) -> Cause:
        return cause_behind(self.actor, self.holding, worked_out(self.holding, self.use, self.figures), self.figures)

    @property
    def target(self) -> Creature:
        if len(self.aiming.creatures) != 1:
            raise Refused(f"Name the one target of {self.holding.name}.", "targets")
        return self.aiming.creatures[0]

    @contextmanager
    def paid_for(self, action: Action | None = None) -> Iterator[None]:
        """Spend its action and its points on what the block does."""
        table, actor, holding = self.table, self.actor, self.holding
        with acting(table, actor, action or self.use.cost.action or "standard"):
            tell_use(table, actor, holding)
            pay(table, actor, holding, self.use.cost, self.aiming.creatures)
            yield
            hand_over(table, actor, holding, self.figures)


Run = Callable[[Using], None]
Offers = Callable[[Creature, Holding, Offer], Iterable[Offer]]


class Procedure(NamedTuple):
    run: Run
    offers: Offers | None  # its buttons, made from the usual one


PROCEDURES: dict[str, Procedure] = {}


def procedure(name: str, offers: Offers | None = None) -> Callable[[Run], Run]:
    """Name a function, so that a use's `procedure` can call for it."""
    return lambda run: PROCEDURES.setdefault(name, Procedure(run, offers)).run
