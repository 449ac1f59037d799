"""Laying effects on a creature and lifting them, and what follows for its health. (Core, Combat: Injury and Death)"""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.limits import check_effects
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.model.house import DEATH
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.moments import Died, Downed, Stalled, announce
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import (
    BudgetSet,
    EffectEnded,
    EffectSet,
    HealthChanged,
    ItemSet,
    RecoverySet,
    WaitSet,
)
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.hearing import PLAIN_TO_SEE
from roundkeeper.systems.pathfinder.stats.blanks import LEAST_LIKELY_SCORE

HOLDS = ("holding", "held", "swallowed")
_KEPT_UP = ("holding", "casting", "concentrating")  # only by one who can act
_ENDS_AT_ZERO = ("type:undead", "type:construct", "type:swarm", "summoned")


def lay_on(table: Table, creature: Creature, effect: Effect) -> None:
    check_effects(creature.name, len(creature.effects) + 1)
    was_up = bool(effect.conditions) and not creature.is_down
    was_flying = creature.height and _keeps_aloft(creature)
    table.emit(EffectSet(creature.id, structs.replace(effect, id=table.state.serial + 1, began=table.state.turns)))
    if was_flying:
        _check_aloft(table, creature)
    if was_up and creature.is_down:
        announce(table, Downed(creature))
    settle(table, creature)


def alter(table: Table, creature: Creature, effect: Effect, **changes: Any) -> None:
    table.emit(EffectSet(creature.id, structs.replace(effect, **changes)))
    settle(table, creature)


def prolong(table: Table, creature: Creature, effect: Effect, rounds: int) -> None:
    if effect.ends:
        alter(table, creature, effect, ends=(effect.ends[0] + rounds, *effect.ends[1:]))


def lift(table: Table, creature: Creature, effects: Iterable[Effect]) -> None:
    """End effects. A hold ends for both of those in it, and a use that is kept up for all whom it reached."""
    effects = list(effects)
    for effect in effects:
        table.emit(EffectEnded(creature.id, effect.id))
    for effect in effects:
        if effect.kind in HOLDS and (other := table.state.creatures.get(effect.source)):
            lift(table, other, [each for each in other.effects if each.kind in HOLDS and each.source == creature.id])
        if effect.kind == KEPT_UP:
            for other in table.state.order:
                lift(table, other, [each for each in other.effects if _goes_with(each, effect, creature)])
        if effect.form and creature.budget.swings:  # they were that form's attacks
            table.emit(BudgetSet(creature.id, structs.replace(creature.budget, swings=())))
    if effects:
        settle(table, creature)


def _goes_with(effect: Effect, kept: Effect, keeper: Creature) -> bool:
    """Its own effects and its aura, and what was left by the abilities whose uses it refills."""
    if effect.cause is None or kept.cause is None:
        return (effect.kind, effect.source, effect.name) == ("aura", keeper.id, kept.name)
    holding = keeper.sheet.holding(effect.cause.key) if effect.cause.source in ("", keeper.id) else None
    return effect.cause == kept.cause or bool(holding and holding.ability.per == kept.cause.key)


def lift_on(table: Table, creature: Creature, trigger: str) -> None:
    """End what attacking, damage or rest brings to an end."""
    broken = [effect for effect in creature.effects if trigger in effect.ends_on]
    for name in dict.fromkeys(effect.name for effect in broken):
        table.say("{}: {} ends.", creature, name)
    lift(table, creature, broken)


def take_stance(table: Table, creature: Creature, name: str, *modifiers: Modifier, **effect: Any) -> None:
    """Something that holds until the creature's next turn starts."""
    if not any(effect.name == name for effect in creature.effects_of("stance")):
        lay_on(table, creature, Effect(name=name, kind="stance", modifiers=modifiers, turn_of=creature.id, **effect))


def is_immune(creature: Creature, condition: str) -> bool:
    return creature.has(f"immune:{condition}") or creature.has(f"immune:{conditions()[condition].immunity}")


def inflict(table: Table, creature: Creature, condition: str, rounds: int | None = None, **effect: Any) -> None:
    """Give a condition, unless the creature is immune to it."""
    if is_immune(creature, condition):
        table.say("{} cannot be {}.", creature, condition, topic=condition)
    else:
        impose(table, creature, condition, rounds, **effect)


def impose(table: Table, creature: Creature, condition: str, rounds: int | None = None, **effect: Any) -> None:
    before = creature.sheet.conditions
    ends = None if rounds is None else table.state.after(rounds)
    state = "bleeding" if condition == "bleed" else condition
    table.say(
        "{} is {}{}.",
        creature,
        state,
        f" for {word_rounds(rounds)}" if rounds else "",
        topic=condition,
        heard=Audience("", "{0} is {1}.") if condition in PLAIN_TO_SEE else ITS_PARTY,
    )
    lay_on(table, creature, Effect(**{"name": condition, "conditions": (condition,), "ends": ends, **effect}))
    for worse in creature.sheet.conditions:
        if worse not in (*before, condition) and conditions()[worse].replaces:
            table.say("That leaves {} {}.", creature, worse, tone="bad", topic=worse)


def clear(table: Table, creature: Creature, condition: str) -> None:
    """Take one condition out of every effect that gives it. An effect left with nothing to do ends."""
    for effect in creature.effects:
        if condition in effect.conditions and effect in creature.effects:
            rest = tuple(name for name in effect.conditions if name != condition)
            if rest or (effect.modifiers and effect.kind != "drain"):
                alter(table, creature, effect, conditions=rest)
            else:
                lift(table, creature, [effect])


def knock_prone(table: Table, creature: Creature) -> None:
    if not creature.has("prone") and not creature.dead:
        impose(table, creature, "prone")


def regenerates(creature: Creature) -> bool:
    return creature.has("regeneration") and not creature.has("no-regeneration")


def death_threshold(fight: Fight, creature: Creature) -> int:
    house = DEATH.value(fight)
    return -(creature.sheet.score("con") or 10) if house == "con" else -abs(int(house))


def kill(table: Table, creature: Creature) -> None:
    if not creature.dead:
        _set_health(table, creature, ("dead",))


def settle(table: Table, creature: Creature) -> None:
    """Bring a creature's health, hands and holds into line with its numbers."""
    if creature.hp >= 0 and creature.recovery:
        table.emit(RecoverySet(creature.id, ""))
    if creature.profile.blanks and not creature.dead and DEATH.value(table.state) == "con":
        _learn_constitution(table, creature)
    health = ("dead",) if creature.dead else health_of(table.state, creature)
    if health != creature.health:
        _set_health(table, creature, health)
    else:
        _let_go(table, creature)


def _learn_constitution(table: Table, creature: Creature) -> None:
    if creature.hp <= -LEAST_LIKELY_SCORE:  # it may be dying or dead; it is down in either case
        need(table, creature, "con", moves_odds=False)


def health_of(fight: Fight, creature: Creature) -> tuple[str, ...]:
    sheet, hp = creature.sheet, creature.hp
    if "con" in sheet.worn_down or 0 < sheet.negative_levels >= creature.profile.level:
        return ("dead",)
    if hp < 0 and creature.has("stands-on-temporary"):
        hp += creature.temp_hp
    if hp <= 0 and any(map(creature.has, _ENDS_AT_ZERO)):
        return ("dead",)
    if hp <= death_threshold(fight, creature) and not regenerates(creature):
        return ("dead",)
    fights_on = creature.has("ferocity") or creature.has("acts-while-dying")
    if hp < 0 and not fights_on and creature.recovery != "awake":
        if regenerates(creature):
            return ("unconscious",)
        return ("stable",) if creature.recovery or creature.has("stabilizes") else ("dying",)
    vigor = max(hp, 0) + creature.temp_hp
    spent = sheet.worn_down
    only_immobile = spent == ("dex",) and not sheet.ability_loss("damage", "dex")  # a score of 0, but awake
    if creature.nonlethal > vigor or (spent and not only_immobile):
        return ("unconscious",)
    if only_immobile:
        return ("helpless",)
    if hp <= 0:
        return ("staggered",) if creature.has("ferocity") else ("disabled",)
    return ("staggered",) if creature.nonlethal == vigor and not creature.has("type:swarm") else ()


def _set_health(table: Table, creature: Creature, health: tuple[str, ...]) -> None:
    was_down, was_flying = creature.is_down, creature.height and _keeps_aloft(creature)
    dies = "dead" in health and not creature.dead
    falls = not was_down and not {"dead", "dying", "unconscious"}.isdisjoint(health)
    table.emit(HealthChanged(creature.id, health, falls))
    if was_down and not creature.is_down and creature.side != PARTY:  # the party hears of its own by the event
        table.show("{} is back in the fight.", creature)
    _let_go(table, creature)
    if was_flying:
        _check_aloft(table, creature)
    if creature.is_down and not was_down:
        announce(table, Downed(creature))
    if dies:
        announce(table, Died(creature))


def _keeps_aloft(creature: Creature) -> bool:
    return not (creature.mount or creature.dead or creature.has("helpless"))


def _check_aloft(table: Table, flier: Creature) -> None:
    if not _keeps_aloft(flier):
        announce(table, Stalled(flier))


def _let_go(table: Table, creature: Creature) -> None:
    if creature.has("drops-held"):
        for index, item in enumerate(creature.gear):
            if item.place == "held":
                table.emit(ItemSet(creature.id, index, structs.replace(item, place="dropped", at=creature.at)))
                table.say("{} drops {}.", creature, item.name)
    if creature.can_act:
        return
    if creature.readied or creature.delaying:
        table.emit(WaitSet(creature.id))
    ending = [
        effect
        for effect in creature.effects
        if effect.kind in _KEPT_UP or "inaction" in effect.ends_on or (creature.dead and effect.kind in HOLDS)
        if not (effect.kind == "holding" and effect.name == "swallowing" and not creature.dead)
    ]
    for effect in ending:
        table.say("{}: {} ends.", creature, effect.name)
    lift(table, creature, ending)
