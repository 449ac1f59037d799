"""How far the table plays each class feature, and the command for it."""

from typing import Literal

from roundkeeper.systems.pathfinder.abilities.rage import LEFT_TO_THE_GM, rage_pool, rage_powers
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.class_traits import RAGES, rogue_talents

_COMMANDS = {
    **dict.fromkeys(RAGES, "rage"),
    **dict.fromkeys(("rage power", "rage powers"), "rage-power NAME"),
    "bardic performance": "perform NAME",
}
_PARTLY = ("bardic performance",)
_BY_ITSELF = (*("tireless rage", "indomitable will"),)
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
    return "automated" if command_for(profile, trait) or trait in _BY_ITSELF else None
