"""Copying into a sheet the homebrew that it names, so that a campaign needs no file to play on."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.homebrew import Brew
from roundkeeper.systems.pathfinder.content.spells import spells_with
from roundkeeper.systems.pathfinder.content.trials import parts_of, steps_of
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, Ability, Held
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.stats.gear import Item, starting_gear
from roundkeeper.systems.pathfinder.stats.power_records import with_powers
from roundkeeper.systems.pathfinder.stats.printed_abilities import innate_holdings, item_holdings, records_with


def brew_on(profile: Profile) -> Brew:
    """What it carries."""
    records = {each.key: each.own for each in profile.homebrew if each.own}
    return Brew(abilities=records, magic=profile.own_magic or OwnMagic())


def _as_held(records: dict[str, Ability], keys: Iterable[str]) -> tuple[Held, ...]:
    return tuple(Held(key=key, own=records[key]) for key in sorted(keys) if key in records)


def keys_named_by(profile: Profile, brew: Brew, gear: Iterable[Item] = ()) -> list[str]:
    """The abilities that it would have, if all of `brew` were its own."""
    trial = structs.replace(profile, homebrew=_as_held(brew.abilities, brew.abilities))
    records = records_with(trial.homebrew)
    things = [(item.kind, item.base, item.name, item.detail) for item in (*starting_gear(profile), *gear)]
    things += [("weapon", "?", attack.name, "") for line in profile.melee + profile.ranged for attack in line]
    found = [
        *with_powers(trial, innate_holdings(trial)),
        *(each for thing in things for each in item_holdings(records, *thing)),
    ]
    return [*(each.key for each in found), *(each.key for each in profile.given)]


def _given_by(steps: Iterable[Step], keys: Iterable[str]) -> Iterator[str]:
    for given in (key for step in steps for key in step.gives):
        start, chosen, end = given.partition(CHOICE)
        yield from (key for key in keys if key.startswith(start) and key.endswith(end)) if chosen else [given]


def _lists_of(profile: Profile, magic: OwnMagic) -> dict[str, dict[str, int]]:
    classes = (*dict(profile.classes), *(each.source for each in profile.casting))
    classes += tuple(each.spell_list for each in profile.spell_slots)
    return {name: magic.lists[name] for name in classes if name in magic.lists}


def spells_on_sheet(profile: Profile, gear: Iterable[Item]) -> list[str]:
    """With those of its book, its domains and its wands."""
    named = [spell.name for casting in profile.casting for line in casting.lines for spell in line.spells]
    named += [item.name.partition(" of ")[2] for item in (*starting_gear(profile), *gear)]
    return named + [name for each in profile.spell_slots for name in (*(each.book or ()), *dict(each.domain_spells))]


def spells_cast_by(records: Iterable[Ability]) -> list[str]:
    uses = [each.use for each in records if each.use and each.use.spell]
    return [name for use in uses for name in (use.choices if use.spell == CHOICE else [use.spell])]


def _spells_named_by(profile: Profile, magic: OwnMagic, gear: Iterable[Item]) -> list[str]:
    """Those on its sheet, and all that it could prepare another morning."""
    prepares = {each.source for each in profile.casting if each.kind == "prepared"}
    prepares |= set(dict(profile.classes)) if prepares else set()
    prepares |= {each.spell_list or each.source for each in profile.spell_slots}
    known, named = spells_with(magic), spells_on_sheet(profile, gear)
    return [*named, *(name for name in magic.spells if not prepares.isdisjoint(known[name].levels))]


def carrying(profile: Profile, brew: Brew, gear: Iterable[Item] = (), spells: Iterable[str] = ()) -> Profile:
    """With what it names of `brew`, in place of what it carried under those names. `gear` and `spells` count too."""
    if not brew:
        return profile
    carried, gear = brew_on(profile), tuple(gear)
    brew = carried.joined(brew)
    records, magic = abilities() | brew.abilities, brew.magic
    keys = dict.fromkeys((*carried.abilities, *keys_named_by(profile, brew, gear)))
    names = dict.fromkeys((*carried.magic.spells, *spells, *_spells_named_by(profile, magic, gear)))
    gifts: dict[str, None] = {}
    count = 0
    while count != len(keys) + len(names) + len(gifts):
        count = len(keys) + len(names) + len(gifts)
        had = [records[key] for key in keys if key in records]
        steps = [step for name in names if name in magic.spells for step in steps_of(magic.spells[name])]
        gifts |= dict.fromkeys(_given_by([*steps, *(step for each in had for step in steps_of(each))], brew.abilities))
        gifts |= {each: None for key in gifts if key in records for each in records[key].includes}
        keys |= gifts | {key: None for each in had for key in parts_of(each, str) if key in records}
        names |= dict.fromkeys(spells_cast_by(had))
    own = OwnMagic(
        spells={name: magic.spells[name] for name in sorted(names) if name in magic.spells},
        lists=_lists_of(profile, magic),
        gifts={key: brew.abilities[key] for key in sorted(gifts) if key in brew.abilities},
    )
    taken = structs.replace(profile, homebrew=_as_held(brew.abilities, keys), own_magic=own or None)
    return profile if taken == profile else taken


def as_it_joins(profile: Profile, brew: Brew) -> Profile:
    """What its own file says comes before the table's."""
    return carrying(profile, brew.joined(brew_on(profile))) if brew else profile


def with_rulings_on(old: Profile, new: Profile, gear: Iterable[Item]) -> Profile:
    """A newer sheet keeps what the creature was given and deprived of at the table, and the records of its finds."""
    if old.given or old.withheld:
        new = structs.replace(new, given=old.given, withheld=old.withheld)
    spells = old.own_magic.spells if old.own_magic and new.on_paper else ()
    return carrying(new, brew_on(old).joined(brew_on(new)), gear, spells)
