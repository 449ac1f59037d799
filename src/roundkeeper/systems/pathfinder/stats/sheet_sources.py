"""What a sheet is made from: the effects and conditions in force, the abilities held, and what the block prints."""

from msgspec import structs

from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, identify
from roundkeeper.systems.pathfinder.model.abilities import kind_in
from roundkeeper.systems.pathfinder.model.effects import Effect, is_suspended
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import SAVES
from roundkeeper.systems.pathfinder.stats.antimagic import is_magical, is_suppressed, outlasts_antimagic
from roundkeeper.systems.pathfinder.stats.cue_records import with_cues
from roundkeeper.systems.pathfinder.stats.daily_choices import as_chosen_today, without_daily_choices
from roundkeeper.systems.pathfinder.stats.gear import Item, is_in_use, starting_gear
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.innate import innate_bonuses, innate_features
from roundkeeper.systems.pathfinder.stats.magic_items import abilities_of, item_abilities
from roundkeeper.systems.pathfinder.stats.natures import natures_of
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.power_records import in_form, with_powers
from roundkeeper.systems.pathfinder.stats.printed_abilities import innate_holdings, item_holdings, records_with
from roundkeeper.systems.pathfinder.stats.printed_items import fits_wearer, without_items
from roundkeeper.systems.pathfinder.stats.printed_spells import beneath_spells, printed_for_spells, without_spells
from roundkeeper.systems.pathfinder.stats.printed_states import without_feats
from roundkeeper.systems.pathfinder.stats.specialty_numbers import with_specialty_numbers
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

SWITCH = "switch on"  # the procedure of a quality that works on command
NEGATED = "negated:"  # and the name of an item whose magic is held off
_RESISTING = ("saves", *SAVES, "cmd")
_WORSENING = (("shaken", "frightened", "panicked"), ("fatigued", "exhausted"))


def unsuppressed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """An effect counts for nothing while every condition that it gives is held off, or while it is suspended."""
    if is_suppressed(effects):
        effects = tuple(filter(outlasts_antimagic, effects))
    effects = tuple(each for each in effects if not (each.grants and is_suspended(each, effects)))
    held_off = {grant for effect in effects for grant in effect.grants if grant.startswith("suppresses:")}
    if not held_off:
        return effects
    return tuple(
        each
        for each in effects
        if not each.conditions or any(f"suppresses:{c}" not in held_off for c in each.conditions)
    )


def _switches_on_lines(profile: Profile, gear: tuple[Item, ...], known: set[str]) -> list[Holding]:
    """The qualities that work on command, where an attack line prints them and the gear does not."""

    def work_out() -> list[tuple[str, Holding]]:
        records = records_with(profile.homebrew)
        names = dict.fromkeys(attack.name for line in (*profile.melee, *profile.ranged) for attack in line)
        return [
            (base, each)
            for name in names
            if (base := identify("weapon", name)) or enhancement_of(name)
            for each in item_holdings(records, "weapon", base, name, "")
            if each.ability.use and each.ability.use.procedure == SWITCH
        ]

    def is_there(base: str) -> bool:
        like = [item for item in gear if item.kind == "weapon" and item.base == base]
        return not like or any(map(is_in_use, like))

    return [each for base, each in kept_with(profile, "switches", work_out) if each.key not in known and is_there(base)]


def _own_holdings(profile: Profile) -> tuple[Holding, ...]:
    """Not a sense or a defense that it prints only because of a spell."""
    held, lent = with_cues(profile, with_powers(profile, innate_holdings(profile))), printed_for_spells(profile)
    return tuple(_unless_printed(profile, each) for each in held if each.name not in lent)


def _unless_printed(profile: Profile, holding: Holding) -> Holding:
    """A racial bonus on saves or CMD gives way to the sheet's own figure against the same thing."""
    if kind_in(holding.key) != "race" or not holding.ability.modifiers:
        return holding
    noted = {bonus.when for stat, bonus in innate_bonuses(profile, ()) if bonus.when and stat in _RESISTING}
    kept = tuple(each for each in holding.ability.modifiers if each.to not in _RESISTING or each.when[:1] not in noted)
    return structs.replace(holding, ability=structs.replace(holding.ability, modifiers=kept))


def _inherent_gifts(profile: Profile) -> list[Holding]:
    """An inherent bonus from an item that the sheet lists is its owner's for good, whatever becomes of the item."""
    listed = item_abilities(records_with(profile.homebrew), starting_gear(profile))
    return [each for each in listed if {its.type for its in each.ability.modifiers} == {"inherent"}]


def all_holdings(
    profile: Profile, gear: tuple[Item, ...], effects: tuple[Effect, ...], is_melded: bool, is_printed: bool
) -> tuple[Holding, ...]:
    records = records_with(profile.homebrew)
    of_gear = [
        holding
        for item in gear
        if item.kind != "other" and is_in_use(item) and not is_melded
        for holding in item_holdings(records, item.kind, item.base, item.name, item.detail)
    ]
    of_gear += [] if is_melded else _switches_on_lines(profile, gear, {each.key for each in of_gear})
    of_gear += item_abilities(records, gear, is_melded)
    if negated := {word.partition(":")[2] for effect in effects for word in effect.grants if word.startswith(NEGATED)}:
        of_gear = [each for each in of_gear if each.item not in negated]
    lent = [holding for effect in effects for held in effect.abilities for holding in records.held(held)]
    lent += records.granted(word for effect in effects for word in effect.grants)
    innate = kept_with(profile, "holdings", lambda: _own_holdings(profile))
    innate = as_chosen_today(innate, effects)
    if form := next((effect.form for effect in effects if effect.form), None):
        innate = in_form(innate, form)
    if not is_printed and (profile.given or profile.withheld):
        given = (holding for held in profile.given for holding in records.held(held))
        innate = records.completed((*given, *(each for each in innate if each.key not in profile.withheld)))
    if is_suppressed(effects):
        innate = tuple(each for each in innate if not is_magical(profile, each.key, each.ability))
        of_gear = []
    of_gear += kept_with(profile, "inherent gifts", lambda: _inherent_gifts(profile))
    return records.completed((*innate, *of_gear, *lent)) if of_gear or lent else innate


def has_record(profile: Profile, gear: tuple[Item, ...], name: str) -> bool:
    records = records_with(profile.homebrew)
    return any(
        abilities_of(records, item) or item_holdings(records, item.kind, item.base, item.name, item.detail)
        for item in gear
        if item.name == name and item.find
    )


def always_granted(profile: Profile) -> set[str]:
    """By its own abilities. Some of these are conditions, which are settled before the rest."""

    def work_out() -> set[str]:
        return {word for each in innate_holdings(profile) if not each.ability.when for word in each.ability.grants}

    return kept_with(profile, "always granted", work_out)


def conditions_in_force(innate: set[str], effects: tuple[Effect, ...], health: tuple[str, ...]) -> tuple[str, ...]:
    if "dead" in health:
        return ("dead",)
    found = {*health, *(name for effect in effects for name in effect.conditions)}
    found |= {"incorporeal"} if innate & {"incorporeal", "type:incorporeal"} else set()
    found |= {"invisible"} if "natural invisibility" in innate else set()
    for ladder in _WORSENING:
        rungs = {
            effect.origin: ladder.index(name) + 1
            for effect in effects
            for name in effect.conditions
            if name in ladder and effect.kind != "demoralized" and "never-worsens" not in effect.grants
        }
        if rungs:
            found.add(ladder[min(sum(rungs.values()), len(ladder)) - 1])
    while implied := {name for each in found for name in conditions()[each].implies} - found:
        found |= implied
    return tuple(sorted(found - {name for each in found for name in conditions()[each].replaces}))


def innate_of(profile: Profile) -> tuple[set[str], list[tuple[str, Bonus]]]:
    def work_out() -> tuple[set[str], list[tuple[str, Bonus]]]:
        gear, natures = starting_gear(profile), natures_of(profile)
        records = records_with(profile.homebrew)
        worn = [each for each in item_abilities(records, gear) if fits_wearer(each, natures)]
        suits = (item for item in gear if item.armor and item.guards)
        worn += [
            each
            for item in suits
            for each in item_holdings(records, item.kind, item.base, item.name, item.detail)
            if not each.ability.grants
        ]
        bonuses = without_feats(profile, gear, without_spells(profile, list(innate_bonuses(profile, gear))))
        features, bonuses = without_items(innate_features(profile), bonuses, worn, profile)
        features, bonuses = with_specialty_numbers(profile, records, features, bonuses)
        return without_daily_choices(features, bonuses + beneath_spells(profile), innate_holdings(profile))

    return kept_with(profile, "innate", work_out)
