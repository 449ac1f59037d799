"""Bots for the forecast. They only choose: every result comes from a rule function."""

from msgspec import structs

from roundkeeper.engine.bots import Bots, BotTable, Fate
from roundkeeper.systems.roll_under import aiming, obstacles, play, turns
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.skills import NO_OUTCOME, Cost, Skill
from roundkeeper.systems.roll_under.weighing import worth_of_attack, worth_of_skill

LEAST_WORTH = 1  # of a use, in hit points
TACTICS = (
    "Each attacks the weakest foe that it is engaged with, or else a foe at random. A mage casts an ordinary spell.",
    "It weighs each skill by its chance and by the hit points that it would deal, heal or save. It heals only those "
    "below half, and harm to a friend counts double.",
    "It spends its Bonus on sustaining or on the best skill, and its Action on a skill that beats an ordinary attack.",
    "While it has uses, it takes every Reaction that is offered.",
    "Nobody retreats. The game has no death, so those at 0 hit points count as down.",
)


def _is_used(skill: Skill) -> bool:
    if skill.cost == "reaction":
        return skill.trigger is not None
    return structs.replace(skill.does, shove=False, counter=False, spares_allies=False) != NO_OUTCOME


def _foe(table: BotTable[Encounter], actor: Creature) -> Creature | None:
    foes = [each for each in table.state.order if each.side != actor.side and not each.out]
    if engaged := [each for each in foes if table.state.are_engaged(actor, each)]:
        return min(engaged, key=lambda each: each.hp)
    return table.chance.choice(foes) if foes else None


def _aims(state: Encounter, actor: Creature, skill: Skill, foe: Creature) -> list[tuple[Creature, ...]]:
    natural = aiming.natural_targets(state, actor, skill)
    open_to_it = [each for each in natural if not any(aiming.against(state, actor, skill, each))]
    alone: list[tuple[Creature, ...]] = [(each,) for each in sorted(open_to_it, key=lambda each: each is not foe)]
    return [*alone, tuple(open_to_it)] if open_to_it and skill.target in ("area", "formation") else alone


def _use_best(table: BotTable[Encounter], actor: Creature, cost: Cost, foe: Creature, to_beat: float) -> None:
    state, kept = table.state, {each.name for each in actor.sustaining}
    best: tuple[Skill, tuple[Creature, ...]] | None = None
    for skill in state.learned(actor):
        if skill.cost != cost or skill.name in kept or any(obstacles.to_using(state, actor, skill)):
            continue
        for named in _aims(state, actor, skill, foe):
            if (worth := worth_of_skill(state, actor, skill, named)) > to_beat:
                to_beat, best = worth, (skill, named)
    if best:
        play.use(table, actor, *best)


def _sustain(table: BotTable[Encounter], actor: Creature) -> None:
    state = table.state
    for kept in actor.sustaining:
        skill, is_of_use = state.skill(kept.name), any(each.id in kept.targets and not each.out for each in state.order)
        if skill and is_of_use and not any(obstacles.to_sustaining(state, actor, kept.name)):
            play.sustain(table, actor, skill)


def _act(table: BotTable[Encounter], actor: Creature) -> None:
    state = table.state
    _sustain(table, actor)
    if actor.uses_left and (foe := _foe(table, actor)):
        _use_best(table, actor, "bonus", foe, LEAST_WORTH)
    if actor.uses_left and (foe := _foe(table, actor)):
        _use_best(table, actor, "action", foe, worth_of_attack(actor, foe) + LEAST_WORTH / 2)
    if (foe := _foe(table, actor)) is None:
        return
    if actor.class_ == "mage" and not any(play.to_ordinary_spell(state, actor)):
        play.cast(table, actor, foe)
    elif not any(obstacles.to_paying(state, actor, "action")) and not any(obstacles.to_closing(state, actor, foe)):
        play.attack(table, actor, foe)


def _play_turn(table: BotTable[Encounter]) -> None:
    _act(table, table.state.creatures[table.state.turn])
    if len(_standing(table.state)) > 1:
        turns.next_turn(table)


def _begin(table: BotTable[Encounter]) -> None:
    if not table.state.running:
        turns.start(table)


def _standing(state: Encounter) -> set[str]:
    return {each.side for each in state.creatures.values() if not each.out}


def _ignored(state: Encounter) -> dict[str, list[str]]:
    unused = {each.name: [skill.name for skill in state.learned(each) if not _is_used(skill)] for each in state.order}
    return {name: skills for name, skills in unused.items() if skills}


BOTS = Bots[Encounter](
    tactics=TACTICS,
    begin=_begin,
    play_turn=_play_turn,
    round=lambda state: state.round,
    standing=_standing,
    fates=lambda state: {
        who: Fate(each.out, False, each.hp, {"skill uses": -each.uses_left}) for who, each in state.creatures.items()
    },
    ignored=_ignored,
)
