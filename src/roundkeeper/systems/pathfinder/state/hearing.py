"""What the players are told of their own characters' deeds."""

from roundkeeper.engine.audience import THE_GM, Audience
from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.state.creature import Creature

PLAIN_TO_SEE = ("prone", "grappled", "pinned", "entangled", "stunned", "paralyzed", "petrified", "cowering")


def is_players(creature: Creature | None) -> bool:
    return creature is not None and creature.side == PARTY and not creature.hidden


def if_done_by_party(doer: Creature | None, template: str = "") -> Audience:
    """For a sentence whose first creature, if it has one, is not the doer."""
    return Audience(template, template) if is_players(doer) else THE_GM
