"""Damage and healing."""

from collections.abc import Iterable

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY, Audience
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import NOTHING, Part, Total
from roundkeeper.systems.roll_under.creature import Creature, Effect
from roundkeeper.systems.roll_under.effects import use_up, withdraw
from roundkeeper.systems.roll_under.encounter import Table
from roundkeeper.systems.roll_under.events import HitPointsSet


def roll_amount(table: Table, roller: Creature, why: str, expression: str, *, is_own: bool = True) -> Total:
    """Only of the roller's own skill is its player told the name."""
    rolled = table.roll(roller, phrase("{}", why, told="" if is_own else "an effect"), expression).total
    return Total(rolled.value, tuple(Part(f"{why}, {part.label}", part.value) for part in rolled.parts))


def roll_effects(table: Table, bearer: Creature, effects: Iterable[Effect], part: str) -> Total:
    """Whoever laid an effect rolls its dice."""
    total = NOTHING
    for effect in effects:
        if expression := getattr(effect.gives, part):
            roller = table.state.creatures.get(effect.source, bearer)
            total += roll_amount(table, roller, effect.name, expression, is_own=roller.id == effect.source)
    return total


def weapon_damage(table: Table, attacker: Creature) -> Total:
    rolled = roll_amount(table, attacker, "damage", attacker.scores.damage)
    return rolled + roll_effects(table, attacker, use_up(table, attacker, "next_hit"), "next_hit")


def less(damage: Total, reduction: Total) -> Total:
    return damage + Total.of(Part(part.label, -part.value) for part in reduction.parts if part.value)


def blunted(table: Table, victim: Creature, damage: Total) -> Total:
    return less(damage, roll_effects(table, victim, use_up(table, victim, "blunt"), "blunt"))


def hurt(table: Table, victim: Creature, damage: Total) -> None:
    damage = damage.plus("never below 0", max(0, -damage.value))
    was_out = victim.out
    table.emit(HitPointsSet(victim.id, max(0, victim.hp - damage.value)))
    table.say(
        "{} takes {} damage ({} hp left).", victim, damage, victim.hp, heard=Audience("", "{0} takes {1} damage.")
    )
    if victim.out and not was_out:
        table.say("{} is out of the fight.", victim, tone="bad", topic="Hit points", heard=EVERYBODY)
        withdraw(table, victim)


def heal(table: Table, creature: Creature, amount: Total) -> None:
    regained = min(max(0, amount.value), creature.scores.hp - creature.hp)
    was_out = creature.out
    table.emit(HitPointsSet(creature.id, creature.hp + regained))
    amount = amount.plus("beyond what can be healed", regained - amount.value)
    table.say("{} regains {} hp ({} hp now).", creature, amount, creature.hp, tone="good", heard=ITS_PARTY)
    if was_out and not creature.out:
        table.say("{} is back in the fight.", creature, topic="Hit points", heard=EVERYBODY)
