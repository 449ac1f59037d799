"""The actions of a turn, and spending them. (Core, Combat: Action Types)"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import structs

from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.steps import Action
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.harm.damage import lose_hit_point
from roundkeeper.systems.pathfinder.rules.moments import Provoking, announce
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import BudgetSet, RecoverySet, UsesSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.training import name_behind

ONLY_A_MOVE = "only a move"  # marks one whose action out of turn is no standard action


def budget(table: Table, actor: Creature, **changes: Any) -> None:
    if table.state.running:
        table.emit(BudgetSet(actor.id, structs.replace(actor.budget, **changes)))


def mark(table: Table, actor: Creature, *marks: str) -> None:
    budget(table, actor, marks=(*actor.budget.marks, *marks))


def marked(actor: Creature, name: str) -> bool:
    return name in actor.budget.marks


def unmark(table: Table, actor: Creature, name: str) -> None:
    budget(table, actor, marks=tuple(each for each in actor.budget.marks if each != name))


def spend_use(table: Table, actor: Creature, key: str, most: int, what: str, count: int = 1) -> None:
    """Count one of something's daily uses."""
    if actor.used.get(key, 0) + count > most:
        table.breach(f"{actor.name} has no use of {what} left today.", "rest")
    table.emit(UsesSet(actor.id, {**actor.used, key: actor.used.get(key, 0) + count}))


def cause_of(creature: Creature, feature: str) -> str:
    """The condition or effect that gives a creature a hindrance, for a refusal to name."""
    names = [name for name in creature.sheet.conditions if feature in conditions()[name].grants]
    if names == ["helpless"]:
        names = [name for name in creature.sheet.conditions if conditions()[name].implies] or names
    effect = creature.granting(feature)
    return names[0] if names else f"under {effect.name}" if effect else "hindered"


def forbid(table: Table, actor: Creature, feature: str, what: str) -> None:
    if actor.has(feature):
        cause = cause_of(actor, feature)
        table.breach(f"{actor.name} is {cause} and cannot {what}.", cause if cause in conditions() else "")


def require_feat(table: Table, actor: Creature, capability: str) -> str:
    """Return the name of what gives it. The feats of a character on paper are its player's to know."""
    name = name_behind(actor.sheet, capability)
    if not actor.has(capability) and not actor.profile.on_paper:
        table.breach(f"{actor.name} does not have {name}.", name.lower())
    return name


def is_turn_of(fight: Fight, actor: Creature) -> bool:
    """A mount acts on its rider's turn."""
    return fight.turn == actor.id or (fight.turn in fight.creatures and fight.creatures[fight.turn].mount == actor.id)


def is_restricted(fight: Fight, actor: Creature) -> bool:
    return fight.running and (fight.surprise or actor.has("single-action") or actor.has("move-only"))


def actions_left(fight: Fight, actor: Creature) -> list[Action]:
    used = actor.budget
    if not actor.can_act:
        return []
    spent_all = (used.standard and used.move) or (is_restricted(fight, actor) and (used.standard or used.move))
    left: dict[Action, bool] = {
        "full-round": not (used.standard or used.move or is_restricted(fight, actor)),
        "standard": not (used.standard or spent_all or actor.has("move-only")),
        "move": not spent_all,
        "swift": not (used.swift or actor.has("move-only")),
    }
    return [action for action, is_left in left.items() if is_left]


def spend(table: Table, actor: Creature, action: Action, *, divisible: bool = False) -> None:
    """`divisible`: a full-round action that may be started on one turn and completed on the next."""
    fight = table.state
    forbid(table, actor, "no-actions", "act")
    if not fight.running:
        lift(table, actor, actor.effects_of("stance"))  # with no turns, a stance holds until the next action
        return
    if not is_turn_of(fight, actor):
        _spend_out_of_turn(table, actor, action)
        return
    if casting := actor.effects_of("casting"):
        table.breach(
            f"{actor.name} is still {casting[0].name}.", "casting time", hint=f"To give it up: {actor.id} cease"
        )
    if action == "full-round" and divisible and (begun := actor.effects_of("begun")):
        lift(table, actor, begun)
        action = "standard"
    action = "swift" if action == "immediate" else action
    if action == "free":
        return
    if action not in actions_left(fight, actor) and actor.can_act:
        table.breach(_why_not(fight, actor, action), "actions")
    used = actor.budget
    if action == "swift":
        budget(table, actor, swift=True)
    else:
        standard = used.standard or action != "move" or used.move
        budget(table, actor, standard=standard, move=used.move or action != "standard", swings=())


def why_no_action(fight: Fight, actor: Creature, action: Action) -> str:
    """On its own turn, or outside an encounter."""
    action = "swift" if action == "immediate" else action
    is_begun = action == "full-round" and actor.effects_of("begun")
    is_open = not fight.running or not is_turn_of(fight, actor) or action == "free" or is_begun
    return "" if is_open or action in actions_left(fight, actor) else _why_not(fight, actor, action)


def _why_not(fight: Fight, actor: Creature, action: Action) -> str:
    if actor.has("move-only") and action != "move":
        return f"{actor.name} is {cause_of(actor, 'move-only')} and can take only a move action."
    if is_restricted(fight, actor) and action != "swift":
        why = "in a surprise round" if fight.surprise else f"while {cause_of(actor, 'single-action')}"
        return f"{actor.name} has only one standard or move action {why}."
    if action == "full-round":
        return f"A full-round action takes the whole turn, and {actor.name} has already acted."
    return f"{actor.name} has no {action} action left this turn."


def _spend_out_of_turn(table: Table, actor: Creature, action: Action) -> None:
    if marked(actor, "readied") and action != "full-round":
        if action == "standard" and marked(actor, ONLY_A_MOVE):
            table.breach(f"{actor.name} has been given only a move action.", "initiative")
        if action != "free":
            unmark(table, actor, "readied")
            unmark(table, actor, ONLY_A_MOVE)
    elif action != "immediate":
        table.breach(f"It is {table.state.name_of(table.state.turn)}'s turn, not {actor.name}'s.", "initiative")
    else:
        if actor.has("flat-footed"):
            table.breach(f"{actor.name} is flat-footed and has no immediate action.", "immediate action")
        if marked(actor, "immediate"):
            table.breach(f"{actor.name} has had its immediate action, until after its next turn.", "immediate action")
        mark(table, actor, "immediate")


@contextmanager
def acting(table: Table, actor: Creature, action: Action, *, divisible: bool = False) -> Iterator[None]:
    """Spend an action on what the block does. For a disabled creature a strenuous one costs a hit point after."""
    was_disabled = actor.has("disabled")
    spend(table, actor, action, divisible=divisible)
    yield
    if action not in ("standard", "full-round"):
        return
    for breath in actor.effects_of("breath"):
        alter(table, actor, breath, amount=max(breath.amount - 1, min(breath.amount, 0)))
    if was_disabled and not actor.is_down:
        table.emit(RecoverySet(actor.id, ""))
        lose_hit_point(table, actor, "acting while disabled")


def provoke(
    table: Table, actor: Creature, doing: str, only: list[Creature] | None = None, *, likely: bool = True
) -> bool:
    """Offer attacks of opportunity, and return whether the actor can still go on."""
    was_able = actor.can_act
    announce(table, Provoking(actor, doing, only, likely=likely))
    return actor.can_act or not was_able
