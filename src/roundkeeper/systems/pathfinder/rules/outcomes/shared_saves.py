"""Letting allies use one creature's saving throw. (Core, Classes: Community Domain)"""

from collections.abc import Sequence

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.steps import Save
from roundkeeper.systems.pathfinder.rules.moments import set_off
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.defenses import saving_bonus
from roundkeeper.systems.pathfinder.stats.holdings import Figures


def borrowed_saves(table: Table, save: Save, savers: Sequence[Creature]) -> dict[str, str]:
    """For each who will not roll, whose save it takes. All is settled before the first die."""
    lenders: dict[str, str] = {}
    for holder in savers:
        for holding, trigger in holder.sheet.triggers.get("saving-together", ()):
            feet, settled = Figures(holder.sheet, holding).number(trigger.feet), {*lenders, *lenders.values()}
            friends = (each for each in savers if each is not holder and not holder.opposes(each))
            allies = [each for each in friends if each.id not in settled and within(table.state, holder, each, feet)]
            if allies and holder.id not in lenders and set_off(table, holder, [(holding, trigger)], None):
                lenders |= {each.id: holder.id for each in allies if _borrows(table, each, holder, save)}
    return lenders


def _borrows(table: Table, ally: Creature, holder: Creature, save: Save) -> bool:
    """With nobody to ask, it does unless its own bonus is the better."""
    is_better = saving_bonus(ally.sheet, save).value > saving_bonus(holder.sheet, save).value
    question = phrase("Does {} use the saving throw of {}?", ally, holder)
    if table.ask(ally, "shared save", question, ("no", "yes") if is_better else ("yes", "no")) == "no":
        return False
    table.say("{} uses the saving throw of {}.", ally, holder, heard=ITS_PARTY)
    return True
