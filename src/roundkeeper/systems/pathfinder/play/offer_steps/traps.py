"""The GM's steps for springing and placing a trap."""

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.offers import Sketch, Walk, filled
from roundkeeper.systems.pathfinder.rules.world.traps.springing import most_targets, within_reach
from roundkeeper.systems.pathfinder.state.creature import Square
from roundkeeper.systems.pathfinder.state.fight import Fight

VERBS = ("spring", "place-trap")


def steps(walk: Walk[Fight], verb: str, which: str) -> str:
    fight = walk.state
    if (trap := fight.traps.get(which)) is None:
        raise Refused("That trap is no longer at the table.")
    if verb == "spring":
        most = most_targets(trap)
        inside = {each.id for each in within_reach(fight, trap)[:most]}
        everybody = walk.creatures(each.id for each in fight.order if not each.dead)
        if most == 1:
            return filled(walk.command, walk.one("Whom does it catch?", everybody))
        choices = [structs.replace(each, ticked=each.creature in inside) for each in everybody]
        return filled(walk.command, " ".join(walk.several("Whom does it catch?", choices, most=most)))

    def sketch(square: Square) -> Sketch:
        box = structs.replace(trap, at=square).box
        return Sketch(area=box.squares if box else ())

    square = walk.square("Where does it lie?", sketch, skip="Off the map")
    return filled(walk.command, f"{square[0]},{square[1]}" if square else "")
