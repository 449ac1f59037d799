"""What a thing costs and weighs, by its name."""

from msgspec import Struct

from roundkeeper.systems.pathfinder.characters.catalog import Catalog
from roundkeeper.systems.pathfinder.characters.schema import Boon
from roundkeeper.systems.pathfinder.content.equipment import armors, identify, weapons
from roundkeeper.systems.pathfinder.creatures.profile import Size


class Ware(Struct, frozen=True, kw_only=True):
    name: str  # as a stat block's gear would print it
    detail: str = ""  # its brackets there: "+2 Str"
    category: str  # "weapon", "armor", "shield", or an item's own
    cost: float = 0  # of one
    weight: float = 0
    slot: str = ""
    magic: bool = False
    summary: str = ""
    riders: tuple[str, ...] = ()
    boons: tuple[Boon, ...] = ()
    faults: tuple[str, ...] = ()  # why no such thing can be made


def wares(catalog: Catalog) -> list[str]:
    """The names on the shop's shelves."""
    return [*weapons(), *armors(), *catalog.items]


def ware_named(catalog: Catalog, name: str, size: Size) -> Ware | None:
    name = name.lower()
    if item := catalog.items.get(name):
        return Ware(
            name=name,
            category=item.category,
            cost=item.cost,
            weight=item.weight,
            slot=item.slot,
            magic=item.magic,
            boons=item.boons,
        )
    if base := identify("armor", name):
        armor = armors()[base]
        kind = "shield" if armor.category == "shield" else "armor"
        return Ware(name=name, category=kind, slot=kind, cost=armor.cost, weight=armor.weight)
    if base := identify("weapon", name):
        return Ware(name=name, category="weapon", cost=weapons()[base].cost, weight=weapons()[base].weight)
    return None
