"""What happens by itself as time goes by: effects end, wounds bleed or close, and the dying slip or hold on."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from roundkeeper import dice
from roundkeeper.engine.audience import ITS_PARTY, THE_GM
from roundkeeper.engine.gathering import Left
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import ADDS_UP, KEPT_UP, Cause, Effect, Instant, is_suspended
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, dice_of
from roundkeeper.systems.pathfinder.rules.actions import budget, mark
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, judge, saving_throw
from roundkeeper.systems.pathfinder.rules.effects.vitals import HOLDS, alter, lift, regenerates, settle
from roundkeeper.systems.pathfinder.rules.harm.afflictions import run_course
from roundkeeper.systems.pathfinder.rules.harm.damage import heal, lose_hit_point
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Lapsed, MountSet, RecoverySet, ZoneEnded
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, in_order
from roundkeeper.systems.pathfinder.state.hearing import is_players
from roundkeeper.systems.pathfinder.state.tally import note_departure
from roundkeeper.systems.pathfinder.stats.checks import ability_check_bonus
from roundkeeper.systems.pathfinder.stats.innate import first_number

# Bookkeeping that nobody needs to see begin or end.
UNSPOKEN = (
    "stance",
    "cowed",
    "inured",
    "unready",
    "begun",
    "aid",
    "feinted",
    "shattered",
    "holding",
    "squeezing",
    KEPT_UP,
)


def is_due(fight: Fight, ends: Instant | None) -> bool:
    """Outside an encounter there are no counts, so whole rounds decide."""
    return ends is not None and (ends <= fight.now if fight.running else ends[0] <= fight.clock)


def end_effects(table: Table, is_over: Callable[[Effect], bool]) -> None:
    fight = table.state
    affected = in_order([creature for creature in fight.creatures.values() if creature.effects])
    over = [(creature, effect) for creature in affected for effect in creature.effects if is_over(effect)]
    if over and any(creature.delaying for creature in fight.creatures.values()):
        undoable = tuple(
            (creature.id, effect) for creature, effect in over if not effect.afterwards and not effect.cause
        )
        table.emit(Lapsed(fight.lapsed + undoable))
    told = set[tuple[str, str]]()
    for _, pairs in groupby(over, lambda pair: (pair[0].id, _has_sequel(pair[1]) and pair[1].id)):
        creatures, effects = zip(*pairs, strict=True)
        _end_together(table, creatures[0], effects, told, is_over)


def _has_sequel(effect: Effect) -> bool:
    is_shared = effect.kind in (*HOLDS, KEPT_UP) or "summoned" in effect.grants
    return bool(is_shared or effect.afterwards or effect.form or effect.kind == "drain")


def _end_together(
    table: Table,
    creature: Creature,
    effects: Sequence[Effect],
    told: set[tuple[str, str]],
    is_over: Callable[[Effect], bool],
) -> None:
    """One effect with a sequel, or any number without, after which the creature's numbers are worked out once."""
    ending = []
    lasting = {effect.name for effect in creature.effects if effect.kind not in UNSPOKEN and not is_over(effect)}
    for effect in effects:
        if effect not in creature.effects or creature.id not in table.state.creatures:
            continue
        dc = effect.cause.dc if effect.kind == "drain" and effect.cause and not creature.dead else 0
        if dc and not saving_throw(table, creature, "fort", dc, "negative level").success:
            table.say("The negative level of {} is now permanent.", creature, tone="bad", topic="energy drained")
            alter(table, creature, effect, ends=None)
            continue
        if effect.kind not in UNSPOKEN and not creature.dead and (creature.id, effect.name) not in told:
            told.add((creature.id, effect.name))
            is_own_spell = effect.kind == "spell" and is_players(table.state.creatures.get(effect.source))
            table.say(
                "{}: one {} ends, and another goes on." if effect.name in lasting else "{}: {} ends.",
                creature,
                effect.name,
                heard=ITS_PARTY if is_own_spell else THE_GM,
            )
        if _has_sequel(effect):
            end_effect(table, creature, effect)
        else:
            ending.append(effect)
    lift(table, creature, ending)


def end_effect(table: Table, creature: Creature, effect: Effect) -> None:
    """With what follows from its end: a summoned creature goes back."""
    lift(table, creature, [effect])
    if effect.afterwards and effect.cause and not creature.dead:
        suffer(table, effect.cause, effect.afterwards, creature)
    if "summoned" in effect.grants:
        remove(table, creature)


def remove(table: Table, creature: Creature) -> None:
    lift(table, creature, [effect for effect in creature.effects if effect.kind in (*HOLDS, KEPT_UP)])
    if rider := table.state.rider_of(creature):
        table.emit(MountSet(rider.id, ""))
    note_departure(table, creature)
    table.emit(Left(creature.id))
    for other in [each for each in table.state.creatures.values() if each.effects]:
        lift(table, other, [effect for effect in other.effects if effect.turn_of == creature.id])


def _is_abandoned(fight: Fight, cause: Cause | None) -> bool:
    if cause is None or not cause.sustained:
        return False
    caster = fight.creatures.get(cause.source)
    return caster is None or not any(effect.cause == cause for effect in caster.effects_of("concentrating"))


def expire(table: Table) -> None:
    fight = table.state
    end_effects(table, lambda effect: is_due(fight, effect.ends) or _is_abandoned(fight, effect.cause))
    for zone in fight.zones:
        if is_due(fight, zone.ends) or _is_abandoned(fight, zone.cause):
            table.emit(ZoneEnded(zone.id))
            table.say("The {} is gone." if zone.wall else "The area of {} is gone.", zone.cause.name)


def mends_itself(creature: Creature) -> int:
    regeneration = first_number(creature.trait("regeneration") or "") if regenerates(creature) else 0
    return regeneration + creature.sheet.rating("fast-healing") if creature.wounds or creature.nonlethal else 0


def changes_each_round(creature: Creature) -> bool:
    ongoing = any(effect.each_turn or effect.save_ends for effect in creature.effects)
    fading = creature.has("dying") or (creature.hp < 0 and creature.has("ferocity"))
    return not creature.dead and (ongoing or fading or mends_itself(creature) > 0)


def round_of(table: Table, creature: Creature) -> None:
    """One round's worth, as the creature's turn starts."""
    if creature.dead or creature.has("timeless"):
        return
    if points := mends_itself(creature):
        heal(
            table,
            creature,
            Total.flat("regeneration" if regenerates(creature) else "fast healing", points),
            natural=True,
        )
    before, was_dying = creature.hurt, creature.has("dying")
    for effect in _ongoing(creature):
        if not creature.dead and effect in creature.effects:
            _go_on(table, creature, effect)
    if table.state.running and creature.hurt > before:
        mark(table, creature, f"suffered {creature.hurt - before}")  # a caster must concentrate through it
    for effect in creature.effects:
        if effect.course and not creature.dead:
            run_course(table, creature, effect, suffer)
    if was_dying and creature.has("dying"):  # one who has only now fallen rolls on its next turn
        _cling_to_life(table, creature, bleeding=creature.hurt > before)
    elif creature.hp < 0 and creature.has("ferocity") and not creature.dead:
        lose_hit_point(table, creature, "fighting on below 0")


def _ongoing(creature: Creature) -> list[Effect]:
    """Of several bleeding wounds only the worst counts, unless they come from Bleeding Critical."""

    def severity(effect: Effect) -> int:
        return dice.roll(dice_of(effect.each_turn[0].damage, SAMPLE_FIGURES), lambda sides: sides).total

    ongoing = [effect for effect in creature.effects if effect.each_turn or effect.save_ends]
    ongoing = [effect for effect in ongoing if not is_suspended(effect, creature.effects)]
    wounds = [
        each for each in ongoing if "bleed" in each.conditions and each.each_turn[0].damage and each.kind != ADDS_UP
    ]
    lesser = sorted(wounds, key=severity)[:-1]
    return [effect for effect in ongoing if effect not in lesser]


def _go_on(table: Table, creature: Creature, effect: Effect) -> None:
    cause = effect.cause or Cause(name=effect.name)
    working = Working(table, cause)
    steps = working.steps_for(effect.each_turn, creature)
    saved = (effect.save_ends or any(step.on != "always" for step in steps)) and saves_against(table, cause, creature)
    if saved and effect.save_ends:
        table.say("{} shakes off {}.", creature, effect.name, tone="good")
        lift(table, creature, [each for each in creature.effects if each.cause == cause and each.save_ends] or [effect])
        if "paralyzed" in effect.conditions or "no-actions" in effect.grants:
            budget(table, creature, standard=True, move=True)  # the struggle is the whole turn
        return
    if effect.save_ends == "once":
        alter(table, creature, effect, save_ends=False)
    if steps:
        if not any(step.special for step in steps):
            table.say("{}: {} goes on.", creature, effect.name)
        working.befall(steps, creature, saved)


def constitution_check(table: Table, creature: Creature, why: str) -> bool:
    """DC 10, less its negative hit points. A 20 always succeeds."""
    bonus = ability_check_bonus(creature.sheet, "con").plus("hit points below 0", creature.hp)
    what = phrase("Constitution ({})", why)
    rolled = d20(table, creature, what, bonus)
    return judge(table, creature, what, rolled, 10, rolled.natural == 20 or rolled.value >= 10, "dying").success


def _cling_to_life(table: Table, creature: Creature, bleeding: bool) -> None:
    if not bleeding and constitution_check(table, creature, "to stabilize"):
        table.emit(RecoverySet(creature.id, "stable"))
        settle(table, creature)
    else:
        lose_hit_point(table, creature, "dying")


def rounds_for_all(table: Table) -> None:
    table.each(table.state.order, partial(round_of, table))
