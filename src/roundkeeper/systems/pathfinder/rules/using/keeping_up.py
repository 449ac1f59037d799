"""Uses that last until they are stopped, and are paid for by the round.

A round is paid as it is begun and as each later turn starts. Stopping before the turn's first action gives it back.
"""

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.systems.pathfinder.model.abilities import name_in
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.actions import budget, is_turn_of, mark, marked, unmark
from roundkeeper.systems.pathfinder.rules.costs import count_points, payer_for, refilled_by, uses_left
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import Downed, EncounterEnded, Order, Stopped, announce, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effects
from roundkeeper.systems.pathfinder.rules.using.auras import spread_auras
from roundkeeper.systems.pathfinder.rules.using.witnesses import builds_up, go_on
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import UsesSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

EACH_ROUND = (Step(on="always", special="keep up"),)


def _round_paid(holding: Holding, how: str = "kept up") -> str:
    use = holding.ability.use
    return f"{how} {name_in((use and use.cost.pool) or holding.key)}"


def is_paid_for(actor: Creature, holding: Holding) -> bool:
    """Changing from one use of a pool to another costs no second round."""
    return marked(actor, _round_paid(holding)) or marked(actor, _round_paid(holding, "began"))


def refill_from(table: Table, actor: Creature, holding: Holding) -> None:
    """The pools that are counted `per` this ability."""
    spent = {key: count for key, count in actor.used.items() if not key.startswith(refilled_by(holding.key))}
    if spent != actor.used:
        table.emit(UsesSet(actor.id, spent))


def begin_keeping_up(table: Table, actor: Creature, holding: Holding, cause: Cause, aim: Aim | None = None) -> None:
    """Its `amount` is how many rounds it has lasted."""
    if not is_paid_for(actor, holding):
        mark(table, actor, _round_paid(holding, "began"))
    refill_from(table, actor, holding)
    is_active = holding.ability.use and holding.ability.use.kept_up == "actively"
    kept = Effect(
        name=holding.name, kind=KEPT_UP, source=actor.id, cause=cause, amount=1, each_turn=EACH_ROUND, aim=aim
    )
    lay_on(table, actor, structs.replace(kept, ends_on=("inaction",)) if is_active else kept)


def _pay_a_round(table: Table, actor: Creature, holding: Holding, sign: int) -> None:
    if (use := holding.ability.use) and (payer := payer_for(actor, holding, use.cost)):
        count_points(table, actor, payer, sign * Figures(actor.sheet, holding).number(use.cost.points))


@special("keep up")
def keep_up(table: Table, cause: Cause, actor: Creature) -> None:
    if (kept := actor.keeping_up(cause.key)) is None:
        return
    holding = actor.sheet.holding(cause.key)
    if holding and holding.ability.use and go_on(table, actor, holding, holding.ability.use, kept):
        stop_keeping_up(table, actor, kept)
        return
    if (kept := actor.keeping_up(cause.key)) is None:
        return
    if holding and (use := holding.ability.use) and builds_up(use):
        left = word_rounds(use.takes_rounds - kept.amount)
        table.say("{} goes on with {}, for {} more.", actor, kept.name, left, topic=kept.name, heard=ITS_PARTY)
        if use.cost.action == "full-round" and table.state.running:
            budget(table, actor, standard=True, move=True)
        alter(table, actor, kept, amount=kept.amount + 1)
        return
    if holding is None or holding.ability.use is None or uses_left(actor, holding, holding.ability.use.cost) == 0:
        table.say("{} has no round of {} left.", actor, kept.name, topic=kept.name, heard=ITS_PARTY)
        stop_keeping_up(table, actor, kept)
        return
    _pay_a_round(table, actor, holding, 1)
    mark(table, actor, _round_paid(holding))
    alter(table, actor, kept, amount=kept.amount + 1)


def give_back_unused(table: Table, actor: Creature, kept: Effect) -> None:
    holding = actor.sheet.holding(kept.cause.key) if kept.cause else None
    has_acted = actor.budget.standard or actor.budget.move or actor.budget.swift
    if holding and not has_acted and marked(actor, _round_paid(holding)) and is_turn_of(table.state, actor):
        unmark(table, actor, _round_paid(holding))
        _pay_a_round(table, actor, holding, -1)
        alter(table, actor, kept, amount=kept.amount - 1)


def stop_keeping_up(table: Table, actor: Creature, kept: Effect) -> None:
    """What it laid on anybody ends with it, and then comes whatever follows those."""
    key, hp = kept.cause.key if kept.cause else "", actor.hp
    if (lasted := actor.keeping_up(key)) is None:
        return
    ending, holding = Working(table, Cause(name=f"the end of {kept.name}", source=actor.id)), actor.sheet.holding(key)
    afterwards = []
    if holding and holding.ability.use and lasted.amount:
        figures = Figures(actor.sheet, holding, rounds=lasted.amount)
        afterwards = ending.steps_for(figures.steps(holding.ability.use.afterwards), actor)
    table.say("{} stops {}.", actor, kept.name, topic=kept.name, heard=ITS_PARTY)
    end_effects(table, lambda effect: effect.cause == kept.cause and effect.kind != KEPT_UP)
    lift(table, actor, [effect for effect in actor.effects if effect.id == kept.id])
    if actor.hp < hp:
        lost = "{} loses the {} hit points of its {} ({} hp left)."
        table.say(lost, actor, hp - actor.hp, kept.name, actor.hp, tone="bad", heard=ITS_PARTY)
    ending.befall(afterwards, actor)
    spread_auras(table)
    announce(table, Stopped(actor, key))


@listens(Downed, Order.CONSEQUENCE)
def stop_on_falling(table: Table, moment: Downed) -> None:
    for kept in moment.actor.effects_of(KEPT_UP):
        stop_keeping_up(table, moment.actor, kept)


@listens(EncounterEnded, Order.CONSEQUENCE)
def remind_of_rounds(table: Table, moment: EncounterEnded) -> None:
    actor = moment.actor
    for kept in (each for each in actor.effects_of(KEPT_UP) if each.amount):
        table.remind(
            "{} keeps up {}, and time uses up its rounds.", actor, kept.name, hint=f': {actor.id} stop "{kept.name}"'
        )
