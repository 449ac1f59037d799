"""Features that are paid for by the round, as rage and bardic performance are.

A round is paid as it is begun and as each later turn starts. Stopping before the turn's first action gives it back.
"""

from roundkeeper.systems.pathfinder.rules.actions import is_turn_of, mark, marked, spend_use, unmark
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import UsesSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.class_traits import Pool


def pay_to_begin(table: Table, actor: Creature, pool: Pool) -> None:
    if not (marked(actor, f"began {pool.name}") or marked(actor, f"kept up {pool.name}")):
        if not actor.left_of(pool):
            table.breach(f"{actor.name} has no round of {pool.name} left today.", pool.name)
        table.emit(UsesSet(actor.id, {**actor.used, pool.name: actor.used.get(pool.name, 0) + 1}))
        mark(table, actor, f"began {pool.name}")


def pay_to_go_on(table: Table, actor: Creature, pool: Pool) -> bool:
    """Return whether there was a round left."""
    if not actor.left_of(pool):
        table.say("{} has no round of {} left.", actor, pool.name, topic=pool.name)
        return False
    spend_use(table, actor, *pool, pool.name)
    mark(table, actor, f"kept up {pool.name}")
    return True


def refund_unused(table: Table, actor: Creature, pool: Pool) -> bool:
    has_acted = actor.budget.standard or actor.budget.move or actor.budget.swift
    if has_acted or not marked(actor, f"kept up {pool.name}") or not is_turn_of(table.state, actor):
        return False
    unmark(table, actor, f"kept up {pool.name}")
    table.emit(UsesSet(actor.id, {**actor.used, pool.name: max(0, actor.used.get(pool.name, 0) - 1)}))
    return True
