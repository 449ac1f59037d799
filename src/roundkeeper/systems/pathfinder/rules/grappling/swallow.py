"""Swallowing a foe, and cutting a way out. (Bestiary: Swallow Whole)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.actions import acting, mark, marked
from roundkeeper.systems.pathfinder.rules.attack.attacks import report_hit
from roundkeeper.systems.pathfinder.rules.attack.holds import draw_in
from roundkeeper.systems.pathfinder.rules.attack.routines import blow_of, swings_with
from roundkeeper.systems.pathfinder.rules.attack.stomachs import digestion, stomach_of
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style, next_blow, take_stances
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits
from roundkeeper.systems.pathfinder.rules.effects.vitals import HOLDS, alter, lay_on, lift
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon
from roundkeeper.systems.pathfinder.rules.grappling.grapple import (
    KEEP,
    crush,
    held_since_earlier,
    maintaining,
    squeezing_weapon,
    victim_of,
)
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import deeds_on
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, box_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Maneuvers")
TOPIC = "swallow whole"


@command(f"<actor> maintain swallow {KEEP}")
def maintain_swallow(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Swallow a smaller foe that it has held since an earlier turn."""
    fight = table.state
    victim = victim_of(fight, actor, target)
    if not (swallowing := next(deeds_on(actor, "swallow"), None)):
        raise Refused(f"{actor.name} cannot swallow a creature whole.", TOPIC)
    in_time = held_since_earlier(fight, actor, victim) or actor.has("fast swallow")
    sizes = [tag for step in swallowing[0].does for tag in step.only if tag.startswith("size")]
    is_small_enough = fits(sizes[0], victim, actor) if sizes else victim.sheet.size < actor.sheet.size
    if not (is_small_enough and in_time):
        table.breach("It swallows only a smaller creature that it held as its turn began.", TOPIC)
    if any(actor.wounds > gash.amount for gash in actor.effects_of("gash")):
        table.breach(f"{actor.name} has been cut open, and cannot swallow until that damage is healed.", TOPIC)
    lift(table, actor, actor.effects_of("gash"))
    bite = squeezing_weapon(table, actor, victim, "bite" if actor.arsenal.named("bite") else "")
    is_free = actor.has("fast swallow") and not marked(actor, "swallowed fast")
    if is_free:
        mark(table, actor, "swallowed fast")
    with maintaining(table, actor, victim, style, wounds=True, free=is_free) as kept:
        if kept:
            crush(table, actor, victim, bite, style)
        if kept and not victim.dead:
            _gulp(table, actor, victim, *swallowing)


def _gulp(table: Table, actor: Creature, victim: Creature, power: Power, cause: Cause) -> None:
    lift(table, victim, [effect for effect in victim.effects if effect.kind in HOLDS])
    stomach = stomach_of(actor)
    table.say("{} swallows {}.", actor, victim, tone="bad", topic=TOPIC)
    table.say("The way out is AC {} and {} hp.", stomach.ac, stomach.hp, topic=TOPIC, hint=f": {victim.id} cut-out")
    for step in power.does:
        if not step.damage:
            table.remind("Only the damage comes by itself, of: {}.", actor.trait(power.name) or power.name, topic=TOPIC)
            break
    lay_on(table, actor, Effect(name="swallowing", kind="holding", source=victim.id))
    swallowed = Effect(
        name="swallowed",
        kind="swallowed",
        source=actor.id,
        conditions=("grappled",),
        cause=cause,
        each_turn=digestion(power),
    )
    lay_on(table, victim, swallowed)
    if box := box_of(table.state, actor):
        put(table, actor, box)


def _cuts(weapon: Weapon) -> bool:
    is_sharp = not weapon.words.isdisjoint(("slashing", "piercing"))
    return weapon.on_paper or (is_sharp and not weapon.ranged and (weapon.is_light or weapon.natural))


@command(f"<actor> cut-out [full] {STYLE}")
def cut_out(table: Table, actor: One, style: Style, full: bool = False) -> None:
    """Attack a stomach from within, with a light slashing or piercing weapon. `full` makes it a full attack."""
    fight = table.state
    if not (inside := actor.effects_of("swallowed")):
        raise Refused(f"{actor.name} has not been swallowed.", TOPIC)
    swallower = fight.creatures[inside[0].source]
    fitting = actor.arsenal.named(style.weapon) if style.weapon else actor.arsenal.weapons
    blades = [weapon for weapon in fitting if _cuts(weapon) and at_hand(fight, actor, weapon)]
    if not blades:
        table.breach("Cutting a way out takes a light slashing or piercing weapon.", TOPIC)
    weapon = blades[0] if blades else choose_weapon(fight, actor, swallower, style.weapon)
    with acting(table, actor, "full-round" if full else "standard"):
        take_stances(table, actor, style)
        check_attack(table, actor, swallower, weapon, style)
        for swing in swings_with(actor, weapon)[: None if full else 1]:
            if actor.can_act and actor.effects_of("swallowed"):
                hit = strike(table, actor, swallower, blow_of(actor, swing, style))
                report_hit(table, hit)
                _widen_cut(table, actor, swallower, hit.dealt)
                style = next_blow(actor, style)


def _widen_cut(table: Table, actor: Creature, swallower: Creature, dealt: int) -> None:
    for swallowed in actor.effects_of("swallowed") if dealt else ():
        cut, needed = swallowed.amount + dealt, stomach_of(swallower).hp
        if cut < needed:
            alter(table, actor, swallowed, amount=cut)
            table.say("{} has cut {} of the {} hp that it takes to get out.", actor, cut, needed, topic=TOPIC)
            return
        table.say("{} cuts a way out of {}.", actor, swallower, tone="good", topic=TOPIC)
        lift(table, actor, [swallowed])
        lay_on(table, swallower, Effect(name="cut open", kind="gash", amount=max(0, swallower.wounds - cut)))
        draw_in(table, swallower, actor)
