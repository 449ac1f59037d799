"""Choosing what to summon, from the starter bestiary."""

from collections.abc import Iterator
from contextlib import suppress

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import Scales, might_of, rounds_of
from roundkeeper.systems.pathfinder.content.spells import summon_lists
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.magic.summoning import listed_creature
from roundkeeper.systems.pathfinder.rules.space.space import box_of, open_spot_near, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.gear import starting_gear
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with

SLOWEST = 20  # feet on land


def as_newcomer(profile: Profile) -> Creature:
    """Unhurt, and in no fight."""
    return Creature(id="newcomer", name=profile.name, profile=profile, side="", gear=starting_gear(profile))


def _candidates(scales: Scales, spell: str) -> Iterator[tuple[float, int, str]]:
    """Each with its damage in a round, and its hit points."""
    for name in summon_lists()[spell].creatures:
        with suppress(Refused):
            found = listed_creature(scales.table, name)
            if isinstance(found, Profile) and (found.speed or 0) >= SLOWEST and "aquatic" not in found.subtypes:
                yield _might(found), found.hp, name


def _might(profile: Profile) -> float:
    return kept_with(profile, "bot might", lambda: might_of(as_newcomer(profile)))


def best_summons(scales: Scales, cause: Cause, feet: int | None) -> tuple[float, Aiming, str]:
    """It is worth the blows that it deals and some of those that it draws. It comes beside a foe in range."""
    fight, actor, foe = scales.fight, scales.actor, scales.foes[0]
    best = max(_candidates(scales, cause.name), key=lambda each: each[0] * each[1] ** 0.5, default=None)
    if best is None or actor.has("summoned"):
        return 0, Aiming(), ""
    might, hp, name = best
    there = box_of(fight, foe) if actor.at and within(fight, actor, foe, feet or 0) else None
    square = open_spot_near(fight, actor, there) if there else None
    late = bool(actor.at) and square is None
    rounds = min(rounds_of(cause.lasts, cause, actor), scales.rounds_left - 1) - late
    return _worth(foe, might, hp, rounds), Aiming(square=square), name


def _worth(foe: Creature, might: float, hp: int, rounds: float) -> float:
    hits = 0.9 ** max(0, foe.profile.ac - 16)
    return max(rounds, 0) * (might * hits + min(hp / 4, might_of(foe)) / 2)


def worth_of_ally(scales: Scales, profile: Profile, rounds: float) -> float:
    return _worth(scales.foes[0], _might(profile), profile.hp, rounds)
