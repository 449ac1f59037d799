"""Following a foe that withdraws. (Core, Classes: No Escape)"""

from roundkeeper.systems.pathfinder.model.geometry import Box, around
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.rules.movement.travel import (
    Journey,
    body_of,
    is_afoot,
    plan,
    speed_of,
    travel,
    walker_for,
)
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, box_of, feet_between, is_open
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table


def pursuers_of(fight: Fight, mover: Creature) -> list[Creature]:
    """Asked before it moves."""
    return [
        foe for foe in fight.foes_of(mover) if "foe-withdraws" in foe.sheet.triggers and adjacent(fight, foe, mover)
    ]


def _way_to(fight: Fight, pursuer: Creature, quarry: Creature) -> Journey | None:
    """To the nearest square beside it that double its speed reaches."""
    here, there, most = box_of(fight, pursuer), box_of(fight, quarry), 2 * speed_of(fight, pursuer)
    if not (here and there):
        return Journey(mover=pursuer, strides=[], verb="follows")
    spots = [Box(*spot, here.side, here.z) for spot in around(there, here.side, 1)]
    for spot in sorted(
        spots, key=lambda spot: (feet_between(fight, here, spot), abs(spot.x - here.x) + abs(spot.y - here.y))
    ):
        is_beside = max(spot.gaps(there)) <= 1 and is_open(fight, pursuer, spot)
        if is_beside and (route := walker_for(fight, pursuer).route_to((spot.x, spot.y), most)):
            journey = Journey(mover=pursuer, strides=plan(fight, pursuer, tuple(route)), verb="follows")
            if journey.strides and journey.feet <= most:
                return journey
    return None


def give_chase(table: Table, pursuers: list[Creature], quarry: Creature) -> None:
    """Only one who can end beside it is asked."""
    fight = table.state
    for pursuer in pursuers:
        has_got_away = not (quarry.at and adjacent(fight, pursuer, quarry))
        journey = is_afoot(pursuer) and has_got_away and _way_to(fight, body_of(fight, pursuer), quarry)
        if journey and occur(table, "foe-withdraws", pursuer, quarry):
            travel(table, journey)
