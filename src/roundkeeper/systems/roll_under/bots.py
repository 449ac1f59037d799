"""Bots for the forecast. They only choose: every result comes from a rule function."""

from roundkeeper.engine.bots import Bots, BotTable, Fate
from roundkeeper.systems.roll_under import aiming, obstacles, play, turns
from roundkeeper.systems.roll_under.creature import Creature
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.skills import Skill

TACTICS = (
    "Each attacks the weakest foe that it is engaged with, or else a foe at random.",
    "While it has uses, it spends them on skills that heal a friend below half or deal damage to one foe, "
    "the highest level first.",
    "Otherwise a mage casts an ordinary spell, and anybody else makes an ordinary attack.",
    "Nobody reacts, sustains or retreats. The game has no death, so those at 0 hit points count as down.",
)


def _is_used(skill: Skill) -> bool:
    if skill.cost == "reaction":
        return False
    if skill.does.heal:
        return skill.target in ("self", "ally")
    return bool(skill.does.damage or skill.does.strike) and skill.target == "enemy"


def _patient(state: Encounter, actor: Creature, skill: Skill) -> Creature | None:
    friends = [actor] if skill.target == "self" else [each for each in state.order if each.side == actor.side]
    return min((each for each in friends if 2 * each.hp < each.scores.hp), key=lambda each: each.hp, default=None)


def _foe(table: BotTable[Encounter], actor: Creature) -> Creature | None:
    foes = [each for each in table.state.order if each.side != actor.side and not each.out]
    if engaged := [each for each in foes if table.state.are_engaged(actor, each)]:
        return min(engaged, key=lambda each: each.hp)
    return table.chance.choice(foes) if foes else None


def _act(table: BotTable[Encounter], actor: Creature) -> None:
    state = table.state
    for skill in sorted(filter(_is_used, state.learned(actor)), key=lambda each: (not each.does.heal, -each.level)):
        if any(obstacles.to_using(state, actor, skill)):
            continue
        target = _patient(state, actor, skill) if skill.does.heal else _foe(table, actor)
        if target and not any(aiming.against(state, actor, skill, target)):
            play.use(table, actor, skill, (target,))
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
