"""A weapon that holds a spell until it wounds. (Core, Magic Items: Spell Storing)"""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause, Effect
from roundkeeper.systems.pathfinder.rules.actions import spend_use
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.magic.casting import choice_for
from roundkeeper.systems.pathfinder.rules.magic.effects import cause_of, facts_of, take_effect
from roundkeeper.systems.pathfinder.rules.magic.repertoire import ways_to_cast
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

STORED = "stored spell"  # the kind of its effect
HIGHEST_LEVEL = 3


@special("store a spell")
def store_spell(table: Table, cause: Cause, wielder: Creature) -> None:
    """The wielder casts it if it can, and otherwise the first friend who can."""
    fight, spell = table.state, cause.choice
    if held := wielder.effects_of(STORED):
        raise Refused(f"The weapon of {wielder.name} holds a spell already: {held[0].limb}.", cause.name)
    if not spell:
        raise Refused(f'Name the spell: {wielder.id} use "{cause.name}" choosing "SPELL"', cause.name)
    friends = [] if fight.running else [each for each in fight.creatures.values() if not each.opposes(wielder)]
    ways = ((each, means) for each in (wielder, *friends) if each.can_act for means in ways_to_cast(each, spell))
    if (way := next(ways, None)) is None:
        raise Refused(f"Nobody here has {spell} to cast into it.", cause.name)
    (caster, means), facts = way, facts_of(spell, fight)
    if means.level > HIGHEST_LEVEL or facts.time != "standard" or not facts.targets:
        table.breach("It holds only a targeted spell of up to 3rd level that takes a standard action.", cause.name)
    if means.uses is not None:
        spend_use(table, caster, means.key, means.uses, spell)
    stored = cause_of(fight, caster, means, choice_for(table, caster, spell, ""))
    lay_on(table, wielder, Effect(name=f"{spell}, stored", kind=STORED, limb=spell, cause=stored))
    table.say("{} casts {} into the weapon of {}.", caster, spell, wielder, topic=cause.name, heard=ITS_PARTY)


@special("cast the stored spell")
def release_spell(table: Table, cause: Cause, target: Creature) -> None:
    wielder = table.state.creatures[cause.source]
    for held in wielder.effects_of(STORED):
        lift(table, wielder, [held])
        if held.cause:
            table.say("The weapon of {} casts {} on {}.", wielder, held.limb, target, topic=cause.name)
            take_effect(table, wielder, held.cause, Aim(targets=(target.id,)), PLAIN, at_once=True)
