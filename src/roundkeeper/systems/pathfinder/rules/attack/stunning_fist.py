"""Stunning Fist, and the other conditions that a monk can deal with it. (Core, Feats; Classes: Monk)"""

from typing import Literal, NamedTuple

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.actions import mark, marked, require_feat, spend_use
from roundkeeper.systems.pathfinder.rules.effects.rolls import saving_throw
from roundkeeper.systems.pathfinder.rules.effects.vitals import inflict, is_immune, lay_on, lift, prolong
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.class_traits import Pool, figure_in, level_in
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

command = Commands("Class features")
TOPIC = "stunning fist"
_CHOICE, _DEALT = "fist choice", "fist"


class Affront(NamedTuple):
    monk_level: int
    rounds: str  # nothing for no end


AFFRONTS = {
    "stunned": Affront(0, "1"),
    "fatigued": Affront(4, ""),
    "sickened": Affront(8, "10"),
    "staggered": Affront(12, "1d6+1"),
    "blinded": Affront(16, ""),
    "deafened": Affront(16, ""),
    "paralyzed": Affront(20, "1d6+1"),
}


def martial_dc(attacker: Creature) -> int:
    return 10 + attacker.profile.level // 2 + attacker.sheet.modifier("wis")


def stunning_pool(creature: Creature) -> Pool:
    monk = level_in(creature.profile, "monk")
    usual = monk + (creature.profile.level - monk) // 4
    return Pool("stunning fist", figure_in(creature.trait("stunning fist"), "#/day", usual))


def chosen_affront(creature: Creature) -> str:
    return next((effect.name.split()[-1] for effect in creature.effects_of(_CHOICE)), "stunned")


@command("<actor> stunning-fist <condition>")
def choose_affront(
    table: Table,
    actor: One,
    condition: Literal["stunned", "fatigued", "sickened", "staggered", "blinded", "deafened", "paralyzed"],
) -> None:
    """What a monk's Stunning Fist deals from now on. The blow itself is an attack with `stunning-fist`."""
    require_feat(table, actor, "stunning fist")
    if level_in(actor.profile, "monk") < (level := AFFRONTS[condition].monk_level):
        table.breach(f"To leave a foe {condition} takes a monk of level {level}.", TOPIC)
    lift(table, actor, actor.effects_of(_CHOICE))
    if condition != "stunned":
        lay_on(table, actor, Effect(name=f"Stunning Fist: {condition}", kind=_CHOICE))
    table.say("The Stunning Fist of {} will leave a foe {}.", actor, condition, topic=TOPIC)


def declare_stunning_fist(table: Table, attacker: Creature, weapon: Weapon) -> None:
    require_feat(table, attacker, "stunning fist")
    if not weapon.has("unarmed") or marked(attacker, "stunning fist"):
        table.breach("Stunning Fist takes an unarmed strike, once a round.", TOPIC)
    spend_use(table, attacker, *stunning_pool(attacker), "Stunning Fist")
    mark(table, attacker, "stunning fist")


def stun(table: Table, attacker: Creature, target: Creature) -> None:
    """Dealt again, a condition lasts longer and grows no worse."""
    condition = chosen_affront(attacker)
    if target.dead or is_immune(target, condition) or target.has("immune:critical hits"):
        return
    if saving_throw(table, target, "fort", martial_dc(attacker), "Stunning Fist").success:
        return
    dice = AFFRONTS[condition].rounds
    rounds = table.roll(attacker, phrase("Stunning Fist, for how long"), dice).value if dice else None
    earlier = next((effect for effect in target.effects_of(_DEALT) if effect.name == condition), None)
    if earlier and earlier.ends and rounds and condition != "stunned":
        table.say("{} is {} for {} more rounds.", target, condition, rounds)
        prolong(table, target, earlier, rounds)
    else:
        inflict(table, target, condition, rounds, kind=_DEALT)
