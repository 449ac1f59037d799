"""A power whose subject is chosen anew each day. (Core, Classes: Abjuration School; Transmutation School)

Its sheet holds one day's choice. That is taken out of the printed figures, so that another can take its place.
"""

import re

from msgspec import structs

from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

DAILY = "choose for the day"  # the procedure of such a power, and the kind of effect that holds a later choice


def is_daily(holding: Holding) -> bool:
    return holding.ability.use is not None and holding.ability.use.procedure == DAILY


def with_choice(holding: Holding, choice: str) -> Holding:
    """The figure `on_WORD` is 1 for each word that is chosen."""
    words = holding.ability.use.choices if holding.ability.use else ()
    chosen = {f"on_{word}": int(word in choice.split(", ")) for word in words}
    return structs.replace(holding, choice=choice, fixed=holding.fixed | chosen)


def as_the_sheet_chose(profile: Profile, holding: Holding) -> Holding:
    """By the words in its brackets, or else by the one resistance or immunity that it could have given."""
    ability = holding.ability
    words = ability.use.choices if ability.use else ()
    said = " ".join(each.detail.lower() for each in profile.traits if each.name == holding.name)
    if named := [word for word in words if re.search(rf"\b{word}", said)]:
        return with_choice(holding, ", ".join(named))
    figures = {"cl": profile.level} | holding.fixed
    given = [number_of(each.value, figures) for each in ability.modifiers if each.to.startswith("resist:")]
    borne = {energy for energy, amount in profile.resist if amount in given}
    borne = set(profile.immune) if ability.grants else borne
    fitting = [word for word in words if word in borne]
    return with_choice(holding, fitting[0] if len(fitting) == 1 else "")


def as_chosen_today(holdings: tuple[Holding, ...], effects: tuple[Effect, ...]) -> tuple[Holding, ...]:
    chosen = {each.name.partition(": ")[0]: each.name.partition(": ")[2] for each in effects if each.kind == DAILY}
    if not chosen:
        return holdings
    return tuple(with_choice(e, chosen[e.name]) if e.name in chosen and is_daily(e) else e for e in holdings)


def without_daily_choices(
    features: set[str], bonuses: list[tuple[str, Bonus]], holdings: tuple[Holding, ...]
) -> tuple[set[str], list[tuple[str, Bonus]]]:
    for holding in (each for each in holdings if is_daily(each) and each.choice):
        stats = holding.words(tuple(each.to for each in holding.ability.modifiers))
        features = features - set(holding.words(holding.ability.grants))
        bonuses = [
            (stat, bonus)
            for stat, bonus in bonuses
            if stat not in stats or not (stat.startswith("resist:") or bonus.label == holding.name)
        ]
    return features, bonuses
