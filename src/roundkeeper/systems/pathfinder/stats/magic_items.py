"""The abilities of rings, rods and wondrous items, and when they count. (Core, Magic Items on the Body)"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from msgspec import structs

from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, identify, named_arm, weapons
from roundkeeper.systems.pathfinder.model.abilities import Ability, kind_in, name_in
from roundkeeper.systems.pathfinder.stats.gear import STOWED, Item, is_in_use
from roundkeeper.systems.pathfinder.stats.holdings import OF_THE_BODY, Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import Records

_ORDINAL = re.compile(r"\b(\d)(?:st|nd|rd|th)\b(?:[- ]level)?(?: \[(\d)\])?")  # with how many: "1st [2]"
_PRICE = re.compile(r"(?:worth )?[\d,]+ gp")


def full_name(item: Item) -> str:
    """With its brackets, which tell one pearl of power from another."""
    detail = item.detail.removesuffix(STOWED).rstrip(", ")
    return f"{item.name} ({detail})" if detail else item.name


def find_counter(number: int) -> str:
    """How the daily uses of a find begin their key, whatever it is called and whoever has it."""
    return f"find {number}:"


@lru_cache(4096)
def abilities_of(records: Records, item: Item) -> tuple[Holding, ...]:
    """Its own record comes first, then its several powers and its qualities. In use or not."""
    own = [each for held in item.abilities for each in records.held(held)]
    found = []
    for number, holding in enumerate(own if item.unknown or item.kind != "other" else _named_by(records, item)):
        qualities = _qualities_of(records, item, holding.ability.takes)
        for place, each in enumerate(records.completed([holding, *qualities])):
            counter = find_counter(item.find) if item.find else full_name(item)
            counter += f" {number + 1}" * bool(number) + f" {each.name}" * bool(place)
            choice = each.choice if item.holds is None else item.holds
            its = structs.replace(each, item=item.name, thing=item.identity, is_unknown=item.unknown)
            found.append(structs.replace(its, counter=counter, choice=choice))
    return tuple(found)


def _named_by(records: Records, item: Item) -> Iterator[Holding]:
    text = _PRICE.sub("", full_name(item).lower())
    plus = {"n": enhancement_of(item.name)} if enhancement_of(item.name) else {}
    for key in records.items_in(text):
        holding, ability = records.holding(key, text, **plus), records.by_key[key]
        if ability.chooses == "text":
            holding = structs.replace(holding, choice=text.partition("(")[2].removesuffix(")"))
        if arm := _arm_named(name_in(key)):  # older campaigns hold it as no weapon, and its magic is for its own blows
            holding = structs.replace(holding, weapon=arm)
        if "n" in ability.figures:
            holding = structs.replace(holding, fixed={})
        listed = _ORDINAL.findall(text) if ability.each else []
        levels = [level for level, count in listed for _ in range(int(count or 1))]
        yield from [structs.replace(holding, fixed={"n": int(level)}) for level in levels] or [holding]


def _arm_named(name: str) -> str:
    is_arm = named_arm(name) or name in weapons()
    return "" if not is_arm or identify("armor", name) else identify("weapon", name) or name


def _qualities_of(records: Records, item: Item, kind: str) -> Iterator[Holding]:
    """Those of an amulet count for unarmed strikes and natural weapons."""
    text = re.sub(r"\+\d", "", full_name(item).lower())
    for key in records.qualities_in(kind, text) if kind else ():
        yield structs.replace(records.holding(key, text), weapon=OF_THE_BODY if kind == "quality" else None)


def named_abilities(records: Records, name: str, detail: str) -> tuple[Holding, ...]:
    return abilities_of(records, Item(name=name, detail=detail))


def slot_of(records: Records, item: Item) -> str:
    return next((each.ability.slot for each in abilities_of(records, item)), "")


def room_in(slot: str, has: Callable[[str], bool]) -> int:
    return 2 + has("third-ring") if slot == "ring" else 1


def is_on(item: Item) -> bool:
    """What a sheet lists is worn, unless it is marked as stowed. A find has to be put on, and so has spare armor."""
    is_as_listed = item.place == "stowed" and not (item.find or item.armor) and STOWED not in item.detail
    return not item.lost and (item.place == "worn" or is_as_listed)


def stowed(item: Item) -> Item:
    """Taken off."""
    is_marked = item.find or STOWED in item.detail
    detail = item.detail if is_marked else ", ".join(filter(None, (item.detail, STOWED)))
    return structs.replace(item, place="stowed", detail=detail)


def is_worn_to_work(ability: Ability) -> bool:
    return bool(ability.slot or ability.modifiers or ability.grants or ability.dice or ability.triggers) or bool(
        ability.aura and not ability.use
    )


def _works(item: Item, ability: Ability) -> bool:
    """What fills no slot also works in the hand, and what is only used is at hand."""
    if item.kind != "other":
        return is_in_use(item)
    if is_on(item) or item.lost or ability.slot:
        return is_on(item)
    return item.place in ("held", "at hand") or not (STOWED in item.detail or is_worn_to_work(ability))


def _melded(holding: Holding) -> Holding:
    """Constant bonuses go on, but not those of armor or a shield. (Core, Magic: Polymorph)"""
    ability = holding.ability
    kept = tuple(each for each in ability.modifiers if each.type not in ("armor", "shield"))
    return structs.replace(holding, ability=structs.replace(ability, modifiers=kept, use=None, metamagic=None))


def item_abilities(records: Records, gear: Iterable[Item], is_melded: bool = False) -> Iterator[Holding]:
    """Those that count just now."""
    for item in gear:
        holdings = abilities_of(records, item)
        if holdings and _works(item, holdings[0].ability) and not (is_melded and item.kind != "other"):
            yield from (_melded(each) for each in holdings if kind_in(each.key) != "armor") if is_melded else holdings
