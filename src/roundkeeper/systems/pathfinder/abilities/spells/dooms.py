"""Harmful spells and powers whose steps need code."""

from msgspec import structs

from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.spell_effects import Automation
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import budget, provoke
from roundkeeper.systems.pathfinder.rules.effects.targeting import figures_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import kill, lay_on, lift
from roundkeeper.systems.pathfinder.rules.harm.afflictions import take_hold
from roundkeeper.systems.pathfinder.rules.harm.damage import heal
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of
from roundkeeper.systems.pathfinder.rules.magic.procedures import spell_procedure
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve, saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special, suffer
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_ARC_FEET = 30
_A_DRAUGHT = 5  # hit points


@spell_procedure("arc from the first")
def arc(working: Working, automation: Automation, targets: list[Creature]) -> None:
    """(Core, Spells: Chain Lightning)"""
    table, distinct = working.table, list({each.id: each for each in targets}.values())
    for other in distinct[1:]:
        if not within(table.state, distinct[0], other, _ARC_FEET):
            table.breach(f"{other.name} is more than {_ARC_FEET} feet from {distinct[0].name}.", "targets")
    resolve(working, automation.does, distinct[:1])
    weaker = structs.replace(working.cause, dc=working.cause.dc - 2)
    resolve(structs.replace(working, cause=weaker), automation.does, distinct[1:])


@special("turn the fallen to dust", works_alone=True)
def turn_to_dust(table: Table, cause: Cause, target: Creature) -> None:
    if target.hp <= 0:
        table.say("{} is dust.", target, tone="bad", topic=cause.name)
        kill(table, target)


@special("feed on its death", works_alone=True)
def feed_on_its_death(table: Table, cause: Cause, target: Creature) -> None:
    """(Core, Spells: Death Knell)"""
    if target.dead and (caster := table.state.creatures.get(cause.source)):
        gains = (Modifier(to="str", type="enhancement", value=2), Modifier(to="caster-level", value=1))
        lasts = f"{10 * max(1, figures_of(target)['hd'])} minutes"
        suffer(table, cause, (Step(temp_hp="1d8", modifiers=gains, lasts=lasts),), caster)


@special("feed on its blood")
def feed_on_its_blood(table: Table, cause: Cause, target: Creature) -> None:
    """Its temporary hit points add up, to its full hit points. (Bestiary: Vampire)"""
    if (drinker := table.state.creatures.get(cause.source)) is None:
        return
    if drinker.wounds:
        heal(table, drinker, Total.flat(cause.name, _A_DRAUGHT))
        return
    earlier = [each for each in drinker.effects if each.name == cause.name and each.temp_hp]
    points = min(drinker.hp, _A_DRAUGHT + sum(each.temp_hp for each in earlier))
    table.say("{} has {} temporary hit points from {}.", drinker, points, cause.name)
    lift(table, drinker, earlier)
    lay_on(table, drinker, Effect(name=cause.name, temp_hp=points, ends=table.state.after(ROUNDS_IN["hour"])))


@special("frighten to death", works_alone=True)
def frighten_to_death(table: Table, cause: Cause, target: Creature) -> None:
    """The second save. (Core, Spells: Phantasmal Killer)"""
    if not target.dead and not saves_against(table, structs.replace(cause, save="fort"), target):
        table.say("{} dies of fright.", target, tone="bad", topic=cause.name)
        kill(table, target)


@special("turn it on its caster", works_alone=True)
def turn_on_its_caster(table: Table, cause: Cause, target: Creature) -> None:
    caster, automation = table.state.creatures.get(cause.source), automation_of(table.state, cause.name)
    words = (*target.profile.languages, *(item.name for item in target.gear if not item.lost))
    if caster and automation and caster is not target and any("telepathy" in each.lower() for each in words):
        table.say("{} turns {} on {}.", target, cause.name, caster, topic=cause.name)
        resolve(Working(table, cause), automation.does, [caster])


@special("infect", works_alone=True)
def infect(table: Table, cause: Cause, target: Creature) -> None:
    """With no onset, and from then on at the disease's own DC. (Core, Spells: Contagion)"""
    if (disease := afflictions().get(cause.choice)) and not any(each.name == disease.name for each in target.effects):
        take_hold(table, target, structs.replace(disease, onset=""), suffer)


@special("act on a toss", works_alone=True)
def act_on_a_toss(table: Table, cause: Cause, target: Creature) -> None:
    if table.state.running and target.can_act:
        rolled = table.roll(target, phrase("whether it acts (over 50)"), "1d100")
        if rolled.value <= 50:
            table.say("{} does nothing this turn ({} on d%).", target, rolled.total, topic=cause.name)
            budget(table, target, standard=True, move=True, swift=True)


@special("provoke", works_alone=True)
def caper(table: Table, cause: Cause, target: Creature) -> None:
    if table.state.running:
        provoke(table, target, "dances")
