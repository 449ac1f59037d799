"""The GM's direct word: damage, healing, conditions and bonuses."""

import re
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import Span
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Amount, Context, Dice, Name, Word, one_of
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.content.skills import skills
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.profile import Belonging
from roundkeeper.systems.pathfinder.model.steps import BONUS_TYPES, ENERGIES, RATED_STATS, SUMMED_STATS, Modifier, Step
from roundkeeper.systems.pathfinder.play.rewards.carrying import with_its_records
from roundkeeper.systems.pathfinder.rules.effects.rolls import rolled_amount
from roundkeeper.systems.pathfinder.rules.effects.vitals import (
    clear,
    death_threshold,
    health_of,
    impose,
    is_immune,
    kill,
    lay_on,
    settle,
)
from roundkeeper.systems.pathfinder.rules.gear.breakage import damage_item
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item, index_of
from roundkeeper.systems.pathfinder.rules.harm.damage import drain_levels, harm_ability, heal, hurt, restore_ability
from roundkeeper.systems.pathfinder.rules.outcomes.steps import suffer
from roundkeeper.systems.pathfinder.rules.slots import (
    AbilityName,
    ConditionName,
    DamageWord,
    One,
    Several,
    TargetItem,
    listed,
    owned,
)
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effect
from roundkeeper.systems.pathfinder.rules.using.wearing import rivals_for_slot
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Damaged, Healed, HealthChanged, ItemSet, RecoverySet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import STOWED, item_of
from roundkeeper.systems.pathfinder.stats.innate import keyword
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES

command = Commands("GM")
_LADDERS = {"frightened": ("shaken",), "panicked": ("shaken", "frightened"), "exhausted": ("fatigued",)}
_STAT_SPELLINGS = {name.lower(): short for short, name in ABILITY_NAMES.items()} | {
    "fortitude": "fort",
    "reflex": "ref",
    "initiative": "init",
    "attacks": "attack",
    "save": "saves",
    "skill": "skills",
}


def _stats(context: Context) -> list[str]:
    return [
        *SUMMED_STATS,
        *RATED_STATS,
        *skills(),
        *(f"resist-{energy}" for energy in ENERGIES),
        "dr",
        "fly-speed",
        "darkvision",
        *_STAT_SPELLINGS,
    ]


def stat_key(word: str) -> str:
    """A statistic as the GM spells it, as modifiers name it."""
    others = {"dr": "dr:-", "fly-speed": "speed:fly", "darkvision": "sense:darkvision"}
    word = _STAT_SPELLINGS.get(word, word)
    return f"skill:{word}" if word in skills() else others.get(word, word.replace("resist-", "resist:"))


STAT = listed("a statistic", _stats, 3)
Stat = Annotated[str, STAT]
BonusType = Annotated[str, one_of((*BONUS_TYPES, "natural-armor"), "a bonus type")]


@command("damage <who> <amount> [<words>...]")
def damage(table: Table, who: Several, amount: Dice, words: tuple[DamageWord, ...] = ()) -> None:
    """Deal damage. Words such as fire, slashing or cold-iron let defences count; with none, nothing does."""
    total = rolled_amount(table, amount, "damage")
    table.result["damage"] = sum(hurt(table, creature, total, frozenset(words)) for creature in who)


@command("heal <who> <amount>")
def heal_creatures(table: Table, who: Several, amount: Dice) -> None:
    """Restore hit points, and as much nonlethal damage."""
    total = rolled_amount(table, amount, "healing")
    for creature in who:
        if creature.dead and len(who) == 1:
            table.breach(f"{creature.name} is dead.", "dead", hint=f"To bring it back: clear {creature.id} dead")
            _revive(table, creature)
        heal(table, creature, total)


@command("temp <who> <amount> [<rounds>]")
def temporary_hit_points(table: Table, who: Several, amount: Dice, rounds: Span | None = None) -> None:
    """Give temporary hit points, which are lost first."""
    total = rolled_amount(table, amount, "temporary hit points")
    for creature in who if total.value else ():
        table.say(
            "{} gains {} temporary hit points.",
            creature,
            total,
            tone="good",
            topic="temporary hit points",
            heard=ITS_PARTY,
        )
        ends = table.state.after(rounds) if rounds else None
        lay_on(table, creature, Effect(name="temporary hit points", kind="gm", temp_hp=total.value, ends=ends))


def _set_hp(table: Table, creature: Creature, hp: int) -> None:
    change = min(hp, creature.sheet.max_hp.value) - creature.hp
    total = Total.flat("the GM's word", abs(change))
    if change < 0:
        table.emit(Damaged(creature.id, total, "", -change, 0, creature.hp + change))
    elif change:
        table.emit(Healed(creature.id, total, change, 0, creature.hp + change))


@command("hp <creature> <hp>")
def set_hit_points(table: Table, creature: One, hp: int) -> None:
    """Set a creature's present hit points outright."""
    _set_hp(table, creature, hp)
    settle(table, creature)


@command("condition <who> <name> [<rounds>]")
def condition(table: Table, who: Several, name: ConditionName, rounds: Span | None = None) -> None:
    """Give a condition, for a span or until it is cleared. Repeating it worsens fear and fatigue."""
    for creature in who:
        if is_immune(creature, name):
            table.breach(f"{creature.name} is immune to being {name}.", name)
        if name == "dead":
            kill(table, creature)
        elif name == "energy drained":
            drain_levels(table, creature, 1, Cause(name="the GM's word"), rounds)
        elif name in ("dying", "stable", "disabled"):
            _set_hp(table, creature, 0 if name == "disabled" else min(creature.hp, -1))
            table.emit(RecoverySet(creature.id, "tended" if name == "stable" else ""))
            settle(table, creature)
        else:
            impose(table, creature, name, rounds, kind="gm")
            if reminder := conditions()[name].reminder:
                table.remind("{}: {}", creature, reminder, topic=name)


def _revive(table: Table, creature: Creature) -> None:
    table.emit(HealthChanged(creature.id, ("stable",)))
    if creature.hp <= 0:
        _set_hp(
            table, creature, max(creature.hp, death_threshold(table.state, creature) + 1) if creature.is_living else 1
        )
        table.emit(RecoverySet(creature.id, "tended"))
    if health_of(table.state, creature) == ("dead",):
        raise Refused(f"{creature.name} would die again at once, of lost Constitution or levels. Clear those first.")
    settle(table, creature)


def _laid_on(creature: Creature) -> list[str]:
    return list(dict.fromkeys([*conditions(), *(effect.name for effect in creature.effects)]))


@command("clear <creature> <name>")
def clear_effect(
    table: Table, creature: One, name: Annotated[str, owned("a condition or one of its effects", "creature", _laid_on)]
) -> None:
    """End a condition, or any effect by its name."""
    named = [effect for effect in creature.effects if effect.name == name]
    given = any(each in effect.conditions for effect in creature.effects for each in (name, *_LADDERS.get(name, ())))
    if name == "dead" and creature.dead:
        _revive(table, creature)
    elif name in ("dying", "stable") and creature.has(name):
        table.emit(RecoverySet(creature.id, "tended" if name == "dying" else ""))
        settle(table, creature)
    elif named or (given and (creature.has(name) or name not in _LADDERS)):
        table.say("{}: {} ends.", creature, name)
        for effect in named:
            if creature.id in table.state.creatures:
                end_effect(table, creature, effect)
        for each in (name, *_LADDERS.get(name, ())) if creature.id in table.state.creatures else ():
            clear(table, creature, each)
    elif creature.has(name):
        raise Refused(
            f"{creature.name} is {name} because of its wounds, its nature or another condition. Change that instead.",
            name,
        )
    else:
        raise Refused(f"{creature.name} is not {name}.")


@command("bonus <who> <value> <type> <stat> [<rounds>] [against <against>] [named <name>]")
def bonus(
    table: Table,
    who: Several,
    value: int,
    type: BonusType,
    stat: Stat,
    rounds: Span | None = None,
    against: Word = "",
    name: Word = "",
) -> None:
    """Give a bonus or a penalty of a type, for a span or until it is cleared."""
    kind = "natural" if type == "natural-armor" else type
    when = (f"against:{keyword(against)}",) if against else ()
    modifier = Modifier(to=stat_key(stat), value=value, type=kind, when=when)
    label = f"{value:+d} {kind} {stat}" + (f" against {against.lower()}" if against else "")
    effect = Effect(name=name or label, kind="gm", modifiers=(modifier,))
    for creature in who:
        table.say("{} has {}{}.", creature, label, f" for {word_rounds(rounds)}" if rounds else "", topic="stacking")
        lay_on(table, creature, structs.replace(effect, ends=table.state.after(rounds) if rounds else None))


@command("bleed <creature> <amount> [<ability>]")
def bleed(table: Table, creature: One, amount: Dice, ability: AbilityName | None = None) -> None:
    """Make a creature bleed hit points, or an ability, as each of its turns starts."""
    if not re.fullmatch(r"\d+(d\d+)?([+-]\d+)?", amount):
        raise Refused("Bleed is a number or plain dice, such as 1d6.")
    loss = Step(on="always", ability=ability, ability_damage=amount) if ability else Step(on="always", damage=amount)
    suffer(
        table,
        Cause(name=f"bleed {amount} {ability or ''}".strip(), kind="gm"),
        (Step(conditions=("bleed",), each_turn=(loss,)),),
        creature,
    )


@command("ability-damage <creature> <ability> <amount> [drain]")
def ability_damage(table: Table, creature: One, ability: AbilityName, amount: Dice, drain: bool = False) -> None:
    """Damage or drain an ability. All of a score lost is unconsciousness; all of Constitution is death."""
    harm_ability(
        table, creature, "drain" if drain else "damage", ability, rolled_amount(table, amount, "ability damage")
    )


@command("restore <creature> <ability> <points> [drain]")
def restore(table: Table, creature: One, ability: AbilityName, points: Amount, drain: bool = False) -> None:
    """Heal ability damage, or drain."""
    kind = "drain" if drain else "damage"
    if not creature.sheet.ability_loss(kind, ability):
        raise Refused(f"{creature.name} has no {ABILITY_NAMES[ability]} {kind}.")
    restore_ability(table, creature, kind, ability, points)


@command("negative-levels <creature> <levels> [dc <dc>]")
def negative_levels(table: Table, creature: One, levels: Amount, dc: Amount = 0) -> None:
    """Give negative levels. With a DC, each allows a Fortitude save a day later."""
    drain_levels(table, creature, levels, Cause(name="the GM's word", dc=dc))


@command("break <target> <item>")
def break_item(table: Table, target: One, item: TargetItem) -> None:
    """Give an item the broken condition."""
    index = index_of(target, item)
    thing = target.gear[index]
    if thing.broken:
        raise Refused(f"{item} is already broken.")
    damage_item(table, target, index, Total.flat("the GM's word", (thing.hp + 1) // 2 - thing.damage))


@command("repair <target> <item>")
def repair(table: Table, target: One, item: TargetItem) -> None:
    """Mend an item whole."""
    change_item(table, target, index_of(target, item), damage=0)
    table.say("The {} of {} is whole.", item, target)


@command("give <target> <name> [count <count>] [charges <charges>]")
def give(table: Table, target: One, name: Name, count: Amount = 1, charges: Amount | None = None) -> None:
    """Add something to a creature's gear: a weapon, a potion of haste, a wand of magic missile."""
    belonging = Belonging(name=name.lower(), count=count, detail="" if charges is None else f"{charges} charges")
    item = with_its_records(table, target, item_of(target.profile, belonging))
    table.emit(ItemSet(target.id, len(target.gear), item))
    table.say("{} now has {}.", target, name.lower())
    if item.armor:
        table.remind("It is not being worn.", hint=f"To wear it: {target.id} put-on {quoted(item.name)}")
    elif rivals_for_slot(target, index := len(target.gear) - 1):
        change_item(table, target, index, detail=", ".join(filter(None, (belonging.detail, STOWED))))
        table.remind(
            "Its slot is full, so it is stowed.", hint=f"To wear it: {target.id} put-on {quoted(name.lower())}"
        )
    settle(table, target)


@command("supply <target> <count> <item>")
def supply(table: Table, target: One, count: Amount, item: TargetItem) -> None:
    """Set how many it has of something, such as arrows or potions."""
    change_item(table, target, index_of(target, item), count=count, thrown=0)
    table.say("{} has {} of {}.", target, count, item)
