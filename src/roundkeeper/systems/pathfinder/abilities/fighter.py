"""Weapon mastery. Its higher multiplier is in the attack's line, as weapon training is. (Core, Classes: Fighter)"""

from roundkeeper.systems.pathfinder.content.equipment import identify
from roundkeeper.systems.pathfinder.rules.moments import Confirming, Order, listens
from roundkeeper.systems.pathfinder.state.fight import Table


@listens(Confirming, Order.POWER)
def confirm_by_mastery(table: Table, moment: Confirming) -> None:
    mastered = identify("weapon", moment.actor.trait("weapon mastery") or "")
    if mastered and mastered.removeprefix("composite ") == moment.weapon.base.removeprefix("composite "):
        table.say("Weapon mastery confirms the critical hit.")
        moment.certain = True
