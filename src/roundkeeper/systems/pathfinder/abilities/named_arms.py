"""Named arms that find or destroy things. (Core, Magic Items: Absorbing Shield; Trident of Warning)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.rules.gear.breakage import damage_item
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.space.space import distance, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_WARNING_FEET = 680


@special("disintegrate a thing")
def disintegrate_a_thing(table: Table, cause: Cause, owner: Creature) -> None:
    """One that it holds or wears. Its toucher knows them only by their kind."""
    borne = sorted(enumerate(owner.gear), key=lambda each: each[1].place != "held")
    things = {item.name: index for index, item in borne if item.place in ("held", "worn") and item.hp}
    if not things:
        table.say("{} holds and wears nothing that {} could destroy.", owner, cause.name)
        return
    kinds = [f"{owner.gear[index].base or 'thing'} ({number})" for number, index in enumerate(things.values(), 1)]
    question = phrase("Which thing of {} is touched?", owner)
    index = things[table.ask(table.state.creatures[cause.source], "thing", question, list(things), kinds)]
    damage_item(table, owner, index, Total.flat("disintegrated", owner.gear[index].hp))


@special("find what swims")
def find_what_swims(table: Table, cause: Cause, wielder: Creature) -> None:
    fight = table.state
    swimmers = (each for each in fight.order if each.has("type:aquatic") and not each.dead and each is not wielder)
    found = [(each, distance(fight, wielder, each)) for each in swimmers if within(fight, wielder, each, _WARNING_FEET)]
    listed = ", ".join(each.name if feet is None else f"{each.name} at {feet} feet" for each, feet in found)
    table.remind("Aquatic creatures within {} feet of {}: {}.", _WARNING_FEET, wielder, listed or "none")
