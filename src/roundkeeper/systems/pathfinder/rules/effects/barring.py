"""What keeps one creature from aiming anything at another. (Core, Spells: Sanctuary; Ethereal Jaunt)"""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.rules.effects.alignment_wards import is_warded_off
from roundkeeper.systems.pathfinder.rules.effects.rolls import saving_throw
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

_TRIED = "tried a sanctuary"  # the kind of effect that remembers the one save, whose `amount` is 1 if it was made


def is_barred(
    table: Table, attacker: Creature, target: Creature, cause: Cause | None = None, weapon: Weapon | None = None
) -> bool:
    """`cause` is the spell or the power, if it is no blow. The table is told why."""
    if attacker is target:
        return False
    if target.has("beyond-reach") and not (cause and "abjuration" in cause.against):
        table.say("Nothing reaches {}.", target)
        return True
    if weapon and weapon.ranged and weapon.base != "spell" and (attacker.has("fogbound") or target.has("fogbound")):
        table.say("The fog is too thick for {}.", weapon.name, topic="solid fog", heard=ITS_PARTY)
        return True
    by_touch = weapon is not None and not weapon.ranged and "manufactured" not in weapon.tags
    if is_warded_off(table, attacker, target, cause, by_touch):
        return True
    if _is_a_plane_apart(attacker, target, cause):
        ethereal = target if target.has("ethereal") else attacker
        table.say("{} is ethereal, so nothing reaches {}.", ethereal, target, topic="ethereal jaunt")
        return True
    if cause and not _is_aimed(attacker, cause):
        return False
    if any("spares-its-source" in each.grants and each.source == target.id for each in attacker.effects):
        table.say("{} will not turn on {}.", attacker, target)
        return True
    return target.has("sanctuary") and attacker.opposes(target) and _is_turned_away(table, attacker, target)


def _is_aimed(attacker: Creature, cause: Cause) -> bool:
    """An area is not, nor what works by itself, as an aura, a gaze or a hit's rider does."""
    holding = attacker.sheet.holding(cause.key)
    return "area" not in cause.against and not (holding and holding.ability.triggers)


def _is_a_plane_apart(attacker: Creature, target: Creature, cause: Cause | None) -> bool:
    """Force, abjurations and gazes reach the ethereal, but nothing comes back."""
    if attacker.has("ethereal") == target.has("ethereal"):
        return False
    if cause is None or attacker.has("ethereal"):
        return True
    is_gaze = any(each.key == cause.key for each, _ in attacker.sheet.triggers.get("gaze", ()))
    return not is_gaze and {"force", "abjuration"}.isdisjoint(cause.against)


def is_upheld(fight: Fight, ward: Effect) -> bool:
    """One that a creature spreads over its allies fails with that creature's own."""
    source = fight.creatures.get(ward.source)
    if not (source and ward.cause and source.keeping_up(ward.cause.key)):
        return True
    return any("sanctuary" in each.grants and each.cause == ward.cause for each in source.effects)


def _is_turned_away(table: Table, attacker: Creature, target: Creature) -> bool:
    """One save settles it for as long as that ward lasts."""
    wards = (each for each in target.effects if "sanctuary" in each.grants and is_upheld(table.state, each))
    if (ward := next(wards, None)) is None or ward.cause is None:
        return False
    tried = next((each for each in attacker.effects_of(_TRIED, target.id) if each.cause == ward.cause), None)
    if tried:
        saved = bool(tried.amount)
    else:
        saved = saving_throw(table, attacker, "will", ward.cause.dc, ward.name, ("abjuration",)).success
        name = f"{'past' if saved else 'held off by'} the sanctuary of {target.name}"
        memory = Effect(name=name, kind=_TRIED, source=target.id, amount=int(saved), cause=ward.cause, ends=ward.ends)
        lay_on(table, attacker, memory)
    if not saved:
        table.say("{} cannot bring itself to attack {}.", attacker, target, topic="sanctuary", heard=ITS_PARTY)
    return not saved
