"""An attack in the middle of a move. (Core, Feats: Spring Attack; Shot on the Run)"""

from roundkeeper.engine.commands import Commands
from roundkeeper.systems.pathfinder.rules.actions import acting, mark, require_feat
from roundkeeper.systems.pathfinder.rules.attack.attacks import report_hit
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack, strike
from roundkeeper.systems.pathfinder.rules.attack.style import STYLE, Style, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon
from roundkeeper.systems.pathfinder.rules.movement.flyby import flyby
from roundkeeper.systems.pathfinder.rules.movement.moves import check_distance, go_on
from roundkeeper.systems.pathfinder.rules.movement.travel import (
    Journey,
    check_way,
    plan,
    speed_of,
    travel,
)
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.space import adjacent
from roundkeeper.systems.pathfinder.state.fight import Table

command = Commands("Attacking")


@command(f"<actor> spring-attack <target> [via <before>...] [then <after>...] {STYLE}")
def spring_attack(
    table: Table, actor: One, target: One, style: Style, before: tuple[At, ...] = (), after: tuple[At, ...] = ()
) -> None:
    """Move, attack once and move on, as the whole turn: Spring Attack, Shot on the Run or Flyby Attack."""
    fight = table.state
    weapon = choose_weapon(fight, actor, None, style.weapon)
    on_foot = "shoots-on-the-move" if weapon.ranged else "strikes-on-the-move"
    if actor.has("attacks-in-flight") and actor.sheet.rating("speed:fly") > 0 and not actor.has(on_foot):
        flyby(table, actor, target, style, before, after)
        return
    name, springs = require_feat(table, actor, on_foot), not weapon.ranged
    journey = Journey(mover=actor, strides=plan(fight, actor, before))
    most = speed_of(fight, actor)
    if actor.at and springs and (journey.feet < 10 or adjacent(fight, actor, target)):
        table.breach(f"{name} needs 10 feet of movement first, and a foe that is not adjacent.", name.lower())
    check_way(table, journey)
    check_distance(table, journey, most)
    with acting(table, actor, "full-round"):
        mark(table, actor, "no step")
        if springs:
            mark(table, actor, f"passed {target.id}")
        take_stances(table, actor, style)
        if not journey.strides or travel(table, journey):
            check_attack(table, actor, target, weapon, style)
            report_hit(table, strike(table, actor, target, Blow(weapon, style)))
            go_on(table, actor, after, most - journey.feet)
