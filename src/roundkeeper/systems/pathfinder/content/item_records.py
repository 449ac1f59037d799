"""A homebrew item that is written with boons plays as a record, like any other."""

import re

from msgspec import structs

from roundkeeper.systems.pathfinder.content.build_options import Boon, ItemFacts
from roundkeeper.systems.pathfinder.model.abilities import Ability
from roundkeeper.systems.pathfinder.model.bounds import names_in
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier

_FIGURES = {*ABILITIES, "n", "hd", "bab", "speed", "times"}
_HAMPERED_BY = {
    "armor": "armored",
    "medium": "medium-armor|heavy-armor|load",
    "heavy": "heavy-armor|has:heavy load",
    "shield": "shielded",
    "load": "load",
}


def _later_levels(boon: Boon, item: ItemFacts) -> list[int]:
    """At which a boon of its name takes its place."""
    return [each.level for each in item.boons if each.name == boon.name and each.level > boon.level]


def _is_plain(boon: Boon, item: ItemFacts) -> bool:
    """It holds for any wearer, and needs no figure that only the builder has."""
    named = {name for formula in (boon.amount, *(each.value for each in boon.modifiers)) for name in names_in(formula)}
    return (
        named <= {"n", "hd", "cl"} and boon.level == 1 and not (boon.unless or boon.scores or _later_levels(boon, item))
    )


def _modifiers(boon: Boon, item: ItemFacts) -> list[Modifier]:
    def reworded(formula: str) -> str:
        formula = formula if item.costs else re.sub(r"\bn\b", f"({boon.amount})", formula)
        for name in names_in(formula) - _FIGURES:  # what only the builder knows is 0
            formula = re.sub(rf"\b{name}\b", {"cl": "hd", "ability": "cha"}.get(name, "0"), formula)
        return formula

    return [
        structs.replace(each, value=reworded(each.value)) if isinstance(each.value, str) else each
        for each in boon.modifiers
    ]


def records_for_finds(name: str, item: ItemFacts) -> dict[str, Ability]:
    """The boons that depend on the wearer. Where a sheet lists the item, its totals hold them already."""
    return {
        f"effect:{name} (boon {number})": Ability(
            summary=boon.summary or item.summary,
            when=(
                "unlisted",
                f"at-least:level:{boon.level}",
                *(f"!at-least:level:{level}" for level in _later_levels(boon, item)),
                *(f"at-least:{score}:{least}" for score, least in boon.scores.items()),
                *(f"!{_HAMPERED_BY[word]}" for word in boon.unless),
            ),
            modifiers=tuple(_modifiers(boon, item)),
            grants=boon.grants,
        )
        for number, boon in enumerate(item.boons, 1)
        if (boon.modifiers or boon.grants) and not _is_plain(boon, item)
    }


def split_off_record(item: ItemFacts) -> tuple[ItemFacts, Ability]:
    """The entry keeps what only the builder can give, such as feats and spells."""
    plain = [boon for boon in item.boons if _is_plain(boon, item)]
    record = Ability(
        summary=item.summary,
        also=tuple(name.lower() for name in item.also),
        slot=item.slot,
        modifiers=tuple(modifier for boon in plain for modifier in _modifiers(boon, item)),
        grants=tuple(name for boon in plain for name in boon.grants),
    )
    rest = (structs.replace(boon, modifiers=(), grants=()) if boon in plain else boon for boon in item.boons)
    kept = tuple(boon for boon in rest if boon != Boon(name=boon.name, section="unlisted"))
    return structs.replace(item, boons=kept), record
