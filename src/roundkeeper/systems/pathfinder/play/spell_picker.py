"""What a screen needs to let a caster pick the day's spells."""

from msgspec import Struct

from roundkeeper.systems.pathfinder.content.spells import METAMAGIC
from roundkeeper.systems.pathfinder.model.profile import SpellSlots
from roundkeeper.systems.pathfinder.rules.magic.daily_slots import (
    class_list,
    has_extra_slot,
    is_of_its_school,
    slots_taken_by,
    slots_today,
    why_not,
)
from roundkeeper.systems.pathfinder.rules.magic.preparing import HEIGHTENED, prepared_at, spent_copies
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, levels_added
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight


class Choice(Struct, frozen=True, omit_defaults=True):
    name: str  # with its metamagic, once it is prepared
    level: int
    takes: int = 1  # ordinary slots; 0 for one that only a domain's slot can hold
    extra: bool = False  # the domain or school slot can hold it
    spent: bool = False


class Level(Struct, frozen=True):
    level: int
    slots: int
    extra: str  # what its extra slot is for: "domain", a school, or nothing
    prepared: list[Choice]


class Picker(Struct, frozen=True):
    source: str
    levels: list[Level]
    choices: list[Choice]
    metamagic: dict[str, int]  # the levels that each of its feats adds


def _choices(slots: SpellSlots) -> list[Choice]:
    listed = class_list(slots)
    ordinary = [
        Choice(
            name,
            level,
            slots_taken_by(slots, name),
            is_of_its_school(slots, name) or (name, level) in slots.domain_spells,
        )
        for name, level in listed.items()
    ]
    of_domains = [Choice(name, level, 0, True) for name, level in slots.domain_spells if listed.get(name) != level]
    within = (each for each in (*ordinary, *of_domains) if each.level < len(slots.slots))
    return sorted((each for each in within if not why_not(slots, each.name)), key=lambda each: each.name)


def _copies(fight: Fight, creature: Creature, slots: SpellSlots, means: Means) -> list[Choice]:
    room, own = means.slot - levels_added(means.metamagic), class_list(slots).get(means.spell)
    domain_levels = [level for name, level in slots.domain_spells if name == means.spell and level <= room]
    is_ordinary = own is not None and own <= room
    is_heightened = means.key.startswith(f"spells {slots.source}") and means.level not in (own, *domain_levels)
    name = " ".join(
        (*[HEIGHTENED] * is_heightened, *(word for word in means.metamagic if word in METAMAGIC), means.spell)
    )
    spent = spent_copies(fight, creature, means)
    return [
        Choice(
            name,
            means.level,
            slots_taken_by(slots, means.spell) if is_ordinary and not (copy < spent and means.domain) else 0,
            is_of_its_school(slots, means.spell) or (means.domain if copy < spent else bool(domain_levels)),
            copy < spent,
        )
        for copy in range(means.uses or 1)
    ]


def _picker(fight: Fight, creature: Creature, slots: SpellSlots) -> Picker:
    levels = [
        Level(
            level,
            count,
            (slots.school or "domain") if has_extra_slot(slots, level) else "",
            [
                copy
                for means in prepared_at(creature, slots.source, level)
                for copy in _copies(fight, creature, slots, means)
            ],
        )
        for level, count in enumerate(slots.slots)
        if count or has_extra_slot(slots, level)
    ]
    feats = {word: added for word, added in METAMAGIC.items() if creature.has(f"metamagic:{word}")}
    feats |= {HEIGHTENED: 0} if creature.has("metamagic:heightened") else {}
    return Picker(slots.source, levels[::-1], creature.sheet.remember(slots, lambda: _choices(slots)), feats)


def pickers(fight: Fight, creature: Creature) -> list[Picker]:
    """One for each class that prepares spells, and none during an encounter."""
    if fight.running or not creature.profile.casting:
        return []
    return creature.remember(
        ("pickers", fight.now[0]), lambda: [_picker(fight, creature, each) for each in slots_today(creature)]
    )
