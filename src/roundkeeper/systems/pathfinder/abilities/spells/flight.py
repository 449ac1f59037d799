"""Spells that keep a creature in the air. (Core, Spells: Fly; Levitate)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.abilities.spells.at_work import button_for, castings_behind
from roundkeeper.systems.pathfinder.model.abilities import Cost, Use
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import acting, mark, marked
from roundkeeper.systems.pathfinder.rules.attack.to_hit import AttackRolled
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, put
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Order, announce, listens
from roundkeeper.systems.pathfinder.rules.movement.wings import can_fly
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.world.hazards import drop
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding

_SINKS_A_ROUND = 60
_LIFTS = {f"{way} {feet}": sign * feet for way, sign in (("up", 1), ("down", -1)) for feet in (20, 15, 10, 5)}
_WORST_SWAY = -5


@special("sink", works_alone=True)
def sink(table: Table, cause: Cause, target: Creature) -> None:
    """The magic fails slowly."""
    box = box_of(table.state, target)
    if not (box and box.z) or can_fly(target) or target.has("levitating") or target.mount:
        return
    rounds = table.roll(target, phrase("rounds of floating down"), "1d6").value
    feet = min(target.height, rounds * _SINKS_A_ROUND)
    table.say("{} floats down {} feet.", target, feet, topic=cause.name)
    put(table, target, box._replace(z=box.z - feet // 5))
    if target.height:
        drop(table, target, target.height)


@special("fall", works_alone=True)
def fall(table: Table, cause: Cause, target: Creature) -> None:
    if target.height and not (can_fly(target) or target.has("levitating") or target.mount):
        drop(table, target, target.height)


def _sway(penalty: int) -> tuple[Modifier, ...]:
    return (Modifier(to="attack", value=penalty, when=("weapon",)),)


@special("give its caster the reins", works_alone=True)
def give_the_reins(table: Table, cause: Cause, target: Creature) -> None:
    lifted = next((each for each in reversed(target.effects) if each.cause == cause), None)
    caster = table.state.creatures.get(cause.source, target)
    if lifted:
        use = Use(procedure="raise or lower", cost=Cost(action="move"), choices=tuple(_LIFTS))
        steady = button_for(table.state, structs.replace(cause, name="steadying"), Use(procedure="steady itself"))
        alter(table, target, lifted, abilities=(steady,))
        reins = Effect(
            name=f"{cause.name} (of {target.name})",
            kind="spell",
            source=caster.id,
            cause=cause,
            abilities=(button_for(table.state, cause, use),),
            ends=lifted.ends,
        )
        lay_on(table, caster, reins)


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield structs.replace(usual, label=f"{usual.label} up or down…", action="move")


@procedure("raise or lower", _offers)
def raise_or_lower(using: Using) -> None:
    table, actor, causes = using.table, using.actor, [cause for _, cause in castings_behind(using)]
    subjects = {
        each.id: each
        for each in table.state.order
        if any("levitating" in its.grants and its.cause in causes for its in each.effects)
    }
    named = [each.id for each in using.aiming.creatures if each.id in subjects] or list(subjects)
    if not named:
        raise Refused(f"{actor.name} keeps nobody in the air.", "levitate")
    subject = subjects[table.ask(actor, "subject", phrase("Whom?"), named)]
    if table.state.running and marked(actor, f"levitated {subject.id}"):
        table.breach("Levitation goes 20 feet a round.", "levitate")
    with using.paid_for():
        mark(table, actor, f"levitated {subject.id}")
        if subject.at:
            box = on_map(table.state, subject)
            put(table, subject, box._replace(z=max(0, box.z + _LIFTS[using.choice] // 5)))
            announce(table, Arrived(subject, box))
        table.say("{} floats {} feet.", subject, using.choice)


@procedure("steady itself")
def steady(using: Using) -> None:
    with acting(using.table, using.actor, "full-round"):
        using.table.say("{} steadies itself.", using.actor, topic="levitate")
        for effect, _ in castings_behind(using):
            alter(using.table, using.actor, effect, modifiers=())
        sway_aloft(using.table, Arrived(using.actor, None))


@listens(Arrived, Order.CONSEQUENCE)
def sway_aloft(table: Table, moment: Arrived) -> None:
    effect = moment.actor.granting("levitating")
    if effect and bool(moment.actor.height) != bool(effect.modifiers):
        alter(table, moment.actor, effect, modifiers=_sway(-1) if moment.actor.height else ())


@listens(AttackRolled, Order.CONSEQUENCE)
def sway_more(table: Table, moment: AttackRolled) -> None:
    if (effect := moment.actor.granting("levitating")) and effect.modifiers:
        alter(table, moment.actor, effect, modifiers=_sway(max(_WORST_SWAY, int(effect.modifiers[0].value) - 1)))
