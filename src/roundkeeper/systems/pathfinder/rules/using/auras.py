"""Auras: effects that rest on whoever is near, and follow every move."""

from roundkeeper.systems.pathfinder.model.abilities import Aura, kind_in
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.effects.vitals import is_immune, lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import (
    Arrived,
    Attacking,
    Downed,
    Entered,
    Moment,
    Order,
    Rearranged,
    Saving,
    TurnBegan,
    listens,
)
from roundkeeper.systems.pathfinder.rules.outcomes.exclusion import is_beyond_magic
from roundkeeper.systems.pathfinder.rules.using.witnesses import witnesses
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.antimagic import SOURCE, is_suppressed
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

AURA = "aura"  # the kind of its effect


def _reaches(fight: Fight, holder: Creature, holding: Holding, aura: Aura, creature: Creature) -> bool:
    if creature.dead or not Situation(fight, holder, creature).suits(holding, aura.only):
        return False
    if is_beyond_magic(holder, holding, creature):
        return False
    kept = holder.keeping_up(holding.key) if aura.or_seen else None
    perceived = ("seen",) if kept and kept.cause and kept.cause.choice == "seen" else aura.perceived
    return witnesses(fight, creature, holder, perceived, Figures(holder.sheet, holding).number(aura.feet))


def _effects_due(fight: Fight) -> dict[str, list[Effect]]:
    due: dict[str, list[Effect]] = {}
    for holder in (each for each in fight.creatures.values() if each.sheet.auras):
        for holding, aura in holder.sheet.auras:
            if holder.is_down and not (holder.has(SOURCE) and kind_in(holding.key) == "effect"):
                continue
            if holding.ability.use and holding.ability.use.kept_up and not holder.keeping_up(holding.key):
                continue
            modifiers = Figures(holder.sheet, holding).modifiers(aura.modifiers)
            for creature in fight.creatures.values():
                conditions = tuple(name for name in aura.conditions if not is_immune(creature, name))
                is_felt = conditions if aura.conditions and not modifiers else modifiers or aura.grants
                if is_felt and _reaches(fight, holder, holding, aura, creature):
                    effect = Effect(
                        name=holding.name,
                        kind=AURA,
                        source=holder.id,
                        modifiers=modifiers,
                        conditions=conditions,
                        grants=aura.grants,
                    )
                    due.setdefault(creature.id, []).append(effect)
    return due


def _gist(effect: Effect) -> tuple[object, ...]:
    return effect.source, effect.name, effect.modifiers, effect.conditions


def spread_auras(table: Table) -> None:
    """An antimagic field is an aura too, and decides where the others reach."""
    suppressed = _suppressed(table.state)
    _spread(table)
    if _suppressed(table.state) != suppressed:
        _spread(table)


def _suppressed(fight: Fight) -> list[str]:
    return [each.id for each in fight.creatures.values() if each.effects and is_suppressed(each.effects)]


def _spread(table: Table) -> None:
    due = _effects_due(table.state)
    under_one = {each.id for each in table.state.creatures.values() for effect in each.effects if effect.kind == AURA}
    for creature in [each for each in table.state.creatures.values() if each.id in under_one or each.id in due]:
        wanted = {_gist(effect): effect for effect in due.get(creature.id, ())}
        resting = {_gist(effect): effect for effect in creature.effects_of(AURA)}
        lift(table, creature, [effect for gist, effect in resting.items() if gist not in wanted])
        for gist, effect in wanted.items():
            if gist not in resting:
                lay_on(table, creature, effect)


def follow_the_fight(table: Table, moment: Moment) -> None:
    spread_auras(table)


for _moment in (TurnBegan, Arrived, Entered, Downed, Saving, Attacking, Rearranged):
    listens(_moment, Order.POWER)(follow_the_fight)
