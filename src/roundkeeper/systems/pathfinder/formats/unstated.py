"""Works out the figures that some tools leave out, from those that they state."""

import re

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES, SIZES, TINY
from roundkeeper.systems.pathfinder.stats.training import sheet_of_feats


def unstated_figures(profile: Profile) -> dict[str, str]:
    """Init, Base Atk, CMB and CMD, by their names in a record."""
    strength, dexterity = (0 if score is None else (score - 10) // 2 for score in profile.scores[:2])
    size = SIZE_NAMES.index(profile.size)
    bulk = -SIZES[size].modifier
    bab = profile.bab or _base_attack(profile.hit_dice)
    trained = sheet_of_feats(profile.feats, profile.level, bab)
    is_nimble = size <= TINY or profile.scores[0] is None or trained.has("dexterous-maneuvers")
    training = bab + trained.sum("cmd")
    return {
        "init": f"{dexterity + trained.sum('init'):+d}",
        "baseatk": f"{bab:+d}",
        "cmb": f"{bab + (dexterity if is_nimble else strength) + bulk:+d}",
        # Touch AC holds every bonus that CMD shares, and the size modifier with the opposite sign.
        "cmd": str(profile.touch + training + strength + 2 * bulk),
    }


def _base_attack(hit_dice: str) -> int:
    """The pace of a class or creature type goes with its Hit Die: d6 slow, d8 medium, d10 and d12 fast."""
    dice = ((int(count), int(sides)) for count, sides in re.findall(r"(\d+)d(\d+)", hit_dice))
    return sum(count * (2 if sides < 8 else 3 if sides == 8 else 4) // 4 for count, sides in dice)
