"""Potions, oils, scrolls and wands, priced by their spell. (Core, Magic Items)"""

import re
from collections.abc import Iterator
from functools import lru_cache

from roundkeeper.systems.pathfinder.builder.characters.ware import Ware, without_brackets
from roundkeeper.systems.pathfinder.content.spells import cheapest_making, spell_named, spells_with
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic

_PRICE = {"potion": 50, "scroll": 25, "wand": 15}  # of one use, times spell level and caster level
_HIGHEST_SPELL = {"potion": 3, "scroll": 9, "wand": 4}
_HIGHEST_CASTER = 20
_FULL_WAND = 50


@lru_cache(4)
def spell_ware_names(magic: OwnMagic) -> tuple[str, ...]:
    return tuple(
        f"{kind} of {spell}" for kind in _PRICE for spell in spells_with(magic) if not any(_unfit(kind, spell, magic))
    )


def spell_ware(name: str, magic: OwnMagic) -> Ware | None:
    """Its brackets may give a caster level and a wand's charges: "wand of shield (cl 3rd, 12 charges)"."""
    head, detail = without_brackets(name)
    found = re.fullmatch(r"(potion|oil|scroll|wand)s? of (.+)", head)
    if not found or (spell := spell_named(found[2])) not in spells_with(magic):
        return None
    kind, facts = found[1].replace("oil", "potion"), spells_with(magic)[spell]
    _, level, least = cheapest_making(spell, magic)
    caster_level = _figure(r"(?:cl|caster level) ([0-9]{1,6})", detail, least)
    uses = _figure(r"([0-9]{1,6}) charge", detail, _FULL_WAND) if kind == "wand" else 1
    faults = list(_unfit(kind, spell, magic))
    if not least <= caster_level <= _HIGHEST_CASTER:
        faults.append(f"its caster level must be from {least} to {_HIGHEST_CASTER}.")
    if uses > _FULL_WAND:
        faults.append(f"a wand holds {_FULL_WAND} charges at most.")
    return Ware(
        name=f"{found[1]} of {spell}",
        detail=re.sub(r"\bcl\b", "CL", detail),
        category=kind,
        cost=uses * (_PRICE[kind] * (level or 0.5) * caster_level + facts.material_cost),
        magic=True,
        summary=facts.summary,
        faults=tuple(faults),
    )


def _figure(pattern: str, detail: str, otherwise: int) -> int:
    found = re.search(pattern, detail)
    return int(found[1]) if found else otherwise


def _unfit(kind: str, spell: str, magic: OwnMagic) -> Iterator[str]:
    facts, (_, level, _) = spells_with(magic)[spell], cheapest_making(spell, magic)
    if level > _HIGHEST_SPELL[kind]:
        yield f"a {kind} holds a spell of level {_HIGHEST_SPELL[kind]} at most, and this is of level {level}."
    elif kind == "potion" and (facts.range == "personal" or (facts.area and not facts.targets)):
        yield "a potion's spell must have a target, and not be personal."
    elif kind == "potion" and re.search("minute|hour|day", facts.time):
        yield "a potion's spell must take less than a minute to cast."
