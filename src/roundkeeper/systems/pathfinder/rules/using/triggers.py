"""Setting off the triggers of those who take part in an occasion."""

from msgspec import structs

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.model.abilities import Trigger
from roundkeeper.systems.pathfinder.model.tags import atoms_in
from roundkeeper.systems.pathfinder.rules.actions import spend
from roundkeeper.systems.pathfinder.rules.costs import has_time_for, obstacles_to, pay, uses_left
from roundkeeper.systems.pathfinder.rules.effects.marks import marks_on, standing_choice
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags, saving_throw
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.moments import (
    Arrived,
    Confirming,
    Died,
    Downed,
    Occurring,
    Order,
    TurnBegan,
    TurnEnding,
    Wounded,
    listens,
    occur,
    set_off,
)
from roundkeeper.systems.pathfinder.rules.opportunity import opportunists, take_opportunity
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import cause_behind, hand_over, worked_out
from roundkeeper.systems.pathfinder.rules.outcomes.powers import put_to_work
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.telling_uses import tell_use
from roundkeeper.systems.pathfinder.rules.using.arming import disarm
from roundkeeper.systems.pathfinder.rules.using.cueing import around, raise_cue
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.stacking import stack


def _is_due(table: Table, moment: Occurring, holding: Holding, trigger: Trigger) -> bool:
    holder, others = moment.actor, [moment.other] if moment.other else []
    if (holder.id, holding.key) in table.under_way or (trigger.decides and moment.decided):
        return False
    if trigger.does and moment.other and moment.other.dead and moment.occasion != "kill":
        return False
    if trigger.opportunity and not (moment.other and opportunists(table.state, moment.other, False, [holder])):
        return False
    is_for_the_gm = trigger.cued and trigger.cost.action == "free"  # a choice that may come on anybody's turn
    return (
        Situation(table.state, holder, moment.other, moment.tags).suits(holding, trigger.when)
        and not any(obstacles_to(holder, holding, trigger.cost, others))
        and (is_for_the_gm or has_time_for(table.state, holder, trigger.cost))
    )


def _is_wanted(table: Table, holder: Creature, holding: Holding, trigger: Trigger) -> bool:
    """With nobody to ask, what costs no use is taken. Bots take all."""
    if not trigger.optional or disarm(table, holder, holding):
        return True
    is_free = table.played_by_bots or uses_left(holder, holding, trigger.cost) is None
    question = phrase("Does {} use {}?", holder, holding.name)
    return table.ask(holder, holding.name, question, ("yes", "no") if is_free else ("no", "yes")) == "yes"


def _comes_about(table: Table, holder: Creature, holding: Holding, chance: int) -> bool:
    if not 0 < chance < 100:
        return True
    rolled = table.roll(holder, phrase("{} ({} or less)", holding.name, chance), "1d100")
    table.say("A {}% chance for the {} of {}: {}.", chance, holding.name, holder, rolled.total, topic=holding.name)
    return rolled.value <= chance


def _set_off(table: Table, moment: Occurring, holding: Holding, trigger: Trigger) -> None:
    holder, other = moment.actor, moment.other
    figures = Figures(holder.sheet, holding, **moment.figures)
    reached = around(table.state, holder, holding, trigger) if trigger.around else None
    if trigger.cued:
        raise_cue(table, holder, holding, trigger, [other] if reached is None and other else reached or [])
        return
    if not (
        _is_wanted(table, holder, holding, trigger)
        and _comes_about(table, holder, holding, figures.number(trigger.chance))
    ):
        return
    if trigger.cost.action and table.state.running:
        spend(table, holder, trigger.cost.action)
    pay(table, holder, holding, trigger.cost, [other] if other else [])
    if trigger.optional or trigger.decides:
        tell_use(table, holder, holding)
    if trigger.decides and trigger.save and not trigger.does:
        dc = figures.number(trigger.save.dc)
        moment.decided = saving_throw(table, holder, trigger.save.of, dc, holding.name).success
    else:
        moment.decided = moment.decided or trigger.decides
    if trigger.opportunity and other:
        result = dict(table.result)
        take_opportunity(table, holder, other, f"is open to {holding.name}", False, "yes")
        table.result = result
    if trigger.choices:
        choice = standing_choice(holder, holding.name)
        holding = holding.choosing(
            choice or table.ask(holder, "choice", phrase("Which {}?", holding.name), trigger.choices)
        )
        figures = Figures(holder.sheet, holding, **moment.figures)
    for tag in atoms_in(trigger.when) if trigger.ends_mark else ():
        if other and tag.startswith("marked:"):
            lift(table, holder, marks_on(holder, other, tag.removeprefix("marked:")))
    power = worked_out(holding, trigger, figures)
    if circumstantial := [each for each in holder.sheet.bonuses(f"dc:{holding.name}", tags=moment.tags) if each.when]:
        power = structs.replace(power, dc=power.dc + Total.of(stack(circumstantial)).value)
    cause = cause_behind(holder, holding, power, figures)
    # A critical hit doubles an energy drain. (Bestiary: Energy Drain)
    doubles = bool(holding.riders) and "critical" in moment.tags and any(step.negative_levels for step in power.does)
    working, target = Working(table, cause, doubles), other or holder
    if reached is not None:
        put_to_work(working, holder, power, reached)
        if not holder.at:
            table.remind("Without a map, {} reaches only those who trade blows with {}.", holding.name, holder)
    elif working.steps_for(power.does, target) or (power.does and (holding.as_written or power.once_saved)):
        put_to_work(working, holder, power, [target])
    suffer(table, cause, figures.steps(trigger.to_self), holder)
    hand_over(table, holder, holding, figures)


def _chosen(table: Table, holder: Creature, due: list[tuple[Holding, Trigger]]) -> list[tuple[Holding, Trigger]]:
    chosen = [each for each in due if not each[1].one_of]
    if len(chosen) < len(due):  # the first is taken where nobody is asked, and the content lists the best first
        places = {key: place for place, key in enumerate(abilities())}
        due = sorted(due, key=lambda each: places.get(each[0].key, -1))
    for word in dict.fromkeys(trigger.one_of for _, trigger in due if trigger.one_of):
        rivals = {holding.name: (holding, trigger) for holding, trigger in due if trigger.one_of == word}
        for _ in range(min(len(rivals), 1 + holder.sheet.sum(f"more:{word}"))):
            question = phrase("Which {} does {} apply?", word, holder)
            chosen.append(rivals.pop(table.ask(holder, word, question, list(rivals))))
    return chosen


@listens(Occurring, Order.CONSEQUENCE)
def set_off_triggers(table: Table, moment: Occurring) -> None:
    holder = moment.actor
    with table.about(moment.other or holder):
        priced = {name: value for name, value in moment.figures.items() if name == "spell_level"}
        known = [(structs.replace(each, fixed=each.fixed | priced), trigger) for each, trigger in moment.triggers]
        due = [each for each in known if _is_due(table, moment, *each)]
        for holding, trigger in _chosen(table, holder, due):
            if _is_due(table, moment, holding, trigger):  # an earlier one may have changed that
                table.under_way.add((holder.id, holding.key))
                try:
                    _set_off(table, moment, holding, trigger)
                finally:
                    table.under_way.discard((holder.id, holding.key))


@listens(Confirming, Order.CONSEQUENCE)
def on_threat(table: Table, moment: Confirming) -> None:
    if not moment.certain:
        moment.certain = occur(table, "threat", moment.actor, moment.target, moment.tags, moment.weapon)


@listens(Wounded, Order.CONSEQUENCE)
def on_wound(table: Table, moment: Wounded) -> None:
    occur(table, "wounded", moment.actor, tags=against_tags(moment.words), damage=moment.amount)


@listens(Downed, Order.POWER)
def on_fall(table: Table, moment: Downed) -> None:
    occur(table, "downed", moment.actor)


@listens(Died, Order.POWER)
def on_death(table: Table, moment: Died) -> None:
    if "died" in moment.actor.sheet.triggers:
        acting = table.state.creatures.get(table.state.turn)
        occur(table, "died", moment.actor, acting if acting and acting.opposes(moment.actor) else None)


@listens(TurnBegan, Order.POWER)
def on_turn(table: Table, moment: TurnBegan) -> None:
    occur(table, "turn-start", moment.actor)


@listens(TurnEnding, Order.POWER)
def on_lingering(table: Table, moment: TurnEnding) -> None:
    for owner in table.state.foes_of(moment.actor):
        for holding, trigger in owner.sheet.triggers.get("foe-lingers", ()):
            if moment.actor in around(table.state, owner, holding, structs.replace(trigger, around=trigger.feet)):
                set_off(table, owner, [(holding, trigger)], moment.actor)


@listens(Arrived, Order.OPPORTUNITY)
def on_arrival(table: Table, moment: Arrived) -> None:
    watchers = [each for each in table.state.creatures.values() if "foe-arrives" in each.sheet.triggers]
    for watcher in watchers:
        if watcher.opposes(moment.actor) and watcher.can_act:
            occur(table, "foe-arrives", watcher, moment.actor, frozenset({"charge"} if moment.charging else ()))
