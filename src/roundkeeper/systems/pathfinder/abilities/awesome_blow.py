"""A blow that sends a smaller foe flying. (Bestiary, Monster Feats: Awesome Blow)"""

from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.geometry import away_from
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import deal_damage
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import shove
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack
from roundkeeper.systems.pathfinder.rules.attack.style import take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.maneuvers.weapon_maneuvers import attempt, melee_weapon
from roundkeeper.systems.pathfinder.rules.mounted import knock_down
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure


@procedure("send flying")
def send_flying(using: Using) -> None:
    """It deals the damage of its slam, or without one of its usual attack."""
    table, actor, target, name = using.table, using.actor, using.target, using.holding.name
    if target.sheet.size >= actor.sheet.size or target.has("incorporeal"):
        table.breach(f"Only a solid foe that is smaller than {actor.name} can be sent flying.", name)
    weapon = melee_weapon(table.state, actor, target, "slam" if actor.arsenal.named("slam") else "")
    check_attack(table, actor, target, weapon, using.style)
    with using.paid_for():
        take_stances(table, actor, using.style)
        if not attempt(table, actor, target, "fling", using.style, safe=True).success:
            return
        deal_damage(table, actor, target, Blow(weapon), Hit(True))
        feet, here, there = using.figures["feet"], box_of(table.state, actor), box_of(table.state, target)
        is_aslant = bool(here and there and all(away_from(here, there)))  # a second diagonal may cost more than is left
        if shove(table, actor, target, feet) < feet - 5 * is_aslant and not target.dead:
            impact = table.roll(actor, phrase("{} striking an obstacle", target), "1d6").total
            hurt(table, target, impact, frozenset({"bludgeoning"}))
        knock_down(table, target)
