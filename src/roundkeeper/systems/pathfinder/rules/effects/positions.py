"""Putting a creature on a square, with whoever goes along."""

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.space.paths import squeezes
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, box_of, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Placed
from roundkeeper.systems.pathfinder.state.fight import Fight, Table


def on_map(fight: Fight, creature: Creature) -> Box:
    if (box := box_of(fight, creature)) is None:
        raise Refused(f"{creature.name} is not on the map.", hint=f"To put it there: place {creature.id} X,Y")
    return box


def put(table: Table, creature: Creature, box: Box) -> None:
    """A rider, what it has swallowed and what clings to it all go along."""
    fight = table.state
    body = fight.creatures[creature.mount] if creature.mount else creature
    before = box_of(fight, body)
    for each in [each for each in fight.creatures.values() if each is body or each.mount or each.effects]:
        if each is body or each.mount == body.id or each.effects_of("swallowed", body.id):
            table.emit(Placed(each.id, (box.x, box.y), box.z * 5))
        elif before and each.at and any(hold.name == "attached" for hold in each.effects_of("holding", body.id)):
            table.emit(Placed(each.id, (each.at[0] + box.x - before.x, each.at[1] + box.y - before.y), box.z * 5))
    squeezing = body.effects_of("squeezing")
    if not squeezes(fight, box) or body.has("incorporeal") or body.has("never-squeezed"):
        lift(table, body, squeezing)
    elif not squeezing:
        lay_on(table, body, Effect(name="squeezing", kind="squeezing", grants=("squeezing",)))


def part_holds(table: Table, creature: Creature) -> None:
    """A hold ends when one of the two has been moved out of the holder's reach."""
    for hold in (*creature.effects_of("holding"), *creature.effects_of("held")):
        other = table.state.creatures[hold.source]
        holder, victim = (creature, other) if hold.kind == "holding" else (other, creature)
        if not (adjacent(table.state, holder, victim) or within(table.state, holder, victim, holder.sheet.reach)):
            table.say("{} loses hold of {}.", holder, victim, topic="grapple")
            lift(table, creature, [hold])
