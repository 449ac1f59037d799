"""Parry and riposte. (Core, Prestige Classes: Duelist)"""

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.abilities import Cost
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.actions import spend
from roundkeeper.systems.pathfinder.rules.attack.attacks import keep_swings, make_swings
from roundkeeper.systems.pathfinder.rules.attack.routines import Flurry, blow_of, full_routine
from roundkeeper.systems.pathfinder.rules.attack.strike import Striking, check_attack
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.attack.to_hit import AttackRolled
from roundkeeper.systems.pathfinder.rules.costs import has_time_for
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, judge
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import Order, listens
from roundkeeper.systems.pathfinder.rules.opportunity import take_opportunity, why_no_opportunity
from roundkeeper.systems.pathfinder.rules.space.space import adjacent
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus

_READY = "parry"  # the kind of its effect, whose `amount` is the bonus of the attack held back
_PENALTY = -4  # for each size that the attacker is larger, and for shielding an ally


def _is_a_point(weapon: Weapon) -> bool:
    return "piercing" in weapon.tags and not (weapon.ranged or weapon.natural) and weapon.hands < 2


@procedure("hold back an attack")
def hold_back_an_attack(using: Using) -> None:
    """A full attack without its last or its first blow, which is kept for a parry."""
    table, actor, targets, style = using.table, using.actor, using.aiming.creatures, using.style
    name, points = using.holding.name, [each for each in actor.arsenal.weapons if _is_a_point(each)]
    if not (targets and points):
        raise Refused(f"{name.capitalize()} takes a full attack with a light or one-handed piercing weapon.", name)
    with using.paid_for():
        check_attack(table, actor, targets[0], points[0], style)
        swings = full_routine(table, actor, points[0], Flurry())
        fit = [each for each in swings if _is_a_point(actor.arsenal.weapons[each.weapon])]
        held = fit[0 if using.choice == "first" else -1]
        swings.remove(held)
        blow = blow_of(actor, held, PLAIN)
        bonus = attack_bonus(actor.sheet, blow.weapon, extra=blow.bonuses).value
        ends = table.state.after(1)
        lift(table, actor, actor.effects_of(_READY))
        lay_on(table, actor, Effect(name=f"{name} at {bonus:+d}", kind=_READY, amount=bonus, ends=ends))
        keep_swings(table, actor, make_swings(table, actor, targets, swings, style))


@listens(Striking, Order.POWER)
def declare_a_parry(table: Table, moment: Striking) -> None:
    """It is declared before the attack is rolled."""
    fight, attacker, target = table.state, moment.actor, moment.target
    for duelist in [each for each in fight.creatures.values() if each.effects_of(_READY)]:
        is_near = duelist is target or (not duelist.opposes(target) and adjacent(fight, duelist, target))
        if is_near and duelist is not attacker and has_time_for(fight, duelist, Cost(action="immediate")):
            question = phrase("Does {} parry the attack of {} on {}?", duelist, attacker, target)
            if table.ask(duelist, "parry", question, ("yes", "no")) == "yes":
                spend(table, duelist, "immediate")
                alter(table, duelist, duelist.effects_of(_READY)[0], source=attacker.id)
                return


@listens(AttackRolled, Order.POWER)
def parry(table: Table, moment: AttackRolled) -> None:
    fight, attacker = table.state, moment.actor
    for duelist in [each for each in fight.creatures.values() if each.effects_of(_READY, attacker.id)]:
        ready = duelist.effects_of(_READY)[0]
        lift(table, duelist, [ready])
        bonus = Total.flat("the attack held back", ready.amount)
        bonus = bonus.plus("a larger foe", _PENALTY * max(0, attacker.sheet.size - duelist.sheet.size))
        bonus = bonus.plus("for an ally", _PENALTY * (duelist is not moment.target))
        why = phrase("to parry")
        rolled = d20(table, duelist, why, bonus)
        moment.foiled = judge(table, duelist, why, rolled, moment.total + 1, rolled.value > moment.total).success
        if (
            moment.foiled
            and duelist.has("strikes-back-on-a-parry")
            and not why_no_opportunity(fight, duelist, attacker)
        ):
            result = dict(table.result)
            take_opportunity(table, duelist, attacker, "is parried", False)
            table.result = result
