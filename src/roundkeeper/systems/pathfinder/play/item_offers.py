"""Buttons to handle gear and put it on, and to cast through a metamagic rod."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.model.abilities import Cost
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.costs import uses_left
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means
from roundkeeper.systems.pathfinder.rules.magic.rods import rods_of, why_not_through
from roundkeeper.systems.pathfinder.rules.using.wearing import is_wearable
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.gear import Item, labels_of
from roundkeeper.systems.pathfinder.stats.magic_items import is_on

HANDLING = ("draw", "sheathe", "drop", "retrieve", "take-off")


def wearing_offers(actor: Creature) -> Iterator[Offer]:
    labelled = zip(actor.gear, labels_of(actor.gear), strict=True)
    wearable = [(item, label) for item, label in labelled if is_wearable(actor, item)]
    for item, label in wearable:
        if not is_on(item):
            takes = "minutes" if item.kind == "armor" else "move"
            yield Offer("Items", f"Put on {label}", f"put-on {quoted(label)}", detail=takes)


def can_handle(actor: Creature, verb: str, item: Item) -> bool:
    if verb == "take-off":
        return is_wearable(actor, item) and is_on(item)
    if verb in ("sheathe", "drop"):
        return item.place == "held"
    is_arms = item.kind in ("weapon", "shield")
    return item.place in ("stowed", "at hand", "sheathed") and not item.lost and is_arms == (verb == "draw")


def handling_offers(actor: Creature) -> Iterator[Offer]:
    for verb in HANDLING:
        if any(can_handle(actor, verb, item) for item in actor.gear):
            yield Offer("Items", f"{verb.capitalize().replace('-', ' ')}…", verb, "steps")


def rod_offers(actor: Creature, castings: Iterable[tuple[Means, Offer]]) -> Iterator[Offer]:
    """A group for each rod that has a use left, with the spells that it can change."""
    ready = [(means, offer) for means, offer in castings if not offer.spent]
    for name, metamagic in {rod.name: metamagic for rod, metamagic in rods_of(actor) if not rod.is_unknown}.items():
        left = [uses_left(actor, rod, Cost()) for rod, _ in rods_of(actor) if rod.name == name]
        count = "" if None in left else f" ×{sum(filter(None, left))}"
        group = f"Rods: {name.replace(' metamagic', '').capitalize()}{count}"
        for means, offer in ready if set(left) != {0} else ():
            if not why_not_through(metamagic, means):
                label, command = f"{metamagic.word} {offer.label}", f"{offer.command} using {quoted(name)}"
                action = "swift" if metamagic.word == "quickened" else offer.action
                yield structs.replace(offer, group=group, label=label, command=command, detail="", action=action)
