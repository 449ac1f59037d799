"""Performing a task: paying, rolling, and what follows from the roll."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY, THE_GM, Audience
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.cypher.actions import require_able, require_alive, spend_task, take_turn
from roundkeeper.systems.cypher.announcing import is_announced, settle
from roundkeeper.systems.cypher.events import (
    BoonsSet,
    EffectSet,
    InitiativeSet,
    PoolsSet,
    RestedSet,
    RetrySet,
    RollKept,
    TreatedSet,
    UnspentSet,
)
from roundkeeper.systems.cypher.harm import close_rest, restore, strike, tell_track, wound
from roundkeeper.systems.cypher.planning import Approach, Task, boons_for, plan_for
from roundkeeper.systems.cypher.pools import Pools, Stat
from roundkeeper.systems.cypher.rolls import FACES, Outcome, Plan, Purpose, TaskRoll
from roundkeeper.systems.cypher.scene import Character, Opponent, Table

_OPENINGS: dict[Purpose, str] = {
    "task": "tries a task",
    "attack": "attacks",
    "defense": "defends against",
    "move": "runs",
    "initiative": "rolls initiative",
    "healing": "treats",
}


def perform(table: Table, actor: Character, task: Task, approach: Approach) -> None:
    close_rest(table, actor)
    plan = plan_for(table.state, actor, task, approach)
    _begin(table, actor, plan, approach)
    end_break(table)
    _announce(table, actor, plan)
    if plan.hopeless:
        plan = structs.replace(plan, cost=Total(0))
    elif used := boons_for(actor, task.other):
        table.emit(BoonsSet(actor.id, tuple(boon for boon in actor.boons if boon not in used)))
    outcome = roll_for(table, actor, plan)
    true_outcome = held_against_the_hidden(table, actor, plan, outcome)
    if plan.cost.value and outcome.refunds:
        table.say(
            "{} spends {} {}, and the 20 gives it back.",
            actor,
            plan.cost,
            plan.stat.title(),
            tone="good",
            heard=ITS_PARTY,
        )
    with paying(table, actor, plan.stat, Total(0) if plan.cost.value and outcome.refunds else plan.cost):
        lost = _take_effect(table, actor, plan, true_outcome)
    table.emit(RollKept(actor.id, TaskRoll(plan, outcome, lost) if outcome.face else None))
    if actor.to_spend != actor.unspent:
        table.emit(UnspentSet(actor.id, actor.to_spend))
    note_effect(table, actor, plan, outcome)
    settle(table, actor, plan, outcome.success, approach.skill)
    report(table, plan, outcome, plan.cost.value, true_outcome.success)


def require_points(table: Table, actor: Character, stat: Stat, cost: Total) -> None:
    if cost.value > actor.pools[stat]:
        table.breach(f"That costs {cost.value} {stat.title()}, and {actor.name} has {actor.pools[stat]}.", "Effort")


@contextmanager
def paying(table: Table, actor: Character, stat: Stat, cost: Total) -> Iterator[None]:
    """The points go at once, but an emptied pool counts only when what they bought is settled."""
    before = actor.track
    if cost.parts:
        paid = actor.pools.portion(cost.value, [stat])
        left = actor.pools - paid
        table.say("{} spends {} {} ({} left).", actor, cost, stat.title(), left[stat], topic="Edge", heard=ITS_PARTY)
        table.emit(PoolsSet(actor.id, left))
    after_paying = actor.track
    yield
    if actor.track == after_paying:  # otherwise the harm or healing has told of it
        tell_track(table, actor, before)


def roll_for(table: Table, actor: Character, plan: Plan) -> Outcome:
    """Against a hidden opponent the GM is asked, and alone hears whether there was a roll at all."""
    with table.unheard(_is_against_the_hidden(table, plan)):
        return _roll(table, actor, plan)


def _is_against_the_hidden(table: Table, plan: Plan) -> bool:
    other = table.state.creatures.get(plan.other)
    return isinstance(other, Opponent) and other.hidden


def _roll(table: Table, actor: Character, plan: Plan) -> Outcome:
    is_initiative = plan.purpose == "initiative"  # a verdict that the order belied would tell of a hidden opponent
    if plan.certain:
        heard = THE_GM if is_initiative else ITS_PARTY
        table.say("{} succeeds without a roll.", actor, tone="good", topic="Difficulty", heard=heard)
        return Outcome(True)
    if plan.hopeless:
        table.say(
            "No roll can reach {}, so {} fails and spends nothing.",
            plan.target,
            actor,
            tone="bad",
            heard=Audience("{1} cannot succeed, and spends nothing."),
        )
        return Outcome(False)
    rolled = table.roll(actor, phrase("{}, needing {}", plan.purpose, plan.target, told="{0}"), "1d20", plan.bonus)
    # Every bonus is known here, so a total that is called out tells the face.
    outcome = plan.outcome(min(max(rolled.value - plan.bonus.value, FACES[0]), FACES[-1]))
    if is_initiative:
        table.say(
            "{} rolls {}.", actor, rolled.total, heard=ITS_PARTY, success=plan.in_truth.outcome(outcome.face).success
        )
    elif outcome.success:
        table.say("{} rolls {}: a success.", actor, rolled.total, tone="good", heard=ITS_PARTY, success=True)
    else:
        table.say("{} rolls {}: a failure.", actor, rolled.total, tone="bad", heard=ITS_PARTY, success=False)
    return outcome


def held_against_the_hidden(table: Table, actor: Character, plan: Plan, outcome: Outcome) -> Outcome:
    """What the roll comes to once a hidden opponent counts. If the players saw no need of one, it is made in secret."""
    if not (plan.unseen.value and outcome.success):
        return outcome
    truth = plan.in_truth
    table.say("With those who are hidden it is difficulty {}, target {}.", truth.difficulty, truth.target)
    if outcome.face or truth.certain or truth.hopeless:
        return truth.outcome(outcome.face)
    with table.in_secret():
        return _roll(table, actor, truth)


def note_effect(table: Table, actor: Character, plan: Plan, outcome: Outcome) -> None:
    if outcome.effect != actor.effect:
        table.emit(EffectSet(actor.id, outcome.effect))
    if outcome.effect == "intrusion":
        heard = THE_GM if _is_against_the_hidden(table, plan) else ITS_PARTY
        table.remind("A natural 1: the GM intrudes on {} for free.", actor, topic="Intrusions", heard=heard)
    elif outcome.effect:
        table.remind(
            "A natural {}: {} gains a {} effect.", outcome.face, actor, outcome.effect, topic="Effects", heard=ITS_PARTY
        )


def close_rolls(table: Table) -> None:
    """Play has moved on, so it is too late for a reroll or a free intrusion."""
    for character in table.state.characters:
        if character.last_roll:
            table.emit(RollKept(character.id, None))
        if character.effect == "intrusion":
            table.emit(EffectSet(character.id, None))


def lapse_gains(table: Table) -> None:
    """An effect or a boon is of its moment, and is not saved for another day."""
    for character in table.state.characters:
        if character.to_spend or character.boons:
            table.emit(EffectSet(character.id, None))
            table.emit(UnspentSet(character.id, ()))
            table.emit(BoonsSet(character.id, ()))
            table.say("{}'s unspent effects lapse.", character, topic="Effects", heard=ITS_PARTY)


def end_break(table: Table) -> None:
    """A rest that is taken from now on comes after those so far, not beside them."""
    if table.state.rested:
        table.emit(RestedSet({}))


def report(table: Table, plan: Plan, outcome: Outcome, cost: int, holds: bool = True) -> None:
    """`holds`: whether a success is one against hidden opponents too."""
    table.result |= {
        "difficulty": plan.in_truth.difficulty.value,
        "target": plan.in_truth.target,
        "cost": cost,
        "refunded": plan.cost.value if outcome.refunds else 0,
        "natural": outcome.face or None,
        "success": outcome.success and holds,
        "effect": outcome.effect,
        "damage": plan.damage(outcome).value,
    }


def set_initiative(table: Table, actor: Character, early: bool, heard: Audience = THE_GM) -> None:
    """After a roll the players have only the order to go by, since a hidden opponent may have decided it."""
    table.emit(InitiativeSet(actor.id, early))
    table.say("{} acts {} the opponents.", actor, "before" if early else "after", topic="Initiative", heard=heard)


def _begin(table: Table, actor: Character, plan: Plan, approach: Approach) -> None:
    """Check that the task may be tried in this way, and use up the turns that it takes."""
    if plan.purpose in ("defense", "initiative"):
        require_alive(table, actor)
    else:
        require_able(table, actor)
        take_turn(table, actor)
    if approach.levels > actor.effort:
        table.breach(f"{actor.name}'s limit is Effort {actor.effort}, on the roll and on damage together.", "Effort")
    _check_retry(table, actor, approach)
    if not plan.hopeless:
        require_points(table, actor, plan.stat, plan.cost)
    for helper in {helper.id: helper for helper in approach.helpers}.values():
        if helper is actor:
            table.breach(f"{actor.name} needs somebody else as a helper.", "Helping")
        require_able(table, helper)
        spend_task(table, helper)


def _check_retry(table: Table, actor: Character, approach: Approach) -> None:
    if approach.retry and not actor.may_retry:
        table.breach(f"The GM has ruled that {actor.name} cannot retry this task.", "Retries")
    if approach.retry and not approach.effort:
        table.breach("A retry needs at least one level of Effort on the roll.", "Retries")


def _announce(table: Table, actor: Character, plan: Plan) -> None:
    numbers = (plan.stat.title(), plan.difficulty, plan.target)
    is_open = plan.purpose == "healing" or (not plan.other and is_announced(actor, plan))
    if plan.other:
        opening = "tries a task against" if plan.purpose == "task" else _OPENINGS[plan.purpose]
        other = table.state.creatures[plan.other]
        table.say(
            "{} {} {}: {}, difficulty {}, target {}.",
            actor,
            opening,
            other,
            *numbers,
            topic="Difficulty",
            heard=ITS_PARTY if is_open else Audience("{0} {1} {2}."),
        )
    else:
        table.say(
            "{} {}: {}, difficulty {}, target {}.",
            actor,
            _OPENINGS[plan.purpose],
            *numbers,
            topic="Difficulty",
            heard=ITS_PARTY if is_open else Audience("{0} {1}."),
        )


def _take_effect(table: Table, actor: Character, plan: Plan, outcome: Outcome) -> Pools:
    """Gives the points that a failed defense cost."""
    other = table.state.creatures.get(plan.other)
    if plan.purpose == "defense":
        return Pools() if outcome.success else wound(table, actor, plan.damage(outcome), plan.pool)
    if plan.purpose == "initiative":
        set_initiative(table, actor, outcome.success)
        return Pools()
    if not actor.may_retry:  # the ruling was about the task before this one
        table.emit(RetrySet(actor.id, True))
    if outcome.success and plan.purpose == "attack" and isinstance(other, Opponent):
        strike(table, other, plan.damage(outcome))
    if plan.purpose == "healing" and isinstance(other, Character) and plan.pool:
        if outcome.success:
            restore(table, other, plan.amount.value, (plan.pool,))
        if not plan.hopeless and other.treated != "healed":
            table.emit(TreatedSet(other.id, "healed" if outcome.success else "failed"))
    return Pools()
