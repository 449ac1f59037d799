"""One bot's turn, and what the forecast asks of Pathfinder."""

from roundkeeper.engine.bots import Bots, Fate
from roundkeeper.systems.pathfinder.bots.arms import by_preference, fight_with_weapons, lines_of, strike_from_here
from roundkeeper.systems.pathfinder.bots.ignoring import ignored
from roundkeeper.systems.pathfinder.bots.magic import use_magic
from roundkeeper.systems.pathfinder.bots.trying import Bench, attempt, is_out
from roundkeeper.systems.pathfinder.combat import grapple, movement, swallow, turns
from roundkeeper.systems.pathfinder.combat.actions import actions_left
from roundkeeper.systems.pathfinder.combat.holds import held_by
from roundkeeper.systems.pathfinder.combat.style import PLAIN
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.events import StandingAnswerSet
from roundkeeper.systems.pathfinder.features import rage
from roundkeeper.systems.pathfinder.fight import Fight
from roundkeeper.systems.pathfinder.grid.space import within

TACTICS = (
    "Each attacks the nearest foe that can act, and of those within 10 feet the one with the fewest hit points. "
    "Without a map it keeps to the foe that it is fighting, or picks one at random.",
    "It uses its best printed line, as a full attack when it can, with Power Attack or Deadly Aim if it hits on an 8.",
    "It steps or moves to flank, charges down a clear lane, and goes round threatened squares if the way is short.",
    "A shooter or a caster steps out of reach first. Failing that, it fights in melee or casts defensively.",
    "It uses a spell, a breath or channeling that deals damage or heals when that beats its weapons, and spares its "
    "friends. It heals in earnest those below a third. Without a map, an area catches two foes.",
    "It rages, stands up, keeps a hold to deal damage or swallow, and takes every attack of opportunity.",
    "Nobody retreats, surrenders, readies, hides, squeezes, takes off or strikes the fallen, and all know where "
    "their foes are. The frightened, panicked and confused lose their turns.",
)
_WITLESS = ("frightened", "panicked", "confused")


def _wrestle(table: Bench, actor: Creature) -> bool:
    """Whether a hold took up its turn."""
    if actor.effects_of("swallowed"):
        return attempt(table, swallow.cut_out, actor, PLAIN, True) or attempt(table, grapple.escape, actor, PLAIN)
    for victim in held_by(table.state, actor):
        if is_out(victim):
            attempt(table, grapple.release, actor, victim)
        elif attempt(table, swallow.maintain_swallow, actor, PLAIN, victim):
            return True
        elif attempt(table, grapple.maintain_damage, actor, PLAIN, victim):
            attempt(table, grapple.rake, actor, victim)
            return True
    return actor.has("pinned") and attempt(table, grapple.escape, actor, PLAIN)


def _act(table: Bench, actor: Creature) -> None:
    fight = table.state
    foes = by_preference(
        table, actor, [each for each in fight.creatures.values() if each.opposes(actor) and not is_out(each)]
    )
    if not foes or _wrestle(table, actor):
        return
    if actor.has("prone"):
        attempt(table, movement.stand_up, actor)
    if actor.trait("rage") is not None and within(fight, actor, foes[0], 60):
        attempt(table, rage.rage, actor)
    lines = lines_of(fight, actor)
    is_close = bool(lines) and (lines[0].weapon.ranged or within(fight, actor, foes[0], actor.sheet.reach + 5))
    to_beat = lines[0].worth / (1 if is_close else 2) if lines else 0
    for _ in ("a swift action", "the turn's own"):
        if "standard" not in actions_left(fight, actor) or not use_magic(table, actor, foes, to_beat):
            break
    foes = [foe for foe in foes if not is_out(foe)]
    if not (foes and lines and "standard" in actions_left(fight, actor)):
        return
    if not actor.effects_of("held"):
        fight_with_weapons(table, actor, lines, foes)
    elif not any(strike_from_here(table, actor, line, foes) for line in lines if not line.weapon.ranged):
        attempt(table, grapple.escape, actor, PLAIN)


def _play_turn(table: Bench) -> None:
    actor = table.state.creatures.get(table.state.turn)
    if actor and actor.can_act and not (actor.profile.on_paper or any(map(actor.has, _WITLESS))):
        _act(table, actor)
    if len(_standing(table.state)) > 1:
        turns.next_turn(table)


def _begin(table: Bench) -> None:
    for creature in table.state.creatures.values():
        if creature.profile.on_paper:  # nobody is there to call out its totals
            table.emit(StandingAnswerSet(creature.id, "never"))
    if not table.state.running:
        turns.start(table)


def _standing(fight: Fight) -> set[str]:
    return {creature.side for creature in fight.creatures.values() if not is_out(creature)}


def _fates(fight: Fight) -> dict[str, Fate]:
    return {
        who: Fate(is_out(each), each.dead, 0 if each.dead else max(0, each.hp), sum(each.used.values()))
        for who, each in fight.creatures.items()
    }


BOTS = Bots[Fight](
    tactics=TACTICS,
    begin=_begin,
    play_turn=_play_turn,
    round=lambda fight: fight.round,
    standing=_standing,
    fates=_fates,
    ignored=ignored,
    scenes=lambda fight: {name: f'encounter load "{name}"' for name in fight.encounters},
)
