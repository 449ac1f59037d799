"""A button for each kind of ammunition that a shot takes only when it is named."""

from collections.abc import Iterator

from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.gear.wielding import ammunition_for
from roundkeeper.systems.pathfinder.state.creature import Creature


def ammunition_offers(actor: Creature) -> Iterator[Offer]:
    for index, item in enumerate(actor.gear):
        bows = actor.arsenal.weapons if item.kind == "ammunition" else ()
        bow = next((each for each in bows if index in ammunition_for(actor, each, item.name)), None)
        if bow and ammunition_for(actor, bow)[:1] != [index]:
            command = f"attack {{}} with {quoted(bow.name)} using {quoted(item.name)}"
            left = "" if item.count is None else f"×{item.count}"
            yield Offer("Items", f"Shoot {item.name}", command, "target", left, item.lost)
