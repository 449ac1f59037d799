"""The one language of `when` and `only`: every tag must hold, `!tag` must not, and `a|b` is either."""

import re
from collections.abc import Callable, Iterable

ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
TYPES = (
    *("aberration", "animal", "construct", "dragon", "fey", "humanoid", "magical beast", "monstrous humanoid"),
    *("ooze", "outsider", "plant", "undead", "vermin"),
)
SUBTYPES = (
    *("air", "angel", "aquatic", "archon", "azata", "boggard", "cold", "demon", "devil", "dwarf", "earth", "elemental"),
    *("elf", "extraplanar", "fire", "giant", "gnoll", "gnome", "goblinoid", "halfling", "human", "incorporeal"),
    *("native", "orc", "reptilian", "shapechanger", "swarm", "water"),
)
NATURES = (*ALIGNMENTS, *TYPES, *SUBTYPES)
# What a creature is or has on. With `self:` before it, it is said of an ability's holder.
CREATURE_TAGS = (
    *NATURES,
    *("living", "foe", "ally", "self", "load", "armored", "shielded", "metal-armor", "medium-armor", "heavy-armor"),
    *("two-armed", "metal-weapon", "arcane-caster", "same-type", "disarmed", "light:dim"),
)
COMPARISON = re.compile(r"(hd|hp|size|int|feet)([<>]=?|=)(cl)?([-+]?\w*)")
# Of a roll, a blow or a move.
CIRCUMSTANCES = (
    *("melee", "ranged", "touch", "weapon", "manufactured", "natural", "unarmed", "bow", "thrown", "shield-bash"),
    *("splash", "reach", "two-weapon", "nonlethal", "slashing", "piercing", "bludgeoning", "incorporeal"),
    *("grip:off", "grip:one", "grip:two", "hand-free", "within-30", "charge", "moving", "surprise", "toggled"),
    *("critical", "natural-20", "sneak-attack", "wounding", "felling", "turned-aside", "aimed", "personal"),
    *("exposed", "off-guard", "aware", "unseen", "denied-dex", "helpless", "grappled", "escaping", "maintaining"),
    *("defensive", "opposed", "physical", "land", "fly", "swim", "climb", "jump"),
    *("airborne", "waterborne", "wading", "grounded", "unfamiliar", "grazing"),
    *("str", "dex", "con", "int", "wis", "cha", "fort", "ref", "will"),
)


def holds(tag: str, is_true: Callable[[str], bool]) -> bool:
    """
    >>> holds("!undead|construct", {"construct"}.__contains__)
    False
    """
    if tag[0] == "!":
        return not holds(tag[1:], is_true)
    return any(holds(each, is_true) for each in tag.split("|")) if "|" in tag else is_true(tag)


def atoms_in(tags: Iterable[str]) -> list[str]:
    return [atom.lstrip("!") for tag in tags for atom in tag.split("|")]
