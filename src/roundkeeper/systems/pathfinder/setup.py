"""Bringing creatures to the table, and taking them off it."""

import re
from typing import Annotated

from msgspec import Struct

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import HiddenSet
from roundkeeper.engine.limits import check_creatures, check_name_length
from roundkeeper.engine.muster import kind_of
from roundkeeper.engine.slots import Context, Slot, Word, number_from
from roundkeeper.systems.pathfinder.combat.initiative import roll_initiative
from roundkeeper.systems.pathfinder.combat.moments import Entered, announce
from roundkeeper.systems.pathfinder.combat.positions import put
from roundkeeper.systems.pathfinder.combat.turns import carry_on, catch_flat_footed
from roundkeeper.systems.pathfinder.combat.upkeep import remove
from roundkeeper.systems.pathfinder.combat.vitals import settle
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Square
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.systems.pathfinder.creatures.sheet import printed_sheet
from roundkeeper.systems.pathfinder.events import Joined, SideSet
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.grid.geometry import Box
from roundkeeper.systems.pathfinder.grid.space import open_spot_near
from roundkeeper.systems.pathfinder.magic.constants import begin_constants
from roundkeeper.systems.pathfinder.slots import At, Several, each_once

command = Commands("Set-up")


def _read_reference(text: str, context: Context) -> str | None:
    """Words with totals in them are a mistyped character on paper, not a name."""
    return None if re.search(r"\b(ac|hp) -?\d+", text, re.IGNORECASE) else text or None


Reference = Annotated[
    str, Slot("a creature's name or a file", _read_reference, lambda context: context.library.names(), 12)
]


class Arrival(Struct, frozen=True, kw_only=True):
    side: Word = ""
    at: At | None = None
    count: Annotated[int, number_from(1, 100)] = 1
    name: Word = ""
    hidden: bool = False


ARRIVAL = "[side <side>] [at <at>] [count <count>] [named <name>] [hidden]"


def id_from(name: str) -> str:
    """A short id for a printed name: "Giant, Stone" is stone-giant."""
    spoken = " ".join(reversed(name.partition("(")[0].split(",")))
    return "-".join(re.findall(r"\w+", spoken.lower().replace("'", ""))[-3:]) or "creature"


@command(f"add <reference> as <who> {ARRIVAL}", f"add <reference> {ARRIVAL}")
def add(table: Table, reference: Reference, arrival: Arrival, who: Word = "") -> None:
    """Add an imported creature, a stat block's file or a character's. `count 3` makes ID1 to ID3, on one roll."""
    profile = profile_named(table, reference)
    bring_in(table, profile, who, arrival, "foes")
    for problem in profile.problems:
        table.remind("Not understood in {}: {}" if profile.text else "{} breaks a rule: {}", profile.name, problem)


def profile_named(table: Table, reference: str) -> Profile:
    profile = table.library.creature(reference)
    if not isinstance(profile, Profile):
        raise Refused(f'"{reference}" is not a Pathfinder creature.')
    return profile


def _new_ids(table: Table, wanted: str, stem: str, count: int) -> list[tuple[str, str]]:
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
    table: Table, profile: Profile, wanted: str, arrival: Arrival, usual_side: str, *, rolls: bool = True
) -> list[Creature]:
    fight = table.state
    stem = wanted.lower() or id_from(profile.name)
    check_name_length(arrival.name or profile.name)
    joined, names = [], {each.name for each in fight.creatures.values()}
    for who, number in _new_ids(table, wanted, stem, arrival.count):
        name = (arrival.name or profile.name) + number
        if name in names:
            name = f"{name} ({who})"
        side = arrival.side.lower() or usual_side
        table.emit(Joined(who, name, profile, printed_sheet(profile).gear, side, stem if number else ""))
        creature = fight.creatures[who]
        joined.append(creature)
        settle(table, creature)
        begin_constants(table, creature)
        if arrival.hidden:
            table.emit(HiddenSet(who, True))
        if arrival.at:
            named = Box(*arrival.at, creature.sheet.squares)
            put(table, creature, room_near(table, creature, arrival.at) if len(joined) > 1 else named)
        announce(table, Entered(creature))
    if fight.running and rolls:
        roll_initiative(table, joined)
        for creature in joined:
            catch_flat_footed(table, creature)
    table.result["added"] = [creature.id for creature in joined]
    return joined


def reinforce(table: Table, who: str, count: int) -> None:
    model = table.state.creatures[who]
    arrival = Arrival(count=count, name=kind_of(table.state, who))
    for twin in bring_in(table, model.profile, "", arrival, model.side):
        if model.at:
            put(table, twin, room_near(table, twin, model.at))


def room_near(table: Table, creature: Creature, square: Square) -> Box:
    side = creature.sheet.squares
    spots = (open_spot_near(table.state, creature, Box(*square), gap * side) for gap in range(1, 12))
    return Box(*next(filter(None, spots), square), side)


@command("remove <who>...")
def remove_creatures(table: Table, who: tuple[Several, ...]) -> None:
    """Take creatures off the table."""
    for creature in each_once(who):
        remove(table, creature)
    carry_on(table)


@command("remove dead")
def remove_dead(table: Table) -> None:
    """Take the dead off the table."""
    remove_creatures(table, (tuple(creature for creature in table.state.order if creature.dead),))


@command("side <who> <side>")
def change_side(table: Table, who: Several, side: Word) -> None:
    """Move creatures to another side. Those on different sides are foes."""
    for creature in who:
        table.emit(SideSet(creature.id, side.lower()))
        table.say("{} changes sides, to {}.", creature, side.lower())
