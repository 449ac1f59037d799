"""Finishing a helpless foe. (Core, Combat: Helpless Defenders)"""

from roundkeeper.engine.audience import everybody
from roundkeeper.engine.commands import Commands
from roundkeeper.systems.pathfinder.rules.actions import acting, provoke
from roundkeeper.systems.pathfinder.rules.attack.attacks import prepare, report_hit
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import deal_damage
from roundkeeper.systems.pathfinder.rules.attack.circumstances import circumstances
from roundkeeper.systems.pathfinder.rules.attack.strike import follow_through, gripped
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import MISSED, Blow, Hit, betray_intent, is_proof_against
from roundkeeper.systems.pathfinder.rules.effects.rolls import saving_throw
from roundkeeper.systems.pathfinder.rules.effects.vitals import kill, regenerates
from roundkeeper.systems.pathfinder.rules.gear.wielding import expend, needs_loading, wield
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import adjacent
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Attacking")
TOPIC = "coup de grace"


@command(f"<actor> coup-de-grace <target> {STYLE}")
def coup_de_grace(table: Table, actor: One, target: One, style: Style) -> None:
    """An automatic critical hit on a helpless foe, who dies unless it saves against 10 + the damage."""
    with acting(table, actor, "full-round", divisible=True):
        weapon = prepare(table, actor, target, style)
        _check(table, actor, target, weapon)
        blow = gripped(table, actor, Blow(weapon, style))
        wield(table, actor, blow.weapon)
        if not provoke(table, actor, "starts a coup de grace") or actor.has("no-attacks"):
            report_hit(table, MISSED)
            return
        table.say(
            "{} delivers a coup de grace to {} with {}.",
            actor,
            target,
            weapon.name,
            topic=TOPIC,
            heard=everybody("{0} delivers a coup de grace to {1}."),
        )
        around = circumstances(table.state, actor, target, weapon, style)
        if around.concealment.unseen:
            table.remind("{} cannot see {}, so finding it first takes another full round.", actor, target, topic=TOPIC)
        betray_intent(table, actor, target)
        if weapon.ranged:
            expend(table, actor, weapon, target.at, style.ammunition)
        hit = Hit(True, True, exposed=not around.concealment.chance, tags=around.attack_tags)
        hit = hit._replace(dealt=deal_damage(table, actor, target, blow, hit))
        _save_or_die(table, target, hit.dealt)
        follow_through(table, actor, target, blow, hit)
        report_hit(table, hit)


def _check(table: Table, actor: Creature, target: Creature, weapon: Weapon) -> None:
    if not (target.has("helpless") or target.effects_of("bound")):
        table.breach(f"{target.name} is not helpless.", TOPIC)
    if is_proof_against(target, "critical hits", weapon):
        table.breach(f"{target.name} is immune to critical hits, and so to a coup de grace.", TOPIC)
    is_bow = weapon.has("bow") or weapon.has("crossbow") or weapon.on_paper
    if weapon.ranged and not (is_bow and adjacent(table.state, actor, target)):
        table.breach("At range, a coup de grace takes a bow or crossbow and an adjacent target.", TOPIC)
    if needs_loading(actor, weapon):
        table.breach(f"{actor.name}'s {weapon.name} is not loaded.", "loading")


def _save_or_die(table: Table, target: Creature, dealt: int) -> None:
    at_risk = dealt and not target.dead and not target.has("immune:fortitude")
    if not at_risk or saving_throw(table, target, "fort", 10 + dealt, TOPIC).success:
        return
    if regenerates(target):
        table.say("{} cannot die while it regenerates.", target, topic="regeneration")
    else:
        kill(table, target)
