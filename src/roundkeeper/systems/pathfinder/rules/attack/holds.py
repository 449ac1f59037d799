"""Who holds whom. A hold is a pair of effects, and lifting either ends both."""

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, box_of, open_spot_near
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

LIMB_HOLD = "limb-hold"  # the kind of effect on a creature that has chosen to grab with one limb alone


def held_by(fight: Fight, holder: Creature) -> list[Creature]:
    return [fight.creatures[effect.source] for effect in holder.effects_of("holding") if effect.name != "swallowing"]


def holders_of(fight: Fight, creature: Creature) -> list[Creature]:
    return [fight.creatures[effect.source] for effect in creature.effects if effect.kind in ("held", "swallowed")]


def draw_in(table: Table, holder: Creature, target: Creature) -> bool:
    """Bring the target to an open space beside the holder, if there is one."""
    fight = table.state
    here, there = box_of(fight, holder), box_of(fight, target)
    if not (here and there):
        return True
    if adjacent(fight, holder, target) and (holder.sheet.reach == 0 or not here.overlaps(there)):
        return True
    spot = open_spot_near(fight, target, here)
    if spot:
        put(table, target, there._replace(x=spot[0], y=spot[1], z=here.z))
    return spot is not None


def take_hold(table: Table, holder: Creature, target: Creature, limb: str = "", *, attached: bool = False) -> None:
    """`limb` is the attack that made the hold. One that only attaches is grappled alone."""
    if not attached and not draw_in(table, holder, target):
        table.say("There is no room beside {}, so the grapple fails.", holder, topic="grapple")
        return
    lift(table, holder, [*holder.effects_of("holding", target.id), *holder.effects_of("held", target.id)])
    table.say("{} {} {}.", holder, "attaches to" if attached else "grapples", target, topic="grapple", heard=EVERYBODY)
    name = "attached" if attached else "grappling"
    is_free = holder.effects_of(LIMB_HOLD) or holder.has("holds-freely:any") or holder.has(f"holds-freely:{limb}")
    conditions = () if is_free and not attached else ("grappled",)
    lay_on(table, holder, Effect(name=name, kind="holding", source=target.id, conditions=conditions, limb=limb))
    grants = ("no-speech",) if holder.has("strangle") else ()
    held = Effect(
        name=f"held by {holder.name}",
        kind="held",
        source=holder.id,
        conditions=() if attached else ("grappled",),
        grants=grants,
    )
    lay_on(table, target, held)
    constrict(table, holder, target)


def constrict(table: Table, holder: Creature, target: Creature) -> None:
    if "grappling" in holder.sheet.triggers:
        if not all(trigger.cued for _, trigger in holder.sheet.triggers["grappling"]):
            table.say("{} constricts {}.", holder, target, topic="constrict")
        occur(table, "grappling", holder, target)
