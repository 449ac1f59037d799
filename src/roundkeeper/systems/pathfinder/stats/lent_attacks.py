"""The bite or claws that an ability lends for a while. (Core, Classes: Animal Fury; Sorcerer Bloodlines)"""

from msgspec import structs

from roundkeeper.systems.pathfinder.model.abilities import kind_in
from roundkeeper.systems.pathfinder.model.profile import Attack
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.stats.form_attacks import natural_routine
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

EXTRA_BITE, GROWN_CLAWS = "extra-bite", "grown-claws"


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


def grows_claws(holding: Holding) -> bool:
    use = holding.ability.use
    return use is not None and any(GROWN_CLAWS in step.grants for step in use.does)


def lent_claws(sheet: Sheet) -> list[Weapon]:
    """For a block whose Melee line leaves them out. They burn unless its bloodline has another energy."""
    for holding in sheet.holdings:
        if grows_claws(holding):
            figures, kin = (
                Figures(sheet, holding),
                (e for e in sheet.holdings if kind_in(e.key) == kind_in(holding.key)),
            )
            energy = next((each.choice for each in kin if each.choice in ENERGIES), "fire")
            damage = resized(f"1d{figures['die']}", sheet.size - MEDIUM)
            claws = Attack(name="claw", count=2, damage=damage, riders=(f"1d6 {energy}",) * figures["energy_dice"])
            return [structs.replace(each, sized=False, needs=GROWN_CLAWS) for each in natural_routine(sheet, (claws,))]
    return []
