"""Healing from a wand between fights, as one step. (Core, Magic Items: Wands)"""

from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.magic.casting import Manner
from roundkeeper.systems.pathfinder.rules.magic.items import activate, charges_left, ready_to_use, set_one_apart
from roundkeeper.systems.pathfinder.rules.slots import One, Several, owned
from roundkeeper.systems.pathfinder.rules.world.clock import let_time_pass
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Placed
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import labels_of, names_for

command = Commands("World")
MOST_TRIES = 200  # a failed Use Magic Device check spends no charge


def curing_wands(creature: Creature) -> list[str]:
    return names_for(creature.gear, lambda item: item.name.startswith("wand of cure ") and not item.lost)


def _hurt(patients: list[Creature]) -> list[Creature]:
    return [each for each in patients if (each.wounds or each.nonlethal) and each.is_living and not each.dead]


@command("<actor> activate <item> until healed [<who>...]")
def heal_with_wand(
    table: Table,
    actor: One,
    item: Annotated[str, owned("a curing wand that it has", "actor", curing_wands)],
    who: tuple[Several, ...] = (),
) -> None:
    """Between fights, use a curing wand until those named, or its whole side, are well: a charge a round."""
    fight, index = table.state, ready_to_use(actor, item)
    if fight.running:
        raise Refused("In an encounter each charge is an action of its own. Activate it on one target.", "wands")
    patients = [each for group in who for each in group] or [each for each in fight.order if not each.opposes(actor)]
    if not _hurt(patients):
        raise Refused("None of them has wounds that the wand could heal.", "wands")
    full, cost, stood = charges_left(actor.gear[index]), 2 if actor.gear[index].broken else 1, (actor.at, actor.height)
    if full < cost:
        raise Refused(f"The {item} is used up.", "wands")
    set_one_apart(table, actor, index)
    item = labels_of(actor.gear)[index]
    table.emit(Placed(actor.id, None))  # it walks from one to the next, and back
    for _ in range(MOST_TRIES):
        neediest = min(_hurt(patients), key=lambda each: each.hp - each.nonlethal)
        activate(table, actor, item, Aiming(targets=((neediest,),)), Manner(), PLAIN)
        let_time_pass(table, 1)
        patients = [each for each in patients if each.id in fight.creatures]
        if actor.id not in fight.creatures:
            return
        if not _hurt(patients) or charges_left(actor.gear[index]) < cost or not actor.can_act:
            break
    table.emit(Placed(actor.id, *stood))
    table.result["charges"] = used = full - charges_left(actor.gear[index])
    table.say("{} has used {}.", actor, counted(used, "charge"), tone="good", topic="wands")
    for each in _hurt(patients):
        table.remind("{} is still hurt.", each)
