"""A find as it lies in a creature's gear."""

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.ware import Ware
from roundkeeper.systems.pathfinder.content.build_options import ItemFacts
from roundkeeper.systems.pathfinder.content.homebrew import Brew
from roundkeeper.systems.pathfinder.content.item_records import records_for_finds, split_off_record
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.state.ledger import WEAR_AND_USE, Find
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.magic_items import abilities_of
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with


def _nameless(holding: Holding, name: str, *, is_first: bool) -> Held:
    """An item's further powers have command words, which nobody knows yet."""
    ability = holding.ability
    own = structs.replace(ability, summary="", also=(), includes=(), takes="", use=ability.use if is_first else None)
    return Held(key=f"item:{name}", choice=holding.choice, figures=holding.fixed | holding.printed, own=own)


def disguised(find: Find, brew: Brew) -> Item:
    """It works, and nothing on it tells its true name."""
    records = records_with(tuple(Held(key=key, own=each) for key, each in brew.abilities.items()))
    holdings = enumerate(abilities_of(records, structs.replace(find.item, find=0)))
    item = Item(
        name=find.guise,
        unknown=True,
        hardness=find.item.hardness,
        hp=find.item.hp,
        abilities=tuple(_nameless(each, find.guise.lower(), is_first=not place) for place, each in holdings),
    )
    return structs.replace(item, **{field: getattr(find.item, field) for field in WEAR_AND_USE} | {"place": "stowed"})


def with_own_boons(item: Item, ware: Ware | None) -> Item:
    """Armor whose homebrew quality is written with boons, and so has no record."""
    if not (ware and item.armor):
        return item
    facts = ItemFacts(boons=ware.boons)
    records = {f"item:{item.name}": split_off_record(facts)[1]} | records_for_finds(item.name, facts)
    held = tuple(Held(key=key, own=each) for key, each in records.items() if each.modifiers or each.grants)
    return structs.replace(item, abilities=held) if held else item
