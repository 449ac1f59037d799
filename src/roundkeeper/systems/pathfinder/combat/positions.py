"""Putting a creature on a square, with whoever goes along."""

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.combat.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.effects import Effect
from roundkeeper.systems.pathfinder.events import Placed
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.grid.geometry import Box
from roundkeeper.systems.pathfinder.grid.paths import squeezes
from roundkeeper.systems.pathfinder.grid.space import box_of


def on_map(fight: Fight, creature: Creature) -> Box:
    if (box := box_of(fight, creature)) is None:
        raise Refused(f"{creature.name} is not on the map. To put it there: place {creature.id} X,Y")
    return box


def put(table: Table, creature: Creature, box: Box) -> None:
    fight = table.state
    body = fight.creatures[creature.mount] if creature.mount else creature
    carried = [
        each for each in fight.creatures.values() if each.mount == body.id or each.effects_of("swallowed", body.id)
    ]
    for each in (body, *carried):
        table.emit(Placed(each.id, (box.x, box.y), box.z * 5))
    squeezing = body.effects_of("squeezing")
    if squeezes(fight, box) and not body.has("incorporeal"):
        if not squeezing:
            lay_on(table, body, Effect(name="squeezing", kind="squeezing", grants=("squeezing",)))
    else:
        lift(table, body, squeezing)
