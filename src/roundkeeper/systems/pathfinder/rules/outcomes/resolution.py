"""Whom a spell or a power affects: immunity, spell resistance, and saves. (Core, Magic: Saving Throw)"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import dice_of, number_of
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, Step
from roundkeeper.systems.pathfinder.model.tags import atoms_in
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.barring import is_barred
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags, check, saving_throw
from roundkeeper.systems.pathfinder.rules.effects.targeting import is_swayed, natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.moments import Befalling, announce, occur
from roundkeeper.systems.pathfinder.rules.outcomes.exclusion import kept_out_by
from roundkeeper.systems.pathfinder.rules.outcomes.shared_saves import borrowed_saves
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.outcomes.wards import meets
from roundkeeper.systems.pathfinder.rules.outcomes.witnessing import show_effects, show_failures
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.defenses import maneuver_defense
from roundkeeper.systems.pathfinder.stats.holdings import Figures


def immunity_to(cause: Cause, target: Creature, steps: Sequence[Step] = ()) -> str:
    """Energy is left to the damage rules, since a fiery spell may do more than burn.

    Undead and constructs ignore what allows a Fortitude save, unless its steps are meant for their very type.
    """
    words = [cause.name, *(word for word in cause.against if word not in ENERGIES)]
    if is_swayed(cause, target):
        words = [word for word in words if word not in ("mind-affecting", "charm", "compulsion")]
    if "sonic" in cause.against and target.has("silenced"):
        return "silence"
    is_excepted = any(target.has(f"open-to:{word}") for word in (cause.name, *cause.against))
    if cause.kind == "spell" and cause.resistible and not is_excepted:
        words.append("magic")
    if any(target.profile.type in tag.split("|") for step in steps for tag in step.only):
        words = [word for word in words if word not in ("fortitude", cause.name)]
    return next((word for word in words if target.has(f"immune:{word}")), "")


def _is_willing(working: Working, steps: list[Step], target: Creature) -> bool:
    source = working.source
    if working.cause.kind == "spell" and target.has("never-willing") and not working.unresisted:
        return False
    friendly = source is None or not source.opposes(target)
    unhurt = not any(step.damage for step in steps)
    only_heals = all(step.heal for step in steps)
    return working.unresisted or (unhurt and (only_heals or (friendly and working.cause.harmless)))


def _words_for(table: Table, cause: Cause) -> set[str]:
    """All that a defense may count against: the cause's own words, and what its source is."""
    source = table.state.creatures.get(cause.source)
    return {*cause.against, cause.kind, *(natures(source) if source else ())}


def overcomes_resistance(working: Working, target: Creature) -> bool:
    caster = working.source
    resistance = target.sheet.rating("sr", against_tags(_words_for(working.table, working.cause)))
    if not (resistance and caster and working.cause.resistible) or caster is target:
        return True
    if target.has("resistance lowered"):
        return True
    bonus = Total.flat("caster level", working.cause.caster_level) + Total.of(caster.sheet.parts("spell-penetration"))
    what = phrase("caster level against the spell resistance of {}", target)
    if target.id not in working.resisted and (sure := caster.granting("passes-spell-resistance")):
        lift(working.table, caster, [sure])
        working.resisted[target.id] = False
    if target.id not in working.resisted:
        attempt = partial(check, working.table, caster, what, bonus, resistance, topic="spell resistance")
        outcome = attempt()
        if not outcome.success and occur(
            working.table, "resisted", caster, target, against_tags(working.cause.against)
        ):
            outcome = attempt()
        working.resisted[target.id] = not outcome.success
    return not working.resisted[target.id]


def _is_solid_enough(working: Working, steps: list[Step], target: Creature) -> bool:
    """A spell that deals no damage passes through an incorporeal creature half the time."""
    caster, cause = working.source, working.cause
    exempt = "force" in cause.against or target.has("ethereal") or any(step.damage for step in steps)
    if exempt or cause.kind != "spell" or not (caster and target.has("incorporeal")) or caster.has("incorporeal"):
        return True
    rolled = working.table.roll(
        caster, phrase("{} against incorporeal {}", cause.name, target, told="{0} against {1}"), "1d100"
    )
    working.table.say("{} is incorporeal: {} on d%, and over 50 is needed.", target, rolled.total, topic="incorporeal")
    return rolled.value > 50


def _blinks_away(working: Working, target: Creature) -> bool:
    """A ray or a touch has met its miss chance already. Force and abjurations reach the ethereal."""
    table, cause = working.table, working.cause
    if not target.has("blinking") or cause.kind != "spell" or working.by_an_attack:
        return False
    if not {"area", "force", "abjuration"}.isdisjoint(cause.against):
        return False
    rolled = table.roll(working.source or target, phrase("miss chance against {}", target), "1d100")
    table.say("{} is blinking: {} on d%, and over 50 is needed.", target, rolled.total, topic="blink")
    return rolled.value <= 50


def _is_seized(working: Working, steps: list[Step], target: Creature) -> bool:
    """A spell that grapples rolls once for all, with +5 against those whom it already holds."""
    step = next((step for step in steps if step.cmb), None)
    if step is None or _is_willing(working, steps, target):
        return True
    table, cause = working.table, working.cause
    needed = maneuver_defense(target.sheet, frozenset({"maneuver:grapple"}))
    if needed is None or target.has("immune:grapple") or target.has("incorporeal"):
        table.say("{} cannot be grappled.", target)
        return False
    needed, key = filled(table, target, needed), (0, "grapple")
    if key not in working.rolled:
        bonus = Total.flat("CMB", number_of(step.cmb, working.figures(target)))
        roller = working.source or target
        working.rolled[key] = table.roll(roller, working.purpose(roller, "grapple"), "1d20", bonus).total
    total = working.rolled[key]
    if any(effect.cause == cause and "grappled" in effect.conditions for effect in target.effects):
        total = total.plus("already held", 5)
    seized = total.value >= needed.value
    verdict = "a success" if seized else "a failure"
    table.say("The {} on {}: {} against CMD {}, {}.", cause.name, target, total, needed, verdict, topic="grapple")
    return seized


def reacts_by_name(cause: Cause, target: Creature) -> bool:
    """A golem's reaction to a spell comes whether or not the spell could do anything else to it."""
    triggers = target.sheet.triggers.get("targeted", ()) if cause.kind == "spell" else ()
    return any(f"spell:{cause.name}" in atoms_in(trigger.when) for _, trigger in triggers)


def can_affect(working: Working, all_steps: tuple[Step, ...], target: Creature) -> bool:
    table, cause = working.table, working.cause
    steps = working.steps_for(all_steps, target)
    reacts = reacts_by_name(cause, target)
    if not steps:
        if reacts and not kept_out_by(table.state, cause, target):
            meets(table, "targeted", cause, steps, target)
        elif "area" not in cause.against:
            table.say("{} is not affected by {}.", target, cause.name)
        return False
    if shelter := kept_out_by(table.state, cause, target):
        table.say("{} does not reach {}, in {}.", cause.name.capitalize(), target, shelter)
        return False
    if working.unresisted:
        return True
    immunity, willing = immunity_to(cause, target, steps), _is_willing(working, steps, target)
    if not willing and working.source and is_barred(table, working.source, target, cause):
        return False
    if reacts or not willing:
        meets(table, "targeted", cause, steps, target)
    if immunity and (immunity == "mind-affecting" or not willing):
        table.say("{} is immune to {} ({}).", target, cause.name, immunity)
        return False
    has_time_to_lower_it = willing and not table.state.running
    if not has_time_to_lower_it and not overcomes_resistance(working, target):
        table.say("{} resists {}.", target, cause.name)
        return False
    if not willing and meets(table, "about-to-be-affected", cause, steps, target):
        return False
    return willing or (_is_solid_enough(working, steps, target) and not _blinks_away(working, target))


def _is_in_its_jaws(cause: Cause, source: Creature | None, target: Creature) -> bool:
    """One who has been snatched cannot dodge the breath. (Bestiary: Snatch)"""
    if not (source and source.has("snatches") and cause.save == "ref" and "breath" in cause.against):
        return False
    return any("bite" in hold.limb for hold in source.effects_of("holding", target.id))


def saves_against(table: Table, cause: Cause, target: Creature, extra: Total = NOTHING) -> bool:
    if cause.save is None:
        return False
    source = table.state.creatures.get(cause.source)
    if any(target.has(f"healed-by:{word}") for word in cause.against) or _is_in_its_jaws(cause, source, target):
        return False
    if "friendship" in cause.against and table.state.running and source and source.opposes(target):
        extra = extra.plus("under threat from that side", 5)  # (Core, Spells: Charm Person)
    words = _words_for(table, cause)
    if source and source is not target and (source.hidden or not sees(table.state, target, source)):
        words.add("unseen")
    return saving_throw(table, target, cause.save, cause.dc, cause.name, words, extra).success


def _as_met_by(cause: Cause, steps: list[Step], target: Creature) -> Cause:
    if save := next((step.save for step in steps if step.save), None):
        return structs.replace(cause, save=save)
    is_warded = cause.save is None and "death" in cause.against and target.has("saves-against-death")
    return structs.replace(cause, save="fort") if is_warded else cause


def _to_save(steps: list[Step]) -> int:
    return sum(step.to_save for step in steps)


def resolve(
    working: Working,
    steps: tuple[Step, ...],
    targets: Sequence[Creature],
    shelter: Callable[[Creature], Total] = lambda target: NOTHING,
) -> dict[str, bool]:
    """Return whether each creature that it reached saved. The saves and the damage are asked for together."""
    table, cause = working.table, working.cause
    reached = table.each(targets, partial(can_affect, working, steps))
    due = [(target, working.steps_for(steps, target)) for target, hit in zip(targets, reached, strict=True) if hit]
    due = [(target, its_steps) for target, its_steps in due if _is_seized(working, its_steps, target)]
    saved: dict[str, bool] = {}

    def roll_save(target: Creature, its_steps: list[Step]) -> None:
        saved[target.id] = not _is_willing(working, its_steps, target) and saves_against(
            table, _as_met_by(cause, its_steps, target), target, shelter(target).plus(cause.name, _to_save(its_steps))
        )

    savers = [target for target, its_steps in due if not _is_willing(working, its_steps, target)]
    lenders = borrowed_saves(table, cause.save, savers) if cause.save and len(savers) > 1 else {}
    rolls: list[Callable[[], object]] = [partial(roll_save, *each) for each in due if each[0].id not in lenders]
    if cause.on_save == "half":
        damages = {id(step): (step, target) for target, its_steps in due for step in its_steps if step.damage}
        rolls += [partial(working.amount, step.damage, target, "damage", step) for step, target in damages.values()]
    table.each(rolls, lambda roll: roll())
    saved |= {ally: saved[lender] for ally, lender in lenders.items()}
    for target, its_steps in due:
        earlier = [effect for effect in target.effects if _is_repeated_by(cause, effect)]
        last_id = table.state.serial
        announce(table, Befalling(target, saved[target.id], working.critical, cause))
        with table.about(target):
            _with_surprise(working, its_steps, target).befall(its_steps, target, saved[target.id])
        if fresh := [effect for effect in target.effects if effect.id > last_id and effect.cause == cause]:
            show_effects(table, cause, target, fresh)
            ids = {effect.id for effect in earlier if _gives_way(effect, fresh)}
            lift(table, target, [effect for effect in target.effects if effect.id in ids])
    show_failures(table, cause, targets, saved)
    for target, its_steps in due:
        if cause.save and target in savers and not saved[target.id] and "succumbed" in target.sheet.triggers:
            kinds = (cause.energy or kind for step in its_steps for kind in step.kind if kind in ENERGIES)
            words = {*cause.against, *kinds, "supernatural" if cause.kind == "power" else cause.kind}
            occur(table, "succumbed", target, None, against_tags(words), dc=cause.dc)
    return saved


def _with_surprise(working: Working, steps: list[Step], target: Creature) -> Working:
    """Some casters add their sneak attack to a spell's damage against the flat-footed. It is rolled once for all."""
    caster = working.source
    if not (caster and caster.has("sneaks-with-spells") and working.cause.kind == "spell") or working.precision:
        return working
    dice = [
        (each.name, dice_of(extra.dice, Figures(caster.sheet, each)))
        for each in caster.sheet.with_dice
        for extra in each.ability.dice
        if "precision" in extra.kind and "exposed" in extra.when
    ]
    is_open = target.has("flat-footed") and not target.has("immune:precision")
    if not (dice and is_open and any(step.damage for step in steps)):
        return working
    if (key := (0, "precision")) not in working.rolled:
        names, amounts = zip(*dice, strict=True)
        working.rolled[key] = working.table.roll(caster, phrase("{}", names[0]), "+".join(amounts)).total
    return structs.replace(working, precision=working.rolled[key])


def _is_repeated_by(cause: Cause, effect: Effect) -> bool:
    old = effect.cause
    is_same = old is not None and (old.name, old.choice) == (cause.name, cause.choice)
    return is_same and effect.kind == cause.kind and cause.kind in ("spell", "power")


def _gives_way(old: Effect, fresh: list[Effect]) -> bool:
    """A spell laid twice counts once, for the longer time. Each acid arrow or unlike wound runs by itself."""
    if any(step.damage for step in old.each_turn) and old.cause:
        is_aimed_spell = old.kind == "spell" and "area" not in old.cause.against
        return not is_aimed_spell and any(each.each_turn == old.each_turn for each in fresh)
    outlasts = all(each.ends and (old.ends is None or old.ends > each.ends) for each in fresh)
    return not (outlasts or _is_stronger(old, fresh)) or bool(old.temp_hp or old.amount or old.save_ends)


def _is_stronger(old: Effect, fresh: list[Effect]) -> bool:
    """Then both run, and the higher bonus counts while it lasts."""
    anew = {(each.to, each.type, each.when): int(each.value) for effect in fresh for each in effect.modifiers}
    return any(0 < anew.get((each.to, each.type, each.when), 0) < int(each.value) for each in old.modifiers)


def use_touch(table: Table, caster: Creature, charge: Effect) -> None:
    """A touch uses up a held spell, unless the spell allows more of them."""
    if charge.amount > 1:
        alter(table, caster, charge, amount=charge.amount - 1)
        table.say("{} can deliver {} {} more.", caster, charge.name, counted(charge.amount - 1, "time"))
    else:
        lift(table, caster, [each for each in caster.effects if each.id == charge.id])
