"""Effects that last: beginning them, using them up and ending them. Also who is engaged with whom."""

from collections.abc import Callable

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.limits import check_effects
from roundkeeper.systems.roll_under.conditions import CONDITIONS
from roundkeeper.systems.roll_under.creature import Creature, Effect
from roundkeeper.systems.roll_under.encounter import Table
from roundkeeper.systems.roll_under.events import EffectsSet, EngagementsSet, SustainingSet
from roundkeeper.systems.roll_under.skills import NO_OUTCOME
from roundkeeper.systems.roll_under.wording import audience_for_skill_of


def give(table: Table, creature: Creature, *effects: Effect) -> None:
    """Nothing stacks with itself, so these take the place of their namesakes."""
    names = {effect.name for effect in effects}
    table.emit(EffectsSet(creature.id, (*(each for each in creature.effects if each.name not in names), *effects)))
    check_effects(creature.name, len(creature.effects))


def end_on(table: Table, creature: Creature, ends: Callable[[Effect], bool]) -> None:
    if ended := [effect for effect in creature.effects if ends(effect)]:
        table.emit(EffectsSet(creature.id, tuple(effect for effect in creature.effects if effect not in ended)))
        for name, source in {effect.name: effect.source for effect in ended}.items():
            if name in CONDITIONS:
                table.say("{} is no longer {}.", creature, name, heard=ITS_PARTY)
            else:
                user = table.state.creatures.get(source) if table.state.skill(name) else None  # or it is the GM's
                table.say("{} ends on {}.", name, creature, heard=audience_for_skill_of(user))


def end_everywhere(table: Table, ends: Callable[[Effect], bool]) -> None:
    for creature in table.state.order:
        end_on(table, creature, ends)


def use_up(table: Table, creature: Creature, *parts: str) -> list[Effect]:
    """Take those parts out of its effects, and give the effects as they were. One with nothing left is gone."""
    used = [effect for effect in creature.effects if any(getattr(effect.gives, part) for part in parts)]
    blank = {part: getattr(NO_OUTCOME, part) for part in parts}
    kept = []
    for effect in creature.effects:
        rest = structs.replace(effect.gives, **blank)
        if effect not in used or rest != NO_OUTCOME:
            kept.append(structs.replace(effect, gives=rest))
    if used:
        table.emit(EffectsSet(creature.id, tuple(kept)))
    return used


def stop_sustaining(table: Table, creature: Creature, name: str) -> None:
    table.emit(SustainingSet(creature.id, tuple(each for each in creature.sustaining if each.name != name)))
    table.say("{} no longer sustains {}.", creature, name, topic="Sustain", heard=ITS_PARTY)
    end_everywhere(table, lambda effect: (effect.name, effect.source) == (name, creature.id))


def engage(table: Table, one: Creature, other: Creature) -> None:
    if one is not other and not table.state.are_engaged(one, other):
        table.emit(EngagementsSet((*table.state.engaged, (one.id, other.id))))


def part(table: Table, *creatures: Creature) -> None:
    """Part two creatures from each other, or one from everybody."""
    ids = {creature.id for creature in creatures}
    kept = tuple(pair for pair in table.state.engaged if not ids <= set(pair))
    if kept != table.state.engaged:
        table.emit(EngagementsSet(kept))


def withdraw(table: Table, creature: Creature) -> None:
    """What ends when a creature is no longer in the fight."""
    for sustained in creature.sustaining:
        stop_sustaining(table, creature, sustained.name)
    part(table, creature)
