"""What a creature meets without being attacked: lasting areas, auras, gazes, and its own confusion."""

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.abilities import USUAL_FEET, Trigger
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.actions import budget, mark
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.vitals import inflict
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Attacking, Order, TurnBegan, listens, set_off
from roundkeeper.systems.pathfinder.rules.outcomes.crossing import radiate
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import deeds_on
from roundkeeper.systems.pathfinder.rules.outcomes.powers import (
    inure,
    is_inured,
    is_inured_to,
    put_to_work,
)
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.cover import cover_from
from roundkeeper.systems.pathfinder.rules.space.sight import light_at, sees
from roundkeeper.systems.pathfinder.rules.space.space import box_of, distance, within
from roundkeeper.systems.pathfinder.rules.space.volumes import is_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, Zone
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

LASHING_OUT = "attacks the nearest"  # marks the turn of a confused creature


def is_in(fight: Fight, creature: Creature, zone: Zone) -> bool:
    box = box_of(fight, creature)
    return _lies_in(box, zone) if box and zone.squares else creature.id in zone.caught


def _lies_in(box: Box, zone: Zone) -> bool:
    return not set(box.squares).isdisjoint(zone.squares) and (zone.span is None or is_between(box, zone.span))


def work_zone(table: Table, zone: Zone, creatures: list[Creature]) -> None:
    """An area acts on its caster's turn. Once the caster takes no turns, it acts on each victim's own."""
    inside = [each for each in creatures if zone.does and not each.dead and is_in(table.state, each, zone)]
    if zone.wall:
        radiate(table, zone.cause, zone.wall, creatures)
    if inside:
        resolve(Working(table, zone.cause, until=zone.ends), zone.does, inside)


def _is_exposed(table: Table, creature: Creature, owner: Creature, holding: Holding, trigger: Trigger) -> bool:
    """Without a map the GM is asked, unless the two are in melee."""
    fight, feet = table.state, Figures(owner.sheet, holding).number(trigger.feet) or USUAL_FEET
    if is_inured_to(creature, owner.id, holding.name) or not within(fight, creature, owner, feet):
        return False
    if distance(fight, creature, owner) is None and owner.id not in creature.engaged:
        question = f"Is {creature.name} within {feet} feet of the {holding.name} of {owner.name}?"
        return table.ask(creature, f"near {owner.id}", question, ("yes", "no")) == "yes"
    return (trigger.on == "gaze" and not owner.effects_of("swallowed")) or cover_from(
        fight, owner, creature, False
    ) != "total cover"


@listens(Arrived, Order.POWER)
def enter_zones(table: Table, moment: Arrived) -> None:
    fight, mover = table.state, moment.actor
    if moment.came_from is None:
        return
    for zone in fight.zones:
        was_outside = zone.squares and not _lies_in(moment.came_from, zone)
        if zone.does and was_outside and not mover.dead and is_in(fight, mover, zone):
            table.say("{} enters the area of {}.", mover, zone.cause.name)
            work_zone(table, zone, [mover])


def _meet_gaze(table: Table, creature: Creature, owner: Creature, holding: Holding, trigger: Trigger) -> None:
    can_meet_eyes = not owner.is_down and not creature.is_down and sees(table.state, creature, owner)
    is_same_kind = creature.profile.name == owner.profile.name
    if is_same_kind or not can_meet_eyes or not _is_exposed(table, creature, owner, holding, trigger):
        return
    if creature.has("averting") and table.roll(creature, phrase("averted eyes (50 or less)"), "1d100").value <= 50:
        table.say("{} avoids the gaze of {}.", creature, owner, topic="gaze")
    else:
        set_off(table, owner, [(holding, trigger)], creature)


@listens(TurnBegan, Order.POWER)
def meet_surroundings(table: Table, moment: TurnBegan) -> None:
    fight, creature = table.state, moment.actor
    for zone in fight.zones:
        caster = fight.creatures.get(zone.cause.source)
        if caster is creature:
            work_zone(table, zone, fight.order)
        elif caster is None or caster.dead or caster.initiative is None:
            work_zone(table, zone, [creature])
    for owner in fight.foes_of(creature):
        for near in owner.sheet.triggers.get("foe-near", ()):
            if not creature.dead and _is_exposed(table, creature, owner, *near):
                set_off(table, owner, [near], creature)
        for gaze in owner.sheet.triggers.get("gaze", ()):
            _meet_gaze(table, creature, owner, *gaze)
    if creature.dead:
        return
    if creature.has("light sensitivity") and light_at(fight, box_of(fight, creature), creature) == "bright":
        if creature.has("light blindness") and not creature.effects_of("glare"):
            inflict(table, creature, "blinded", 1, name="light blindness")
        inflict(table, creature, "dazzled", kind="glare", turn_of=creature.id, edge="next-end")


@listens(Attacking, Order.POWER)
def frighten(table: Table, moment: Attacking) -> None:
    """Frightful presence touches each foe with fewer Hit Dice once."""
    fight, owner = table.state, moment.actor
    for power, cause in deeds_on(owner, "presence"):
        feet = power.feet or USUAL_FEET
        near = [foe for foe in fight.foes_of(owner) if not foe.is_down and within(fight, owner, foe, feet)]
        exposed = [foe for foe in near if not is_inured(foe, owner, power)]
        table.together(exposed, lambda foe: need(table, foe, "level", moves_odds=False))
        witnesses = [foe for foe in exposed if foe.profile.level < owner.profile.level]
        put_to_work(Working(table, cause), owner, power, witnesses)
        for foe in witnesses:
            if not is_inured(foe, owner, power):
                inure(table, foe, owner, power)


@listens(TurnBegan, Order.CONSEQUENCE)
def act_out_conditions(table: Table, moment: TurnBegan) -> None:
    creature = moment.actor
    for name in creature.sheet.conditions:
        if name in ("frightened", "panicked", "fascinated"):
            table.remind("{} is {}. {}", creature, name, conditions()[name].reminder, topic=name)
    if any("bleed" in effect.conditions and not effect.each_turn for effect in creature.effects):
        table.remind("{} bleeds, but nobody said how much.", creature, topic="bleed", hint=f": bleed {creature.id} N")
    if not creature.has("confused") or not creature.can_act:
        return
    rolled = table.roll(creature, phrase("confusion"), "1d100")
    quarter = (rolled.value - 1) // 25
    acts = ("acts normally", "babbles, and does nothing else", "hurts itself", "must attack the nearest creature")
    table.remind(
        "{} is confused ({} on d%) and {}, unless it was attacked since its last turn.",
        creature,
        rolled.total,
        acts[quarter],
        topic="confused",
    )
    if quarter in (1, 2):
        budget(table, creature, standard=True, move=True)
    if quarter == 3:
        mark(table, creature, LASHING_OUT)
    if quarter == 2:
        hurt(
            table,
            creature,
            table.roll(creature, phrase("hurting itself"), "1d8", Total.of([creature.sheet.ability_part("str")])).total,
        )
