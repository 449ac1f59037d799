"""The resistances, senses and immunities of a domain, school or bloodline, where a block leaves them out."""

from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.printed_abilities import Records
from roundkeeper.systems.pathfinder.stats.printed_states import Bonuses, plain_dashes
from roundkeeper.systems.pathfinder.stats.specialty_powers import standing_boons
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

_NOT_IN_TOTALS = ("resist:", "dr:", "sense:", "speed:", "sr")


def with_specialty_numbers(
    profile: Profile, records: Records, features: set[str], bonuses: Bonuses
) -> tuple[set[str], Bonuses]:
    """What the block prints stands. Its AC, scores and speed always hold their share."""
    printed = {(plain_dashes(stat), bonus.when) for stat, bonus in bonuses}
    printed |= {("saves", when) for stat, when in printed if stat in ("fort", "ref", "will")}
    features, bonuses = set(features), list(bonuses)
    for boon, level in standing_boons(profile, records):
        features.update(boon.grants)
        for each in boon.modifiers:
            if (each.when or each.to.startswith(_NOT_IN_TOTALS)) and (each.to, each.when) not in printed:
                value = number_of(each.value, {"cl": level})
                bonuses.append((each.to, Bonus(boon.name, value, each.type, when=each.when)))
    return features, bonuses
