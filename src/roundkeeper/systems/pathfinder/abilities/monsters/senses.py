"""Finding a foe without seeing it. (Bestiary: Blindsense; Scent; Tremorsense)"""

from roundkeeper.systems.pathfinder.rules.moments import Order, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.space.cover import line_of_effect
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, box_of, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

_SENSES = ("blindsense", "tremorsense", "scent")


def _sense_for(fight: Fight, actor: Creature, foe: Creature) -> str:
    """The best that reaches it."""
    here, there = box_of(fight, actor), box_of(fight, foe)
    barred = {
        "blindsense": bool(here and there and not line_of_effect(fight, here, there)),
        "tremorsense": bool(foe.height or actor.height) and not fight.underwater,
    }
    for sense in () if foe.has("incorporeal") else _SENSES:
        if (feet := actor.sheet.senses.get(sense)) and within(fight, actor, foe, feet) and not barred.get(sense):
            return sense
    return ""


@listens(TurnBegan, Order.CONSEQUENCE)
def sense_the_unseen(table: Table, moment: TurnBegan) -> None:
    """The GM hears it, and says as much as the wind allows."""
    fight, actor = table.state, moment.actor
    if actor.is_down or actor.sheet.senses.keys().isdisjoint(_SENSES):
        return
    for foe in fight.foes_of(actor):
        if foe.dead or (not foe.hidden and sees(fight, actor, foe)) or not (sense := _sense_for(fight, actor, foe)):
            continue
        if sense != "scent":
            table.remind("By {}, {} knows the square of {}.", sense, actor, foe, topic=sense)
        elif foe.at and adjacent(fight, actor, foe):
            table.remind("{} smells {}, and knows its square.", actor, foe, topic=sense)
        else:
            table.remind("{} smells {}, and a move action tells which way it is.", actor, foe, topic=sense)
