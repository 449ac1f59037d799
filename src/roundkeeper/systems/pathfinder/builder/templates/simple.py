"""The simple templates, by their rebuild rules."""

import re

from msgspec.structs import replace

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.builder.templates.growth import grown
from roundkeeper.systems.pathfinder.model.profile import Profile, Reduction, Trait
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.stats.challenge import XP, rating_of

_AGE_CATEGORY = re.compile(r"\b(?:wyrmling|young|juvenile|adult|old|ancient|wyrm)\b")


def advanced(profile: Profile) -> Profile:
    scores = {ability: 4 for ability in ABILITIES if ability != "int" or (profile.scores[3] or 0) > 2}
    return _rated(grown(profile, scores, natural=2), 1)


def giant(profile: Profile) -> Profile:
    if profile.size == "colossal":
        raise Refused(f"{profile.name} is Colossal, so it cannot be made giant.")
    return _rated(grown(profile, {"str": 4, "dex": -2, "con": 4}, natural=3, sizes=1), 1)


def young(profile: Profile) -> Profile:
    if profile.size == "fine":
        raise Refused(f"{profile.name} is Fine, so it cannot be made young.")
    if way := _way_of_growing(profile):
        raise Refused(f"{profile.name} grows in power by {way}, so it cannot be made young. Use a lesser one's block.")
    return _rated(grown(profile, {"str": -4, "dex": 4, "con": -4}, natural=-2, sizes=-1), -1)


def _way_of_growing(profile: Profile) -> str:
    """A true dragon is named by its age category. What grows by feeding counts growth points."""
    called = f"{profile.name} {profile.race}".lower()
    if profile.type == "dragon" and re.search(r"\bdragon\b(?! turtle)", called) and _AGE_CATEGORY.search(called):
        return "age"
    return "feeding" if any("growth point" in special.text for special in profile.specials) else ""


def celestial(profile: Profile) -> Profile:
    return _planar(profile, "evil", ("acid", "cold", "electricity"))


def fiendish(profile: Profile) -> Profile:
    return _planar(profile, "good", ("cold", "fire"))


def _rated(profile: Profile, steps: int) -> Profile:
    """Below CR 1, a step is the next fraction."""
    ratings = list(XP)
    if profile.cr not in ratings:
        return profile
    return replace(profile, cr=ratings[max(0, min(ratings.index(profile.cr) + steps, len(ratings) - 1))])


def _planar(profile: Profile, foe: str, energies: tuple[str, ...]) -> Profile:
    rank = (profile.level >= 5) + (profile.level >= 11)
    profile = _rated(profile, min(rank, 1))
    resist = dict(profile.resist)
    resist |= {energy: max(5 + 5 * rank, resist.get(energy, 0)) for energy in energies}
    gained = (
        Trait(name="darkvision", detail="60 ft.", section="sense"),
        Trait(name=f"smite {foe}", detail="1/day", section="attack"),
    )
    known = {trait.name for trait in profile.traits}
    return replace(
        profile,
        resist=tuple(resist.items()),
        dr=(*profile.dr, Reduction(amount=5 * rank, bypass=foe)) if rank else profile.dr,
        sr=max(profile.sr or 0, int(rating_of(profile.cr or "") or 0) + 5),
        traits=(*profile.traits, *(trait for trait in gained if trait.name not in known)),
    )
