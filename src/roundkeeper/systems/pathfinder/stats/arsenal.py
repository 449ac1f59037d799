"""All the attacks of a creature: its printed lines explained, and what else its gear and body allow."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import structs

from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.stats.form_attacks import natural_routine
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.innate import first_number
from roundkeeper.systems.pathfinder.stats.lent_attacks import (
    BITES_WITH_CLAWS,
    can_gain_a_bite,
    grown_bite,
    lent_bite,
    lent_claws,
    marked_as_lent,
    with_bite_energy,
)
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.printed_attacks import read_lines, read_routine
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, printed_sheet
from roundkeeper.systems.pathfinder.stats.table_attacks import from_table, melee_ability, spares, uses_of
from roundkeeper.systems.pathfinder.stats.weapon_magic import with_lent_magic
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

Routine = tuple[Weapon, ...]
_IS_RANGED = {"thrown": True, "ranged": True, "melee": False}


class Arsenal(NamedTuple):
    melee: tuple[Routine, ...]
    ranged: tuple[Routine, ...]
    rakes: Routine
    weapons: Routine  # every one of them, printed ones first

    def index_of(self, weapon: Weapon) -> int | None:
        """An arsenal is made anew when its owner changes, so a weapon taken earlier is known by its likeness."""
        tests: tuple[Callable[[Weapon], bool], ...] = (
            lambda each: each is weapon,
            lambda each: each == weapon,
            lambda each: (each.name, each.ranged) == (weapon.name, weapon.ranged),
        )
        return next((index for fits in tests for index, each in enumerate(self.weapons) if fits(each)), None)

    def routine_of(self, weapon: Weapon) -> Routine:
        routines = (*self.melee, *self.ranged)
        return next((routine for routine in routines if any(each is weapon for each in routine)), (weapon,))

    def named(self, name: str) -> list[Weapon]:
        """By its whole name, else by words of it. "thrown dagger" and "melee dagger" say which use is meant."""
        name = name.lower().replace("_", " ")
        pool = self.weapons
        use, _, rest = name.partition(" ")
        if use in _IS_RANGED and rest and not any(weapon.name == name for weapon in pool):
            name, pool = rest, tuple(weapon for weapon in pool if weapon.ranged == _IS_RANGED[use])
        singulars = (name.removesuffix("s"), name.removesuffix("es"), name.replace("ves", "f"))
        forms = {name, name.replace("-", " "), *singulars}
        exact = [weapon for weapon in pool if weapon.name in forms]
        return exact or [
            weapon
            for weapon in pool
            if weapon.base in forms or any(f" {form} " in f" {weapon.name} " for form in forms)
        ]


def arsenal_of(profile: Profile, gear: tuple[Item, ...]) -> Arsenal:
    """Weapons gained since it was printed come last, so that every index stays as it was."""
    sheet = printed_sheet(profile)
    printed = kept_with(profile, "arsenal", lambda: _arsenal(sheet))
    if not (gained := gear[len(sheet.gear) :]):
        return printed

    def with_gained() -> Arsenal:
        # Each comes first in the gear, where a composite bow's Strength rating is looked up.
        uses = (use for item in gained for use in uses_of(Sheet(profile, (item, *sheet.gear), sheet.effects), item))
        return printed._replace(weapons=(*printed.weapons, *uses))

    return kept_with(profile, f"arsenal with {[(item.name, item.detail) for item in gained]}", with_gained)


def arsenal_in_form(sheet: Sheet, form: Profile) -> Arsenal:
    """The form's natural attacks, and nothing else."""
    melee = tuple(natural_routine(sheet, routine) for routine in form.melee)
    rakes = natural_routine(sheet, tuple(_rakes(form)))
    return Arsenal(melee, (), rakes, (*(weapon for routine in melee for weapon in routine), *rakes))


def with_what_is_lent(sheet: Sheet, arsenal: Arsenal) -> Arsenal:
    return _changed(arsenal, lambda weapon: with_lent_magic(sheet, weapon))


def with_changed_forms(sheet: Sheet, arsenal: Arsenal) -> Arsenal:
    """A thing that has turned into another weapon keeps its name and its place among the attacks."""

    def in_its_form(weapon: Weapon) -> Weapon:
        behind = {each.item for each in weapon.holdings}
        item = next((each for each in sheet.gear if each.form and each.name in behind), None)
        if item is None or weapon.ranged:
            return weapon
        turned = from_table(sheet.as_printed, item.form, item.serves_as, False)
        return structs.replace(turned, name=weapon.name, holdings=(*weapon.holdings, *turned.holdings))

    return _changed(arsenal, in_its_form)


def _changed(arsenal: Arsenal, change: Callable[[Weapon], Weapon]) -> Arsenal:
    """Each weapon is changed once, since a line knows its weapons by identity."""
    changed = {id(weapon): change(weapon) for weapon in arsenal.weapons}

    def anew(routine: Routine) -> Routine:
        return tuple(changed.get(id(weapon), weapon) for weapon in routine)

    melee, ranged, rakes, weapons = arsenal
    return Arsenal(tuple(map(anew, melee)), tuple(map(anew, ranged)), anew(rakes), anew(weapons))


def touch_attack(sheet: Sheet, name: str, ranged: bool) -> Weapon:
    """The attack of a ray or a touch spell."""
    ability = "dex" if ranged else melee_ability(sheet, True)
    return Weapon(name=name, base="spell", ranged=ranged, touch=True, ability=ability, harms=False)


def _arsenal(sheet: Sheet) -> Arsenal:
    profile = sheet.profile
    melee, ranged = read_lines(sheet, False), read_lines(sheet, True)
    melee = tuple(with_bite_energy(sheet, marked_as_lent(sheet, routine)) for routine in melee)
    rakes = read_routine(sheet, tuple(_rakes(profile)), False) if sheet.has("rake") else ()
    printed = [weapon for routine in (*melee, *ranged) for weapon in routine]
    listed = {(weapon.base, weapon.ranged) for weapon in printed}
    magic = {(each.key, each.choice, weapon.base) for weapon in printed for each in weapon.holdings}
    unprinted = [
        weapon
        for weapon in spares(sheet)
        if (weapon.base, weapon.ranged) not in listed
        or weapon.name.endswith(" end")
        or any((each.key, each.choice, weapon.base) not in magic for each in weapon.holdings)
    ]
    lent = [lent_bite(sheet)] if can_gain_a_bite(sheet) and ("bite", False) not in listed else []
    claws = lent_claws(sheet) if ("claw", False) not in listed else []
    lent += claws
    if sheet.has(BITES_WITH_CLAWS):  # it joins the claws' full attack, wherever either is printed
        bite = next((each for each in printed if each.base == "bite"), None)
        if bite is None:
            lent.append(bite := grown_bite(sheet))
        melee = tuple((*line, bite) if {each.base for each in line} == {"claw"} else line for line in melee)
        melee += ((*claws, bite),) if claws else ()
    return Arsenal(melee, ranged, rakes, (*printed, *unprinted, *rakes, *lent))


def _rakes(profile: Profile) -> Iterator[Attack]:
    for trait in profile.traits:
        figures = re.search(r"([+-]\d+)\W+(?:melee\W+)?(\d+d\d+(?:[+-]\d+)?)", trait.detail.replace("–", "-"))
        if trait.name == "rake" and figures:
            count = first_number(trait.detail[: figures.start()], 2)
            yield Attack(name="rake", count=count, bonuses=(int(figures[1]),), damage=figures[2])
