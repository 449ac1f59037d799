"""Damage, healing, ability damage and negative levels. (Core, Combat: Injury and Death)"""

import re
from collections.abc import Mapping

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.effects import A_NEGATIVE_LEVEL, Cause, Effect
from roundkeeper.systems.pathfinder.model.house import MASSIVE_DAMAGE
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Score
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.rolls import saving_throw
from roundkeeper.systems.pathfinder.rules.effects.vitals import (
    alter,
    clear,
    death_threshold,
    kill,
    lay_on,
    lift,
    lift_on,
    settle,
)
from roundkeeper.systems.pathfinder.rules.harm.reduction import Words, reduce
from roundkeeper.systems.pathfinder.rules.moments import Struck, Wounded, announce, occur
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Damaged, EffectSet, Healed, RecoverySet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.blanks import LEAST_LIKELY_SCORE
from roundkeeper.systems.pathfinder.stats.printed_spells import IN_ITS_HP, with_points_left
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES
from roundkeeper.systems.pathfinder.stats.weapons import NOT_PHYSICAL

NO_WORDS: Words = frozenset()
SHARES_WOUNDS = "shares-wounds"


def hurt(
    table: Table,
    target: Creature,
    amount: Total,
    words: Words = NO_WORDS,
    pierces: tuple[int, int] = (0, 0),
    beside: Mapping[Words, Total] | None = None,
) -> int:
    """Deal damage and return how much got through. With no words, nothing reduces it.

    What comes `beside` it lands in the same moment, meets defenses of its own, and is not in the figure returned.
    """
    amount = reduce(table, target, amount.plus("never below 0", max(0, -amount.value)), words, pierces)
    own, kinds = amount.value, sorted(words & {*NOT_PHYSICAL, "nonlethal"})
    for its_words, more in (beside or {}).items():
        amount += reduce(table, target, more, its_words)
        kinds = [*(kinds or ["weapon"]), "and", *sorted(its_words & NOT_PHYSICAL)]
        words |= its_words & NOT_PHYSICAL
    sharer = _sharing_wounds_of(table, target)
    shared = amount.value - amount.value // 2 if sharer else 0
    amount = amount.plus("taken by another", -shared)
    dealt = amount.value
    nonlethal = 0
    if "nonlethal" in words:
        room = dealt if target.has("regeneration") else max(0, target.sheet.max_hp.value - target.nonlethal)
        nonlethal = min(dealt, room)
    wounds = _past_temporary(table, target, dealt - nonlethal)
    table.emit(Damaged(target.id, amount, " ".join(kinds), wounds, nonlethal, target.hp - wounds))
    if wounds and target.recovery:
        table.emit(RecoverySet(target.id, ""))
    if dealt:
        _stop_regeneration(table, target, words)
    if target.hp < 0 and not target.dead and target.hp <= death_threshold(table.state, target):
        occur(table, "about-to-die", target)
    if target.hp < 0 <= target.hp + wounds:
        occur(table, "below-zero", target, damage=wounds)
    settle(table, target)
    if dealt and not target.dead:
        lift_on(table, target, "damage")
        _massive_damage(table, target, dealt - nonlethal)
        announce(table, Wounded(target, dealt, words))
    if target.has("splits"):
        announce(table, Struck(target, words))
    if sharer and shared:
        table.under_way.add((sharer.id, SHARES_WOUNDS))
        try:
            hurt(table, sharer, Total.flat(f"for {target.name}", shared), words & {"nonlethal"})
        finally:
            table.under_way.discard((sharer.id, SHARES_WOUNDS))
    return own


def _sharing_wounds_of(table: Table, target: Creature) -> Creature | None:
    """What is taken for another is not passed on again."""
    if not target.has(SHARES_WOUNDS) or (target.id, SHARES_WOUNDS) in table.under_way:
        return None
    bond = target.granting(SHARES_WOUNDS)
    sharer = table.state.creatures.get(bond.source) if bond else None
    return sharer if sharer and sharer is not target and not sharer.dead else None


def lose_hit_point(table: Table, creature: Creature, why: str) -> None:
    """The cost of dying or of straining, which temporary hit points do not pay."""
    table.emit(Damaged(creature.id, Total.flat(why, 1), "", 1, 0, creature.hp - 1))
    settle(table, creature)


def _past_temporary(table: Table, target: Creature, points: int) -> int:
    if lost := min(points, target.temp_hp + target.counted_temp_hp):
        table.say("{} loses {}.", target, counted(lost, "temporary hit point"), heard=ITS_PARTY)
    for effect in target.effects:
        if IN_ITS_HP in effect.grants:
            absorbed = min(points, effect.amount)
            points -= absorbed
            left = with_points_left(effect, effect.amount - absorbed)
            if absorbed and any(each.value for each in left.modifiers):
                table.emit(EffectSet(target.id, left))
            elif absorbed:
                lift(table, target, [effect])
        elif absorbed := min(points, effect.temp_hp):
            points -= absorbed
            left = structs.replace(effect, temp_hp=effect.temp_hp - absorbed)
            if left.temp_hp or left.modifiers or left.grants or left.conditions:
                table.emit(EffectSet(target.id, left))
            else:
                lift(table, target, [effect])
    return points


def _stop_regeneration(table: Table, target: Creature, words: Words) -> None:
    weakness = target.trait("regeneration") or ""
    if not target.has("no-regeneration") and any(
        re.search(rf"\b{word}\b", weakness) for word in words - {"weapon", "spell"}
    ):
        table.say("{} stops regenerating.", target, topic="regeneration")
        stopped = Effect(name="regeneration stopped", grants=("no-regeneration",), turn_of=target.id, edge="next-end")
        lay_on(table, target, stopped)


def _massive_damage(table: Table, target: Creature, dealt: int) -> None:
    is_massive = dealt >= max(50, target.sheet.max_hp.value // 2) and not target.has("immune:massive damage")
    if (
        is_massive
        and MASSIVE_DAMAGE.on(table.state)
        and not saving_throw(table, target, "fort", 15, "massive damage").success
    ):
        kill(table, target)


def heal(table: Table, target: Creature, amount: Total, *, natural: bool = False) -> None:
    """Any healing stabilizes. A cure also takes away as much nonlethal damage, and stops bleeding."""
    if target.dead:
        table.say("{} is dead, and past healing.", target)
        return
    wounds, nonlethal = min(amount.value, target.wounds), min(amount.value, target.nonlethal)
    table.emit(Healed(target.id, amount, wounds, nonlethal, target.hp + wounds))
    if wounds and target.hp < 0 and target.recovery != "awake":
        table.emit(RecoverySet(target.id, "tended"))
    settle(table, target)
    if amount.value and not natural and target.has("bleed"):
        table.say("{} stops bleeding.", target, heard=ITS_PARTY)
        clear(table, target, "bleed")


def soothe(table: Table, target: Creature, amount: Total) -> None:
    """Take away nonlethal damage alone."""
    points = min(amount.value, target.nonlethal)
    table.emit(Healed(target.id, Total.flat("of nonlethal damage", points), 0, points, target.hp))
    settle(table, target)


def _loss(target: Creature, kind: str, ability: Score) -> tuple[str, Effect | None]:
    name = f"{ABILITY_NAMES[ability]} {kind}"
    return name, next((effect for effect in target.effects if effect.name == name), None)


def harm_ability(table: Table, target: Creature, kind: str, ability: Score, amount: Total) -> None:
    """`kind` is "damage" or "drain"."""
    name, earlier = _loss(target, kind, ability)
    physical = ability in ABILITIES[:3] and target.has("immune:physical ability damage")
    if physical or target.has(f"immune:ability {kind}") or target.sheet.score(ability) is None:
        table.say("{} is immune to {}.", target, name)
    elif amount.value > 0:
        if kind == "drain" or amount.value + target.sheet.ability_loss(kind, ability) >= LEAST_LIKELY_SCORE:
            need(table, target, ability, moves_odds=False)
        table.say("{} takes {} {}.", target, amount, name, tone="bad", topic="ability damage")
        if earlier:
            alter(table, target, earlier, amount=earlier.amount + amount.value)
        else:
            lay_on(table, target, Effect(name=name, kind="loss", amount=amount.value))


def restore_ability(table: Table, target: Creature, kind: str, ability: Score, points: int) -> None:
    name, loss = _loss(target, kind, ability)
    if loss and points > 0:
        table.say("{} recovers from {} {}.", target, min(points, loss.amount), name, tone="good")
        if points < loss.amount:
            alter(table, target, loss, amount=loss.amount - points)
        else:
            lift(table, target, [loss])


def drain_levels(table: Table, target: Creature, levels: int, cause: Cause, rounds: int | None = None) -> int:
    """Return how many took hold. With a DC each allows a save a day later; with `rounds` they simply fade."""
    if target.has("immune:energy drain"):
        table.say("{} is immune to energy drain.", target)
        return 0
    table.say("{} gains {}.", target, counted(levels, "negative level"), tone="bad", topic="energy drained")
    need(table, target, "level", moves_odds=False)
    rounds = rounds or (ROUNDS_IN["day"] if cause.dc else None)
    for _ in range(min(levels, target.profile.level)):
        level = Effect(
            name="negative level",
            kind="drain",
            conditions=("energy drained",),
            modifiers=A_NEGATIVE_LEVEL,
            amount=1,
            cause=cause,
            ends=table.state.after(rounds) if rounds else None,
        )
        lay_on(table, target, level)
    return levels
