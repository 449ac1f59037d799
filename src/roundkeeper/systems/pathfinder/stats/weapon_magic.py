"""A weapon with its magic: that of its own name, of its ammunition, and what effects and worn items lend it."""

from collections.abc import Iterable

from msgspec import structs

from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, named_arm
from roundkeeper.systems.pathfinder.model.tags import holds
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
        words=weapon.words | words | ({"nonlethal"} if magic.has("subdues") else set()),
        threat=magic.keen_threat if magic.has("doubles-threat") else weapon.threat,
        increment=increment * (2 if magic.has("double-range") and not weapon.has("double-range") else 1),
    )


def _suits_its_wielder(sheet: Sheet, holding: Holding) -> bool:
    return all(holds(tag, lambda atom: atom == "wielded" or describes(sheet, atom)) for tag in holding.ability.when)


def with_lent_magic(sheet: Sheet, weapon: Weapon) -> Weapon:
    kinds = {weapon.base} - {""}
    if weapon.natural or weapon.has("unarmed"):
        kinds |= set() if weapon.ranged else {OF_THE_BODY}
    elif not weapon.has("alchemical"):
        kinds.add("")
    return with_magic(sheet, weapon, (each for each in sheet.lent_to_weapons if each.weapon in kinds))
