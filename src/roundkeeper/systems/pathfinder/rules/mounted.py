"""Riders and mounts. (Core, Combat: Mounted Combat)"""

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.actions import actions_left, budget, spend
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.rolls import skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import knock_prone
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.moments import Downed, Order, listens
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, box_of, open_spot_near
from roundkeeper.systems.pathfinder.state.creature import Budget, Creature
from roundkeeper.systems.pathfinder.state.events import BudgetSet, MountSet, Placed
from roundkeeper.systems.pathfinder.state.fight import Table

command = Commands("Mounts")
TOPIC = "mounted combat"


def _spend_on_saddle(table: Table, actor: Creature, fast: bool) -> None:
    """A DC 20 Ride check makes it a free action, if the move action is there to fall back on."""
    can_try = fast and (not table.state.running or "move" in actions_left(table.state, actor))
    spend(table, actor, "free" if can_try and skill_check(table, actor, "ride", 20, "fast").success else "move")


@command("<actor> mount <steed> [fast]")
def mount(table: Table, actor: One, steed: One, fast: bool = False) -> None:
    """Get into the saddle. From then on the mount acts on its rider's turn, and the rider's moves are the mount's."""
    fight = table.state
    if actor is steed or actor.mount or steed.mount or fight.rider_of(steed) or fight.rider_of(actor):
        raise Refused("A rider has one mount, and a mount one rider.", TOPIC)
    if not adjacent(fight, actor, steed) or steed.sheet.size <= actor.sheet.size or not steed.can_act:
        table.breach("A mount must be adjacent, able to act, and larger than its rider.", TOPIC)
    _spend_on_saddle(table, actor, fast)
    table.emit(MountSet(actor.id, steed.id))
    table.emit(Placed(actor.id, steed.at, steed.height))
    if fight.running and not (steed.budget.move or steed.budget.standard):
        table.emit(BudgetSet(steed.id, Budget()))
    table.say("{} mounts {}.", actor, steed, topic=TOPIC, heard=EVERYBODY)
    if not any(trait.name.replace("-", " ").startswith("combat train") for trait in steed.profile.traits):
        table.remind(
            "A mount that is not trained for combat must be controlled each round.",
            hint=f": {actor.id} control-mount",
            topic=TOPIC,
        )


def leave_saddle(table: Table, rider: Creature) -> None:
    box = box_of(table.state, rider)
    table.emit(MountSet(rider.id, ""))
    if box and (spot := open_spot_near(table.state, rider, box)):
        put(table, rider, Box(*spot, rider.sheet.squares))


@command("<actor> dismount [fast]")
def dismount(table: Table, actor: One, fast: bool = False) -> None:
    """Get down, into a square beside the mount."""
    if not actor.mount:
        raise Refused(f"{actor.name} is not mounted.")
    _spend_on_saddle(table, actor, fast)
    leave_saddle(table, actor)
    table.say("{} dismounts.", actor, heard=EVERYBODY)


@command("<actor> control-mount")
def control_mount(table: Table, actor: One) -> None:
    """A DC 20 Ride check, as a move action, on a mount that is not trained for combat. Failure costs the turn."""
    if not actor.mount:
        raise Refused(f"{actor.name} is not mounted.")
    spend(table, actor, "move")
    if not skill_check(table, actor, "ride", 20, "to control the mount").success:
        budget(table, actor, standard=True)
        table.say("{} can do nothing else this turn.", actor, topic=TOPIC)


def unseat(table: Table, rider: Creature, softly: bool = True) -> None:
    leave_saddle(table, rider)
    table.say("{} falls from the saddle.", rider, topic=TOPIC, heard=EVERYBODY)
    if not softly and not rider.dead:
        hurt(table, rider, table.roll(rider, phrase("falling from the saddle"), "1d6").total)
    knock_prone(table, rider)


@listens(Downed, Order.CONSEQUENCE)
def fall_from_saddle(table: Table, moment: Downed) -> None:
    fallen = moment.actor
    if fallen.mount:
        chance = 75 if any("military saddle" in item.name for item in fallen.gear) else 50
        if table.roll(fallen, phrase("staying in the saddle ({} or less)", chance), "1d100").value > chance:
            unseat(table, fallen, softly=False)
    else:
        _throw_rider(table, fallen)


def _throw_rider(table: Table, steed: Creature) -> None:
    if rider := table.state.rider_of(steed):
        if rider.can_act and skill_check(table, rider, "ride", 15, "for a soft fall").success:
            leave_saddle(table, rider)
            table.say("{} leaps clear.", rider, topic=TOPIC)
        else:
            unseat(table, rider, softly=False)


def knock_down(table: Table, creature: Creature) -> None:
    """A rider is knocked out of the saddle, and a mount that goes down throws its rider."""
    if creature.mount:
        unseat(table, creature)
    else:
        knock_prone(table, creature)
        _throw_rider(table, creature)
