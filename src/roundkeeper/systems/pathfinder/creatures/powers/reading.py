"""Finds the powers of one creature."""

import re

from roundkeeper.systems.pathfinder.content.steps import ABILITIES, Affliction, Power, Step
from roundkeeper.systems.pathfinder.creatures.profile import Profile

_DICE = r"\d{1,2}d[1-9]\d?(?:[+-]\d{1,3})?|[1-9]\d?"
_POISON = re.compile(
    rf"save fort\w* dc (\d\d?)[.;, ]+frequency 1/(round|minute) for (\d\d?) \2s[.;, ]+effect ({_DICE}) ([a-z]+)"
    r"(?: damage)?[.;, ]+cure (\d) "
)


def powers_of(profile: Profile) -> dict[str, Power]:
    """A rider's key is its text on the attack line; any other key is the ability's name in lower case."""
    powers = {}
    for rider in (rider for group in profile.melee + profile.ranged for attack in group for rider in attack.riders):
        if found := re.fullmatch(rf"({_DICE}) (acid|cold|electricity|fire|sonic)", rider):
            powers[rider] = Power(name=rider, use="rider", does=(Step(damage=found[1], kind=(found[2],)),))
    for trait in profile.traits:
        if trait.name == "constrict" and re.fullmatch(_DICE, trait.detail):
            crush = Step(damage=trait.detail, kind=("bludgeoning",))
            powers["constrict"] = Power(name="constrict", use="constrict", does=(crush,))
    for special in profile.specials:
        if special.name.lower() == "poison" and (found := _POISON.search(special.text.lower())):
            does = tuple(Step(ability=each, ability_damage=found[4]) for each in ABILITIES if each == found[5][:3])
            venom = Affliction(
                name="poison",
                dc=int(found[1]),
                every=f"1 {found[2]}",
                times=int(found[3]),
                does=does,
                cure=int(found[6]),
            )
            powers["poison"] = Power(name="poison", use="rider", against=("poison",), does=(Step(affliction=venom),))
    return powers
