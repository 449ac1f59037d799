"""A bloodline's claws grow as they strike, where the Melee line prints them. (Core, Classes: Sorcerer Bloodlines)"""

from roundkeeper.systems.pathfinder.rules.actions import is_turn_of
from roundkeeper.systems.pathfinder.rules.attack.strike import Striking
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.costs import left_in
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.moments import Order, listens
from roundkeeper.systems.pathfinder.rules.using.keeping_up import is_paid_for
from roundkeeper.systems.pathfinder.rules.using.uses import use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.lent_attacks import BITES_WITH_CLAWS, GROWN_CLAWS, grows_claws
from roundkeeper.systems.pathfinder.stats.weapons import Weapon


def _yet_to_grow(actor: Creature, weapon: Weapon) -> Holding | None:
    """The power behind a humanoid's printed claws. Any other creature's are its own, as are those of a form."""
    is_grown = weapon.base == "claw" or (weapon.base == "bite" and actor.has(BITES_WITH_CLAWS))
    if not is_grown or actor.profile.type != "humanoid" or actor.sheet.form or actor.has(GROWN_CLAWS):
        return None
    return next(filter(grows_claws, actor.sheet.holdings), None)


def is_out_of_rounds(actor: Creature, weapon: Weapon) -> bool:
    holding = _yet_to_grow(actor, weapon)
    return holding is not None and not left_in(actor, holding) and not is_paid_for(actor, holding)


@listens(Striking, Order.POWER)
def grow_claws(table: Table, moment: Striking) -> None:
    """Growing them is a free action, which takes its own turn."""
    actor, fight = moment.actor, table.state
    holding = _yet_to_grow(actor, moment.blow.weapon)
    if holding and (not fight.running or is_turn_of(fight, actor)):
        use_ability(table, actor, holding, Aiming(), PLAIN)
