"""What a block's lines hold because of its class features, feats and running effects, and must lose with them."""

from collections.abc import Iterable, Iterator, Mapping

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.vocabulary import capabilities
from roundkeeper.systems.pathfinder.model.abilities import kind_in, title_of
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Cause, Effect
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.model.tags import atoms_in
from roundkeeper.systems.pathfinder.stats.gear import Item, is_two_armed
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import bundled_records, innate_holdings
from roundkeeper.systems.pathfinder.stats.printed_items import standing_modifiers
from roundkeeper.systems.pathfinder.stats.printed_spells import held_in_totals
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

Bonuses = list[tuple[str, Bonus]]  # each with its statistic
_RATED = ("dr:", "sense:")


def plain_dashes(stat: str) -> str:
    """Books print DR 2/— with any dash."""
    return stat.replace("—", "-").replace("–", "-")


def printed_running(profile: Profile) -> Holding | None:
    """The feature that its AC line shows as kept up: "–2 rage". A derived profile has it among its bonuses instead."""
    named = dict(profile.ac_parts).keys() - {label for label, _ in profile.bonuses}
    if not any(bundled_records().named(("class",), name) for name in named):
        return None
    features = (each for each in innate_holdings(profile) if each.name in named and kind_in(each.key) == "class")
    return next((each for each in features if each.ability.use and each.ability.use.kept_up), None)


def printed_effects(profile: Profile) -> tuple[Effect, ...]:
    """All that its totals hold and that can end: a rage, and spells cast before the fight."""
    if (running := printed_running(profile)) is None:
        return held_in_totals(profile)
    kept = Effect(name=running.name, kind=KEPT_UP, cause=Cause(name=running.name, key=running.key))
    return kept, *held_in_totals(profile)


def printed_for_feats(profile: Profile) -> Iterator[tuple[str, Modifier]]:
    """The hit points and dodge bonuses that its feats always give, which its lines spell out. Each with its key."""
    for holding in innate_holdings(profile):
        if kind_in(holding.key) == "feat" and holding.ability.modifiers and not holding.ability.when:
            for each in standing_modifiers(holding, hd=profile.level):
                if each.to == "hp" or (each.to, each.type) == ("ac", "dodge"):
                    yield holding.key, each


def _not_from_feats(profile: Profile, gear: tuple[Item, ...], bonuses: Bonuses) -> Bonuses:
    """The AC line's bonus for a second weapon, and one on a skill that an earlier builder kept by a feat's name."""
    feats = [each for each in innate_holdings(profile) if kind_in(each.key) == "feat" and each.key in abilities()]
    for holding in feats:
        for each in standing_modifiers(holding, ranks=profile.level):
            if each.to.startswith("skill:"):
                own = (each.to, title_of(holding.key), each.value)
                bonuses = [(stat, bonus) for stat, bonus in bonuses if (stat, bonus.label, bonus.value) != own]
            elif (each.to, each.type) == ("ac", "shield") and is_two_armed(gear):
                bonuses = [pair for pair in bonuses if pair != ("ac", Bonus("shield", int(each.value), "shield"))]
    return bonuses


def without_feats(profile: Profile, gear: tuple[Item, ...], bonuses: Bonuses) -> Bonuses:
    """Its printed bonuses, less what the records of its feats give. Of dodge bonuses, which stack, the rest is kept."""
    bonuses = _not_from_feats(profile, gear, bonuses)
    given = sum(int(each.value) for _, each in printed_for_feats(profile) if each.to == "ac")
    rest: Bonuses = []
    for stat, bonus in bonuses:
        is_dodge = (stat, bonus.type) == ("ac", "dodge") and not bonus.when
        taken = max(0, min(given, bonus.value)) if is_dodge else 0
        given -= taken
        if not taken or taken < bonus.value:
            rest.append((stat, bonus._replace(value=bonus.value - taken)))
    return rest


def without_class_features(
    features: set[str], bonuses: Bonuses, held: Iterable[Holding], counting: Mapping[Holding, tuple[Modifier, ...]]
) -> tuple[set[str], Bonuses]:
    """Its printed traits and bonuses, less what records give. `counting` are those that count as it is printed."""
    features = features - {each.name for each in held if kind_in(each.key) == "class" and _stands_for_others(each.name)}
    for holding, modifiers in counting.items():
        if holding.ability.when:
            features -= set(holding.ability.grants)
            rated = {(each.to, each.value) for each in modifiers if each.to.startswith(_RATED)}
            bonuses = [(stat, bonus) for stat, bonus in bonuses if (plain_dashes(stat), bonus.value) not in rated]
        for modifier in (each for each in modifiers if each.when and each.to in ("saves", "fort", "ref", "will")):
            bonuses = [(stat, bonus) for stat, bonus in bonuses if not (bonus.when and bonus.label == holding.name)]
            for tag in atoms_in(modifier.when):
                bonuses = _less_in_notes(bonuses, tag, int(modifier.value))
    return features, bonuses


def _stands_for_others(name: str) -> bool:
    return name in capabilities() and bool(capabilities()[name].grants)


def _less_in_notes(bonuses: Bonuses, tag: str, value: int) -> Bonuses:
    """A note such as "+4 vs. fear" may add a racial bonus to the feature's."""
    notes = [each for each in bonuses if each[1].label.startswith("against ") and each[1].when == (tag,)]
    note = min((each for each in notes if each[1].value >= value), key=lambda each: each[1].value, default=None)
    return [(each[0], each[1]._replace(value=each[1].value - value)) if each is note else each for each in bonuses]
