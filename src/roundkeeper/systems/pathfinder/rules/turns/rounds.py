"""Starting and ending an encounter, and passing the turn. (Core, Combat: How Combat Works; Surprise; Delay)"""

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.effects import TOP, Effect
from roundkeeper.systems.pathfinder.rules.actions import forbid, marked, unmark
from roundkeeper.systems.pathfinder.rules.attack.holds import held_by
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift, settle
from roundkeeper.systems.pathfinder.rules.grappling.grapple import let_go
from roundkeeper.systems.pathfinder.rules.moments import EncounterEnded, TurnBegan, TurnEnding, announce, occur
from roundkeeper.systems.pathfinder.rules.slots import One, Several
from roundkeeper.systems.pathfinder.rules.turns.initiative import (
    break_ties,
    moment_of,
    move_before_now,
    roll_initiative,
    set_count,
)
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effects, expire, is_due, round_of
from roundkeeper.systems.pathfinder.state.creature import Budget, Creature
from roundkeeper.systems.pathfinder.state.events import (
    BudgetSet,
    EffectSet,
    EncounterSet,
    EngagedSet,
    InitiativeSet,
    Lapsed,
    TimeSet,
    TurnSet,
    WaitSet,
)
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

command = Commands("Turns")


def catch_flat_footed(table: Table, creature: Creature) -> None:
    if not creature.has("never-off-guard"):
        lay_on(
            table,
            creature,
            Effect(name="flat-footed", kind="unready", conditions=("flat-footed",), turn_of=creature.id),
        )


def require_encounter(fight: Fight) -> None:
    if not fight.running:
        raise Refused("No encounter is running.", hint="Begin one with: start")


@command("initiative <who> <count>")
def initiative(table: Table, who: Several, count: int) -> None:
    """Set the initiative count of a creature, a group or a side. It moves neither the turn nor a duration."""
    for creature in who:
        set_count(table, creature, count)
    table.say("Initiative {}: {}.", count, ", ".join(creature.name for creature in who))


@command("start [alert]", "start surprise <aware>...")
def start(table: Table, alert: bool = False, aware: tuple[Several, ...] = ()) -> None:
    """Start the encounter. `surprise` names those who are aware; `alert` leaves nobody flat-footed."""
    fight = table.state
    living = [creature for creature in fight.creatures.values() if not creature.dead]
    if fight.running:
        raise Refused("The encounter is already running.", hint="To finish it: end")
    if not living:
        raise Refused("Nobody is here to fight. Add a creature first: help add")
    roll_initiative(table, [creature for creature in living if creature.initiative is None])
    break_ties(table)
    ready = tuple(dict.fromkeys(creature.id for group in aware for creature in group if not creature.dead))
    surprise = 0 < len(ready) < len(living)
    ready += tuple(each.id for each in living if each.has("never-surprised") and each.id not in ready)
    table.emit(EncounterSet(True, ready if surprise else ()))
    table.emit(TimeSet((fight.clock, TOP, TOP), 0 if surprise else 1))
    table.say(
        "Surprise round" if surprise else "Round 1",
        tone="heading",
        topic="surprise" if surprise else "",
        heard=EVERYBODY,
    )
    for creature in living:
        lift(table, creature, creature.effects_of("stance"))
        if not alert:
            catch_flat_footed(table, creature)
        occur(table, "encounter-start", creature, None, frozenset({"surprise"} if surprise else ()))
    _advance(table)


@command("next")
def next_turn(table: Table) -> None:
    """Pass the turn."""
    fight = table.state
    require_encounter(fight)
    if fight.turn in fight.creatures:
        for creature in _acting_with(fight, fight.creatures[fight.turn]):
            _end_turn(table, creature)
    _advance(table)


def carry_on(table: Table) -> None:
    """After creatures have left: pass the turn of one that is gone, or end a fight that has nobody in it."""
    fight = table.state
    if not fight.running or fight.turn in fight.creatures:
        return
    if _taking_turns(fight):
        _advance(table)
    else:
        end(table)


def _acting_with(fight: Fight, creature: Creature) -> list[Creature]:
    return [creature, fight.creatures[creature.mount]] if creature.mount else [creature]


def _taking_turns(fight: Fight) -> list[Creature]:
    living = [each for each in fight.order if not each.dead]
    ridden = {each.mount for each in living}
    return [each for each in living if each.initiative is not None and each.id not in ridden]


def _advance(table: Table) -> None:
    fight = table.state
    for _ in range(2 * len(fight.creatures) + 2):
        able = _taking_turns(fight)
        if not able:
            raise Refused("Nobody is left to take a turn.", hint="To finish the encounter: end")
        later = (
            each for each in able if moment_of(fight, each) > fight.now and (fight.round or each.id in fight.aware)
        )
        if (creature := next(later, None)) is None:
            creature = able[0]
            table.emit(TimeSet((fight.clock + 1, TOP, TOP), fight.round + 1))
            table.say("Round {}", fight.round, tone="heading", heard=EVERYBODY)
        resumes = creature.id in fight.interrupted
        _begin_turn(
            table, creature, tuple(each for each in fight.interrupted if each != creature.id), fresh=not resumes
        )
        if creature.id in fight.creatures:  # a summoned creature's time can run out as its turn comes
            return


def _begin_turn(table: Table, creature: Creature, interrupted: tuple[str, ...], *, fresh: bool) -> None:
    fight = table.state
    table.emit(TimeSet(moment_of(fight, creature), fight.round))
    table.emit(TurnSet(creature.id, fight.turns + 1, interrupted))
    if fight.lapsed:
        table.emit(Lapsed(()))
    for each in [each for each in fight.order if marked(each, "readied")]:
        unmark(table, each, "readied")  # set off and not taken: its moment has passed
    table.say("{}'s turn", creature, tone="heading", heard=EVERYBODY)
    acting = _acting_with(fight, creature)
    end_effects(table, lambda effect: effect.edge == "start" and any(effect.turn_of == each.id for each in acting))
    expire(table)
    for each in acting if fresh and creature.id in fight.creatures else ():
        if each.readied or each.delaying:
            table.emit(WaitSet(each.id))
        marks = ("stepped up",) if marked(each, "steps up") else ()
        table.emit(BudgetSet(each.id, Budget(swift=marked(each, "immediate"), marks=marks)))
        round_of(table, each)
        if not each.dead:
            announce(table, TurnBegan(each))


def _end_turn(table: Table, creature: Creature) -> None:
    fight = table.state
    for hold in creature.effects_of("holding"):
        victim = fight.creatures[hold.source]
        if hold.name == "grappling" and hold.began < fight.turns and not marked(creature, f"kept {victim.id}"):
            let_go(table, creature, victim, "did not maintain its hold, and lets go of")
    occur(table, "turn-end", creature)
    announce(table, TurnEnding(creature))
    for victim in held_by(fight, creature):
        occur(table, "holding", creature, victim)
    for effect in creature.effects_of("concentrating"):
        if effect.began < fight.turns and not marked(creature, "concentrated"):
            table.say("{} stops {}.", creature, effect.name, topic="concentration")
            lift(table, creature, [effect])
    end_effects(
        table,
        lambda effect: (
            effect.turn_of == creature.id
            and (effect.edge == "end" or (effect.edge == "next-end" and effect.began < fight.turns))
        ),
    )


@command("end")
def end(table: Table) -> None:
    """End the encounter. Wounds and lasting effects carry on."""
    fight = table.state
    require_encounter(fight)
    table.say("The encounter ends after {}.", counted(max(1, fight.round), "round"), tone="heading", heard=EVERYBODY)
    table.emit(EncounterSet(False))
    table.emit(TimeSet((fight.clock, TOP, TOP), 0))
    table.emit(TurnSet("", fight.turns + 1))
    for creature in fight.order:
        lift(table, creature, [effect for effect in creature.effects if effect.turn_of])
        for event in (
            InitiativeSet(creature.id, None),
            BudgetSet(creature.id, Budget()),
            WaitSet(creature.id),
            EngagedSet(creature.id, ()),
        ):
            table.emit(event)
        if creature.has("dying"):
            table.remind("{} is still dying. Give first aid, or play it out: pass 1 round", creature, topic="dying")
        announce(table, EncounterEnded(creature))


@command("<actor> delay")
def delay(table: Table, actor: One) -> None:
    """Wait, and pass the turn. `ID act` takes the turn later."""
    fight = table.state
    require_encounter(fight)
    if fight.turn != actor.id:
        raise Refused(f"It is not {actor.name}'s turn.", "delay")
    forbid(table, actor, "no-actions", "delay")
    if actor.budget.standard or actor.budget.move or marked(actor, "step"):
        table.breach(f"{actor.name} has already acted, so it cannot delay.", "delay")
    table.emit(WaitSet(actor.id, delaying=True))
    table.say("{} delays.", actor, topic="delay", heard=EVERYBODY)
    _advance(table)


@command("<actor> act")
def act(table: Table, actor: One) -> None:
    """Stop delaying, as another's turn begins: go just before it, and keep that place."""
    fight = table.state
    require_encounter(fight)
    current = fight.creatures.get(fight.turn)
    if not actor.delaying or current is actor:
        raise Refused(f"{actor.name} is not delaying.", "delay")
    if current and (current.budget.standard or current.budget.move or marked(current, "step")) and current.can_act:
        table.breach(f"{current.name} has begun to act, and a delay cannot interrupt. Wait for the next turn.", "delay")
    is_new_round = moment_of(fight, actor) > fight.now
    lapsed = fight.lapsed
    move_before_now(table, actor)
    table.emit(WaitSet(actor.id))
    _begin_turn(table, actor, (*fight.interrupted, fight.turn), fresh=is_new_round)
    for who, effect in lapsed:
        if who in fight.creatures and not is_due(fight, effect.ends) and effect.turn_of != actor.id:
            table.emit(EffectSet(who, effect))
            settle(table, fight.creatures[who])
