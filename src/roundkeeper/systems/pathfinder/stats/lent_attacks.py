"""The bite that an ability lends for a while. (Core, Classes: Animal Fury)"""

from msgspec import structs

from roundkeeper.systems.pathfinder.model.profile import Attack
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.stats.form_attacks import natural_routine
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

EXTRA_BITE = "extra-bite"


def can_gain_a_bite(sheet: Sheet) -> bool:
    return any(EXTRA_BITE in each.ability.grants for each in sheet.holdings)


def marked_as_lent(sheet: Sheet, routine: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """A humanoid's printed bite is the lent one, if it is printed with that running."""
    if not (sheet.has(EXTRA_BITE) and sheet.profile.type == "humanoid"):
        return routine
    return tuple(structs.replace(each, needs=EXTRA_BITE) if each.base == "bite" else each for each in routine)


def lent_bite(sheet: Sheet) -> Weapon:
    (bite,) = natural_routine(sheet, (Attack(name="bite", damage=resized("1d4", sheet.size - MEDIUM)),))
    return structs.replace(bite, strength=1, sized=False, needs=EXTRA_BITE)
