"""A prepared caster's slots, and the spells that may fill them. (Core, Magic: Preparing Wizard Spells)"""

import re
from collections import Counter

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.spellbook import barred_by, bonus_spells
from roundkeeper.systems.pathfinder.content.casters import casting_class
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.content.spells import spells_with
from roundkeeper.systems.pathfinder.model.profile import Casting, Profile, SpellSlots
from roundkeeper.systems.pathfinder.rules.magic.repertoire import class_of, printed_means, slots_gained
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from roundkeeper.systems.pathfinder.stats.specialties import SCHOOLS, named_specialties

_OPPOSITION_LINES = ("Opposition Schools", "Prohibited Schools")
_FROM_MEMORY = "read magic"


def daily_slots(profile: Profile) -> tuple[SpellSlots, ...]:
    """A built character knows its own. A block's are worked out from its class and from what it prints."""

    def work_out() -> tuple[SpellSlots, ...]:
        castings = {class_of(profile, each): each for each in profile.casting if each.kind == "prepared"}
        return tuple(_as_printed(profile, source, casting) for source, casting in castings.items())

    every = [each for each in profile.spell_slots or kept_with(profile, "slots", work_out) if each.slots]
    return tuple(structs.replace(each, own_magic=profile.own_magic) if profile.own_magic else each for each in every)


def slots_today(creature: Creature) -> tuple[SpellSlots, ...]:
    """With what the items that it now wears add."""
    return tuple(
        structs.replace(
            each,
            slots=tuple(
                max(0, count + slots_gained(creature, each.source, level)) for level, count in enumerate(each.slots)
            ),
        )
        for each in daily_slots(creature.profile)
    )


def _school_of(profile: Profile, is_specialist: bool) -> str:
    """A block that calls a specialist a wizard tells its school by its powers."""
    held = {each.name for each in printed_sheet(profile).holdings}
    schools = bundled().options[SCHOOLS].values()
    telling = [each for each in schools if is_specialist and any(boon.name in held for boon in each.boons)]
    return next(
        (boon.school for each in (*named_specialties(profile), *telling) for boon in each.boons if boon.school), ""
    )


def _as_printed(profile: Profile, source: str, casting: Casting) -> SpellSlots:
    caster = casting_class(source)
    table, own = (
        caster.table,
        [each for each in printed_means(profile) if (each.kind, each.caster_class) == ("prepared", source)],
    )
    lines = " ".join(text for label, text in profile.notes if label in _OPPOSITION_LINES and table and table.book)
    opposed = tuple(re.findall("[a-z]+", lines.lower()))
    school = _school_of(profile, bool(opposed)) if table and table.book else ""
    has_domains = bool(table and table.trades_for) and (
        any(each.domain for each in own) or not any(each.domain for each in printed_means(profile))
    )
    boons = (boon for option in named_specialties(profile) for boon in option.boons if has_domains)
    domain_spells = [(name, level) for boon in boons for level, name in enumerate(boon.domain_spells, 1)]
    domain_spells += [(each.spell, each.level) for each in own if each.domain]

    filled, known = Counter[int](), spells_with(profile.own_magic)
    for each in (each for each in own if not each.domain):
        copies = each.uses or 1
        filled[each.slot] += copies * (2 if each.spell in known and known[each.spell].school in opposed else 1)
    score = printed_sheet(profile).score(caster.ability) or 0
    by_class = _by_class(profile, source, casting, score)
    highest = max((each.slot for each in own), default=len(by_class) - 1)
    return SpellSlots(
        source=source,
        ability=caster.ability,
        slots=tuple(
            max(filled[level] - bool(school and level), by_class[level] if level < len(by_class) else 0)
            for level in range(highest + 1)
        ),
        added=tuple(dict.fromkeys((each.spell, each.level) for each in own if not each.domain or (each.uses or 0) > 1)),
        domain_spells=tuple(dict.fromkeys(domain_spells)),
        school=school,
        opposed=opposed,
        barred=tuple(sorted(barred_by(table, profile.alignment))) if table else (),
    )


def _by_class(profile: Profile, source: str, casting: Casting, score: int) -> list[int]:
    table = casting_class(source).table
    if table is None or table.kind != "prepared":
        return []
    row = table.per_day[min(len(table.per_day), (casting.caster_level or profile.level) + table.levels_behind) - 1]
    doubled = printed_sheet(profile).ratings("arcane-slots") if table.tradition == "arcane" else {}
    return [
        count * (1 + doubled.get(str(level), 0)) + bonus_spells((score - 10) // 2, level) if count >= 0 else 0
        for level, count in enumerate(row)
        if score >= 10 + level
    ]


def class_list(slots: SpellSlots) -> dict[str, int]:
    """The spells for its ordinary slots, with their levels, before its book and alignment have their say."""
    listed = slots.spell_list or slots.source
    levels = {name: each.levels[listed] for name, each in spells_with(slots.own_magic).items() if listed in each.levels}
    return levels | {name: level for name, level in slots.added if level <= levels.get(name, level)}


def slots_taken_by(slots: SpellSlots, spell: str) -> int:
    return (
        2
        if spell in spells_with(slots.own_magic) and spells_with(slots.own_magic)[spell].school in slots.opposed
        else 1
    )


def has_extra_slot(slots: SpellSlots, level: int) -> bool:
    return 0 < level < len(slots.slots) and bool(slots.school or slots.domain_spells)


def is_of_its_school(slots: SpellSlots, spell: str) -> bool:
    return spell in spells_with(slots.own_magic) and spells_with(slots.own_magic)[spell].school == slots.school


def why_not(slots: SpellSlots, spell: str) -> str:
    """What keeps a spell of its list from it, if anything does."""
    facts = spells_with(slots.own_magic).get(spell)
    if facts and (words := sorted(set(facts.descriptors).intersection(slots.barred))):
        return f"{spell.capitalize()} is {words[0]}, which the alignment of this {slots.source} forbids."
    if slots.book is None or spell in (*slots.book, _FROM_MEMORY, *dict(slots.added)):
        return ""
    is_cantrip = facts and facts.levels.get(slots.spell_list or slots.source) == 0
    return "" if is_cantrip and slots_taken_by(slots, spell) == 1 else f"{spell.capitalize()} is not in the spellbook."
