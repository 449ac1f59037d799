"""The dice that abilities and a weapon's magic add to a hit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.formulas import dice_of
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.stats.holdings import Figures
from roundkeeper.systems.pathfinder.stats.weapon_magic import is_printed_for
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_PLAIN_RIDER = re.compile(rf"(\d+d\d+(?:[+-]\d+)?|\d+) ({'|'.join(ENERGIES)})(?: damage)?")
HALVING_SAVE = re.compile(r"(fort|ref|will)[a-z]*\.? dc (\d+) (?:for )?half")
_PART_OF_THE_BLOW = frozenset({"precision", "nonlethal"})


class Extra(NamedTuple):
    label: str
    dice: str
    kind: frozenset[str]

    @property
    def is_apart(self) -> bool:
        """Energy meets a resistance of its own, and no damage reduction."""
        return bool(self.kind - _PART_OF_THE_BLOW)


def _of_abilities(situation: Situation, weapon: Weapon) -> Iterator[Extra]:
    sheet = situation.holder.sheet
    for holding in (*(() if weapon.unaided else sheet.with_dice), *weapon.holdings):
        if holding.riders and set(holding.riders).isdisjoint(weapon.riders):
            continue
        figures = Figures(sheet, holding, multiplier=weapon.multiplier)
        for each in holding.ability.dice:
            if situation.suits(holding, each.when) and (dice := dice_of(each.dice, figures)) != "0":
                yield Extra(holding.name, dice, frozenset(holding.words(each.kind)))


def is_in_the_blow(rider: str, weapon: Weapon) -> bool:
    """Whether `extras_for` plays what an attack line prints after "plus"."""
    if weapon.harms and (_PLAIN_RIDER.fullmatch(rider) or HALVING_SAVE.fullmatch(rider)):
        return True
    return any(is_printed_for(holding, rider) for holding in weapon.holdings)


def extras_for(situation: Situation, weapon: Weapon) -> list[Extra]:
    """A quality that the attack line also prints as a rider counts once."""
    extras = list(_of_abilities(situation, weapon))
    own = {holding.name for holding in weapon.holdings if holding.weapon != ""}
    unprinted = [(each.dice, each.kind) for each in extras if each.label in own]
    for found in filter(None, map(_PLAIN_RIDER.fullmatch, weapon.riders)):
        rider = Extra(found[2], found[1], frozenset({found[2]}))
        if (rider.dice, rider.kind) in unprinted:
            unprinted.remove((rider.dice, rider.kind))
        else:
            extras.append(rider)
    return extras
