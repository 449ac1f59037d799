"""Casting a power that a block lists among its spells, or the spell of a bonded object."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Amount, Context, Slot, number_from, plain
from roundkeeper.systems.pathfinder.content.spells import spell_named, spells
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.costs import left_in, pay
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.magic.casting import MANNER, Manner, cast_by
from roundkeeper.systems.pathfinder.rules.magic.concentration import lost_focus
from roundkeeper.systems.pathfinder.rules.magic.daily_slots import class_list, daily_slots, slots_taken_by, why_not
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, powers_among_spells, repertoire
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.telling_uses import tell_use
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding

command = Commands("Magic")
_THROUGH_THE_BOND = "cast through the bond"


def _powers(context: Context) -> list[str]:
    return [each.name for each in powers_among_spells(context.given["actor"].profile)]


def _read_power(text: str, context: Context) -> Holding | None:
    powers = powers_among_spells(context.given["actor"].profile)
    return next((each for each in powers if plain(each.name) == plain(text)), None)


@command("<actor> cast <power> [defensively] [cl <level>] [dc <dc>] " + MANNER)
def cast_power(
    table: Table,
    actor: One,
    power: Annotated[Holding, Slot("a spell", _read_power, _powers, 7)],
    aiming: Aiming,
    manner: Manner,
    style: Style,
    level: Annotated[int, number_from(1, 40)] | None = None,
    dc: Amount | None = None,
) -> None:
    """Another spelling of `use`, for a power that the block lists among its spell-like abilities."""
    said = {name: value for name, value in (("cl", level), ("dc", dc)) if value is not None}
    printed = {name: value for name, value in power.printed.items() if name not in said}
    holding = structs.replace(power, fixed=power.fixed | said, printed=printed)
    use_ability(table, actor, holding, aiming, style, manner.choice.lower())


def _within_its_bond(actor: Creature) -> dict[str, Means]:
    """Its spells known, or those of its book that are of no opposition school."""
    own = [each for each in repertoire(actor) if each.is_spell and each.is_arcane]
    found = {each.spell: each for each in own if each.kind == "known"}
    for slots in daily_slots(actor.profile):
        casting = next((each for each in actor.profile.casting if each.source == slots.source), None)
        unprepared = Means(
            spell="",
            kind="prepared",
            caster_class=slots.source,
            caster_level=(casting and casting.caster_level) or actor.profile.level,
            ability=slots.ability,
        )
        base = next((each for each in own if each.caster_class == slots.source), unprepared)
        for name, level in class_list(slots).items() if base.is_arcane else ():
            if level < len(slots.slots) and slots_taken_by(slots, name) == 1 and not why_not(slots, name):
                dc = next((each.dc for each in own if (each.spell, each.level) == (name, level)), None)
                found[name] = structs.replace(base, spell=name, level=level, slot=level, dc=dc, metamagic=(), note="")
    return found


def bonded_spells(actor: Creature) -> Iterator[tuple[str, str]]:
    """Each with the words that cast it. Where nobody knows what its book holds, those that it has prepared."""
    for holding in actor.sheet.active.values() if actor.has("casts-through-an-object") else ():
        if (use := holding.ability.use) and use.procedure == _THROUGH_THE_BOND and left_in(actor, holding):
            listed = {each.spell for each in repertoire(actor)}
            listed |= {name for slots in daily_slots(actor.profile) for name in slots.book or ()}
            for name, means in sorted(_within_its_bond(actor).items(), key=lambda each: (-each[1].level, each[0])):
                if name in listed and means.level:
                    yield name, f"use {quoted(holding.name)} choosing {quoted(name)}"


@procedure(_THROUGH_THE_BOND, lambda actor, holding, usual: ())  # its buttons are among the spells
def cast_through_bond(using: Using) -> None:
    table, actor, holding = using.table, using.actor, using.holding
    within, spell = _within_its_bond(actor), spell_named(using.choice.replace("’", "'"))
    if spell not in within:
        hint = "" if spell in spells() else did_you_mean(spell, within)
        raise Refused(f'Name a spell that {actor.name} knows and can cast: choosing "SPELL".{hint}', holding.name)
    if focus := lost_focus(actor):
        table.breach(f"{actor.name} does not have its {focus}.", holding.name)
    pay(table, actor, holding, using.use.cost, [])
    tell_use(table, actor, holding)
    cast_by(table, actor, within[spell], using.aiming, Manner(), using.style)
