"""A homebrew item that is written with boons plays as a record, like any other."""

import re

from msgspec import structs

from roundkeeper.systems.pathfinder.content.build_options import Boon, ItemFacts
from roundkeeper.systems.pathfinder.model.abilities import Ability
from roundkeeper.systems.pathfinder.model.bounds import names_in
from roundkeeper.systems.pathfinder.model.steps import Modifier


def _is_plain(boon: Boon) -> bool:
    """It holds for any wearer, and needs no figure that only the builder has."""
    named = {name for formula in (boon.amount, *(each.value for each in boon.modifiers)) for name in names_in(formula)}
    return named <= {"n", "hd", "cl"} and boon.level == 1 and not (boon.unless or boon.scores)


def _modifiers(boon: Boon, item: ItemFacts) -> list[Modifier]:
    def reworded(formula: str) -> str:
        return re.sub(r"\bcl\b", "hd", formula if item.costs else re.sub(r"\bn\b", f"({boon.amount})", formula))

    return [
        structs.replace(each, value=reworded(each.value)) if isinstance(each.value, str) else each
        for each in boon.modifiers
    ]


def split_off_record(item: ItemFacts) -> tuple[ItemFacts, Ability]:
    """The entry keeps what only the builder can give, such as feats and spells."""
    plain = [boon for boon in item.boons if _is_plain(boon)]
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
