"""What an ability costs: its action, its pool, and how soon it comes again."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.systems.pathfinder.model.abilities import Cost, name_in
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.formulas import dice_of, split_span
from roundkeeper.systems.pathfinder.rules.actions import actions_left, is_turn_of, mark, marked
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ItemSet, UsesSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding


def _lender_to(actor: Creature, holding: Holding) -> Holding | None:
    borrows = holding.ability.borrows
    return actor.sheet.holding(borrows.pool) if borrows and "pool" not in holding.printed else None


def _purses(actor: Creature, holding: Holding, cost: Cost) -> list[tuple[Holding, int]]:
    """The pools that can pay, in the order that they do, each with its price."""
    payer = actor.sheet.holding(cost.pool) if cost.pool else holding
    if not (payer and (payer.ability.pool or "pool" in payer.printed)):
        return []
    points = 0 if "at_will" in payer.fixed else Figures(actor.sheet, holding).number(cost.points)
    if payer.ability.borrows and (lender := _lender_to(actor, payer)):
        return [(payer, points), (lender, points * Figures(actor.sheet, payer).number(payer.ability.borrows.points))]
    return [(payer, points)]


def _purse_for(actor: Creature, holding: Holding, cost: Cost) -> tuple[Holding | None, int]:
    purses = _purses(actor, holding, cost)
    able = (each for each in purses[:-1] if left_in(actor, each[0]) >= each[1])
    return next(able, purses[-1]) if purses else (None, 0)


def payer_for(actor: Creature, holding: Holding, cost: Cost) -> Holding | None:
    """The ability whose pool pays, if any does."""
    return _purse_for(actor, holding, cost)[0]


def refilled_by(key: str) -> str:
    """How the counters start of the pools that come back as this ability begins: "rage power: "."""
    return f"{name_in(key)} power: "


def counter_of(holding: Holding) -> str:
    """Its key in a creature's `used`."""
    per = holding.ability.per
    name = holding.ability.counted_as or holding.name
    return holding.counter or (holding.item or name if per == "day" else refilled_by(per) + name)


def copies_of(actor: Creature, holding: Holding) -> list[int]:
    """Where in its gear the things are that this ability comes with."""
    present = ((index, item) for index, item in enumerate(actor.gear) if item.name == holding.item and not item.lost)
    return [index for index, item in present if holding.thing in (None, item.identity)]


def _weeks_waiting(actor: Creature, holding: Holding) -> list[Effect]:
    return [effect for effect in actor.effects_of("recharge") if effect.reminder == counter_of(holding)]


def pool_of(actor: Creature, holding: Holding) -> int:
    """Two like items have twice the uses. A printed figure holds what the block's own feats add."""
    sheet, stat = actor.sheet, f"pool:{holding.name}"
    added = sheet.sum(stat) - (sheet.as_printed.sum(stat) if "pool" in holding.printed else 0)
    each = added + (0 if _lender_to(actor, holding) else Figures(sheet, holding)["pool"])
    return each * max(1, sum(actor.gear[index].count or 1 for index in copies_of(actor, holding)))


def left_in(actor: Creature, holding: Holding) -> int:
    if holding.ability.per == "charges" and holding.item:
        return pool_of(actor, holding) - sum(actor.gear[index].spent for index in copies_of(actor, holding))
    if holding.ability.per == "ever" and (copies := copies_of(actor, holding)):
        return pool_of(actor, holding) - sum(actor.gear[index].used.count(holding.key) for index in copies)
    if holding.ability.per == "week":
        return max(0, pool_of(actor, holding) - len(_weeks_waiting(actor, holding)))
    return max(0, pool_of(actor, holding) - actor.used.get(counter_of(holding), 0))


def uses_left(actor: Creature, holding: Holding, cost: Cost) -> int | None:
    """None for no limit."""
    if not (purses := _purses(actor, holding, cost)):
        return 0 if cost.pool and cost.points and not actor.profile.on_paper else None
    if not all(price for _, price in purses):
        return None
    return sum(left_in(actor, payer) // price for payer, price in purses)


def count_points(table: Table, actor: Creature, holding: Holding, points: int) -> None:
    """Below 0, they come back. An item whose last charge is spent is gone."""
    if holding.ability.per == "charges" and (copies := copies_of(actor, holding)):
        item = actor.gear[copies[0]]
        spent, count = max(0, item.spent + points), item.count or 1
        used = item.used[:points] if points < 0 else item.used
        if spent >= (full := Figures(actor.sheet, holding)["pool"]):
            spent, count, used = (spent - full) * (count > 1), count - 1, ()
        table.emit(ItemSet(actor.id, copies[0], structs.replace(item, spent=spent, count=count, used=used)))
    elif holding.ability.per == "ever" and (copies := copies_of(actor, holding)):
        item = actor.gear[copies[0]]
        gone = max(0, item.used.count(holding.key) + points)
        used = (*(each for each in item.used if each != holding.key), *[holding.key] * gone)
        table.emit(ItemSet(actor.id, copies[0], structs.replace(item, used=used)))
    elif holding.ability.per == "week":
        name, ends = f"{holding.name} recharging", table.state.after(7 * ROUNDS_IN["day"])
        lift(table, actor, _weeks_waiting(actor, holding)[: max(0, -points)])
        for _ in range(points):
            lay_on(table, actor, Effect(name=name, kind="recharge", reminder=counter_of(holding), ends=ends))
    else:
        counter = counter_of(holding)
        table.emit(UsesSet(actor.id, {**actor.used, counter: max(0, actor.used.get(counter, 0) + points)}))


def _recharging(holding: Holding) -> str:
    return f"{holding.ability.counted_as or holding.name} recharging"


def _is_spared(target: Creature, actor: Creature, holding: Holding) -> bool:
    return any(effect.reminder == holding.name for effect in target.effects_of("inured", actor.id))


def obstacles_to(actor: Creature, holding: Holding, cost: Cost, targets: list[Creature]) -> Iterator[str]:
    """All but the action, which `spend` judges."""
    name = holding.name
    if uses_left(actor, holding, cost) == 0:
        payer = payer_for(actor, holding, cost) or holding
        yield f"{actor.name} has no use of {payer.name} left{' today' * (payer.ability.per == 'day')}."
    if cost.once_per == "round" and marked(actor, f"used {holding.key}"):
        yield f"{actor.name} can use {name} only once a round."
    if cost.recharge and any(effect.name == _recharging(holding) for effect in actor.effects):
        yield f"The {holding.ability.counted_as or name} of {actor.name} has not recharged."
    for target in targets if cost.once_per.startswith("target") else ():
        if _is_spared(target, actor, holding):
            yield f"{actor.name} can use {name} on {target.name} only once a day."


def has_time_for(fight: Fight, actor: Creature, cost: Cost) -> bool:
    """For a trigger, which is passed over where a use would be refused."""
    if cost.action is None or not fight.running:
        return True
    if is_turn_of(fight, actor):
        needed = "swift" if cost.action == "immediate" else cost.action
        return actor.can_act and needed in (*actions_left(fight, actor), "free") and not actor.effects_of("casting")
    is_ready = actor.can_act and not (
        marked(actor, "immediate") or marked(actor, "readied") or actor.has("flat-footed")
    )
    return cost.action == "immediate" and is_ready


def pay(table: Table, actor: Creature, holding: Holding, cost: Cost, targets: list[Creature]) -> None:
    """All but the action."""
    for obstacle in obstacles_to(actor, holding, cost, targets):
        table.breach(obstacle, holding.name)
    figures = Figures(actor.sheet, holding)
    payer, points = _purse_for(actor, holding, cost)
    if payer and points:
        count_points(table, actor, payer, points)
    if cost.once_per == "round":
        mark(table, actor, f"used {holding.key}")
    if cost.recharge:
        name, (span, unit) = _recharging(holding), split_span(cost.recharge)
        lasts = cost.recharge if holding.as_written else f"({dice_of(span, figures)})*{unit} rounds"
        rounds = rounds_of(table, actor, lasts, name, is_own=True)
        lay_on(table, actor, Effect(name=name, kind="recharge", ends=table.state.after(rounds)))
    for target in targets if cost.once_per == "target-day" else ():
        name, ends = f"safe from the {holding.name} of {actor.name}", table.state.after(ROUNDS_IN["day"])
        lay_on(table, target, Effect(name=name, kind="inured", source=actor.id, reminder=holding.name, ends=ends))
