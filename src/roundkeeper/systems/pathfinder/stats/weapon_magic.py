"""A weapon with its magic: that of its own name, of its ammunition, and what effects and worn items lend it."""

import re
from collections.abc import Iterable

from msgspec import structs

from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, named_arm
from roundkeeper.systems.pathfinder.model.abilities import Ability
from roundkeeper.systems.pathfinder.model.sizes import resized
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.model.tags import holds
from roundkeeper.systems.pathfinder.stats.antimagic import SUPPRESSED
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.holdings import OF_THE_BODY, Holding
from roundkeeper.systems.pathfinder.stats.natures import describes
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.weapons import Weapon


def item_behind(sheet: Sheet, name: str, base: str) -> Item:
    """An attack line may give less of a weapon's name than the gear does, or more."""
    own = Item(name=name, kind="weapon", base=base)
    like = [item for item in sheet.gear if item.kind == "weapon" and item.base == base]
    like = [item for item in like if item.name == name or not sheet.gives_to(item, "only-used")]
    if namesake := next((item for item in like if item.name == name), None):
        return namesake
    plus, keys = enhancement_of(name), {each.key for each in sheet.holdings_of(own)}
    fitting = [item for item in like if enhancement_of(item.name) == plus or (len(like) == 1 and not plus)]
    fitting = [item for item in fitting if keys <= {each.key for each in sheet.holdings_of(item)}]
    # Each end of a double weapon has magic of its own.
    return next((item for item in fitting if "/" not in item.name or named_arm(item.name)), own)


def with_magic(sheet: Sheet, weapon: Weapon, holdings: Iterable[Holding]) -> Weapon:
    """No quality counts twice, and none that asks for another wielder."""
    holdings = (_as_switched(sheet, each) for each in holdings)
    had = {(each.key, each.choice) for each in weapon.holdings}
    added = [each for each in holdings if (each.key, each.choice) not in had and _suits_its_wielder(sheet, each)]
    if not added:
        return weapon
    replaced = {key for each in (*weapon.holdings, *added) for key in each.ability.replaces}
    magic = structs.replace(weapon, holdings=tuple(e for e in (*weapon.holdings, *added) if e.key not in replaced))
    words = {each.removeprefix("strikes-as:") for each in magic.granted if each.startswith("strikes-as:")}
    increment = max([weapon.increment, *(each.value for each in magic.own_bonuses(sheet, "increment"))])
    return structs.replace(
        magic,
        pools=_grown(weapon.pools)
        if magic.has("two-sizes-larger") and not weapon.has("two-sizes-larger")
        else weapon.pools,
        touch=weapon.touch or magic.has("strikes-by-touch"),
        harms=weapon.harms and not magic.has("harmless"),
        words=weapon.words | words | ({"nonlethal"} if magic.has("subdues") else set()),
        threat=magic.keen_threat if magic.has("doubles-threat") else weapon.threat,
        increment=increment * (2 if magic.has("double-range") and not weapon.has("double-range") else 1),
    )


def _grown(pools: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    grown = (resized(f"{count}d{sides}", 2).partition("d") for count, sides in pools[:1])
    return (*((int(count), int(sides)) for count, _, sides in grown), *pools[1:])


def _as_switched(sheet: Sheet, holding: Holding) -> Holding:
    """Switched off, a quality keeps only its dice for a critical hit. (Core, Magic Items: Flaming Burst)"""
    if holding.key not in sheet.switched_off:
        return holding
    bursts = tuple(each for each in holding.ability.dice if "critical" in each.when)
    return structs.replace(holding, ability=Ability(dice=bursts, replaces=holding.ability.replaces))


def without_magic(sheet: Sheet, weapon: Weapon, holdings: Iterable[Holding]) -> Weapon:
    """Also without what its attack line prints for them, such as "plus 1d6 fire"."""
    if not (holdings := tuple(holdings)):
        return weapon
    keys, gone = {each.key for each in holdings}, structs.replace(weapon, holdings=holdings)
    words = {each.removeprefix("strikes-as:") for each in gone.granted if each.startswith("strikes-as:")}
    is_gentle = weapon.has("nonlethal") and not (weapon.base == "unarmed strike" and sheet.has("armed-when-unarmed"))
    words |= {"nonlethal"} if gone.has("subdues") and not is_gentle else set()
    riders = list(weapon.riders)
    for holding in holdings:
        if rider := next((each for each in riders if is_printed_for(holding, each)), None):
            riders.remove(rider)
    kept = tuple(each for each in weapon.holdings if each.key not in keys)
    return structs.replace(weapon, holdings=kept, words=weapon.words - words, riders=tuple(riders))


def is_printed_for(holding: Holding, rider: str) -> bool:
    """Whether these words after "plus" are the quality's name, its dice or the condition that it causes."""
    words, ability = set(re.findall("[a-z]{3,}", rider)), holding.ability
    caused = {name[:5] for each in ability.triggers for step in each.does for name in step.conditions}
    if rider == holding.name or caused & {word[:5] for word in words}:  # "1 bleed", "entangle"
        return True
    energies = words.intersection(ENERGIES)
    return any(rider.partition(" ")[0] == str(each.dice) and energies <= set(each.kind) for each in ability.dice)


def _suits_its_wielder(sheet: Sheet, holding: Holding) -> bool:
    return all(holds(tag, lambda atom: atom == "wielded" or describes(sheet, atom)) for tag in holding.ability.when)


def with_lent_magic(sheet: Sheet, weapon: Weapon) -> Weapon:
    if sheet.has(SUPPRESSED):
        return without_magic(sheet, weapon, weapon.holdings)
    off = [each for each in weapon.holdings if each.key in sheet.switched_off]
    weapon = with_magic(sheet, without_magic(sheet, weapon, off), off)
    kinds = {weapon.base} - {""}
    if weapon.natural or weapon.has("unarmed"):
        kinds |= set() if weapon.ranged else {OF_THE_BODY}
    elif not weapon.has("alchemical"):
        kinds.add("")
    return with_magic(sheet, weapon, (each for each in sheet.lent_to_weapons if each.weapon in kinds))
