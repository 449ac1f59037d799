"""Ending spells: by dispel magic, by dismissal, or by the GM's word. (Core, Spells: Dispel Magic; Magic: Duration)"""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.spells import Automation, spell_named, spells_with
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.rules.effects.rolls import check
from roundkeeper.systems.pathfinder.rules.magic.walls import touches
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.space.areas import burst, caught_in
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effect
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, Zone
from roundkeeper.systems.pathfinder.state.hearing import if_done_by_party
from roundkeeper.systems.pathfinder.stats.antimagic import SOURCE

TOPIC = "dispel magic"
_GREATER = "greater dispel"
_GREATER_RADIUS = 20


def dispels(automation: Automation) -> bool:
    return any(step.special in ("dispel", _GREATER) for step in automation.does)


def _is_sought(dispel: Cause, spell: Cause) -> bool:
    """The caster may name the one spell that it means to end."""
    return spell_named(dispel.choice) in ("", spell.name)


def _is_magic(effect: Effect, magic: OwnMagic) -> bool:
    """What an instantaneous spell leaves behind is no longer magic."""
    facts = spells_with(magic).get(effect.cause.name) if effect.cause else None
    return effect.kind == "charge" or (effect.kind == "spell" and not (facts and facts.lasts == "instant"))


def _spells_on(fight: Fight, target: Creature, dispel: Cause) -> list[Cause]:
    """From the highest caster level down."""
    effects = (effect for effect in target.effects if SOURCE not in effect.grants)
    laid = [effect.cause for effect in effects if effect.cause and _is_magic(effect, fight.own_magic)]
    sought = [spell for spell in dict.fromkeys(laid) if _is_sought(dispel, spell)]
    return sorted(sought, key=lambda spell: -spell.caster_level)


def _dispel_check(table: Table, dispel: Cause) -> int:
    bonus = Total.flat("caster level", dispel.caster_level)
    return check(table, table.state.creatures[dispel.source], phrase("a dispel check"), bonus, None, topic=TOPIC).total


def _yields(spell: Cause, dispel: Cause, total: int) -> bool:
    return total >= 11 + spell.caster_level or spell.source == dispel.source


def _strip(table: Table, dispel: Cause, target: Creature, total: int, most: int) -> None:
    laid = _spells_on(table.state, target, dispel)
    beaten = [spell for spell in laid if _yields(spell, dispel, total)][:most]
    for spell in beaten:
        table.say(
            "{}: {} is dispelled.",
            target,
            spell.name,
            topic=TOPIC,
            heard=if_done_by_party(table.state.creatures.get(dispel.source), "A spell on {0} is dispelled."),
        )
        for effect in target.effects:
            if effect.cause == spell and target.id in table.state.creatures:
                end_effect(table, target, effect)
    if not beaten:
        table.say(
            "Nothing on {} is dispelled; the lowest DC was {}.",
            target,
            11 + laid[-1].caster_level,
            heard=if_done_by_party(table.state.creatures.get(dispel.source), "Nothing on {0} is dispelled."),
        )


def _dispel_on(table: Table, dispel: Cause, target: Creature, most: int) -> None:
    if _spells_on(table.state, target, dispel):
        _strip(table, dispel, target, _dispel_check(table, dispel), most)
    else:
        table.say(
            "{} is under no such spell that the table knows of.",
            target,
            topic=TOPIC,
            heard=if_done_by_party(table.state.creatures.get(dispel.source), "Nothing on {0} is dispelled."),
        )


@special("dispel")
def dispel_one(table: Table, cause: Cause, target: Creature) -> None:
    _dispel_on(table, cause, target, 1)


@special("dispel the weakest")
def dispel_the_weakest(table: Table, cause: Cause, target: Creature) -> None:
    if weakest := min(_spells_on(table.state, target, cause), key=lambda spell: spell.level, default=None):
        _dispel_on(table, structs.replace(cause, choice=weakest.name), target, 1)


@special(_GREATER)
def dispel_several(table: Table, cause: Cause, target: Creature) -> None:
    _dispel_on(table, cause, target, max(1, cause.caster_level // 4))


def _lies_in(zone: Zone, squares: set[Square]) -> bool:
    wall = zone.wall
    return any(touches(wall, each) for each in squares) if wall else not squares.isdisjoint(zone.squares)


def dispel_area(table: Table, dispel: Cause, automation: Automation, square: Square | None) -> None:
    """One area spell, by its square or its name. The greater spell sweeps a burst, creatures and all."""
    fight = table.state
    zones = [zone for zone in fight.zones if zone.cause.kind == "spell" and _is_sought(dispel, zone.cause)]
    zones.sort(key=lambda zone: -zone.cause.caster_level)
    creatures: list[Creature] = []
    if square and any(step.special == _GREATER for step in automation.does):
        squares = burst(fight, square, _GREATER_RADIUS)
        zones = [zone for zone in zones if _lies_in(zone, squares)]
        creatures = [each for each in caught_in(fight, squares) if _spells_on(table.state, each, dispel)]
    else:
        zones = [zone for zone in zones if square is None or _lies_in(zone, {square})][:1]
    proof = [zone for zone in zones if zone.wall and not zone.wall.facts.dispellable]
    for zone in proof:
        table.say("The {} cannot be dispelled.", zone.cause.name, topic=TOPIC)
    zones = [zone for zone in zones if zone not in proof]
    if proof and not (zones or creatures):
        return
    if not (zones or creatures):
        table.say(
            "No such spell that the table knows of is at work there.",
            topic=TOPIC,
            heard=if_done_by_party(table.state.creatures.get(dispel.source), "Nothing on that area is dispelled."),
        )
        return
    dispel_zones(table, dispel, zones, creatures)


def dispel_zones(table: Table, dispel: Cause, zones: list[Zone], creatures: Sequence[Creature] = ()) -> None:
    total = _dispel_check(table, dispel)
    for creature in creatures:
        _strip(table, dispel, creature, total, 1)
    for zone in zones:
        if _yields(zone.cause, dispel, total):
            table.say(
                "The area of {} is dispelled.",
                zone.cause.name,
                topic=TOPIC,
                heard=if_done_by_party(table.state.creatures.get(dispel.source), "A spell on that area is dispelled."),
            )
            end_zone(table, zone)
        else:
            table.say(
                "The area of {} holds; the DC was {}.",
                zone.cause.name,
                11 + zone.cause.caster_level,
                heard=if_done_by_party(table.state.creatures.get(dispel.source), "Nothing on that area is dispelled."),
            )


def end_zone(table: Table, zone: Zone) -> None:
    table.emit(ZoneEnded(zone.id))
    for creature in table.state.order:
        for effect in creature.effects:
            if effect.cause == zone.cause and creature.id in table.state.creatures:
                end_effect(table, creature, effect)


def end_spell(table: Table, name: str, source: str | None) -> bool:
    """End a spell on everybody and everywhere. Return whether there was any."""
    fight = table.state

    def is_it(cause: Cause | None) -> bool:
        return cause is not None and cause.name == name and source in (None, cause.source)

    laid = [(creature, effect) for creature in fight.order for effect in creature.effects if is_it(effect.cause)]
    zones = [zone for zone in fight.zones if is_it(zone.cause)]
    if laid or zones:
        table.say("{} ends.", name.capitalize())
    for creature, effect in laid:
        if creature.id in fight.creatures:
            end_effect(table, creature, effect)
    for zone in zones:
        table.emit(ZoneEnded(zone.id))
    return bool(laid or zones)
