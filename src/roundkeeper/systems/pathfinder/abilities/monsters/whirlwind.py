"""Becoming a whirlwind or a vortex, which strikes and carries off those it moves through. (Bestiary: Whirlwind)"""

import math
from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import mark, marked, spend
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import room_near
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.magic.aiming import check_targets
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Downed, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve, saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.space.space import box_of, is_open
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effect
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.world.hazards import fall
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

EJECT = "eject"
_CARRIED = "carried"  # the kind of effect on one who is inside
_HINDERED = (Modifier(to="dex", value=-4), Modifier(to="attack", value=-2))


def _carried_by(fight: Fight, actor: Creature) -> list[Creature]:
    return [each for each in fight.order if each.effects_of(_CARRIED, actor.id)]


def _cubes_in(height: int) -> int:
    """It is 5 feet wide at its base, and half its height at the top."""
    base, top = 2.5, height / 4
    return max(1, int(math.pi * height / 3 * (base**2 + base * top + top**2) / 125))


def _strike(table: Table, actor: Creature, targets: list[Creature]) -> None:
    """Each is struck once in a round, however often the two meet."""
    fight, form = table.state, actor.granting("whirling")
    if not (form and (cause := form.cause) and (holding := actor.sheet.holding(cause.key)) and holding.ability.use):
        return
    figures = Figures(actor.sheet, holding)
    steps = figures.steps(holding.ability.use.does)
    for target in targets:
        is_apart = not (target is actor or target.dead or target.effects_of(_CARRIED) or target.has("whirling"))
        if not is_apart or target.mount == actor.id or marked(actor, f"whirled {target.id}"):
            continue
        if fight.running:
            mark(table, actor, f"whirled {target.id}")
        table.say("The {} of {} strikes {}.", cause.name, actor, target, topic=cause.name, heard=EVERYBODY)
        if target.id not in resolve(Working(table, cause), steps, [target]):
            continue
        taken = sum(each.sheet.squares**3 for each in (*_carried_by(fight, actor), target))
        can_be_lifted = taken <= _cubes_in(figures["height"]) and not (target.dead or target.has("incorporeal"))
        if can_be_lifted and not saves_against(table, cause, target):
            table.say("{} is caught up in it.", target, tone="bad", topic=cause.name, heard=EVERYBODY)
            each_turn = (*(structs.replace(step, on="always") for step in steps), Step(on="always", special=_RIDE))
            inside = Effect(name=f"caught in a {cause.name}", kind=_CARRIED, source=actor.id, grants=("whirled",))
            lay_on(table, target, structs.replace(inside, modifiers=_HINDERED, cause=cause, each_turn=each_turn))


def _set_down(table: Table, victim: Creature) -> None:
    lift(table, victim, victim.effects_of(_CARRIED))
    if victim.at:
        put(table, victim, room_near(table, victim, victim.at)._replace(z=victim.height // 5))
    table.say("{} is out of the whirl.", victim, heard=EVERYBODY)
    if victim.height and not (victim.sheet.rating("speed:fly") or table.state.underwater):
        fall(table, victim, victim.height)


_RIDE = "ride the whirlwind"


@special(_RIDE)
def ride(table: Table, cause: Cause, victim: Creature) -> None:
    carrier = table.state.creatures.get(cause.source)
    can_leave = victim.can_act and victim.sheet.rating("speed:swim" if cause.name == "vortex" else "speed:fly")
    if not (carrier and carrier.has("whirling")) or (can_leave and saves_against(table, cause, victim)):
        _set_down(table, victim)


@special("set them down")
def set_them_down(table: Table, cause: Cause, actor: Creature) -> None:
    for victim in _carried_by(table.state, actor):
        _set_down(table, victim)
    if actor.at and (box := box_of(table.state, actor)) and not is_open(table.state, actor, box):
        put(table, actor, room_near(table, actor, actor.at)._replace(z=box.z))


def _offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    if not actor.has("whirling"):
        yield structs.replace(usual, needs="", action="standard")
        return
    if not actor.at:
        yield Offer(usual.group, "Whirl through", f"{usual.command} {{}}", "targets", "move", action="move")
    yield Offer(usual.group, "Drop those it carries", f"{usual.command} choosing {EJECT}", detail="free")
    yield Offer(usual.group, f"End {holding.name}", f"stop {quoted(holding.name)}")


def _transform(using: Using) -> None:
    table, actor, name = using.table, using.actor, using.holding.name
    rounds, lacks_flight = max(1, actor.profile.level // 2), not actor.sheet.rating("speed:fly")
    flight = Modifier(to="speed:fly", value=actor.profile.speed or 0)
    form = Effect(
        name=name,
        kind="power",
        source=actor.id,
        cause=structs.replace(using.cause, choice=""),
        grants=("whirling",),
        modifiers=(flight,) if lacks_flight and name != "vortex" else (),
        afterwards=(Step(on="always", special="set them down"),),
        ends=table.state.after(rounds),
    )
    table.say("{} becomes a {}.", actor, name, topic=name, heard=EVERYBODY)
    lay_on(table, actor, form)


@procedure("whirl", _offers)
def whirl(using: Using) -> None:
    """Its targets are those whom it passes over, which the map would otherwise tell."""
    table, actor, name, named = using.table, using.actor, using.holding.name, using.aiming.creatures
    if using.choice not in ("", EJECT) or (using.choice and not actor.has("whirling")):
        raise Refused(f"Once it is a {name}, its one choice is: {EJECT}.", name)
    if using.choice:
        spend(table, actor, "free")
        for victim in _carried_by(table.state, actor):
            if not named or any(each is victim for each in named):
                _set_down(table, victim)
        return
    if using.aiming.square:
        raise Refused(f"Use {name} alone, and then move through them.", name)
    check_targets(table, actor, named, max((5, actor.profile.speed or 0, *actor.sheet.ratings("speed").values())))
    if not actor.has("whirling"):
        with using.paid_for():
            _transform(using)
    elif named:
        spend(table, actor, "move")
    else:
        raise Refused(f"{actor.name} is a {name} already.", name)
    _strike(table, actor, named)
    _carry(table, actor)


def _carry(table: Table, actor: Creature) -> None:
    for victim in _carried_by(table.state, actor):
        if victim.at and (box := box_of(table.state, actor)):
            put(table, victim, box._replace(side=victim.sheet.squares))


@listens(Arrived, Order.POWER)
def sweep_along(table: Table, moment: Arrived) -> None:
    fight, mover = table.state, moment.actor
    if not (box := box_of(fight, mover)):
        return
    for actor in [each for each in fight.creatures.values() if each.effects and each.has("whirling")]:
        if actor is mover:
            _strike(table, actor, [each for each in fight.order if (its := box_of(fight, each)) and its.overlaps(box)])
        elif (space := box_of(fight, actor)) and space.overlaps(box):
            _strike(table, actor, [mover])
        _carry(table, actor)


@listens(Downed, Order.CONSEQUENCE)
def die_down(table: Table, moment: Downed) -> None:
    if (form := moment.actor.granting("whirling")) and form.cause:
        end_effect(table, moment.actor, structs.replace(form, afterwards=()))
        set_them_down(table, form.cause, moment.actor)
