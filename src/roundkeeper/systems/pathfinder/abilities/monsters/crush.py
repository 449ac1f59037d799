"""Landing on much smaller creatures, and keeping them pinned. (Bestiary, Dragon: Crush)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import forbid, mark, marked
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import maneuver_check
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.effects.positions import on_map, put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift, lift_on
from roundkeeper.systems.pathfinder.rules.grappling.grapple import MAINTAINING, keeping_bonuses, let_go
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.moments import Attacking, HoldKept, Leaving, Order, announce, listens
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import worked_out
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding

LANDING = "land on them"
_ITS_BODY = "its body"  # as the limb that made a hold


def _under(fight: Fight, actor: Creature, space: Box) -> list[Creature]:
    others = (each for each in fight.order if each is not actor and not each.dead and each.mount != actor.id)
    return [each for each in others if (box := box_of(fight, each)) and box.overlaps(space)]


def _landing(using: Using, named: list[Creature]) -> Box:
    """The space named; or else the nearest that covers all the targets, and fewest others."""
    fight, actor, name = using.table.state, using.actor, using.holding.name
    here = on_map(fight, actor)
    if using.aiming.square:
        spaces = [Box(*using.aiming.square, here.side)]
    else:
        boxes = [on_map(fight, each) for each in named]
        near = Box(boxes[0].x - here.side + 1, boxes[0].y - here.side + 1, here.side + boxes[0].side - 1).squares
        spaces = [space for square in near if all(map((space := Box(*square, here.side)).overlaps, boxes))]
    if not (spaces := [each for each in spaces if fight.squares_of(WALL).isdisjoint(each.squares)]):
        raise Refused(f"{actor.name} can land only on those who fit under it together, clear of walls.", name)
    space = min(spaces, key=lambda each: (len(_under(fight, actor, each)), abs(each.x - here.x) + abs(each.y - here.y)))
    if feet_between(fight, here._replace(z=0), space) > actor.sheet.reach:
        using.table.breach(f"That is too far for {actor.name} to jump. Move beside or above them first.", name)
    return space


def _pin(table: Table, actor: Creature, victim: Creature, name: str) -> None:
    if victim.has("immune:grapple") or victim.has("incorporeal"):
        table.say("{} cannot be pinned.", victim, topic=name)
        return
    table.say("{} is pinned under {}.", victim, actor, tone="bad", topic=name, heard=EVERYBODY)
    lift(table, actor, [*actor.effects_of("holding", victim.id), *actor.effects_of("held", victim.id)])
    lay_on(table, actor, Effect(name="grappling", kind="holding", source=victim.id, limb=_ITS_BODY))
    lay_on(table, victim, Effect(name=f"held by {actor.name}", kind="held", source=actor.id, conditions=("pinned",)))


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield structs.replace(usual, action="standard")


@procedure(LANDING, _offers)
def land_on_them(using: Using) -> None:
    table, actor, name = using.table, using.actor, using.holding.name
    targets = [each for each in {each.id: each for each in using.aiming.creatures}.values() if each is not actor]
    if not (targets or using.aiming.square):
        raise Refused(f"Name the targets of {name}.", "targets")
    forbid(table, actor, "no-attacks", "attack")
    forbid(table, actor, "immobile", "jump")
    space = _landing(using, targets) if using.aiming.square or (actor.at and all(each.at for each in targets)) else None
    steps, working = worked_out(using.holding, using.use, using.figures).does, Working(table, using.cause)
    with using.paid_for():
        if space:
            targets += [each for each in _under(table.state, actor, space) if each.id not in using.aiming.aim().targets]
        if targets:
            announce(table, Attacking(actor, targets[0]))
        if not actor.can_act:
            return
        if space and all(working.steps_for(steps, each) for each in targets):  # a larger one leaves it no room
            put(table, actor, space)
            table.say("{} lands at {},{}.", actor, space.x, space.y, heard=EVERYBODY)
        saved = resolve(working, steps, targets)
        for victim in targets:
            if not (saved.get(victim.id, True) or victim.dead):
                _pin(table, actor, victim, name)
        lift_on(table, actor, "attacking")


def _pinned_by(actor: Creature) -> list[Effect]:
    return [hold for hold in actor.effects_of("holding") if hold.limb == _ITS_BODY]


@listens(HoldKept, Order.CONSEQUENCE)
def bear_down(table: Table, moment: HoldKept) -> None:
    """One action keeps all the pins, with a check for each."""
    fight, actor = table.state, moment.actor
    victims = [fight.creatures[hold.source] for hold in _pinned_by(actor)]
    crushing = (each for each in actor.sheet.holdings if each.ability.use and each.ability.use.procedure == LANDING)
    if not any(each is moment.victim for each in victims) or not (holding := next(crushing, None)):
        return
    assert holding.ability.use
    using = Using(table, actor, holding, holding.ability.use, Aiming(), PLAIN, "")
    for victim in (each for each in victims if not marked(actor, f"crushed {each.id}") or not fight.running):
        if victim is not moment.victim:
            bonuses = keeping_bonuses(fight, actor, victim)
            if not maneuver_check(table, actor, victim, "grapple", PLAIN, bonuses, MAINTAINING).success:
                let_go(table, actor, victim, "loses hold of")
                continue
        mark(table, actor, f"kept {victim.id}", f"crushed {victim.id}")
        suffer(table, using.cause, using.figures.steps(using.use.does), victim)


@listens(Leaving, Order.CONSEQUENCE)
def move_off(table: Table, moment: Leaving) -> None:
    for hold in _pinned_by(moment.actor):
        let_go(table, moment.actor, table.state.creatures[hold.source], "moves off")
