"""Spells that send a creature to another plane, or keep it from going. (Core, Spells: Dismissal; Maze)"""

from msgspec import structs

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.spells import spell_kinds
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.rules.actions import budget
from roundkeeper.systems.pathfinder.rules.effects.rolls import ability_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import lift
from roundkeeper.systems.pathfinder.rules.magic.effects import facts_of
from roundkeeper.systems.pathfinder.rules.moments import Casting, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.turns.upkeep import remove
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

_WAY_OUT_DC = 20


@special("send it home", works_alone=True)
def send_home(table: Table, cause: Cause, target: Creature) -> None:
    if target.has("anchored"):
        table.say("{} is anchored to this plane.", target, topic="dimensional anchor")
    elif not target.dead:
        table.say("{} is driven from this plane.", target, topic=cause.name)
        remove(table, target)


@special("banish with a word", works_alone=True)
def banish_with_a_word(table: Table, cause: Cause, target: Creature) -> None:
    penalty = Total.flat("against banishment", -4)
    if not target.dead and not saves_against(table, structs.replace(cause, save="will"), target, penalty):
        send_home(table, cause, target)


@special("seek the way out", works_alone=True)
def seek_the_way_out(table: Table, cause: Cause, target: Creature) -> None:
    if ability_check(table, target, "int", _WAY_OUT_DC, cause.name).success:
        table.say("{} finds the way out, and is back.", target, topic=cause.name)
        lift(table, target, [each for each in target.effects if each.cause == cause])
        if table.state.running:
            budget(table, target, standard=True, move=True)


@listens(Casting, Order.CONSEQUENCE)
def hold_to_this_plane(table: Table, moment: Casting) -> None:
    if moment.actor.has("anchored") and moment.spell in spell_kinds()["planar"]:
        table.say("{} is anchored to this plane.", moment.actor, topic="dimensional anchor")
        moment.countered = True


def forbid_if_anchored(table: Table, creature: Creature) -> None:
    if creature.has("anchored"):
        table.breach(f"{creature.name} is anchored to this plane.", "dimensional anchor")


@listens(Casting, Order.CONSEQUENCE)
def cast_while_blinking(table: Table, moment: Casting) -> None:
    """What it casts on itself goes with it."""
    caster = moment.actor
    if caster.has("blinking") and not moment.countered and facts_of(moment.spell, table.state).range != "personal":
        rolled = table.roll(caster, phrase("casting while it blinks (over 20)"), "1d100")
        table.say("{} is blinking: {} on d%, and over 20 is needed.", caster, rolled.total, topic="blink")
        moment.countered = rolled.value <= 20
