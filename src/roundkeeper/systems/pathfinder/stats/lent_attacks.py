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
BITES_WITH_CLAWS = "bites-with-claws"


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


def _energy_of(sheet: Sheet) -> str:
    """That of its bloodline, or of the breath that its block prints."""
    chosen = (each.choice for each in sheet.holdings if kind_in(each.key) == "bloodline")
    breathed = (word for each in sheet.profile.traits if "breath" in each.name for word in each.detail.split())
    return next((word.strip(",") for word in (*chosen, *breathed) if word.strip(",") in ENERGIES), "fire")


def _bite_riders(sheet: Sheet) -> tuple[str, ...]:
    giving = (each for each in sheet.holdings if BITES_WITH_CLAWS in each.ability.grants)
    return (f"1d6 {_energy_of(sheet)}",) * any(Figures(sheet, each)["energy_dice"] for each in giving)


def with_bite_energy(sheet: Sheet, routine: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """For a bite that grows with claws, and is printed without its energy."""
    if not (sheet.has(BITES_WITH_CLAWS) and sheet.profile.type == "humanoid"):
        return routine
    riders = _bite_riders(sheet)
    return tuple(structs.replace(e, riders=riders) if e.base == "bite" and not e.riders else e for e in routine)


def grown_bite(sheet: Sheet) -> Weapon:
    """A primary attack, with half again its Strength."""
    attack = Attack(name="bite", damage=resized("1d6", sheet.size - MEDIUM), riders=_bite_riders(sheet))
    return structs.replace(natural_routine(sheet, (attack,))[0], sized=False, needs=GROWN_CLAWS)


def lent_claws(sheet: Sheet) -> list[Weapon]:
    """For a block whose Melee line leaves them out. They burn unless its bloodline has another energy."""
    for holding in sheet.holdings:
        if grows_claws(holding):
            figures, energy = Figures(sheet, holding), _energy_of(sheet)
            damage = resized(f"1d{figures['die']}", sheet.size - MEDIUM)
            claws = Attack(name="claw", count=2, damage=damage, riders=(f"1d6 {energy}",) * figures["energy_dice"])
            return [structs.replace(each, sized=False, needs=GROWN_CLAWS) for each in natural_routine(sheet, (claws,))]
    return []
