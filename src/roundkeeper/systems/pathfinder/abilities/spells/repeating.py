"""Spells that are used again in later rounds. (Core, Spells: Call Lightning; Flaming Sphere; Produce Flame)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.abilities.spells.at_work import button_for, castings_behind
from roundkeeper.systems.pathfinder.content.spells import automation_with
from roundkeeper.systems.pathfinder.model.abilities import Cost, SaveAllowed, Use
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.spell_effects import Again, Automation
from roundkeeper.systems.pathfinder.model.steps import Step
from roundkeeper.systems.pathfinder.rules.actions import forbid, mark, marked
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.strike import touch
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift, lift_on, prolong
from roundkeeper.systems.pathfinder.rules.magic.aiming import (
    check_square,
    check_targets,
    figure,
    named_in,
    range_of,
    within_area,
)
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of, facts_of, fill_area
from roundkeeper.systems.pathfinder.rules.magic.procedures import TookEffect
from roundkeeper.systems.pathfinder.rules.moments import Attacking, Order, TurnEnding, announce, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between, within
from roundkeeper.systems.pathfinder.rules.turns.upkeep import expire
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import ANY_WORDS
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.table_attacks import iteratives_of

_FULL, _THROWN = "full attack", "throw"


def _used(effect: Effect) -> str:
    """Marks the turn."""
    return f"used spell {effect.id}"


def _rules_of(fight: Fight, cause: Cause) -> tuple[Automation, Again]:
    automation = automation_of(fight, cause.name) or Automation()
    return automation, automation.again or Again()


def _aimed(earlier: Aim | None, targets: list[Creature], again: Again, square: tuple[int, int] | None) -> Aim:
    """Whom it has struck, and where it lies."""
    before = earlier.targets if earlier and again.once_each else ()
    lies = square or next((each.at for each in targets), None)
    return Aim(targets=(*before, *(each.id for each in targets)), square=lies)


@listens(TookEffect, Order.CONSEQUENCE)
def keep_for_later(table: Table, moment: TookEffect) -> None:
    fight, caster, cause, again = table.state, moment.actor, moment.working.cause, moment.automation.again
    if again is None or moment.at_once or moment.working.source is None:
        return
    left = figure(again.times, cause) - 1 if again.times else 0
    if again.times and left < 1:
        return
    area = area_of(fight, cause.name)
    use = Use(
        procedure="use the spell again",
        cost=Cost(action=again.action),
        targets=0 if area else 1,
        area=area,
        choices=ANY_WORDS if again.touch else (),
        save=SaveAllowed(of=cause.save, dc=cause.dc) if cause.save else None,
        does=tuple(Step(damage=step.damage, kind=step.kind) for step in moment.automation.does[:1] if step.damage),
    )
    rounds = moment.working.rounds(Step(), caster)
    effect = Effect(
        name=cause.name,
        kind="spell",
        source=caster.id,
        cause=cause,
        amount=left,
        modifiers=again.modifiers,
        aim=_aimed(None, named_in(fight, moment.aim), again, moment.aim.square),
        abilities=(button_for(fight, cause, use),),
        ends=fight.after(rounds) if rounds else None,
    )
    lay_on(table, caster, effect)
    if not again.touch:
        mark(table, caster, _used(caster.effects[-1]))


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    own = [each for each in actor.effects if any(held.key == holding.key for held in each.abilities)]
    left, use = sum(each.amount for each in own), holding.ability.use
    usual = structs.replace(usual, detail=", ".join(filter(None, (f"×{left}" if left else "", usual.detail))))
    automation = automation_with(actor.profile.own_magic, holding.name)
    again = automation.again if automation else None
    if again and again.touch:
        usual = structs.replace(usual, command=f"{usual.command} {{}}", needs="target")
    yield structs.replace(usual, action=use.cost.action if use else None)
    if again and again.thrown:
        yield structs.replace(usual, label=f"{usual.label}: throw", command=f"{usual.command} choosing {_THROWN}")
    if again and again.rolls and actor.at:
        yield structs.replace(usual, label=f"{usual.label}: to a square", needs="square")
    if again and again.touch and len(iteratives_of(actor.sheet)) > 1:
        command = f'{usual.command} choosing "{_FULL}"'
        yield structs.replace(usual, label=f"{usual.label}: {_FULL}", command=command, action="full-round")


def _attack_with(using: Using, effect: Effect, cause: Cause) -> None:
    """One that can be thrown is, at whoever is out of reach."""
    table, actor, target = using.table, using.actor, using.target
    automation, again = _rules_of(table.state, cause)
    if using.choice not in (ways := ("", _FULL, *[_THROWN] * bool(again.thrown))):
        raise Refused(f"The choices of {cause.name} are: {', '.join(ways[1:])}.", cause.name)
    is_thrown = bool(again.thrown) and (
        using.choice == _THROWN or not within(table.state, actor, target, max(5, actor.sheet.reach))
    )
    if is_thrown:
        check_targets(table, actor, [target], again.thrown)
    else:
        check_attack_reach(table, actor, target, using.style)
    with using.paid_for("full-round" if using.choice == _FULL else "standard"):
        announce(table, Attacking(actor, target))
        working = Working(table, cause)
        for penalty in iteratives_of(actor.sheet) if using.choice == _FULL else (0,):
            burning = next((each for each in actor.effects if each.id == effect.id), None)
            if burning is None or target.dead or not actor.can_act:
                break
            steps = tuple(structs.replace(step, to_hit=penalty) for step in automation.does)
            touch(table, working, steps, target, using.style, ranged=is_thrown, threat=again.threat)
            if again.shortens:
                prolong(table, actor, burning, -again.shortens)
                expire(table)


def _check_roll(table: Table, effect: Effect, again: Again, there: Box | None) -> None:
    lies = effect.aim.square if effect.aim else None
    if again.rolls and lies and there and (feet := feet_between(table.state, Box(*lies), there)) > again.rolls:
        table.breach(f"That is {feet} feet from the {effect.name}, which goes {again.rolls} a round.", effect.name)


def _targets_of(using: Using, effect: Effect, cause: Cause) -> list[Creature]:
    table, actor, fight, aim = using.table, using.actor, using.table.state, using.aiming.aim()
    again, area = _rules_of(fight, cause)[1], area_of(fight, cause.name)
    feet = range_of(facts_of(cause.name, fight), cause)
    if aim.square and (area or again.rolls):
        check_square(table, actor, area, aim.square, feet)
    if area:
        if not (aim.square or aim.targets):
            raise Refused("Say where it goes, as X,Y, or name those who are in the area.", "area")
        return within_area(fight, actor, area, cause, aim)
    if aim.square and again.rolls:
        _check_roll(table, effect, again, Box(*aim.square))
        return _standing_on(fight, aim.square)
    check_targets(table, actor, [using.target], feet)
    _check_roll(table, effect, again, box_of(fight, using.target))
    if again.once_each and effect.aim and using.target.id in effect.aim.targets:
        table.breach(f"One casting of {cause.name} strikes each creature once.", cause.name)
    return [using.target]


def _standing_on(fight: Fight, square: tuple[int, int]) -> list[Creature]:
    return [each for each in fight.order if not each.dead and (box := box_of(fight, each)) and square in box.squares]


@procedure("use the spell again", _offers)
def use_again(using: Using) -> None:
    table, actor, castings = using.table, using.actor, castings_behind(using)
    effect, cause = next((each for each in castings if not marked(actor, _used(each[0]))), castings[0])
    automation, again = _rules_of(table.state, cause)
    forbid(table, actor, "no-attacks", "attack")
    if again.touch:
        _attack_with(using, effect, cause)
        return
    if table.state.running and marked(actor, _used(effect)):
        table.breach(f"{cause.name.capitalize()} works once a round.", cause.name)
    targets, aim = _targets_of(using, effect, cause), using.aiming.aim()
    with using.paid_for():
        mark(table, actor, _used(effect), *["concentrated"] * cause.sustained)
        alter(
            table, actor, effect, amount=max(0, effect.amount - 1), aim=_aimed(effect.aim, targets, again, aim.square)
        )
        if any(map(actor.opposes, targets)):
            lift_on(table, actor, "attacking")
        if area := area_of(table.state, cause.name):
            fill_area(Working(table, cause), actor, automation, area, aim, targets)
        else:
            resolve(Working(table, cause), automation.does, targets)
        if effect.amount == 1:
            table.say("{}: {} is used up.", actor, cause.name, heard=ITS_PARTY)
            lift(table, actor, [each for each in actor.effects if each.id == effect.id])
        elif effect.amount:
            table.say("{} can use it {} more.", actor, counted(effect.amount - 1, "time"), heard=ITS_PARTY)


@listens(TurnEnding, Order.POWER)
def burn_at_rest(table: Table, moment: TurnEnding) -> None:
    """A sphere that was not moved burns whoever has stayed in its square."""
    for effect in moment.actor.effects_of("spell"):
        if effect.cause and effect.aim and effect.aim.square and not marked(moment.actor, _used(effect)):
            automation, again = _rules_of(table.state, effect.cause)
            if again.rolls and (there := _standing_on(table.state, effect.aim.square)):
                resolve(Working(table, effect.cause), automation.does, there)
