"""What a ward against an alignment keeps off. (Core, Spells: Protection from Evil)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.spells import spell_kinds
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.rules.effects.rolls import check
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_TRIED = "tried a barrier"  # the kind of effect that remembers it, whose `amount` is 1 if the barrier gave way


def ward_against(warded: Creature, other: Creature, *, of_mind: bool = False) -> Effect | None:
    if not warded.effects:
        return None
    grants = {f"{kind}:{word}" for word in natures(other) for kind in ("wards-off", *["guards-mind"] * of_mind)}
    return next((each for each in warded.effects if each.cause and not grants.isdisjoint(each.grants)), None)


def is_barred_by_wards(creature: Creature) -> bool:
    return creature.has("summoned") or creature.has("warded-as-summoned")


def takes_over_a_mind(cause: Cause) -> bool:
    return "charm" in cause.against or cause.name in spell_kinds()["controlling"]


def _remember(table: Table, other: Creature, ward: Cause, until: Effect, is_past: bool) -> None:
    name = f"{'past' if is_past else 'held off by'} {ward.name}"
    lay_on(table, other, Effect(name=name, kind=_TRIED, amount=int(is_past), cause=ward, ends=until.ends))


def give_way(table: Table, ward: Effect, other: Creature) -> None:
    if ward.cause and not any(each.cause == ward.cause and each.amount for each in other.effects_of(_TRIED)):
        _remember(table, other, ward.cause, ward, True)


def holds_off(table: Table, ward: Effect, other: Creature) -> bool:
    """Spell resistance is checked once for a casting."""
    cause = ward.cause
    if cause is None:
        return False
    if tried := [each for each in other.effects_of(_TRIED) if each.cause == cause]:
        return not any(each.amount for each in tried)
    if not (resistance := other.sheet.rating("sr")):
        return True
    what = phrase("caster level against the spell resistance of {}", other)
    caster, bonus = table.state.creatures.get(cause.source, other), Total.flat("caster level", cause.caster_level)
    holds = check(table, caster, what, bonus, resistance, topic="spell resistance").success
    _remember(table, other, cause, ward, not holds)
    return holds


def is_warded_off(table: Table, attacker: Creature, target: Creature, cause: Cause | None, by_touch: bool) -> bool:
    if cause and (ward := ward_against(target, attacker, of_mind=True)) and takes_over_a_mind(cause):
        table.say("The mind of {} is guarded by {}.", target, ward.name, topic=ward.name)
        return True
    if (
        by_touch
        and is_barred_by_wards(attacker)
        and (ward := ward_against(target, attacker))
        and holds_off(table, ward, attacker)
    ):
        table.say("{} recoils from the {} of {}.", attacker, ward.name, target, topic=ward.name)
        return True
    return False
