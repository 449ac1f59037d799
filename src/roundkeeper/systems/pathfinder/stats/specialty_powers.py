"""The records behind a block's domain, school and bloodline powers, wherever it prints them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from msgspec import structs

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.build_options import Boon, Option
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.content.equipment import identify
from roundkeeper.systems.pathfinder.content.spells import spells
from roundkeeper.systems.pathfinder.model.abilities import SPECIALTIES, Ability, kind_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.specialties import named_specialties

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.stats.printed_abilities import Records

_ARCANA, _BOND = "bloodline arcana", "arcane bond"


@cache
def _boons_by_name() -> dict[str, list[Boon]]:
    found: dict[str, list[Boon]] = {}
    for option in (option for listed in bundled().options.values() for option in listed.values()):
        for boon in option.boons:
            if kind_in(boon.ability) in SPECIALTIES:
                found.setdefault(boon.name, []).append(boon)
    return found


def _level_for(profile: Profile, ability: Ability) -> int:
    return sum(level for name, level in profile.classes if name in ability.of)


def _caster_level(profile: Profile) -> int:
    """Of a monster that has domains or a bloodline without the class."""
    return max((each.caster_level or 0 for each in profile.casting if each.kind != "spell-like"), default=profile.level)


def _fits(boon: Boon, ability: Ability, detail: str) -> bool:
    """Several boons share some names, and the words in the brackets tell them apart."""
    variants = abilities()[f"bloodline:{_ARCANA}"].variants if boon.name == _ARCANA else {}
    if variants and not any(re.search(pattern, detail) for pattern, key in variants.items() if key == boon.ability):
        return False
    if boon.name == _BOND:
        return bool(re.search(rf"{boon.choice}\b", detail) or (boon.choice == "weapon" and identify("weapon", detail)))
    area = ability.use.area if ability.use and boon.choice else None
    return boon.choice in detail and not (area and area.shape in ("cone", "line") and area.shape not in detail)


class _Reader:
    def __init__(self, profile: Profile, records: "Records") -> None:
        self.profile, self.records = profile, records
        self.options = named_specialties(profile)
        # A monster's own paragraph, and a power that was stored with a character, play as they are.
        self.own = {each.name.lower() for each in profile.specials if each.kind} | {
            each.name for each in profile.powers
        }

    def _holding(self, boon: Boon, detail: str = "", level: int = 0) -> Holding:
        ability = self.records.by_key[boon.ability]
        level = level or _level_for(self.profile, ability) or _caster_level(self.profile)
        choice = detail if boon.name == _BOND else boon.choice
        return structs.replace(self.records.holding(boon.ability, detail, cl=level), choice=choice)

    def _boon_called(self, name: str, detail: str, *, needs_the_class: bool) -> Boon | None:
        """That of a domain, school or bloodline which it names, or else of a class that it has."""
        if name in self.own:
            return None
        named = (boon for option in self.options for boon in option.boons if boon.name == name and boon.ability)
        known = [(boon, self.records.by_key[boon.ability]) for boon in _boons_by_name().get(name, ())]
        fitting = [(boon, _level_for(self.profile, each)) for boon, each in known if _fits(boon, each, detail)]
        of_its_class = (boon for boon, level in fitting if level >= boon.level)
        others = (boon for boon, _ in fitting if not needs_the_class)
        return next(named, None) or next(of_its_class, None) or next(others, None)

    def among_spells(self) -> Iterator[tuple[str, Holding]]:
        for number, casting in enumerate(self.profile.casting):
            for row, line in enumerate(casting.lines if casting.kind == "spell-like" else ()):
                for column, listed in enumerate(line.spells):
                    if listed.name in spells():
                        continue
                    if boon := self._boon_called(listed.name, listed.note.lower(), needs_the_class=False):
                        has_class = _level_for(self.profile, self.records.by_key[boon.ability])
                        holding = self._holding(
                            boon, listed.note.lower(), 0 if has_class else casting.caster_level or 0
                        )
                        figures = {name: n for name, n in (("pool", line.uses), ("dc", listed.dc)) if n}
                        counter = f"spells {number}.{row}.{column}"
                        yield boon.name, structs.replace(holding, printed=figures | holding.printed, counter=counter)

    def among_traits(self) -> Iterator[tuple[str, Holding]]:
        for trait in self.profile.traits:
            if "every" in trait.detail:  # a breath that recharges is a dragon's own
                continue
            if boon := self._boon_called(trait.name, trait.detail.lower(), needs_the_class=True):
                yield boon.name, self._holding(boon, trait.detail.lower())

    def is_only_named(self, option: Option, printed: set[str]) -> bool:
        boons = [boon for boon in option.boons if boon.ability]
        kin = [boon for each in self.options for boon in each.boons if boon.ability.startswith("bloodline:")]
        rivals = kin if any(boon in kin for boon in boons) else boons
        return not self.profile.powers and printed.isdisjoint(boon.name for boon in rivals if boon.name != _ARCANA)

    def by_level(self, option: Option, printed: set[str]) -> Iterator[tuple[str, Holding]]:
        """One that prints some of its powers has only those, and what no book prints."""
        is_bare = self.is_only_named(option, printed)
        for boon in (boon for boon in option.boons if boon.ability):
            holding = self._holding(boon)
            level = _level_for(self.profile, holding.ability)  # a monster with domain spells gets no powers
            if boon.level <= level and boon.name not in self.own and (is_bare or holding.ability.unprinted):
                yield boon.name, holding


def specialty_holdings(profile: Profile, records: "Records") -> dict[str, Holding]:
    """By the name under which a block prints each."""
    casts = any(each.kind != "spell-like" or each.source for each in profile.casting)
    listed = (spell.name for casting in profile.casting for line in casting.lines for spell in line.spells)
    if not (
        casts
        or any(
            records.named(SPECIALTIES, name)
            for name in (*listed, *(each.name for each in profile.traits if profile.classes))
        )
    ):
        return {}  # without reading the builder's classes
    reader = _Reader(profile, records)
    printed = dict(reader.among_traits()) | dict(reader.among_spells())
    names = {*printed, *_domain_spells(profile)}
    unprinted = (each for option in reader.options for each in reader.by_level(option, names))
    return printed | {name: holding for name, holding in unprinted if name not in printed}


def _domain_spells(profile: Profile) -> list[str]:
    lines = (line for each in profile.casting if each.source == "domain" for line in each.lines)
    return [spell.name for line in lines for spell in line.spells]


def standing_boons(profile: Profile, records: "Records") -> Iterator[tuple[Boon, int]]:
    """Those that are plain numbers or immunities, each with the class level. They come as its powers do."""
    if not (profile.classes and named_specialties(profile)):
        return
    reader = _Reader(profile, records)
    printed = {*dict(reader.among_traits()), *dict(reader.among_spells()), *_domain_spells(profile)}
    traits = {trait.name for trait in profile.traits}
    for option in reader.options:
        levels = (_level_for(profile, records.by_key[boon.ability]) for boon in option.boons if boon.ability)
        level, is_bare = max(levels, default=0), reader.is_only_named(option, printed)
        for boon in option.boons:
            if (boon.modifiers or boon.grants) and boon.level <= level and (is_bare or boon.name in traits):
                yield boon, level
