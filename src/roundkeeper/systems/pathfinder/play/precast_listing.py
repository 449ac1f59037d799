"""The spells that a block is printed under, in words for its review."""

from msgspec import Struct

from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.profile import Precast, Profile
from roundkeeper.systems.pathfinder.stats.printed_spells import effect_of, left_to_gm, name_of, rounds_of


class CastBefore(Struct, frozen=True):
    name: str
    running: bool  # otherwise the tactics only say that it would be cast
    figures: str  # "CL 9, 90 minutes, 108 points"
    left_to_gm: str


def _figures(profile: Profile, cast: Precast) -> str:
    effect, rounds = effect_of(profile, cast), rounds_of(profile, cast)
    words = [f"CL {cast.caster_level}", word_rounds(rounds) if rounds else "until it is ended"]
    if points := effect.amount + effect.temp_hp:
        words.append(f"{points} images" if "mirror image" in effect.grants else f"{points} points")
    return ", ".join(words)


def cast_before(profile: Profile) -> list[CastBefore]:
    return [
        CastBefore(name_of(each), each.running, _figures(profile, each), left_to_gm(profile, each))
        for each in profile.precast
    ]
