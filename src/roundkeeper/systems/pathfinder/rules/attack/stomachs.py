"""The inside of a creature that swallows whole. (Bestiary: Swallow Whole)"""

import re
from typing import NamedTuple

from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.state.creature import Creature


class Stomach(NamedTuple):
    ac: int
    hp: int  # the cutting damage that opens it


def stomach_of(creature: Creature) -> Stomach:
    """As its block prints; or else 10 + half its natural armor, and a tenth of its hit points."""
    detail = " ".join(creature.trait(each.name) or "" for each, _ in creature.sheet.triggers.get("swallow", ()))
    ac = re.search(r"\bAC ([0-9]{1,3})", detail, re.IGNORECASE)
    hp = re.search(r"\b([0-9]{1,4}) (?:hp|hit points)|\bhp ([0-9]{1,4})", detail)
    return Stomach(
        int(ac[1]) if ac else 10 + dict(creature.profile.ac_parts).get("natural", 0) // 2,
        int(hp[1] or hp[2]) if hp else max(1, creature.sheet.max_hp.value // 10),
    )


def digestion(power: Power) -> tuple[Step, ...]:
    """What befalls one who is inside, as each of its turns starts."""
    return tuple(Step(on="always", damage=step.damage, kind=step.kind) for step in power.does if step.damage)
