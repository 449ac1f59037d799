"""Preparing the day's spells. (Core, Magic: Preparing Wizard Spells; Preparing Divine Spells)"""

import re
from collections import Counter
from typing import Annotated, NamedTuple

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.slots import Context, Slot
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.spells import METAMAGIC, spell_named, spells, spells_with
from roundkeeper.systems.pathfinder.model.profile import PreparedLevel, PreparedSpell, Profile, SpellSlots
from roundkeeper.systems.pathfinder.rules.actions import require_feat
from roundkeeper.systems.pathfinder.rules.magic.daily_slots import (
    class_list,
    daily_slots,
    has_extra_slot,
    is_of_its_school,
    slots_taken_by,
    slots_today,
    why_not,
)
from roundkeeper.systems.pathfinder.rules.magic.repertoire import (
    Means,
    levels_added,
    means_prepared,
    printed_means,
    repertoire,
)
from roundkeeper.systems.pathfinder.rules.moments import Casting, Order, listens
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import LastCastSet, PreparedSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

command = Commands("Magic")
TOPIC = "spell slots"
NOTHING, HEIGHTENED = "nothing", "heightened"
_RECENT = 8 * ROUNDS_IN["hour"]


class Wanted(NamedTuple):
    name: str
    metamagic: tuple[str, ...]
    slot: int | None


def _own_names(context: Context) -> list[str]:
    every = daily_slots(context.given["actor"].profile)
    return sorted({name for slots in every for name in (*class_list(slots), *dict(slots.domain_spells))})


def _read_wanted(text: str, context: Context) -> Wanted | None:
    words = text.lower().replace("’", "'").split()
    is_placed = re.fullmatch(r"in [0-9]", " ".join(words[-2:]))
    words, slot = (words[:-2], int(words[-1])) if is_placed else (words, None)
    metamagic, known = [], spells_with(context.given["actor"].profile.own_magic)
    while words and words[0] in (*METAMAGIC, HEIGHTENED) and spell_named(" ".join(words)) not in known:
        metamagic.append(words.pop(0))
    name = spell_named(" ".join(words))
    is_known = name in known or any(each.spell == name for each in printed_means(context.given["actor"].profile))
    return Wanted(name, tuple(dict.fromkeys(metamagic)), slot) if is_known or (name == NOTHING and is_placed) else None


_WANTED = Slot("a spell", _read_wanted, _own_names, 12, why_not=lambda text: did_you_mean(text, spells()).strip())


def spent_copies(fight: Fight, creature: Creature, means: Means) -> int:
    """What was cast in the last eight hours still holds its slot, until a rest."""
    is_recent = creature.last_cast is None or fight.now[0] - creature.last_cast < _RECENT
    return min(means.uses or 0, creature.used.get(means.key, 0)) if is_recent else 0


def prepared_at(creature: Creature, source: str, slot: int) -> list[Means]:
    return [
        each for each in repertoire(creature) if (each.kind, each.caster_class, each.slot) == ("prepared", source, slot)
    ]


def _placed(table: Table, actor: Creature, slots: SpellSlots, wanted: Wanted) -> tuple[int, PreparedSpell]:
    """As a spell of its class if it can be, and otherwise of a domain."""
    name, words = wanted.name, tuple(word for word in wanted.metamagic if word != HEIGHTENED)
    raised, room = levels_added(words), len(slots.slots) - 1 if wanted.slot is None else wanted.slot
    ways = [(level, False) for level in (class_list(slots).get(name),) if level is not None]
    ways += sorted((level, True) for each, level in slots.domain_spells if each == name)
    if not ways:
        table.breach(f"{name.capitalize()} is not on the {slots.source} list.", TOPIC)
        ways = [
            (
                min(facts.levels.values(), default=room) if (facts := spells_with(slots.own_magic).get(name)) else room,
                False,
            )
        ]
    level, is_domain = next((way for way in ways if way[0] + raised <= room), min(ways))
    slot = level + raised if wanted.slot is None else wanted.slot
    title = " ".join((*wanted.metamagic, name)).capitalize()
    if level + raised > slot:
        raise Refused(f"{title} needs a slot of level {level + raised}.", TOPIC)
    if slot >= len(slots.slots):
        table.breach(f"{title} takes a slot of level {slot}, and {actor.name} has none.", TOPIC)
    if obstacle := why_not(slots, name):
        table.breach(obstacle, TOPIC)
    for word in words:
        require_feat(table, actor, f"metamagic:{word}")
    if HEIGHTENED in wanted.metamagic:
        if wanted.slot is None:
            raise Refused(f'Say how high, as in "{title.lower()} in {slot + 1}".', TOPIC)
        require_feat(table, actor, "metamagic:heightened")
        level = slot - raised
    return slot, PreparedSpell(name=name, level=level, metamagic=words, domain=is_domain)


def fits_extra_slot(slots: SpellSlots, slot: int, spell: PreparedSpell) -> bool:
    room = slot - levels_added(spell.metamagic)
    is_of_a_domain = any(name == spell.name and level <= room for name, level in slots.domain_spells)
    return has_extra_slot(slots, slot) and (is_of_a_domain or is_of_its_school(slots, spell.name))


def _fitted(
    table: Table, actor: Creature, slots: SpellSlots, slot: int, spent: list[PreparedSpell], fresh: list[PreparedSpell]
) -> list[PreparedSpell]:
    """The fresh spells, with a domain's slot taken only when it must be, since its spell cannot be traded."""
    most, every = slots.slots[slot] if slot < len(slots.slots) else 0, [*spent, *fresh]
    if len(of_domains := [each.name for each in every if each.domain]) > 1:
        table.breach(f"Level {slot} has one domain slot, and {' and '.join(of_domains)} each need it.", TOPIC)
    needed = sum(slots_taken_by(slots, each.name) for each in every if not each.domain)
    fitting = [each for each in (every if slots.school else fresh) if fits_extra_slot(slots, slot, each)]
    if needed > most and fitting and not of_domains:
        needed -= 1
        if not slots.school:
            at = fresh.index(fitting[0])
            fresh = [*fresh[:at], structs.replace(fitting[0], domain=True), *fresh[at + 1 :]]
    if needed > most:
        extra = f", and one for {f'{slots.school}' if slots.school else 'a domain spell'}" * has_extra_slot(slots, slot)
        doubled = " A spell of an opposition school takes two." * any(slots_taken_by(slots, e.name) > 1 for e in every)
        rested = f" The {len(spent)} that it has cast count until it rests." * bool(spent)
        has = f"{actor.name} has {counted(most, 'slot')} of level {slot}{extra}"
        table.breach(f"{has}, and those spells take {needed}.{doubled}{rested}", TOPIC)
    return fresh


def _has_room_for(slots: SpellSlots, level: PreparedLevel) -> bool:
    if level.slot >= len(slots.slots):
        return False
    own = [each for each in level.spells if not each.domain]
    extra = [
        each for each in level.spells if (each.domain or slots.school) and fits_extra_slot(slots, level.slot, each)
    ]
    if len(own) < len(level.spells) and not extra:
        return False
    needed = sum(slots_taken_by(slots, each.name) for each in own) - bool(slots.school and extra)
    return needed <= slots.slots[level.slot] and not any(why_not(slots, each.name) for each in own)


def drop_what_no_longer_fits(table: Table, creature: Creature, before: Profile) -> None:
    """After a new sheet. What did not fit the old one either is the GM's ruling, and stays."""

    def fits(profile: Profile, level: PreparedLevel) -> bool:
        return any(each.source == level.source and _has_room_for(each, level) for each in daily_slots(profile))

    if lost := [each for each in creature.prepared if fits(before, each) and not fits(creature.profile, each)]:
        table.emit(PreparedSet(creature.id, tuple(e for e in creature.prepared if e not in lost), creature.used))
    for each in lost:
        sentence = "The new sheet of {} does not allow what it prepared at level {} ({}), so that level is the sheet's."
        table.say(sentence, creature, each.slot, _listed(each), topic=TOPIC, heard=ITS_PARTY)


def _slots_for(actor: Creature, source: str, wanted: tuple[Wanted, ...]) -> SpellSlots:
    """Of several classes, the one whose list has the most of them."""
    every = [each for each in slots_today(actor) if source in ("", each.source)]
    if not every:
        raise Refused(f"{actor.name} prepares no spells.", TOPIC)
    return max(
        every, key=lambda slots: sum(each.name in class_list(slots) | dict(slots.domain_spells) for each in wanted)
    )


def _check_time(table: Table, actor: Creature) -> None:
    if table.state.running:
        table.breach("Nobody prepares spells in the middle of an encounter.", TOPIC)
    if actor.is_down:
        table.breach(f"{actor.name} is in no state to prepare spells.", TOPIC)


def _listed(level: PreparedLevel) -> str:
    titles = (" ".join((*each.metamagic, each.name)) + " (domain)" * each.domain for each in level.spells)
    return ", ".join(title + f" ×{count}" * (count > 1) for title, count in Counter(titles).items()) or NOTHING


@command("<actor> prepare anew")
def prepare_anew(table: Table, actor: One) -> None:
    """Go back to the prepared spells of its stat block or its file."""
    _check_time(table, actor)
    if not actor.prepared:
        raise Refused(f"{actor.name} has the spells of its sheet already.", TOPIC)
    changed = [means for each in actor.prepared for means in prepared_at(actor, each.source, each.slot)]
    if any(spent_copies(table.state, actor, means) for means in changed):
        table.breach(f"{actor.name} has cast some of those spells, and must rest first.", TOPIC)
    table.emit(PreparedSet(actor.id, (), actor.used))
    table.say("{} prepares the spells of its sheet.", actor, topic=TOPIC, heard=ITS_PARTY)


@command("<actor> prepare <spells>... [as <source>]")
def prepare(
    table: Table,
    actor: One,
    spells: tuple[Annotated[Wanted, _WANTED], ...],
    source: Annotated[
        str, owned("one of its classes", "actor", lambda actor: [each.source for each in daily_slots(actor.profile)])
    ] = "",
) -> None:
    """Replace its prepared spells at each level named: "fireball", "extended haste", "shield in 2", "nothing in 3"."""
    slots = _slots_for(actor, source, spells)
    _check_time(table, actor)
    by_slot: dict[int, list[PreparedSpell]] = {each.slot: [] for each in spells if each.slot is not None}
    for slot, spell in (_placed(table, actor, slots, each) for each in spells if each.name != NOTHING):
        by_slot.setdefault(slot, []).append(spell)
    for slot, fresh in sorted(by_slot.items(), reverse=True):
        _replace_level(table, actor, slots, slot, fresh)


def _replace_level(table: Table, actor: Creature, slots: SpellSlots, slot: int, fresh: list[PreparedSpell]) -> None:
    before = prepared_at(actor, slots.source, slot)
    spent = [
        PreparedSpell(name=each.spell, level=each.level, metamagic=each.metamagic, domain=each.domain)
        for each in before
        for _ in range(spent_copies(table.state, actor, each))
    ]
    chosen = PreparedLevel(
        source=slots.source, slot=slot, spells=tuple(_fitted(table, actor, slots, slot, spent, fresh))
    )
    used = {key: count for key, count in actor.used.items() if all(key != each.key for each in before)}
    for means in means_prepared(actor.profile, structs.replace(chosen, spells=tuple(spent))):
        used[means.key] = means.uses or 0
    others = (each for each in actor.prepared if (each.source, each.slot) != (slots.source, slot))
    table.emit(PreparedSet(actor.id, (*others, structs.replace(chosen, spells=(*spent, *chosen.spells))), used))
    table.say("{} prepares, at level {}: {}.", actor, slot, _listed(chosen), topic=TOPIC, heard=ITS_PARTY)


@listens(Casting, Order.READIED)
def note_the_hour(table: Table, moment: Casting) -> None:
    caster, now = moment.actor, table.state.now[0]
    prepares = any(each.kind == "prepared" for each in caster.profile.casting)
    if prepares and moment.counterable and moment.level and caster.last_cast != now:
        table.emit(LastCastSet(caster.id, now))
