"""What the GM sets by hand."""

from typing import Annotated, Literal

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import Span
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.common import GM
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Context, Dice, Slot, plain
from roundkeeper.engine.totals import Total
from roundkeeper.systems.roll_under import effects, harm, triggers
from roundkeeper.systems.roll_under.checks import Difficulty, roll_check, stat_for
from roundkeeper.systems.roll_under.creature import Creature, Effect
from roundkeeper.systems.roll_under.encounter import Table
from roundkeeper.systems.roll_under.events import UsesSet
from roundkeeper.systems.roll_under.skills import ConditionName, Modifier, Outcome
from roundkeeper.systems.roll_under.slots import One, Several
from roundkeeper.systems.roll_under.using import land_hit
from roundkeeper.systems.roll_under.wording import audience_of, lasting_words, time_left

command = Commands("GM")
Lasts = Literal["round", "encounter", "lasting"]


def _effect_names(context: Context) -> list[str]:
    creature: Creature = context.given["who"]
    return [*(effect.name for effect in creature.effects), *creature.conditions]


def _read_effect(text: str, context: Context) -> str | None:
    return next((plain(name) for name in _effect_names(context) if plain(name) == plain(text)), None)


EffectName = Annotated[str, Slot("an effect or condition that it has", _read_effect, _effect_names, 8)]


def _amount(table: Table, why: str, expression: str) -> Total:
    amount = table.roll(GM, why, expression).total
    if amount.value < 0 and expression.lstrip().startswith("-"):
        raise Refused(f"The {why} cannot be less than 0.")
    return amount


@command("damage <who> <amount> [hit]")
def damage(table: Table, who: One, amount: Dice, hit: bool = False) -> None:
    """Take hit points away; armor does not count. As a `hit` from another base game, it can be blunted."""
    rolled = _amount(table, "damage", amount)
    if hit and not who.out:
        land_hit(table, None, who, rolled)
    else:
        was_up = not who.out
        harm.hurt(table, who, rolled)
        if was_up and who.out:
            triggers.note(table, "fall", who, None)


@command("heal <who> <amount>")
def heal(table: Table, who: One, amount: Dice) -> None:
    """Give hit points back, up to the most that the creature has."""
    harm.heal(table, who, _amount(table, "healing", amount))


def _lay(table: Table, creature: Creature, name: str, gives: Outcome, lasts: Lasts, span: int) -> None:
    state = table.state
    source, ends = state.turn or creature.id, state.clock + span if span else None
    effect = Effect(name=name, source=source, duration="lasting" if span else lasts, gives=gives, ends=ends)
    effects.give(table, creature, effect)
    words = "; ".join(lasting_words(gives)) or "no bonus"
    table.say("{}: {} ({}).", creature, words, time_left(effect, state.clock), heard=audience_of(words))


@command("condition <who> <condition> [<lasts>] [<span>]")
def give_condition(
    table: Table, who: One, condition: ConditionName, lasts: Lasts = "encounter", span: Span = 0
) -> None:
    """Give a condition, such as a setback. A `round` lasts until this turn comes again; a span outlasts the fight."""
    _lay(table, who, condition, Outcome(condition=condition), lasts, span)


@command("bonus <who> <amount> <to> [<lasts>] [<span>]")
def give_bonus(
    table: Table,
    who: One,
    amount: Modifier,
    to: Literal["roll", "armor", "damage"],
    lasts: Lasts = "encounter",
    span: Span = 0,
) -> None:
    """Give a bonus or penalty to the stat for rolls, to armor or to damage. It replaces the GM's last of its kind."""
    gives = {"roll": Outcome(roll=amount), "armor": Outcome(armor=amount), "damage": Outcome(damage_bonus=amount)}
    _lay(table, who, f"GM's {to} modifier", gives[to], lasts, span)


@command("check <who> [<difficulty>] [secret]")
def group_check(table: Table, who: Several, difficulty: Difficulty | None = None, secret: bool = False) -> None:
    """One check for each of a group or side. With `secret` the dice are generated, and no player is asked or told."""
    able = [each for each in who if not each.out]
    if not able:
        raise Refused("They are all out of the fight.", "Hit points")
    with table.in_secret(secret):
        checks = table.each(
            able,
            lambda each: roll_check(table, each, phrase("check"), stat_for(each, difficulty), opposed=False),
        )
    table.result["succeeded"] = [each.id for each, check in zip(able, checks, strict=True) if check.success]


@command("clear <who> <effect>")
def clear(table: Table, who: One, effect: EffectName) -> None:
    """End an effect, or every effect that gives a condition."""
    effects.end_on(table, who, lambda each: effect in (plain(each.name), each.gives.condition))


@command("engage <who> <other>")
def engage(table: Table, who: One, other: One) -> None:
    """Say that two creatures are engaged."""
    if who is other:
        raise Refused(f"{who.name} cannot be engaged with itself.")
    effects.engage(table, who, other)
    table.say("{} and {} are engaged.", who, other)


@command("part <who> [from <other>]")
def part(table: Table, who: One, other: One | None = None) -> None:
    """Say that a creature is apart from another, or from everybody."""
    effects.part(table, who, other or who)
    table.say("{} is apart from {}.", who, other or "everybody")


@command("refresh <who>")
def refresh(table: Table, who: One) -> None:
    """Give back all uses and lift every limit, even of skills that do not refresh by themselves."""
    table.emit(UsesSet(who.id, who.uses, who.uses, {}, ()))
    table.say("{}'s skills refresh.", who, topic="Refresh", heard=ITS_PARTY)
