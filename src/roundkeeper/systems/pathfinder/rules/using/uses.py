"""Using an ability or an item, and stopping one."""

from contextlib import nullcontext

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.spells import usual_level
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, DEFINED, Use, kind_in
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Aim, Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Action, Power
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, mark, provoke
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.strike import touch
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.costs import pay, uses_left
from roundkeeper.systems.pathfinder.rules.effects.marks import MARK, MARKS
from roundkeeper.systems.pathfinder.rules.effects.rolls import ability_check, skill_check
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift_on
from roundkeeper.systems.pathfinder.rules.grappling.engulf import engulf
from roundkeeper.systems.pathfinder.rules.magic.aiming import (
    Aiming,
    check_square,
    check_targets,
    shelter_from,
    squares_of,
    within_area,
)
from roundkeeper.systems.pathfinder.rules.magic.breaching import batter_walls
from roundkeeper.systems.pathfinder.rules.magic.casting import Manner, cast_by, drop_other_spells, gets_through
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means
from roundkeeper.systems.pathfinder.rules.moments import Attacking, announce
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import cause_behind, hand_over, worked_out
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.telling_uses import tell_use
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effect
from roundkeeper.systems.pathfinder.rules.using.arming import arm, can_be_armed
from roundkeeper.systems.pathfinder.rules.using.auras import spread_auras
from roundkeeper.systems.pathfinder.rules.using.choosing_items import choices_left, take_choice
from roundkeeper.systems.pathfinder.rules.using.cueing import raise_cue
from roundkeeper.systems.pathfinder.rules.using.keeping_up import (
    begin_keeping_up,
    give_back_unused,
    is_paid_for,
    refill_from,
    stop_keeping_up,
)
from roundkeeper.systems.pathfinder.rules.using.marking import check_marking, lay_marks
from roundkeeper.systems.pathfinder.rules.using.procedures import PROCEDURES, Using
from roundkeeper.systems.pathfinder.rules.using.witnesses import (
    builds_up,
    check_witnesses,
    falters,
    open_to,
    spare_those_who_saved,
)
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

ANY_WORDS = ("any",)  # as a use's choices


def _heard_or_seen(table: Table, actor: Creature, holding: Holding, choice: str) -> str:
    """Nobody is asked while all of its side can hear."""
    if choice not in ("", "heard", "seen"):
        raise Refused(f"The choices of {holding.name} are: heard, seen.")
    if not choice and any(each.has("deafened") and not each.opposes(actor) for each in table.state.order):
        return table.ask(actor, "choice", phrase("Is {} heard or seen?", holding.name), ["heard", "seen"])
    return choice


def _choice_for(table: Table, actor: Creature, holding: Holding, use: Use, choice: str) -> str:
    if holding.ability.aura and holding.ability.aura.or_seen:
        return _heard_or_seen(table, actor, holding, choice)
    if use.choices == ANY_WORDS or not (use.choices or choice):
        return choice
    use = structs.replace(use, choices=tuple(dict.fromkeys(choices_left(actor, holding))))
    if holding.thing and len(use.choices) == 1 and not choice:
        return use.choices[0]
    if not choice and any(each.choices for each in holding.ability.triggers):  # it is settled as the blow lands
        return ""
    if not choice:
        reached = [each for each in use.choices if is_open_to(actor, holding, each)] or use.choices
        return table.ask(actor, "choice", phrase("Which {}?", holding.name), reached)
    if choice not in use.choices:
        listed = f"The choices of {holding.name} are: {', '.join(use.choices)}."
        raise Refused(listed + did_you_mean(choice, use.choices) if use.choices else f"{holding.name} has no choices.")
    return choice


def _targets_of(table: Table, actor: Creature, power: Power, most: int, cause: Cause, aiming: Aiming) -> list[Creature]:
    aim = aiming.aim()
    if power.area:
        if aim.square:
            check_square(table, actor, power.area, aim.square, power.feet or None, height=aim.height)
        elif not (aim.targets or power.area.on_caster):
            raise Refused(f"Name the targets of {power.name}, or point it at a square.", "targets")
        return within_area(table.state, actor, power.area, cause, aim)
    if aim.square:
        raise Refused(f"{power.name.capitalize()} is not aimed at a square.", "targets")
    if not aiming.creatures and most and _is_hostile(power):
        raise Refused(f"Name the targets of {power.name}.", "targets")
    targets = list({each.id: each for each in aiming.creatures}.values()) or [actor]
    if not most and any(each is not actor for each in targets):
        table.breach(f"{power.name.capitalize()} affects only {actor.name}.", "targets")
    check_targets(table, actor, targets, power.feet or None, most or None)
    return targets


def use_ability(
    table: Table, actor: Creature, holding: Holding, aiming: Aiming, style: Style, choice: str = ""
) -> None:
    use = holding.ability.use
    if can_be_armed(holding.ability):
        arm(table, actor, holding)
        return
    if use is None:
        raise Refused(f"{holding.name.capitalize()} works by itself, and is not used.", holding.name)
    if actor.keeping_up(holding.key):
        raise Refused(
            f"{actor.name} keeps up {holding.name} already.", hint=f'To end it: {actor.id} stop "{holding.name}"'
        )
    if holding.key not in actor.sheet.active and kind_in(holding.key) != DEFINED:
        table.breach(f"{actor.name} cannot use {holding.name} just now. {holding.ability.summary}", holding.name)
    using = Using(table, actor, holding, use, aiming, style, _choice_for(table, actor, holding, use, choice))
    if not _is_meant_for(actor, holding, using.choice):
        table.breach(f"That use of {holding.name} is not for {actor.name}. {holding.ability.summary}", holding.name)
    elif not is_open_to(actor, holding, using.choice):
        level = use.from_level[using.choice]
        table.breach(f"That use of {holding.name} takes level {level} in its class.", holding.name)
    (PROCEDURES[use.procedure].run if use.procedure else use_as_recorded)(using)


def _is_meant_for(actor: Creature, holding: Holding, choice: str) -> bool:
    tag = holding.ability.use.only_for.get(choice) if holding.ability.use else None
    return not tag or fits(tag, actor, actor)


def is_open_to(actor: Creature, holding: Holding, choice: str) -> bool:
    level = holding.ability.use.from_level.get(choice, 0) if holding.ability.use else 0
    is_reached = not level or Figures(actor.sheet, holding)["class_level"] >= level
    return is_reached and _is_meant_for(actor, holding, choice)


def use_as_recorded(using: Using) -> None:
    table, actor, holding, use, aiming, style, choice = using
    holding = holding.choosing(choice)
    figures = Figures(actor.sheet, holding)
    if use.spell and not use.kept_up:
        _cast(table, actor, holding, use, aiming, style)
        suffer(table, using.cause, figures.steps(use.to_self), actor)
        hand_over(table, actor, holding, figures)
        return
    power = worked_out(holding, use, figures)
    cause = cause_behind(actor, holding, power, figures)
    if use.spell_like:
        cause = structs.replace(cause, kind="spell", level=max(1, figures["spell_level"]))
    targets = _targets_of(table, actor, power, figures.number(use.targets), cause, aiming)
    if use.engulfs:  # as far as it can move
        check_targets(table, actor, targets, speed(actor.sheet).value or None)
    if use.area:
        targets = open_to(Working(table, cause), actor, use, power, targets)
    check_witnesses(table, actor, holding, use, targets)
    for target in [actor] if use.area else targets:
        if not Situation(table.state, actor, target).suits(holding, use.when):
            why = f"{use.refusal}." if use.refusal else f"cannot use {holding.name} so. {holding.ability.summary}"
            table.breach(f"{actor.name} {why}", holding.name)
    for target in targets if use.marks else ():
        check_marking(table, actor, holding.name, target)
    if is_hostile := _is_hostile(power):
        forbid(table, actor, "no-attacks", "attack")
        targets = [each for each in targets if each is not actor]
    for target in targets if power.touch == "melee" else ():
        check_attack_reach(table, actor, target, style)
    if use.kept_up == "actively":
        forbid(table, actor, "raging", f"keep up {holding.name}")
    rivals = _sharing_its_pool(actor, use) if use.kept_up else []
    for rival in rivals:
        stop_ability(table, actor, rival)
    with acting(table, actor, power.action):
        take_choice(table, actor, holding)
        if not use.kept_up:
            refill_from(table, actor, holding)
        is_paid = use.kept_up and not builds_up(use) and is_paid_for(actor, holding)
        pay(table, actor, holding, structs.replace(use.cost, points=0) if is_paid else use.cost, targets)
        left = uses_left(actor, holding, use.cost) if use.kept_up else None
        more = "" if left is None else f", with {counted(left, 'round')} left after this"
        if builds_up(use):
            more = f", which takes effect in {counted(use.takes_rounds, 'round')}"
        tell_use(table, actor, holding, more)
        if falters(table, actor, holding, use) or _is_bungled(using, cause):
            return
        if use.spell_like and not keeps_the_spell(using, cause, power.action):
            return
        if use.cost.provokes and not provoke(table, actor, f"uses {holding.name}"):
            return
        was_able = actor.can_act
        if is_hostile and targets:
            announce(table, Attacking(actor, targets[0]))
        if was_able and not actor.can_act:
            return
        if use.kept_up:
            is_on_these = use.takes_rounds and not (builds_up(use) and use.area)
            aim = Aim(targets=tuple(each.id for each in targets)) if is_on_these else aiming.aim()
            begin_keeping_up(table, actor, holding, cause, aim if use.takes_rounds or use.area else None)
        if use.cued:
            raise_cue(table, actor, holding, use, targets)
        elif use.engulfs:
            engulf(table, actor, power, cause, targets)
        elif not use.takes_rounds:
            working = Working(table, cause)
            saved = reach_targets(working, actor, use, power, targets, aiming, style)
            spare_those_who_saved(table, actor, use, power, targets, saved)
            if power.area and table.state.zones:
                batter_walls(
                    working, actor, power.does, squares_of(table.state, actor, power.area, cause, aiming.aim())
                )
        for target in targets if use.marks else ():
            lay_marks(table, cause, figures.steps(use.marks), actor, target)
        suffer(table, cause, figures.steps(use.to_self), actor)
        if is_hostile:
            lift_on(table, actor, "attacking")
        spread_auras(table)
        hand_over(table, actor, holding, figures)


def keeps_the_spell(using: Using, cause: Cause, action: Action) -> bool:
    table, actor = using.table, using.actor
    forbid(table, actor, "no-spells", "cast")
    drop_other_spells(table, actor)
    level = cause.caster_level + actor.sheet.negative_levels  # which the check takes off again
    means = Means(
        spell=cause.name, kind="spell-like", level=cause.level, caster_level=level, ability=using.use.spell_like
    )
    works = gets_through(table, actor, means, action, Manner(), using.style)
    table.result |= {"success": works, "dc": cause.dc, "caster_level": cause.caster_level}
    if not works:
        table.say("{} loses {}.", actor, cause.name, tone="bad", topic="concentration", heard=ITS_PARTY)
    return works


def _is_bungled(using: Using, cause: Cause) -> bool:
    """Roll the check that it takes, and return whether that wastes the use."""
    table, actor, needed, name = using.table, using.actor, using.use.check, using.holding.name
    if needed is None:
        return False
    dc = using.figures.number(needed.dc)
    if score := next((each for each in ABILITIES if each in needed.of), None):
        outcome = ability_check(table, actor, score, dc, f"for {name}")
    else:
        best = max(needed.of, key=lambda skill: skill_bonus(actor.sheet, skill).value)
        outcome = skill_check(table, actor, best, dc, f"for {name}")
    if not outcome.success:
        suffer(table, cause, using.figures.steps(needed.or_else), actor)
    return not (outcome.success or needed.or_else)


def _is_hostile(power: Power) -> bool:
    return bool(power.save or power.touch or (power.feet and any(step.damage for step in power.does)))


def _sharing_its_pool(actor: Creature, use: Use) -> list[str]:
    """Of the uses that one pool keeps up, such as a bard's performances, one runs at a time."""
    keys = (effect.cause.key for effect in actor.effects_of(KEPT_UP) if effect.cause)
    others = ((key, holding.ability.use) for key in keys if (holding := actor.sheet.holding(key)))
    return [key for key, other in others if other and use.cost.pool and other.cost.pool == use.cost.pool]


def reach_targets(
    working: Working, actor: Creature, use: Use, power: Power, targets: list[Creature], aiming: Aiming, style: Style
) -> dict[str, bool]:
    """Return whether each that had a save made it."""
    table = working.table
    if power.touch and (roll := use.attack_roll):
        for target in targets:
            if power.touch == "melee" and not actor.opposes(target) and not any(step.damage for step in power.does):
                resolve(working, power.does, [target])
                continue
            table.result["success"] = touch(
                table,
                working,
                power.does,
                target,
                style,
                ranged=power.touch == "ranged",
                increment=roll.increment,
                armor_counts=roll.armor_counts,
            )
            if use.spell_like and power.touch == "melee" and len(targets) == 1 and not table.result["success"]:
                _hold_the_charge(working, actor, power)
    elif power.does and not targets:
        table.say("It affects nobody.")
    elif power.does:
        shelter = shelter_from(table.state, actor, power.area, working.cause, aiming.aim())
        return resolve(working, power.does, targets, shelter)
    return {}


def _hold_the_charge(working: Working, actor: Creature, power: Power) -> None:
    """A spell-like ability works as a spell does. (Core, Combat: Holding the Charge)"""
    table, cause = working.table, working.cause
    lay_on(table, actor, Effect(name=cause.name, kind="charge", cause=cause, delivers=power.does))
    mark(table, actor, "touched")
    table.say("{} still holds the charge of {}.", actor, cause.name, topic="touch spells", heard=ITS_PARTY)


def means_of(fight: Fight, actor: Creature, holding: Holding, use: Use) -> Means:
    """An item's spell provokes nothing and cannot be lost. Any other is a spell-like ability."""
    figures, (spell,) = Figures(actor.sheet, holding), holding.words((use.spell,))
    is_item = holding.key.startswith(("item:", "quality:", "armor:"))
    return Means(
        spell=spell,
        kind="item" if is_item else "spell-like",
        level=usual_level(facts_of(spell, fight)),
        caster_level=figures["cl"],
        ability=None,
        dc=figures.number(use.save.dc) if use.save else None,
    )


def _cast(table: Table, actor: Creature, holding: Holding, use: Use, aiming: Aiming, style: Style) -> None:
    means = means_of(table.state, actor, holding, use)
    spell = means.spell
    if not (use.targets or aiming.targets or aiming.square or area_of(table.state, spell)):
        aiming = structs.replace(aiming, targets=((actor,),))
    pay(table, actor, holding, use.cost, aiming.creatures)
    tell_use(table, actor, holding)
    manner = Manner(choice=holding.choice if use.choices and use.spell != CHOICE else "")
    cast_by(table, actor, means, aiming, manner, style, use.cost.action)


def left_by(actor: Creature, holding: Holding) -> list[Effect]:
    """What `stop` would end, of a use that is not kept up."""
    if not (holding.ability.use and holding.ability.use.stop):
        return []
    named = [each for each in actor.effects if each.name.startswith(holding.name) and each.kind != "recharge"]
    marked = {(each.kind, each.source) for each in named if each.kind in MARKS and each.kind != MARK}
    return [each for each in actor.effects if each in named or (each.kind, each.source) in marked]


def stop_ability(table: Table, actor: Creature, key: str) -> None:
    holding = actor.sheet.holding(key)
    if holding and (use := holding.ability.use) and use.stop and (effects := left_by(actor, holding)):
        with nullcontext() if use.stop == "free" else acting(table, actor, use.stop):
            table.say("{} stops {}.", actor, holding.name, topic=holding.name, heard=ITS_PARTY)
            for effect in effects:
                end_effect(table, actor, effect)
    if kept := actor.keeping_up(key):
        give_back_unused(table, actor, kept)
        stop_keeping_up(table, actor, kept)
