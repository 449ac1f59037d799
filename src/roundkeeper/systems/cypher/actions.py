"""Who may act, and the one task of a round."""

from roundkeeper.systems.cypher.events import BudgetSet
from roundkeeper.systems.cypher.house import DEBILITATED_ACT
from roundkeeper.systems.cypher.scene import Character, Table, group_of


def require_alive(table: Table, actor: Character) -> None:
    if actor.out:
        table.breach(f"{actor.name} is dead.", "Damage track")


def require_able(table: Table, actor: Character) -> None:
    require_alive(table, actor)
    if actor.track == "debilitated" and not DEBILITATED_ACT.on(table.state):
        table.breach(f"{actor.name} is debilitated, and can only crawl, defend or rest.", "Damage track")


def require_turn(table: Table, actor: Character) -> None:
    """Characters on the same side of the opponents' turn act in any order."""
    scene = table.state
    if not scene.turn or not scene.opponents:
        return
    if group_of(acting := scene.creatures[scene.turn]) != group_of(actor):
        table.breach(f"It is {acting.name}'s turn, and {actor.name} can only defend.", "Initiative")


def spend_task(table: Table, actor: Character) -> None:
    if not table.state.running:
        return
    if not actor.tasks_left:
        table.breach(f"{actor.name} has already performed a task this round.", "Rounds")
    table.emit(BudgetSet(actor.id, max(0, actor.tasks_left - 1), actor.feet_moved))


def take_turn(table: Table, actor: Character) -> None:
    spend_task(table, actor)
    require_turn(table, actor)
