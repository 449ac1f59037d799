"""The natural attacks of a borrowed form, made with the borrower's own skill. (Core, Magic: Polymorph)"""

from roundkeeper import dice
from roundkeeper.engine.totals import Part
from roundkeeper.systems.pathfinder.content.equipment import identify, naturals
from roundkeeper.systems.pathfinder.model.profile import Attack
from roundkeeper.systems.pathfinder.model.sizes import resized
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.table_attacks import has_for, melee_ability
from roundkeeper.systems.pathfinder.stats.weapons import PHYSICAL, Weapon, secondary_penalty


def natural_routine(sheet: Sheet, attacks: tuple[Attack, ...]) -> tuple[Weapon, ...]:
    """Of each attack only the name, number, dice and riders carry over."""
    return tuple(_natural(sheet, attack, alone=len(attacks) == 1) for attack in attacks)


def _natural(sheet: Sheet, attack: Attack, alone: bool) -> Weapon:
    base = identify("natural", attack.name)
    facts = naturals().get(base)
    secondary = not alone and (facts is None or facts.secondary)
    penalty = [Part("secondary attack", secondary_penalty(sheet))] if secondary else []
    growth = int(has_for(sheet, "larger-dice", base))
    sized = [resized(f"{count}d{sides}", growth) for count, sides in dice.parse(attack.damage or "0").pools]
    return Weapon(
        name=attack.name,
        base=base,
        natural=True,
        secondary=secondary,
        printed=True,
        count=attack.count,
        ability=melee_ability(sheet, True),
        fixed=tuple(penalty),
        pools=dice.parse("+".join(sized) or "0").pools,
        sized=True,
        harms=attack.damage is not None,
        strength=1 if secondary else 3 if alone and attack.count == 1 else 2,
        words=frozenset({"weapon", *(facts.types if facts else PHYSICAL)}),
        threat=19 if has_for(sheet, "doubles-threat", base) else 20,
        riders=attack.riders,
    )
