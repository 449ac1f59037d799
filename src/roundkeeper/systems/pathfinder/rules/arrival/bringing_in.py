"""Bringing a creature to the table, under an id and a name of its own."""

import re
from typing import Annotated

from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.gathering import HiddenSet, prepare_id
from roundkeeper.engine.hiding import introduce
from roundkeeper.engine.language import quoted
from roundkeeper.engine.limits import check_creatures, check_name_length
from roundkeeper.engine.slots import Word, composed, number_from
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.arrival.absence import absent_without_file, effects_on_return, gear_on_return
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, settle
from roundkeeper.systems.pathfinder.rules.moments import Entered, announce
from roundkeeper.systems.pathfinder.rules.slots import At
from roundkeeper.systems.pathfinder.rules.space.space import open_spot_near
from roundkeeper.systems.pathfinder.rules.turns.initiative import roll_initiative
from roundkeeper.systems.pathfinder.rules.turns.rounds import catch_flat_footed
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import Joined, PreparedSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet


class Arrival(Struct, frozen=True, kw_only=True):
    side: Word = ""
    at: At | None = None
    count: Annotated[int, number_from(1, 100)] = 1
    name: Word = ""
    hidden: bool = False


ARRIVAL = "[side <side>] [at <at>] [count <count>] [named <name>] [hidden]"


def id_from(name: str) -> str:
    """A short id for a printed name: "Giant, Stone" is stone-giant."""
    spoken = " ".join(reversed(composed(name).partition("(")[0].split(",")))
    return "-".join(re.findall(r"\w+", spoken.lower().replace("'", ""))[-3:]) or "creature"


def new_ids(table: Table, wanted: str, stem: str, count: int) -> list[tuple[str, str]]:
    """Each id with the number that its name gets."""
    taken = table.state.creatures
    check_creatures(len(taken) + count)
    if stem in ("all", "force", "nobody", "anyone") or not re.fullmatch(r"[^\W\d][\w .'’-]{0,39}", stem):
        raise Refused(
            f'"{stem}" cannot be an id. An id starts with a letter, and has at most 40 letters, digits or hyphens.'
        )
    if count == 1 and stem not in taken and (wanted or not any(each.group == stem for each in taken.values())):
        return [(stem, "")]
    if count == 1 and wanted:
        raise Refused(f'The id "{stem}" is taken by {taken[stem].name}.')
    free = [number for number in range(1 + (stem in taken), len(taken) + count + 2) if f"{stem}{number}" not in taken]
    return [(f"{stem}{number}", f" {number}") for number in free[:count]]


def bring_in(
    table: Table,
    profile: Profile,
    wanted: str,
    arrival: Arrival,
    usual_side: str,
    *,
    rolls: bool = True,
    back: str = "",
) -> list[Creature]:
    """`back` is the key in `Fight.away` of the one who returns."""
    fight = table.state
    stem = wanted.lower() or id_from(profile.name)
    check_name_length(arrival.name or profile.name)
    joined, names = [], {each.name for each in fight.creatures.values()}
    for who, number in new_ids(table, wanted, stem, arrival.count):
        number = "" if back else number
        name = (arrival.name or profile.name) + number
        if name in names:
            name = f"{name} ({who})"
        side = arrival.side.lower() or usual_side
        key = back or ("" if number else absent_without_file(fight, profile, who, side))
        gear = gear_on_return(fight, key) if key else printed_sheet(profile).gear
        effects, left = (effects_on_return(fight, key), fight.away[key]) if key else ([], None)
        prepare_id(table, who, key)
        table.emit(Joined(who, name, profile, gear, side, stem if number else ""))
        if arrival.hidden:
            table.emit(HiddenSet(who, True))
        creature = fight.creatures[who]
        for effect in effects:
            lay_on(table, creature, effect)
        if left and left.prepared:
            table.emit(PreparedSet(who, left.prepared, {}))
        _tell_of_the_absent(table, creature, left)
        joined.append(creature)
        settle(table, creature)
        if arrival.at:
            named = Box(*arrival.at, creature.sheet.squares)
            put(table, creature, room_near(table, creature, arrival.at) if len(joined) > 1 else named)
        announce(table, Entered(creature))
    introduce(table, joined)
    if fight.running and rolls:
        roll_initiative(table, joined)
        for creature in joined:
            catch_flat_footed(table, creature)
    table.result["added"] = [creature.id for creature in joined]
    return joined


def _tell_of_the_absent(table: Table, creature: Creature, left: Creature | None) -> None:
    fight = table.state
    if left:
        table.say("{} is back, rested, with all that it had.", creature)
        if left.dead and not creature.dead:
            table.remind("{} was dead when it left, and is taken as raised. If it was not: undo", creature)
    elif creature.side == PARTY:
        for key, each in fight.absent.items():
            if each.name == creature.name and fight.ledger.knows(key):
                sentence = "Another {} is away, with its own XP and loot."
                table.remind(sentence, each.name, hint=f"If that one was meant, undo, then: rejoin {quoted(key)}")


def room_near(table: Table, creature: Creature, square: Square) -> Box:
    side = creature.sheet.squares
    spots = (open_spot_near(table.state, creature, Box(*square), gap * side) for gap in range(1, 12))
    return Box(*next(filter(None, spots), square), side)
