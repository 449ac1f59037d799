"""Using a skill, from its cost to its outcome. Hits, spells and Reactions set each other off, so they meet here."""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY, THE_GM, Audience, everybody, picking
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.engine.wording import percent
from roundkeeper.systems.roll_under import aiming, effects, harm, obstacles, triggers
from roundkeeper.systems.roll_under.checks import Difficulty, report, resist, roll_check, stat_for
from roundkeeper.systems.roll_under.creature import Creature, Effect, Sustained
from roundkeeper.systems.roll_under.encounter import Encounter, Table
from roundkeeper.systems.roll_under.events import SustainingSet, UsesSet
from roundkeeper.systems.roll_under.house import OFFER_REACTIONS
from roundkeeper.systems.roll_under.skills import NO_OUTCOME, Outcome, Skill, Trigger
from roundkeeper.systems.roll_under.wording import DURATIONS, audience_for_skill_of, audience_of, lasting_words

DECLINE = "No"  # the first option, so that a script spends nobody's Reaction
_HAPPENINGS: dict[Trigger, str] = {
    "hit": "{0} is hit",
    "miss": "{1} misses {0}",
    "spell": "{1} casts a spell",
    "fall": "{0} falls",
}


def use_skill(
    table: Table,
    actor: Creature,
    skill: Skill,
    named: Sequence[Creature],
    difficulty: Difficulty | None = None,
    *,
    offered: bool = False,
) -> dict[str, object]:
    """Steps 1 to 6 of the procedure. Gives the result for scripts."""
    obstacles.insist(table, obstacles.to_using(table.state, actor, skill))
    if not offered:
        obstacles.insist(table, triggers.to_reacting(table.state, actor, skill, named, attended=table.attended))
        named = named or triggers.open_to(table.state, actor, skill)[-1:]
    targets = aiming.aim(table, actor, skill, named)
    obstacles.pay(table, actor, skill.cost)
    _announce(table, actor, skill, targets)

    countered = skill.spell and is_countered(table, actor, targets[0])
    stat = stat_for(actor, difficulty, spell=skill.spell)
    shaping = take_shaping(table, actor) if skill.spell else []
    if countered:
        _spend_use(table, actor, skill, success=False)
        return {"target": stat.value, "success": False, "critical": False}
    if skill.target == "area" and any(effect.gives.spares_allies for effect in shaping):
        targets = _spare_allies(table, actor, targets)

    check = roll_check(table, actor, phrase("{}", skill.name), stat, opposed=skill.opposed, setback=skill.setback)
    opponents = [each for each in targets if aiming.resists(actor, skill, each)]
    winners = resist(table, actor, check, opponents)
    held = {each.id for each, winner in zip(opponents, winners, strict=True) if winner is not actor}
    reached = [each for each in targets if each.id not in held]
    success = check.success and bool(reached or not held)
    _spend_use(table, actor, skill, success=success)
    if success:
        _take_effect(table, actor, skill, reached, shaping, with_rider=check.face == 1)
    result = report(check) | {"success": success}
    if opponents:
        result["winner"] = actor.id if success else next((winner.id for winner in winners if winner), None)
    return result


def _announce(table: Table, actor: Creature, skill: Skill, targets: list[Creature]) -> None:
    """Players hear the targets of the party's skills, but for the hidden ones that an area catches."""
    named = [] if targets == [actor] else targets
    seen = [] if [each for each in named if not each.hidden] == [actor] else named
    on = " on " + ", ".join("{}" for _ in named) if named else ""
    told = ", ".join(f"{{{at}}}" for at, each in enumerate(seen, 2) if not each.hidden)
    heard = Audience("{0} uses {1}" + (f" on {told}." if told else "."), "{0} uses a skill.")
    entry = "Using a skill" if skill.key in table.state.own_skills else skill.name
    table.say("{} uses {}" + on + ".", actor, skill.name, *named, topic=entry, heard=heard)


def _spare_allies(table: Table, caster: Creature, targets: list[Creature]) -> list[Creature]:
    for ally in targets:
        if ally.side == caster.side:
            table.say("The spell bends around {}.", ally, heard=ITS_PARTY)
    return [each for each in targets if each.side != caster.side]


def _spend_use(table: Table, actor: Creature, skill: Skill, *, success: bool) -> None:
    """Limits start, and other cooldowns shorten, only when a use is spent."""
    if skill.kept_on_failure and not success:
        table.say("{} has no effect, but {} keeps the use.", skill.name, actor, topic="Uses", heard=ITS_PARTY)
        return
    cooldowns = {key: left - 1 for key, left in actor.cooldowns.items() if left > 1}
    if skill.cooldown:
        cooldowns[skill.key] = skill.cooldown
    used_once = (*actor.used_once, skill.key) if skill.once else actor.used_once
    table.emit(UsesSet(actor.id, actor.uses, max(0, actor.uses_left - 1), cooldowns, used_once))
    if not success:
        spent = "{} has no effect, and the use is spent ({} left)."
        table.say(spent, skill.name, actor.uses_left, topic="Uses", heard=audience_for_skill_of(actor))


def _take_effect(
    table: Table, actor: Creature, skill: Skill, targets: list[Creature], shaping: list[Effect], *, with_rider: bool
) -> None:
    outcomes, heard = [skill.does], audience_for_skill_of(actor)
    if with_rider and skill.rider != NO_OUTCOME:
        table.say("The 1 brings the rider of {}.", skill.name, tone="good", topic="Criticals", heard=heard)
        outcomes.append(skill.rider)
    if skill.duration == "sustain":
        if any(each.name == skill.name for each in actor.sustaining):
            effects.stop_sustaining(table, actor, skill.name)
        sustained = Sustained(name=skill.name, targets=tuple(each.id for each in targets))
        table.emit(SustainingSet(actor.id, (*actor.sustaining, sustained)))
    hurt_and_heal(table, actor, skill.name, outcomes, targets, shaping)
    for target in targets:
        if any(outcome.cleanse for outcome in outcomes):
            _cleanse(table, target)
        if any(outcome.shove for outcome in outcomes) and not target.out:
            effects.part(table, target)
            table.say(
                "{} is shoved, and is now apart from everybody.", target, topic="Engaged and apart", heard=EVERYBODY
            )
        if not (skill.duration == "sustain" and actor.out):  # a Reaction may have felled the user
            _leave_effects(table, actor, skill, outcomes, target)
    if skill.does == NO_OUTCOME:
        told = THE_GM if heard == THE_GM else everybody("{0} takes effect. The GM says what comes of it.")
        table.remind("{} takes effect: {}", skill.name, skill.notes or "the GM applies it.", heard=told)


def _cleanse(table: Table, target: Creature) -> None:
    if conditions := target.conditions:
        effects.use_up(table, target, "condition")
        table.say("{} is no longer {}.", target, " or ".join(conditions), tone="good", heard=ITS_PARTY)


def _leave_effects(table: Table, actor: Creature, skill: Skill, outcomes: list[Outcome], target: Creature) -> None:
    left = [outcome.lasting for outcome in outcomes if outcome.lasting != NO_OUTCOME]
    if skill.duration == "instant" or target.out or not (left or skill.does == NO_OUTCOME):
        return
    bare = Effect(name=skill.name, source=actor.id, duration=skill.duration, gives=NO_OUTCOME)
    effects.give(table, target, *([structs.replace(bare, gives=gives) for gives in left] or [bare]))
    words = "; ".join(word for gives in left for word in lasting_words(gives)) or skill.name
    heard = audience_for_skill_of(actor, otherwise=audience_of(words))
    table.say("{}: {} ({}).", target, words, DURATIONS[skill.duration], heard=heard)


def hurt_and_heal(
    table: Table,
    actor: Creature,
    name: str,
    outcomes: Sequence[Outcome],
    targets: Sequence[Creature],
    shaping: Sequence[Effect] = (),
) -> None:
    """Dice are rolled once, for all the targets."""
    strikes = any(outcome.strike for outcome in outcomes)
    if targets and (strikes or any(outcome.damage for outcome in outcomes)):
        damage = harm.weapon_damage(table, actor) if strikes else NOTHING
        for expression in filter(None, (outcome.damage for outcome in outcomes)):
            damage += harm.roll_amount(table, actor, name, expression)
        damage += harm.roll_effects(table, actor, shaping, "next_spell") + actor.damage_bonus
        for target in targets:
            if strikes:
                effects.engage(table, actor, target)
            land_hit(table, actor, target, harm.less(damage, target.armor))
    if targets and (heals := [outcome.heal for outcome in outcomes if outcome.heal]):
        amount = sum((harm.roll_amount(table, actor, name, expression) for expression in heals), NOTHING)
        for target in targets:
            harm.heal(table, target, amount)


def land_hit(table: Table, attacker: Creature | None, victim: Creature, damage: Total) -> None:
    """Armor has been taken off already. Reactions to the hit come first, then the damage, then those to a fall."""
    if victim.out:
        return
    if damage.value > 0:
        offer_reactions(table, "hit", victim, attacker, f" for {damage.value} ({victim.hp} hp)")
        damage = harm.blunted(table, victim, damage)
    harm.hurt(table, victim, damage)
    if victim.hp == 0:
        offer_reactions(table, "fall", victim, attacker)


def is_countered(table: Table, caster: Creature, target: Creature) -> bool:
    """A spell is open to Reactions before it is rolled."""
    if not any(effect.gives.counter for effect in caster.effects):
        offer_reactions(table, "spell", target, caster)
    counters = effects.use_up(table, caster, "counter")
    if counters:
        heard = everybody("{1}'s spell is countered.")
        table.say("{} counters {}'s spell.", counters[0].name, caster, tone="bad", topic="Reactions", heard=heard)
    return bool(counters) or caster.out


def take_shaping(table: Table, caster: Creature) -> list[Effect]:
    """What waited for the next spell goes into this one, whether or not it works."""
    return effects.use_up(table, caster, "next_spell", "next_spell_roll", "spares_allies")


def offer_reactions(table: Table, trigger: Trigger, subject: Creature, cause: Creature | None, more: str = "") -> None:
    """In initiative order. Each creature is looked at as its chance comes, since an earlier Reaction may matter."""
    state = table.state
    triggers.note(table, trigger, subject, cause)
    if not (table.played_by_bots or (table.attended and OFFER_REACTIONS.on(state))):
        return
    happening, named = picking(_HAPPENINGS[trigger], (subject, cause or subject))
    for reactor in state.order:
        if trigger == "spell" and cause and any(effect.gives.counter for effect in cause.effects):
            return
        offers = {
            f"{skill.name} ({percent(aiming.chance_of_skill(reactor, skill, target))})": (skill, target)
            for skill in state.learned(reactor)
            if skill.trigger == trigger and (target := _reaction_target(state, reactor, skill, subject, cause))
        }
        if offers:
            options = (*offers, DECLINE) if table.played_by_bots else (DECLINE, *offers)
            sufferings = more if subject.side == reactor.side else ""  # a foe's hit points are secret
            question = phrase(happening + "{}. Does {} react?", *named, sufferings, reactor)
            names = [offers[option][0].name if option in offers else option for option in options]
            answers_cause = any(target is cause for _, target in offers.values())
            with table.about(cause if cause and answers_cause else subject):
                choice = table.ask(reactor, "reaction", question, options, names)  # a chance may give a score away
            if choice in offers:
                skill, target = offers[choice]
                use_skill(table, reactor, skill, () if skill.target == "formation" else (target,), offered=True)


def _reaction_target(
    state: Encounter, reactor: Creature, skill: Skill, subject: Creature, cause: Creature | None
) -> Creature | None:
    target = triggers.answered(reactor, skill, subject, cause)
    if target is None or any(obstacles.to_using(state, reactor, skill)):
        return None
    return None if any(aiming.against(state, reactor, skill, target)) else target
