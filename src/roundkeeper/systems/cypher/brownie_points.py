"""Brownie points: nominations, intrusions and rerolls."""

from typing import Literal

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.cypher.announcing import settle
from roundkeeper.systems.cypher.events import BrowniePointsSet, EffectSet, RollKept, TreatedSet
from roundkeeper.systems.cypher.harm import mend, restore, set_pools, strike
from roundkeeper.systems.cypher.pools import Pools
from roundkeeper.systems.cypher.resolution import held_against_the_hidden, note_effect, report, roll_for, set_initiative
from roundkeeper.systems.cypher.rests import recover, roll_recovery
from roundkeeper.systems.cypher.rolls import Outcome, RestRoll, TaskRoll
from roundkeeper.systems.cypher.scene import Character, Opponent, Table
from roundkeeper.systems.cypher.slots import Player
from roundkeeper.systems.cypher.turns import begin_turn

command = Commands("Brownie points")


def _change(table: Table, who: Character, points: int, why: str) -> None:
    if who.brownie_points + points < 0:
        table.breach(f"{who.name} has no brownie point to spend.", "Brownie points")
    table.emit(BrowniePointsSet(who.id, max(0, who.brownie_points + points)))
    table.say(
        "{} {}, and has {}.",
        who,
        why,
        counted(who.brownie_points, "brownie point"),
        topic="Brownie points",
        heard=ITS_PARTY,
    )


@command("nominate <who> shares <other> [by <nominator>]")
def nominate(table: Table, who: Player, other: Player, nominator: Player | None = None) -> None:
    """A nominated player gains two brownie points, and gives one of them to another."""
    if nominator is who:
        table.breach("Players cannot nominate themselves.", "Brownie points")
    if other is who:
        table.breach(f"{who.name} must give the second point to another player.", "Brownie points")
    _change(table, who, 1, "is nominated")
    _change(table, other, 1, "is given the second point")


@command("<actor> nominate <nominee>")
def put_forward(table: Table, actor: Player, nominee: Player) -> None:
    """Nominate another player, who is asked where the second point goes."""
    if nominee is actor:
        raise Refused("Players cannot nominate themselves.", "Brownie points")
    present = [each for each in table.state.characters if each not in (actor, nominee) and not each.hidden]
    names = [each.name for each in (actor, *present)]
    others = {each.name if names.count(each.name) == 1 else each.id: each for each in (actor, *present)}
    question = phrase("{} is nominated. Who gets the second brownie point?", nominee)
    nominate(table, nominee, others[table.ask(nominee, "second point", question, list(others))], actor)


@command("intrude <who> [<reply>]")
def intrude(table: Table, who: Player, reply: Literal["accept", "refuse"] | None = None) -> None:
    """The GM intrudes. The player accepts for a brownie point, or pays one to refuse; after a natural 1 it is free."""
    free = who.effect == "intrusion"
    if reply is None and who.brownie_points and not free:
        question = phrase("The GM intrudes on {}. Accept it and gain a brownie point, or pay one to refuse it?", who)
        reply = "accept" if table.ask(who, "intrusion", question, ("Accept", "Refuse")) == "Accept" else "refuse"
    if reply == "refuse":
        if free:
            table.breach("The intrusion from a natural 1 cannot be refused.", "Intrusions")
        _change(table, who, -1, "refuses an intrusion")
    elif free:
        table.say("The GM intrudes on {} for free.", who, topic="Intrusions", heard=ITS_PARTY)
    else:
        _change(table, who, 1, "accepts an intrusion")
    if free:
        table.emit(EffectSet(who.id, None))


@command("<actor> reroll")
def reroll(table: Table, actor: Player) -> None:
    """Spend a brownie point to roll again with one more asset. Nothing is paid again, and the better outcome stands."""
    last = actor.last_roll
    if last is None:
        raise Refused(f"{actor.name} has no roll to take again.", "Rerolls")
    _change(table, actor, -1, "rerolls")
    if isinstance(last, RestRoll):
        _reroll_rest(table, actor, last)
    else:
        _reroll_task(table, actor, last)


def _reroll_rest(table: Table, actor: Character, last: RestRoll) -> None:
    points = roll_recovery(table, actor, last.rests)
    table.say("The rest would give {}, against {} before.", points, last.points, topic="Rerolls")
    if points.value > last.points:
        table.emit(RollKept(actor.id, structs.replace(last, points=points.value)))
        recover(table, actor, points.value - last.points, last.stats)
    table.result["recovered"] = max(points.value, last.points)


def _reroll_task(table: Table, actor: Character, last: TaskRoll) -> None:
    """The reroll's asset may pass the cap, but a second reroll adds no other."""
    plan = last.plan if last.rerolled else structs.replace(last.plan, steps=last.plan.steps.plus("reroll", -1))
    table.say("Now it is difficulty {}, target {}.", plan.difficulty, plan.target, topic="Rerolls")
    outcome, lost = roll_for(table, actor, plan), last.lost
    if (
        plan.purpose == "initiative"
        and not actor.early
        and held_against_the_hidden(table, actor, plan, outcome).success
    ):
        _move_up(table, actor)
    if outcome.worth > last.outcome.worth:
        _improve(table, actor, last, outcome)
        lost = Pools() if outcome.success else lost
    else:
        outcome = last.outcome
        table.say("The earlier outcome stands.", topic="Rerolls", heard=EVERYBODY)
    table.emit(RollKept(actor.id, None if plan.certain else TaskRoll(plan, outcome, lost, rerolled=True)))
    report(table, plan, outcome, 0, not plan.unseen.value or bool(actor.early))


def _improve(table: Table, actor: Character, last: TaskRoll, outcome: Outcome) -> None:
    """Make up the difference between the earlier outcome and the better one."""
    plan, other = last.plan, table.state.creatures.get(last.plan.other)
    if outcome.success and not last.outcome.success:
        _turn_failure(table, actor, last)
    if plan.purpose == "attack" and isinstance(other, Opponent):
        more = plan.damage(outcome) + Total(0).plus("already dealt", -plan.damage(last.outcome).value)
        if more.value:
            strike(table, other, more)
    if outcome.refunds and plan.cost.value:
        restore(table, actor, plan.cost.value, [plan.stat])
    if outcome.effect != last.outcome.effect:
        note_effect(table, actor, plan, outcome)


def _turn_failure(table: Table, actor: Character, last: TaskRoll) -> None:
    scene, plan = table.state, last.plan
    if plan.purpose == "task":
        settle(table, actor, plan, True)
    if plan.purpose == "healing" and plan.other in scene.creatures:
        table.emit(TreatedSet(plan.other, "healed"))
    if plan.purpose == "defense":
        room = actor.max_pools - actor.pools
        regained = Pools(*(min(points, room.by_stat()[stat]) for stat, points in last.lost.by_stat().items()))
        table.say(
            "{} avoids the blow after all, and regains {}.", actor, regained.worded(), tone="good", heard=ITS_PARTY
        )
        set_pools(table, actor, actor.pools + regained)
    elif plan.purpose == "healing" and plan.pool and plan.other == actor.id:  # even if paying emptied the last pool
        restore(table, actor, plan.amount.value, (plan.pool,))
    elif plan.purpose == "healing" and plan.pool and plan.other in scene.creatures:
        mend(table, scene.creatures[plan.other], plan.amount.value, (plan.pool,))


def _move_up(table: Table, actor: Character) -> None:
    scene = table.state
    opening = scene.round == 1 and scene.turn == _first_to_act(table).id
    set_initiative(table, actor, True)
    if opening and _first_to_act(table).id != scene.turn:
        begin_turn(table, _first_to_act(table))


def _first_to_act(table: Table) -> Character | Opponent:
    return min(table.state.order, key=lambda creature: creature.out)
