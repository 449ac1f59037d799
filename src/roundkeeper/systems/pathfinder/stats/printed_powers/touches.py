"""The save that a paragraph allows against an attack whose whole damage is to an ability score."""

import re

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Save, Score
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import dc_in, plain, save_in, sentences


def save_against_loss(profile: Profile, attack: str, ability: Score) -> tuple[Save, int] | None:
    """From `DC 25 Fortitude save or take 1d6 Strength damage`, in a paragraph that speaks of the attack."""
    for special in profile.specials:
        text = plain(special.text)
        for sentence in sentences(text) if attack in text else ():
            negates = re.search(rf"\bsave (?:or|negates)\b.*\b{ability} (?:damage|drain)", sentence)
            if negates and (save := save_in(sentence)) and (dc := dc_in(sentence)):
                return save, dc
    return None
