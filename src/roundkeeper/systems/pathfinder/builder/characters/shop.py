"""What a thing costs and weighs, by its name."""

import re
from functools import lru_cache

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.magic_arms import arms_ware, plain_arms
from roundkeeper.systems.pathfinder.builder.characters.spell_wares import spell_ware, spell_ware_names
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware, tidied, without_brackets
from roundkeeper.systems.pathfinder.content.build_options import Boon, ItemFacts
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.content.equipment import named_arm
from roundkeeper.systems.pathfinder.model.abilities import Ability, Held
from roundkeeper.systems.pathfinder.model.profile import Size
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, SIZE_NAMES
from roundkeeper.systems.pathfinder.stats.magic_items import named_abilities
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with

__all__ = ["Ware", "ware_named", "wares"]

_PLUS = re.compile(r"\+[0-9]{1,3}\b")


def wares(catalog: Catalog) -> list[str]:
    """The names on the shelves. Masterwork, special materials and magic arms are made to order."""
    items = (_with_bonus(name, bonus) for name, item in catalog.items.items() for bonus in item.costs or [""])
    return [*plain_arms(), *items, *spell_ware_names(catalog.brew.magic)]


def ware_named(catalog: Catalog, name: str, size: Size) -> Ware | None:
    name = tidied(name)
    return (
        _listed(catalog, name, size)
        or spell_ware(name, catalog.brew.magic)
        or arms_ware(catalog, name, size)
        or _valuable(name)
    )


def _valuable(name: str) -> Ware | None:
    """Anything that states its price: "gold necklace (worth 100 gp)"."""
    head, detail = without_brackets(name)
    found = re.search(r"\bworth ([0-9][0-9,]{0,10}) gp", detail)
    return Ware(name=head, detail=detail, category="valuable", cost=int(found[1].replace(",", ""))) if found else None


def _with_bonus(name: str, bonus: str) -> str:
    head, detail = without_brackets(name)
    return head + (f" {bonus}" if bonus else "") + (f" ({detail})" if detail else "")


@lru_cache(maxsize=4096)
def _gist(name: str) -> frozenset[str]:
    """Its words in any order and number, so that "torches" is a torch and "rope, silk" is a silk rope."""
    return frozenset(re.sub("e?s?$", "", word) for word in re.findall(r"\w+", name.replace("'", "")))


@lru_cache(maxsize=8)
def _by_gist(names: tuple[str, ...]) -> dict[frozenset[str], str]:
    return {_gist(name): name for name in names}


def _entry_for(catalog: Catalog, name: str) -> str | None:
    if name in catalog.items:
        return name
    gist = _gist(name)
    others = (entry for entry, item in catalog.items.items() if item.also and gist in map(_gist, item.also))
    return _by_gist(tuple(catalog.items)).get(gist) or next(others, None)


def _listed(catalog: Catalog, name: str, size: Size) -> Ware | None:
    """Brackets that are no part of the entry's name are kept as a remark."""
    for asked, remark in dict.fromkeys([(name, ""), without_brackets(name)]):
        if entry := _entry_for(catalog, asked):
            return _item_ware(catalog, entry, "", remark, size)
        plus = _PLUS.search(asked)
        if plus and (entry := _entry_for(catalog, _PLUS.sub("", asked))):
            item = catalog.items[entry]
            if item.costs or item.made_as:
                return _item_ware(catalog, entry, plus[0], remark, size)
    return None


def _item_ware(catalog: Catalog, entry: str, bonus: str, remark: str, size: Size) -> Ware | None:
    item = catalog.items[entry]
    if item.category == "ammunition":
        return arms_ware(catalog, entry, size)
    if item.made_as:
        return _named_arms(catalog, entry, item, remark, size)
    name, detail = without_brackets(_with_bonus(entry, bonus))
    is_made = not item.costs or bonus in item.costs
    detail = detail.title() if item.costs and detail else detail or remark
    own = tuple(Held(key=key, own=each) for key, each in catalog.brew.abilities.items())
    abilities = named_abilities(records_with(own), name, detail)
    record = abilities[0].ability if abilities else Ability()
    return Ware(
        name=name,
        detail=detail,
        category=item.category,
        cost=item.costs.get(bonus, item.cost),
        weight=item.weight / 4 if item.fitted and SIZE_NAMES.index(size) < MEDIUM else item.weight,
        slot=item.slot or record.slot,
        magic=item.magic,
        summary=item.summary or record.summary,
        abilities=abilities,
        boons=tuple(_at_bonus(boon, entry, name, bonus) for boon in item.boons) if item.costs else item.boons,
        needs=item.needs,
        faults=() if is_made else (f"it comes as {', '.join(item.costs)}.",),
    )


def _at_bonus(boon: Boon, entry: str, name: str, bonus: str) -> Boon:
    modifiers = (
        structs.replace(each, value=re.sub(r"\bn\b", bonus[1:] or "0", str(each.value))) for each in boon.modifiers
    )
    return structs.replace(boon, name=name if boon.name == entry else boon.name, modifiers=tuple(modifiers))


def _named_arms(catalog: Catalog, entry: str, item: ItemFacts, remark: str, size: Size) -> Ware:
    """A fight knows the book's arms by name. Any other goes by what it is, with its own name in the brackets."""
    ware = arms_ware(catalog, tidied(item.made_as), size)
    if ware is None:
        return Ware(name=entry, category=item.category, faults=(f'"{item.made_as}" is no weapon or armor.',))
    is_known = item.magic and (known := named_arm(entry)) is not None and known.made_as == item.made_as
    return structs.replace(
        ware,
        name=entry if is_known else ware.name,
        detail=", ".join(filter(None, (ware.detail, remark, entry if item.summary and not is_known else ""))),
        cost=item.cost or ware.cost,
        weight=item.weight or ware.weight,
        magic=item.magic or ware.magic,
        summary=f"{ware.summary} {item.summary}".strip(),
        boons=ware.boons + item.boons,
        needs=item.needs,
    )
