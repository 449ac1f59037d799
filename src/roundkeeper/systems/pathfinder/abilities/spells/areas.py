"""Lasting areas that move, that are blown away, or that rest on whoever is in them."""

from msgspec import structs

from roundkeeper.systems.pathfinder.abilities.spells.wards import save_against_control
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.spell_effects import ZoneFacts
from roundkeeper.systems.pathfinder.rules.actions import mark
from roundkeeper.systems.pathfinder.rules.effects.alignment_wards import give_way, holds_off
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.magic.aiming import named_in, size_of, squares_of
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of
from roundkeeper.systems.pathfinder.rules.magic.procedures import TookEffect
from roundkeeper.systems.pathfinder.rules.moments import (
    Arrived,
    Attacking,
    Entered,
    Moment,
    Order,
    Rearranged,
    Saving,
    TurnBegan,
    listens,
)
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import overcomes_resistance, saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.outcomes.surroundings import is_in
from roundkeeper.systems.pathfinder.rules.space.areas import surrounding
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import ZoneBegan, ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, Zone

WITHIN = "within-an-area"
_PLAIN = ZoneFacts()


def _facts(fight: Fight, zone: Zone) -> ZoneFacts:
    automation = automation_of(fight, zone.cause.name) if zone.cause.kind == "spell" else None
    return (automation and automation.zone) or _PLAIN


def _change(table: Table, zone: Zone, changed: Zone) -> None:
    if changed != zone:
        table.emit(ZoneEnded(zone.id))
        table.emit(ZoneBegan(changed))


def _around(fight: Fight, zone: Zone, box: Box) -> Zone:
    area = area_of(fight, zone.cause.name)
    feet = size_of(area, zone.cause) if area else 0
    span = max(0, 5 * box.z - feet), 5 * (box.z + box.side) + feet
    return structs.replace(zone, squares=tuple(sorted(surrounding(fight, box, feet))), span=span)


def _shrugs_it_off(working: Working, facts: ZoneFacts, bearer: Creature) -> bool:
    if not (facts.bearer_saves and working.source and working.source.opposes(bearer)):
        return False
    cause = structs.replace(working.cause, save=facts.bearer_saves, resistible=True)
    return not overcomes_resistance(Working(working.table, cause), bearer) or saves_against(
        working.table, cause, bearer
    )


def _settle(table: Table, moment: TookEffect, zone: Zone) -> None:
    """Who bears it, or which way it drifts. Without a map, a ward that names nobody covers its caster's side."""
    fight, caster, aim, facts = table.state, moment.actor, moment.aim, _facts(table.state, zone)
    named = named_in(fight, aim)
    bearer = named[0] if named else caster
    if facts.drifts and caster.at and aim.square:
        across, down = aim.square[0] - caster.at[0], aim.square[1] - caster.at[1]
        scale = facts.drifts / 5 / max(abs(across), abs(down), 1)
        _change(table, zone, structs.replace(zone, drift=(round(across * scale), round(down * scale))))
    elif facts.follows and not aim.square and len(named) <= 1 and (box := box_of(fight, bearer)):
        if _shrugs_it_off(moment.working, facts, bearer):
            table.say("{} throws off {}.", bearer, zone.cause.name)
            table.emit(ZoneEnded(zone.id))
        else:
            _change(table, zone, _around(fight, structs.replace(zone, bearer=bearer.id), box))
    elif facts.follows and not (named or zone.squares) and any(step.modifiers for step in facts.inside):
        friends = tuple(each.id for each in fight.order if not caster.opposes(each))
        _change(table, zone, structs.replace(zone, caught=friends))


def _clear_the_air(table: Table, moment: TookEffect) -> None:
    """Fire burns away what it touches. Anything else takes the whole area."""
    fight, cause = table.state, moment.working.cause
    if (area := area_of(fight, cause.name)) is None:
        return
    for zone in fight.zones:
        if words := set(_facts(fight, zone).cleared_by) & set(cause.against):
            squares: set[Square] = squares_of(fight, moment.actor, area, cause, moment.aim)
            rest = tuple(each for each in zone.squares if each not in squares)
            if rest == zone.squares and (zone.squares or set(moment.aim.targets).isdisjoint(zone.caught)):
                continue
            if rest and words == {"fire"}:
                table.say("Part of the {} burns away.", zone.cause.name)
                _change(table, zone, structs.replace(zone, squares=rest))
            else:
                table.say("The area of {} is gone.", zone.cause.name)
                table.emit(ZoneEnded(zone.id))


@listens(TookEffect, Order.POWER)
def after_a_spell(table: Table, moment: TookEffect) -> None:
    if table.state.zones:
        _clear_the_air(table, moment)
        own = [zone for zone in table.state.zones if zone.cause == moment.working.cause]
        if own and moment.automation.zone:
            _settle(table, moment, max(own, key=lambda zone: zone.id))
        rest_on_those_inside(table, moment)


def _effects_due(table: Table, creature: Creature, zones: list[Zone]) -> list[Effect]:
    return [
        Effect(
            name=zone.cause.name,
            kind="spell",
            source=zone.cause.source,
            cause=zone.cause,
            modifiers=tuple(
                structs.replace(each, value=number_of(each.value, {"cl": zone.cause.caster_level}))
                for each in step.modifiers
            ),
            grants=(*step.grants, WITHIN),
            ends=zone.ends,
        )
        for zone in zones
        if not creature.dead and is_in(table.state, creature, zone)
        for step in Working(table, zone.cause).steps_for(_facts(table.state, zone).inside, creature)
    ]


def rest_on_those_inside(table: Table, moment: Moment) -> None:
    fight = table.state
    zones = [zone for zone in fight.zones if _facts(fight, zone).inside]
    for creature in [each for each in fight.creatures.values() if zones or (each.effects and each.has(WITHIN))]:
        due = {(each.cause, each.ends): each for each in _effects_due(table, creature, zones)}
        resting = {(each.cause, each.ends): each for each in creature.effects if WITHIN in each.grants}
        lift(table, creature, [each for gist, each in resting.items() if gist not in due])
        for effect in (each for gist, each in due.items() if gist not in resting):
            lay_on(table, creature, effect)
            if effect.cause and isinstance(moment, TookEffect | Arrived | Rearranged):
                save_against_control(table, effect.cause, creature)


@listens(Rearranged, Order.READIED)
def follow_the_placed(table: Table, moment: Rearranged) -> None:
    fight = table.state
    for zone in fight.zones:
        if (bearer := fight.creatures.get(zone.bearer)) and (box := box_of(fight, bearer)):
            _change(table, zone, _around(fight, zone, box))


def _barrier_of(zone: Zone) -> Effect:
    return Effect(name=zone.cause.name, cause=zone.cause, ends=zone.ends)


def _is_hedged_out(fight: Fight, zone: Zone, creature: Creature) -> bool:
    tags = _facts(fight, zone).hedges_out
    return bool(tags) and creature.id != zone.bearer and all(fits(tag, creature, None) for tag in tags)


def _carry(table: Table, zone: Zone, box: Box) -> None:
    """A barrier that is forced against a creature gives way."""
    fight, moved = table.state, _around(table.state, zone, box)
    _change(table, zone, moved)
    for other in (each for each in fight.order if not each.dead and _is_hedged_out(fight, zone, each)):
        if is_in(fight, other, moved) and not is_in(fight, other, zone):
            if not _facts(fight, zone).inside:
                table.say("The {} is forced against {}, and collapses.", zone.cause.name, other)
                table.emit(ZoneEnded(zone.id))
                return
            give_way(table, _barrier_of(zone), other)


@listens(Arrived, Order.READIED)
def move_and_bar(table: Table, moment: Arrived) -> None:
    fight, mover, left = table.state, moment.actor, moment.came_from
    for zone in fight.zones:
        if (bearer := fight.creatures.get(zone.bearer)) and (box := box_of(fight, bearer)):
            _carry(table, zone, box)
    for zone in (each for each in fight.zones if left and each.squares and _is_hedged_out(fight, each, mover)):
        is_entering = left and set(left.squares).isdisjoint(zone.squares) and is_in(fight, mover, zone)
        if left and is_entering and holds_off(table, _barrier_of(zone), mover):
            table.say("{} cannot enter the {}.", mover, zone.cause.name, topic=zone.cause.name)
            put(table, mover, left)
            mark(table, mover, "halted")


@listens(TurnBegan, Order.READIED)
def drift(table: Table, moment: TurnBegan) -> None:
    for zone in table.state.zones:
        if zone.drift and zone.cause.source == moment.actor.id:
            across, down = zone.drift
            table.say("The {} drifts on.", zone.cause.name)
            _change(table, zone, structs.replace(zone, squares=tuple((x + across, y + down) for x, y in zone.squares)))


for _moment in (TurnBegan, Arrived, Rearranged, Entered, Saving, Attacking):
    listens(_moment, Order.POWER)(rest_on_those_inside)
