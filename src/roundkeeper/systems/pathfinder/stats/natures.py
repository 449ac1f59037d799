"""What a creature is and has on, as far as its sheet says."""

from functools import cache
from typing import TYPE_CHECKING

from roundkeeper.systems.pathfinder.content.casters import casting_class
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP
from roundkeeper.systems.pathfinder.model.profile import Casting, Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.stats.gear import is_two_armed

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.stats.sheet import Sheet

_AXES = {"G": "good", "E": "evil", "L": "lawful", "C": "chaotic"}
_SOFT_ARMOR = ("padded", "leather", "studded leather", "hide")
_WOODEN_ARMS = ("club", "quarterstaff", "longbow", "shortbow", "sling", "sap", "whip", "net", "bolas", "blowgun")


@cache
def _kindreds() -> dict[str, list[str]]:
    return load("kindreds", list[str])


def subtypes_in(profile: Profile) -> tuple[str, ...]:
    """Books often print a plain "humanoid", and leave its subtype to be known from its race or else its name."""
    if profile.type != "humanoid" or profile.subtypes:
        return profile.subtypes
    words = (profile.race or profile.name).lower().replace(",", " ").split()
    return tuple(next(filter(None, map(_kindreds().get, words)), ()))


def natures_of(profile: Profile) -> set[str]:
    """Its alignment, type and subtypes."""
    alignment = profile.alignment if len(profile.alignment) <= 2 else ""
    return {profile.type, *subtypes_in(profile), *(_AXES[letter] for letter in alignment.upper() if letter in _AXES)}


def _is_arcane(casting: Casting) -> bool:
    """A list that names no class is a sorcerer's, if its spells are known."""
    if casting.kind == "spell-like" or not (casting.source or casting.kind == "known"):
        return False
    return casting_class(casting.source).tradition == "arcane"


def describes(sheet: "Sheet", atom: str) -> bool:
    if atom.startswith("has:"):
        return sheet.has(atom.removeprefix("has:"))
    if atom.startswith("keeping-up:"):
        return any(each.kind == KEPT_UP and each.name == atom.removeprefix("keeping-up:") for each in sheet.effects)
    if atom.startswith("levels:"):
        return atom.removeprefix("levels:") in dict(sheet.profile.classes)
    if atom.startswith("worn-down:"):
        return atom.removeprefix("worn-down:") in sheet.worn_down
    if atom.startswith("at-least:"):
        _, name, least = atom.split(":")
        figures = dict(zip(ABILITIES, sheet.profile.scores, strict=True), level=sheet.profile.level)
        return (figures[name] or 0) >= int(least)
    worn = [item for item in sheet.gear if item.place == "worn" and item.armor and not sheet.form]
    match atom:
        case "living":
            return not (sheet.has("type:undead") or sheet.has("type:construct"))
        case "arcane-caster":
            return any(map(_is_arcane, sheet.profile.casting))
        case "armored" | "shielded":
            return any(item.kind == ("armor" if atom == "armored" else "shield") for item in worn)
        case "metal-armor":
            return any(item.kind == "armor" and item.base not in _SOFT_ARMOR for item in worn)
        case "metal-weapon":
            held = (item for item in sheet.gear if item.kind == "weapon" and item.place == "held")
            return any(not any(word in item.base for word in _WOODEN_ARMS) for item in held)
        case "heavy-armor":
            return any(item.armor and item.armor.category == "heavy" and not item.is_of("mithral") for item in worn)
        case "medium-armor":
            return any(
                item.armor and item.armor.category == ("heavy" if item.is_of("mithral") else "medium") for item in worn
            )
        case "two-armed":
            return not sheet.form and is_two_armed(sheet.gear)
        case "disarmed":
            arms = [item for item in sheet.gear if item.kind == "weapon"]
            return any(item.lost for item in arms) and not any(item.place == "held" for item in arms)
        case "load":
            return sheet.has("medium load") or sheet.has("heavy load")
    return atom.removeprefix("under:") in (effect.name for effect in sheet.effects) or atom in natures_of(sheet.profile)
