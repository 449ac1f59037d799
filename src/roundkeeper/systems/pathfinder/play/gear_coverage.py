"""The magic in a creature's gear and weapons, and how far the rules play each."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.content.equipment import armors, enhancement_of, identify, weapons
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.spells import automation_with, spell_named, staves
from roundkeeper.systems.pathfinder.model.abilities import kind_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.rules.magic.items import kind_of, spell_in
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.holdings import Holding, Status, status_of
from roundkeeper.systems.pathfinder.stats.printed_abilities import item_holdings, records_with

_OF_ANY_ARMS = (
    "mwk masterwork armor composite spiked spike barding with and of str bash arrow bolt bullet",
    "cold alchemical silver darkwood ironwood dragonhide",
)


class Magic(NamedTuple):
    name: str
    kind: Literal["quality", "item"]
    status: Status
    holdings: tuple[Holding, ...] = ()


def worst_of(statuses: Iterable[Status]) -> Status:
    """Of the parts of one ability."""
    found = set(statuses)
    if found <= {"automated", "printed"} and found:
        return "automated" if "automated" in found else "printed"
    return "reminder" if found <= {"reminder"} else "partly"


def spell_status(name: str, magic: OwnMagic | None = None) -> Status:
    automation = automation_with(magic, spell_named(name))
    if automation is None:
        return "reminder"
    return "partly" if automation.remind or any(step.remind for step in automation.does) else "automated"


def _words(*names: str) -> set[str]:
    return {word.removesuffix("s") for name in names for word in re.findall("[a-z]+", name)}


@cache
def _plain_words() -> set[str]:
    tables = (*weapons().items(), *armors().items())
    names = (each for name, facts in tables for each in (name, *facts.also))
    return _words(*names, *load("materials", dict), *SIZE_NAMES, *_OF_ANY_ARMS)


@cache
def _kinds_of_magic() -> set[str]:
    """Such as "ring" and "cloak", and not "flask", of which there are plain ones too."""
    heads = [(name.partition(" of ")[0], item.magic) for name, item in bundled().items.items() if " of " in name]
    return {head for head, magic in heads if magic} - {head for head, magic in heads if not magic}


def _unrecorded(profile: Profile, item: Item) -> Status | None:
    """None for what is not known to be magic."""
    if kind := kind_of(item):
        held = (staves()[item.name].spells if item.name in staves() else ()) if kind == "staff" else [spell_in(item)]
        return worst_of(spell_status(spell, profile.own_magic) for spell in held)
    listed = bundled().items.get(re.sub(r" ?\+\d ?", "", item.name))
    if item.name in dict(profile.bonuses) or (listed and listed.magic and listed.boons):
        return "printed"
    is_magic = listed.magic if listed else item.name.partition(" of ")[0] in _kinds_of_magic() and " of " in item.name
    return "reminder" if is_magic else None


def _magic_of(profile: Profile, item: Item) -> Iterator[Magic]:
    held = item_holdings(records_with(profile.homebrew), item.kind, item.base, item.name, item.detail)
    if held and kind_in(held[0].key) == "item":
        yield Magic(
            item.name if item.kind == "other" else held[0].name,
            "item",
            worst_of(status_of(each.ability) for each in held),
            held,
        )
    elif item.kind == "other":
        if status := _unrecorded(profile, item):
            yield Magic(item.name, "item", status)
    else:
        yield from (Magic(each.name, "quality", status_of(each.ability), (each,)) for each in held)
        known = _plain_words() | _words(
            *(name for each in held for name in (each.name, each.choice, *each.ability.also))
        )
        unknown = [word for word in re.findall("[a-z]+", item.name.partition("(")[0]) if _words(word) - known]
        if unknown and enhancement_of(item.name):
            yield Magic(" ".join(unknown), "quality", "reminder")


def magic_in(profile: Profile, gear: Iterable[Item]) -> list[Magic]:
    """Each once. An attack line may name a weapon's qualities where the gear does not."""
    attacks = (attack.name for line in profile.melee + profile.ranged for attack in line)
    wielded = [Item(name=name, kind="weapon", base=base) for name in attacks if (base := identify("weapon", name))]
    things = (item for item in (*gear, *wielded) if item.place != "destroyed")
    return list({(each.name, each.kind): each for item in things for each in _magic_of(profile, item)}.values())
