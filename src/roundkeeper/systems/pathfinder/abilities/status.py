"""How far the table plays each class feature, and the command for it."""

from typing import Literal

from roundkeeper.systems.pathfinder.abilities.rage import LEFT_TO_THE_GM, rage_pool, rage_powers
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.class_traits import RAGES, rogue_talents
from roundkeeper.systems.pathfinder.stats.racial_traits import HATRED

_COMMANDS = {
    **dict.fromkeys(RAGES, "rage"),
    **dict.fromkeys(("rage power", "rage powers"), "rage-power NAME"),
    **dict.fromkeys(("smite evil", "smite good"), "smite TARGET"),
    **dict.fromkeys(("quarry", "improved quarry"), "quarry TARGET"),
    "lay on hands": "lay-on-hands TARGET",
    "flurry of blows": "flurry TARGET",
    "ki pool": "ki dodge",
    "wholeness of body": "ki wholeness",
    "abundant step": "ki abundant-step",
    "bardic performance": "perform NAME",
    "favored terrain": "favored-terrain NAME",
    "wild shape": "wild-shape FORM",
}
_PARTLY = ("bardic performance", "wild shape", "abundant step")
_BY_ITSELF = (
    *("tireless rage", "indomitable will", "mercy", "mercies", "favored enemy", "favored enemies", "divine grace"),
    *(f"{prefix}{aura}" for aura in ("courage", "resolve", "righteousness") for prefix in ("", "aura of ")),
)
_PLAYED_TALENTS = (
    *("bleeding attack", "crippling strike", "slow reactions", "stand up", "surprise attack", "improved evasion"),
    *("combat trick", "feat", "finesse rogue", "weapon training", "minor magic", "major magic"),
)


def command_for(profile: Profile, trait: str) -> str:
    """An animal's rage is not a barbarian's."""
    return "" if trait in RAGES and rage_pool(profile) is None else _COMMANDS.get(trait, "")


def feature_status(profile: Profile, trait: str) -> Literal["automated", "partly"] | None:
    if trait in ("rage power", "rage powers"):
        return "automated" if LEFT_TO_THE_GM.keys().isdisjoint(rage_powers(profile)) else "partly"
    if trait in ("rogue talent", "rogue talents"):
        played = [talent in _PLAYED_TALENTS for talent in rogue_talents(profile)]
        return None if not any(played) else "automated" if all(played) else "partly"
    if trait in rage_powers(profile):  # a built character describes each by itself
        return None if trait in LEFT_TO_THE_GM else "automated"
    if trait in rogue_talents(profile):
        return "automated" if trait in _PLAYED_TALENTS else None
    if trait in _PARTLY:
        return "partly"
    return "automated" if command_for(profile, trait) or trait in _BY_ITSELF or HATRED.fullmatch(trait) else None
