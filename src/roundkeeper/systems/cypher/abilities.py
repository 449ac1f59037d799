"""Using an ability by itself, rather than as part of a task."""

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.cypher.actions import require_able, require_alive, require_turn, take_turn
from roundkeeper.systems.cypher.events import BoonsSet, BudgetSet
from roundkeeper.systems.cypher.harm import close_rest, restore
from roundkeeper.systems.cypher.planning import cost_of_using
from roundkeeper.systems.cypher.pools import STATS, Stat
from roundkeeper.systems.cypher.resolution import paying, require_points
from roundkeeper.systems.cypher.scene import Boon, Table
from roundkeeper.systems.cypher.slots import AbilityName, Player

command = Commands("Tasks")


@command("<actor> use <name> [on <target>] [<stats>...]")
def use(
    table: Table, actor: Player, name: AbilityName, target: Player | None = None, stats: tuple[Stat, ...] = ()
) -> None:
    """Use an ability as the round's task. It may heal the pools named, or ease its target's next task."""
    ability, target = actor.kit.abilities[name], target or actor
    if ability.damage:
        raise Refused(f"{name} adds to an attack. End the attack's command with: using {name}", "Abilities")
    close_rest(table, actor)
    require_able(table, actor)
    if ability.heals:
        require_alive(table, target)
    if ability.extra_tasks:
        require_turn(table, actor)
    else:
        take_turn(table, actor)
    cost = cost_of_using(actor, name)
    require_points(table, actor, ability.stat, cost)
    table.say("{} uses {}.", actor, name, topic="Abilities", heard=ITS_PARTY)
    with paying(table, actor, ability.stat, cost):
        if ability.heals:
            rolled = table.roll(actor, phrase("{}", name), ability.heals)
            table.say("It heals {}.", rolled.total, heard=EVERYBODY)
            restore(table, target, max(0, rolled.value), stats or STATS)
    if ability.assets:
        table.emit(BoonsSet(target.id, (*target.boons, Boon(name, assets=ability.assets))))
        table.say("It eases {}'s next task.", target, heard=ITS_PARTY)
    if ability.extra_tasks and table.state.running:
        table.emit(BudgetSet(target.id, target.tasks_left + ability.extra_tasks, target.feet_moved))
        table.say("Tasks left to {} this round: {}.", target, target.tasks_left, heard=ITS_PARTY)
    if ability.summary and not (ability.heals or ability.assets or ability.extra_tasks):
        table.remind("{}", ability.summary)
    table.result["cost"] = cost.value
