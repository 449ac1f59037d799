"""Perception against traps. Every check is secret. (Core, Skills: Perception; Classes: Trap Spotter)"""

from collections.abc import Iterable, Sequence

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.geometry import in_view
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags, check
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Order, listens
from roundkeeper.systems.pathfinder.rules.skills.checks import require_calm, take
from roundkeeper.systems.pathfinder.rules.slots import Several
from roundkeeper.systems.pathfinder.rules.space.screens import is_screened
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.rules.world.traps.standing import TOPIC, TrapId, change, make_known
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Table
from roundkeeper.systems.pathfinder.state.traps import Trap
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus

command = Commands("Traps")
SPOTTING_FEET = 10
_UNDERSTOOD_BY = 5


def _feet_to(fight: Fight, seeker: Creature, trap: Trap) -> int | None:
    """None if a wall is between them, and 0 unless both are on the map."""
    here, there = box_of(fight, seeker), trap.box
    if not (here and there):
        return 0
    is_in_view = in_view(here, there, fight.squares_of(WALL)) and not is_screened(fight, here, there, "sight")
    return feet_between(fight, here, there) if is_in_view else None


def _secret_traps(fight: Fight) -> list[str]:
    return [which for which, trap in fight.traps.items() if not trap.handle]


def _look(table: Table, seekers: Sequence[Creature], taken: int = 0) -> dict[str, int]:
    def bonus(seeker: Creature) -> Total:
        return filled(table, seeker, skill_bonus(seeker.sheet, "perception", against_tags(["trap"])), secretly=True)

    def total(seeker: Creature) -> int:
        what = phrase("Perception for traps")
        if taken:
            return take(table, seeker, what, bonus(seeker), None, taken).total
        return check(table, seeker, what, bonus(seeker), None, topic=TOPIC).total

    table.together(seekers, bonus)
    with table.in_secret():
        return dict(zip((each.id for each in seekers), table.each(seekers, total), strict=True))


def _margins(fight: Fight, trap: Trap, totals: dict[str, int]) -> dict[str, int]:
    """The DC is 1 higher for each 10 feet."""
    distances = {who: _feet_to(fight, fight.creatures[who], trap) for who in totals}
    return {
        who: totals[who] - trap.facts.perception - feet // 10 for who, feet in distances.items() if feet is not None
    }


def _judge(table: Table, totals: dict[str, int], sought: Iterable[str]) -> list[str]:
    fight, found = table.state, []
    for which in sought:
        trap = fight.traps[which]
        if not (margins := _margins(fight, trap, totals)):
            continue
        finder = fight.creatures[max(margins, key=lambda who: margins[who])]
        if (margin := margins[finder.id]) < 0:
            table.say("The {} is missed by {}.", trap.name, -margin, topic=TOPIC)
            continue
        found.append(which)
        if finder.side == PARTY:
            trap = make_known(table, which, understood=margin >= _UNDERSTOOD_BY)
        place = f" at {trap.at[0]},{trap.at[1]}" if trap.at else ""
        table.say("{} finds the {}{}.", finder, trap.name, place, tone="good", topic=TOPIC)
        if finder.side == PARTY:
            table.show("{} finds {} {}{}.", finder, "an" if trap.known_as[0] in "aeiou" else "a", trap.known_as, place)
    return found


def look_around(table: Table, seeker: Creature, within: int | None = None) -> int:
    """By one creature, of its own accord. Only the GM knows whether it is near a trap that is not on the map."""
    fight, totals = table.state, _look(table, [seeker])
    placed = [which for which in _secret_traps(fight) if seeker.at and fight.traps[which].at]
    for which in _secret_traps(fight):
        if which not in placed and totals[seeker.id] >= fight.traps[which].facts.perception:
            hint = f"If so: reveal-trap {which}"
            table.remind("{} finds the {}, if it is near.", seeker, fight.traps[which].name, topic=TOPIC, hint=hint)
    near = (which for which in placed if within is None or (_feet_to(fight, seeker, fight.traps[which]) or 0) <= within)
    _judge(table, totals, near)
    return totals[seeker.id]


@command("search [<who>] [for <trap>] [take-10] [take-20]")
def search(table: Table, who: Several = (), trap: TrapId = "", take_10: bool = False, take_20: bool = False) -> None:
    """A secret Perception check for each of the party, against one trap or all that are still secret."""
    fight = table.state
    seekers = [each for each in who or fight.order if (who or each.side == PARTY) and not each.is_down]
    if not seekers:
        raise Refused("Nobody is awake to search.", TOPIC)
    taken = 20 if take_20 else 10 if take_10 else 0
    for seeker in seekers if taken else ():
        require_calm(table, seeker, "perception", taken)
    totals = _look(table, seekers, taken)
    if not (found := _judge(table, totals, [trap] if trap else _secret_traps(fight))):
        table.say("No trap is found.")
    table.result |= {"totals": totals, "found": found, "success": bool(found)}


@listens(Arrived, Order.POWER)
def spot_traps(table: Table, moment: Arrived) -> None:
    fight = table.state
    for spotter in (moment.actor, fight.rider_of(moment.actor)) if fight.traps else ():
        if not (spotter and spotter.at and spotter.has("spots-traps")):
            continue
        identity = fight.identity_of(spotter.id)
        for which in _secret_traps(fight):
            trap = fight.traps[which]
            feet = _feet_to(fight, spotter, trap) if trap.at and identity not in trap.passed_by else None
            if feet is not None and feet <= SPOTTING_FEET:
                change(table, which, passed_by=(*trap.passed_by, identity))
                moment.stops |= bool(_judge(table, _look(table, [spotter]), [which]))
