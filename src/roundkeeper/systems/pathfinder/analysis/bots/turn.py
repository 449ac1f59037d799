"""One bot's turn, and what the forecast asks of Pathfinder."""

from roundkeeper.engine.bots import Bots, Fate
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.abilities import rage
from roundkeeper.systems.pathfinder.analysis.bots.arms import (
    by_preference,
    fight_with_weapons,
    lines_of,
    strike_from_here,
)
from roundkeeper.systems.pathfinder.analysis.bots.choosing import do_better_than, has_choices
from roundkeeper.systems.pathfinder.analysis.bots.forced_turns import (
    flee,
    is_afraid,
    is_routed,
    rearm,
    rouse_a_friend,
    wrestle,
)
from roundkeeper.systems.pathfinder.analysis.bots.ignoring import ignored
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import might_of
from roundkeeper.systems.pathfinder.analysis.bots.spending import spent_by
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt, is_out
from roundkeeper.systems.pathfinder.rules.actions import actions_left, marked
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.grappling import grapple
from roundkeeper.systems.pathfinder.rules.movement import moves
from roundkeeper.systems.pathfinder.rules.outcomes.surroundings import LASHING_OUT
from roundkeeper.systems.pathfinder.rules.space.space import distance, within
from roundkeeper.systems.pathfinder.rules.turns import rounds
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import StandingAnswerSet
from roundkeeper.systems.pathfinder.state.fight import Fight

TACTICS = (
    "Each attacks the nearest foe that can act, and of those within 10 feet the one with the fewest hit points. "
    "Without a map it keeps to the foe that it is fighting, or picks one at random.",
    "It uses its best printed line, as a full attack when it can, with Power Attack or Deadly Aim if it hits on an 8.",
    "It switches on whatever only makes an attack better, as long as it can pay for it.",
    "It steps or moves to flank, charges down a clear lane, and goes round threatened squares if the way is short.",
    "A shooter or a caster steps out of reach first. Failing that, it fights in melee or casts defensively.",
    "It weighs each spell, wand and use of an ability or item against its weapons: by damage, by the turns denied to a "
    "foe, or by the help given for the rest of the fight. Saves and immunities count, and harm to a friend counts "
    "double. Without a map, an area catches two foes.",
    "It heals in earnest those below a third, with potions too. It summons the strongest walker on the spell's own "
    "list that the starter bestiary has. It saves nothing for a later fight, and casts nothing beforehand.",
    "It stands up, picks up its weapon, rages, smites, flurries, stuns, and takes every attack of opportunity. In "
    "place of a single blow it cleaves or trips, and it grapples casters, if it has the feat; a maneuver must succeed "
    "on a 9. It keeps a hold to deal damage or swallow.",
    "Sleepers are still in the fight: a friend beside them wakes them, and an unthreatened foe gives the helpless a "
    "coup de grace. The frightened flee, and a side that all flees for over a minute has lost.",
    "Nobody else retreats, surrenders, readies, hides, squeezes, takes off or strikes the dying, and all know where "
    "their foes are.",
)


def _lash_out(table: Bench, actor: Creature) -> None:
    fight = table.state
    others = by_preference(
        table, actor, [each for each in fight.creatures.values() if each is not actor and not each.is_down]
    )
    if others and (lines := lines_of(fight, actor)):
        fight_with_weapons(table, actor, lines, [min(others, key=lambda each: distance(fight, actor, each) or 0)])


def _is_diverted(table: Bench, actor: Creature, foes: list[Creature]) -> bool:
    """Whether what is laid on it took up its turn."""
    if wrestle(table, actor):
        return True
    if actor.has("prone"):
        attempt(table, moves.stand_up, actor)
    if marked(actor, LASHING_OUT):
        _lash_out(table, actor)
        return True
    if is_afraid(actor) or actor.has("move-only"):
        return flee(table, actor, foes) or actor.has("no-attacks")
    return False


def _act(table: Bench, actor: Creature) -> None:
    fight = table.state
    foes = by_preference(
        table, actor, [each for each in fight.creatures.values() if each.opposes(actor) and not is_out(each)]
    )
    if (
        not foes
        or ((actor.effects or actor.health) and _is_diverted(table, actor, foes))
        or rouse_a_friend(table, actor, foes)
    ):
        return
    rearm(table, actor)
    if actor.sheet.holding(rage.RAGE) and not actor.keeping_up(rage.RAGE) and within(fight, actor, foes[0], 60):
        attempt(table, rage.rage, actor)
    lines = lines_of(fight, actor)
    if has_choices(table, actor):
        is_close = bool(lines) and (lines[0].weapon.ranged or within(fight, actor, foes[0], actor.sheet.reach + 5))
        by_weapon = lines[0].worth if lines else 0
        do_better_than(table, actor, foes, by_weapon / (1 if is_close else 2), is_frail=by_weapon < might_of(actor) / 2)
        foes = [foe for foe in foes if not is_out(foe)]
    if not (foes and "standard" in actions_left(fight, actor)):
        return
    if actor.effects and actor.has("immobile"):
        if not any(strike_from_here(table, actor, line, foes) for line in lines if not line.weapon.ranged):
            attempt(table, grapple.escape, actor, PLAIN)
    elif lines:
        fight_with_weapons(table, actor, lines, foes)


def _play_turn(table: Bench) -> None:
    actor = table.state.creatures.get(table.state.turn)
    if actor and actor.can_act and not actor.profile.on_paper:
        _act(table, actor)
    if len(_standing(table.state)) > 1:
        rounds.next_turn(table)


def _begin(table: Bench) -> None:
    for creature in table.state.creatures.values():
        if creature.profile.on_paper:  # nobody is there to call out its totals
            table.emit(StandingAnswerSet(creature.id, "never"))
    if not table.state.running:
        rounds.start(table)


def _standing(fight: Fight) -> set[str]:
    return {
        creature.side
        for creature in fight.creatures.values()
        if not (is_out(creature) or (creature.has("afraid") and is_routed(fight, creature)))
    }


def _fates(fight: Fight) -> dict[str, Fate]:
    return {
        who: Fate(is_out(each), each.dead, 0 if each.dead else max(0, each.hp), spent_by(each))
        for who, each in fight.creatures.items()
    }


def _warnings(fight: Fight) -> list[str]:
    standing = [each for each in fight.order if not is_out(each)]
    unplaced = [each for each in standing if each.at is None]
    if len(unplaced) in (0, len(standing)):
        return []
    return [
        f"Not on the map: {', '.join(each.name for each in unplaced)}. Whoever has no square is in everybody's reach "
        f"from the first round, and reaches everybody. To give one a square: place {quoted(unplaced[0].id)} X,Y"
    ]


BOTS = Bots[Fight](
    tactics=TACTICS,
    begin=_begin,
    play_turn=_play_turn,
    round=lambda fight: fight.round,
    standing=_standing,
    fates=_fates,
    ignored=ignored,
    warnings=_warnings,
    scenes=lambda fight: {name: f'encounter load "{name}"' for name in fight.encounters},
)
